/** The server's answers, in plain words. */

import { legs } from "./moves.js";
import { WILDCARD } from "./rules.js";

/** @import { Hint, NoSolution, Reading, Solution, Solutions } from "./protocol.js" */
/** @import { Message } from "./status.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {import("./rules.js").Direction[]} path */
export function describePath(path) {
  return legs(path)
    .map((leg) => (leg.length > 1 ? `${leg[0]} ${leg.length}` : leg[0]))
    .join(", then ");
}

/**
 * @param {string} label
 * @param {import("./moves.js").Move} move
 */
export function describeMove(label, { path, count }) {
  const words = `${label === WILDCARD ? "an unnamed tile" : label} ${describePath(path)}`;
  return count > 1 ? `${words}, pushing ${counted(count - 1, "tile")}` : words;
}

/**
 * @param {Solution} reply
 * @returns {Message}
 */
export function describeSolution(reply) {
  const common = { title: counted(reply.length, "move"), footnote: timing(reply) };
  if (!reply.optimal) {
    const text = `The best found in the time. The shortest has at least ${counted(reply.lower_bound, "move")}.`;
    return { ...common, tone: "unsure", badge: "Not proven shortest", text };
  }
  const text = reply.length === 0 ? "The start already meets the goal." : describeCount(reply.solutions);
  return { ...common, tone: "good", badge: "Proven shortest", text };
}

/** @param {Solutions | null} solutions */
function describeCount(solutions) {
  if (!solutions) return "No shorter solution exists.";
  if (!solutions.exact)
    return `At least ${counted(solutions.count, "solution")} of this length, and none shorter.`;
  if (solutions.count === 1) return "The shortest solution is unique.";
  return `There are ${counted(solutions.count, "shortest solution")}.`;
}

/**
 * @param {Hint} reply
 * @param {string[]} moves The best moves, described.
 * @returns {Message}
 */
export function describeHint(reply, moves) {
  if (moves.length === 0)
    return { tone: "good", title: "Nothing to do", text: "The board already meets the goal." };
  const common = { title: `Slide ${moves[0]}`, footnote: timing(reply) };
  const distance = counted(reply.distance, "move");
  if (!reply.optimal) {
    return {
      ...common,
      tone: "unsure",
      badge: "Not proven best",
      text: `The goal is at most ${distance} away.`,
    };
  }
  const others = moves.length > 1 ? ` Just as good: ${moves.slice(1).join("; ")}.` : "";
  return { ...common, tone: "good", badge: "Proven best", text: `The goal is ${distance} away.${others}` };
}

/**
 * @param {NoSolution} reply
 * @returns {Message}
 */
export function describeFailure(reply) {
  const footnote = timing(reply);
  if (reply.status === "unsolvable") {
    return { tone: "bad", title: "No solution", badge: "Proven unsolvable", text: reply.detail, footnote };
  }
  const text = `${reply.detail} Any solution has at least ${counted(reply.lower_bound, "move")}.`;
  return { tone: "unsure", title: "No answer yet", badge: "Undecided", text, footnote };
}

/** @param {Reading} reply */
function timing({ elapsed_ms: elapsed, cached }) {
  const time = elapsed < 1000 ? `${Number(elapsed.toPrecision(2))} ms` : `${(elapsed / 1000).toFixed(1)} s`;
  return `Answered in ${time}${cached ? ", from the cache" : ""}.`;
}

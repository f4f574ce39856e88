/** The server's answers, in plain words. */

import { UNAUTHORIZED } from "./api.js";
import { legs } from "./moves.js";
import { reword } from "./rewording.js";
import { WILDCARD } from "./rules.js";

/** @import { Hint, NoSolution, Problem, Reading, Solution, Solutions, Warned } from "./protocol.js" */
/** @import { Puzzle } from "./rules.js" */
/** @import { Message } from "./status.js" */

/** @type {Record<string, string | undefined>} */
const PROBLEMS = {
  invalid_request: "That cannot be done",
  invalid_board: "A board needs mending",
  goal_mismatch: "The goal does not fit the start",
  board_too_large: "The board is too large",
  body_too_large: "That is too much to send",
  overloaded: "The server is busy",
};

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
 * @param {Puzzle} puzzle
 * @param {number} from How many moves come before it.
 * @returns {Message}
 */
export function describeSolution(reply, puzzle, from) {
  const { length, lower_bound: bound } = reply;
  const [unit, noun] = from > 0 ? ["more move", "ending"] : ["move", "solution"];
  const common = { title: counted(length, unit), ...smallPrint(reply, puzzle) };
  const total = from > 0 ? `That makes ${counted(from + length, "move")} in all. ` : "";
  if (!reply.optimal) {
    const text = `${total}The best found in the time. The shortest ${noun} has at least ${counted(bound, "move")}.`;
    return { ...common, tone: "unsure", badge: "Not proven shortest", text };
  }
  const text =
    length === 0 ? "The start already meets the goal." : total + describeCount(reply.solutions, noun);
  return { ...common, tone: "good", badge: from > 0 ? "Shortest ending" : "Proven shortest", text };
}

/**
 * @param {Solutions | null} solutions
 * @param {string} noun
 */
function describeCount(solutions, noun) {
  if (!solutions) return `No shorter ${noun} exists.`;
  if (!solutions.exact) return `At least ${counted(solutions.count, noun)} of this length, and none shorter.`;
  if (solutions.count === 1) return `The shortest ${noun} is unique.`;
  return `There are ${counted(solutions.count, `shortest ${noun}`)}.`;
}

/**
 * @param {Hint} reply
 * @param {Puzzle} puzzle
 * @param {string[]} moves The best moves, described.
 * @returns {Message}
 */
export function describeHint(reply, puzzle, moves) {
  if (moves.length === 0)
    return { tone: "good", title: "Nothing to do", text: "The board already meets the goal." };
  const common = { title: `Slide ${moves[0]}`, ...smallPrint(reply, puzzle) };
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
 * @param {Puzzle} puzzle
 * @returns {Message}
 */
export function describeFailure(reply, puzzle) {
  const common = { ...smallPrint(reply, puzzle), ...reword(reply.detail, puzzle.width) };
  if (reply.status === "unsolvable")
    return { ...common, tone: "bad", title: "No solution", badge: "Proven unsolvable" };
  const text = `${common.text} Any solution has at least ${counted(reply.lower_bound, "move")}.`;
  return { ...common, tone: "unsure", title: "No answer yet", badge: "Undecided", text };
}

/**
 * @param {Problem} problem
 * @param {Puzzle} puzzle
 * @returns {Message}
 */
export function describeProblem({ status, code = "", detail = "Try again in a moment." }, { width }) {
  if (status === undefined)
    return {
      tone: "bad",
      title: "The server did not answer",
      text: "Check that it is running, then try again.",
    };
  if (status === UNAUTHORIZED)
    return {
      tone: "bad",
      title: "This server needs an API key",
      text: "Try again, and enter the key when asked.",
    };
  return { tone: "bad", title: PROBLEMS[code] ?? `The server failed (${status})`, ...reword(detail, width) };
}

/**
 * @param {Warned} reply
 * @param {Puzzle} puzzle
 * @returns {Pick<Message, "warnings" | "flags">}
 */
export function describeWarnings({ warnings }, { width }) {
  const reworded = warnings.map((warning) => reword(warning, width));
  const [start, goal] = [
    reworded.flatMap(({ flags }) => flags.start),
    reworded.flatMap(({ flags }) => flags.goal),
  ];
  return warnings.length > 0 ? { warnings: reworded.map(({ text }) => text), flags: { start, goal } } : {};
}

/**
 * @param {Reading} reply
 * @param {Puzzle} puzzle
 */
function smallPrint(reply, puzzle) {
  return { ...describeWarnings(reply, puzzle), footnote: timing(reply) };
}

/** @param {Reading} reply */
function timing({ elapsed_ms: elapsed, cached }) {
  const time = elapsed < 1000 ? `${Number(elapsed.toPrecision(2))} ms` : `${(elapsed / 1000).toFixed(1)} s`;
  return `Answered in ${time}${cached ? ", from the cache" : ""}.`;
}

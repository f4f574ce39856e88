/** Plots how many starts lie at each distance from the goal, and deals from the plot. */

import { button, byId, element, fill } from "./dom.js";
import { choose, searchOptions } from "./options.js";
import { analyzeCall } from "./protocol.js";
import { beginFrom } from "./scramble.js";
import { report } from "./status.js";
import { counted, describeWarnings } from "./wording.js";

/** @import { Analysis } from "./protocol.js" */

const INVITATION = "Counts the starts that take each number of moves.";

/**
 * @param {import("./game.js").Game} game
 * @param {import("./client.js").Client} client
 * @param {() => Promise<void>} scramble
 */
export function connectHistogram(game, client, scramble) {
  const analyze = byId("analyze", HTMLButtonElement);
  const summary = byId("distances-summary", HTMLElement);
  const figure = byId("histogram", HTMLElement);
  /** Another start for the same goal leaves this, and so the plot, as it is. */
  const subject = () => analyzeCall(game, {}).body;
  /** @type {string | undefined} */
  let plotted;

  /** @param {number} distance */
  function deal(distance) {
    choose({ par: String(distance) });
    void scramble();
  }

  /** @param {Analysis} analysis */
  function playHardest({ hardest, histogram }) {
    beginFrom(game, hardest[0]);
    report({
      tone: "plain",
      title: "A hardest start",
      text: `Par is ${counted(histogram.length - 1, "move")}.`,
    });
  }

  analyze.addEventListener("click", async () => {
    if (analyze.ariaBusy === "true") return;
    // On a phone the status is out of sight from here.
    const { textContent } = analyze;
    Object.assign(analyze, { textContent: "Counting…", ariaBusy: "true" });
    /** @type {Analysis | null} */
    const reply = await client.request(analyzeCall(game, searchOptions()), "Counting the starts…");
    Object.assign(analyze, { textContent, ariaBusy: "false" });
    if (!reply) return;
    plotted = subject();
    const { warnings = [] } = describeWarnings(reply, game.puzzle);
    summary.textContent = describe(reply);
    const hasHardest = reply.complete && reply.histogram.length > 1;
    fill(
      figure,
      ...warnings.map((warning) => element("p", { class: "warning" }, warning)),
      ...(reply.histogram.length > 0 ? plot(reply.histogram, deal) : []),
      hasHardest && button("Play a hardest start", () => playHardest(reply), { class: "small" }),
    );
  });
  game.on("puzzle", () => {
    if (plotted !== undefined && plotted === subject()) return;
    plotted = undefined;
    summary.textContent = INVITATION;
    fill(figure);
  });
}

/** @param {Analysis} analysis */
function describe({ complete, histogram, positions }) {
  const [starts, moves] = [counted(positions, "start"), counted(histogram.length - 1, "move")];
  if (histogram.length === 0)
    return complete ? "No start can meet this goal." : "Time or memory ran out before any were counted.";
  if (!complete) return `Time or memory ran out, so this is only the beginning: ${starts} within ${moves}.`;
  const most = tallest(histogram);
  const peak = `The tallest bar is ${counted(most, "start")}, at ${counted(histogram.indexOf(most), "move")}.`;
  return `${starts} can be solved, and the hardest take ${moves}. ${peak}`;
}

/** @param {number[]} histogram */
function tallest(histogram) {
  return histogram.reduce((a, b) => Math.max(a, b));
}

/**
 * @param {number[]} histogram
 * @param {(distance: number) => void} deal
 */
function plot(histogram, deal) {
  const most = tallest(histogram);
  const bars = histogram.map((count, distance) => {
    const words = `${counted(distance, "move")}: ${counted(count, "start")}`;
    // The par's own box does the same by keyboard, without a tab stop for each bar.
    const bar = button("", () => deal(distance), { tabindex: "-1", title: words, "aria-label": words });
    bar.style.setProperty("--share", String(count / most));
    return bar;
  });
  return [
    element("div", { class: "bars", role: "group", "aria-label": "Starts at each distance" }, ...bars),
    element(
      "div",
      { class: "axis muted" },
      element("span", {}, "0"),
      element("span", {}, "Moves. Choose a bar to scramble to that par."),
      element("span", {}, (histogram.length - 1).toLocaleString("en")),
    ),
  ];
}

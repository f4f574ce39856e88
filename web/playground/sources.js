/** The ready-made puzzles and goals. */

import { CLASSICS } from "./classics.js";
import { byId, element } from "./dom.js";
import { toFragment } from "./link.js";
import { readCall, readPuzzle } from "./protocol.js";
import { BLANK, WALL, WILDCARD, toRows } from "./rules.js";
import { report } from "./status.js";
import { describeWarnings } from "./wording.js";

/** @import { Client } from "./client.js" */
/** @import { Game } from "./game.js" */
/** @import { Reading } from "./protocol.js" */

/** @param {Game} game */
export function connectClassics(game) {
  const menu = byId("classics", HTMLSelectElement);
  /** @param {{puzzle: import("./rules.js").Puzzle}} holder */
  const spell = ({ puzzle }) => toFragment({ puzzle, metric: "single", origin: null });
  const fragments = CLASSICS.map(spell);
  menu.prepend(...CLASSICS.map(({ name }) => element("option", {}, name)));
  menu.addEventListener("change", () => game.begin(CLASSICS[menu.selectedIndex].puzzle));
  game.on("puzzle", () => {
    const { width, start } = game.puzzle;
    const index = fragments.indexOf(spell(game));
    menu.selectedIndex = index < 0 ? CLASSICS.length : index;
    byId("note", HTMLElement).textContent =
      index < 0
        ? `Your own ${width} × ${start.length / width} puzzle. This page's address links to it.`
        : CLASSICS[index].note;
  });
}

/**
 * @param {Game} game
 * @param {Client} client
 */
export function connectGoals(game, client) {
  byId("goals", HTMLElement).addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { puzzle } = game;
    if (target.value === "start") return game.load({ ...puzzle, goal: puzzle.start });
    if (target.value === "anything") {
      return game.load({ ...puzzle, goal: puzzle.start.map((cell) => (cell === WALL ? WALL : WILDCARD)) });
    }
    // Left to find a blank where there is none, the server would take a tile for it.
    const call = readCall(
      { start: toRows(puzzle.start, puzzle.width), goal: target.value, blank: BLANK },
      puzzle,
    );
    /** @type {Reading | null} */
    const reply = await client.request(call, "Arranging the goal…");
    if (!reply) return;
    game.load(readPuzzle(reply, puzzle));
    const warned = describeWarnings(reply, puzzle);
    if (warned.warnings) report({ tone: "unsure", title: "Check the start", ...warned });
  });
}

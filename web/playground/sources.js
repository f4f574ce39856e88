/** The ways to get a puzzle: the menu, a scramble, pasted text and the ready-made goals. */

import { byId, element } from "./dom.js";
import { CLASSICS } from "./classics.js";
import { toFragment } from "./link.js";
import { scrambleOptions } from "./options.js";
import { readCall, readPuzzle, scrambleCall } from "./protocol.js";
import { WALL, WILDCARD, toRows, withPieces } from "./rules.js";
import { report } from "./status.js";
import { counted } from "./wording.js";

/** @import { Client } from "./client.js" */
/** @import { Game } from "./game.js" */
/** @import { Reading, Scramble } from "./protocol.js" */
/** @import { Pieces } from "./rules.js" */

/** @type {Record<string, string>} */
const USUAL_GOALS = { tiles: "ordered", blocks: "exit", cars: "exit" };

/** @param {Game} game */
export function connectClassics(game) {
  const menu = byId("classics", HTMLSelectElement);
  const fragments = CLASSICS.map(({ puzzle }) => toFragment(puzzle, "single"));
  menu.prepend(...CLASSICS.map(({ name }) => element("option", {}, name)));
  menu.addEventListener("change", () => game.load(CLASSICS[menu.selectedIndex].puzzle));
  game.on("puzzle", () => {
    const { width, start } = game.puzzle;
    const index = fragments.indexOf(toFragment(game.puzzle, "single"));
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
export function connectScramble(game, client) {
  byId("scramble", HTMLButtonElement).addEventListener("click", async () => {
    const options = scrambleOptions();
    /** @type {Scramble | null} */
    const reply = await client.request(scrambleCall(game, options), "Scrambling…");
    if (!reply) return;
    if (reply.status === "timeout") {
      return report({
        tone: "unsure",
        title: "No scramble yet",
        text: "Allow more time, or ask for fewer moves.",
      });
    }
    const repeatable = scrambleCall(game, { ...options, seed: reply.seed });
    game.load({ ...game.puzzle, start: reply.start.flat().map(String) });
    client.curl.show(repeatable);
    const text = reply.distance === null ? "It can be solved." : `Par is ${counted(reply.distance, "move")}.`;
    report({ tone: "plain", title: "Scrambled", text, footnote: `Seed: ${reply.seed}` });
  });
}

/**
 * @param {Game} game
 * @param {Client} client
 */
export function connectPaste(game, client) {
  const dialog = byId("paste-dialog", HTMLDialogElement);
  const error = byId("paste-error", HTMLElement);
  const goal = byId("paste-goal", HTMLTextAreaElement);
  const pieces = byId("paste-pieces", HTMLSelectElement);
  const suggestGoal = () => {
    if (Object.values(USUAL_GOALS).includes(goal.value)) goal.value = USUAL_GOALS[pieces.value];
  };
  pieces.addEventListener("change", suggestGoal);
  byId("paste", HTMLButtonElement).addEventListener("click", () => {
    pieces.value = game.puzzle.pieces;
    suggestGoal();
    dialog.showModal();
  });
  byId("paste-cancel", HTMLButtonElement).addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => (error.textContent = ""));
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const like = withPieces(game.puzzle, /** @type {Pieces} */ (pieces.value));
    const boards = {
      start: byId("paste-start", HTMLTextAreaElement).value,
      goal: goal.value,
      width: byId("paste-width", HTMLInputElement).valueAsNumber || undefined,
    };
    /** @type {Reading | null} */
    const reply = await client.request(readCall(boards, like), "Reading…", (message) => {
      error.textContent = message.text ?? message.title;
      report(message);
    });
    if (!reply) return;
    dialog.close();
    game.load(readPuzzle(reply, like));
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
    const call = readCall({ start: toRows(puzzle.start, puzzle.width), goal: target.value }, puzzle);
    /** @type {Reading | null} */
    const reply = await client.request(call, "Arranging the goal…");
    if (reply) game.load(readPuzzle(reply, puzzle));
  });
}

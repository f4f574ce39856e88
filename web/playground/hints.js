/** Asks for a hint, shows it and plays it. */

import { button, byId } from "./dom.js";
import { watchLetter } from "./keys.js";
import { isSameMove } from "./moves.js";
import { searchOptions } from "./options.js";
import { hintCall, readMoves } from "./protocol.js";
import { describePlace } from "./rewording.js";
import { isDense, locate } from "./rules.js";
import { report } from "./status.js";
import { describeFailure, describeHint, describeMove } from "./wording.js";

/** @import { Hint, NoSolution } from "./protocol.js" */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./client.js").Client} client
 * @param {import("./plans.js").Plans} plans
 */
export function connectHints(game, client, plans) {
  const ask = byId("hint", HTMLButtonElement);

  /** @param {import("./moves.js").Move} move */
  function describe(move) {
    const { board, puzzle } = game;
    const words = describeMove(board[move.from], move);
    if (!isDense(puzzle.width, board.length)) return words;
    return `${words}, from ${describePlace(locate(move.from, puzzle.width))}`;
  }

  ask.addEventListener("click", async () => {
    const call = hintCall(game, { ...searchOptions(), known: plans.from(game.position) });
    /** @type {Hint | NoSolution | null} */
    const reply = await client.request(call, "Looking for a hint…");
    if (!reply) return;
    const { puzzle } = game;
    if (reply.status !== "solved") return report(describeFailure(reply, puzzle));
    const best = readMoves(reply.best_moves, puzzle.width);
    if (best.length > 0) plans.keep(best[0], reply);
    // Of equally good moves, the one that keeps the solver's answer comes first.
    const next = best.findIndex((move) => isSameMove(move, game.moves.at(game.position), puzzle.width));
    if (game.answer && next > 0) best.unshift(...best.splice(next, 1));
    // Several routes on one board would cross each other.
    game.suggest(game.isDragged ? best.slice(0, 1) : best);
    report(
      describeHint(reply, puzzle, best.map(describe)),
      best.length > 0 && button("Play the hint", () => game.play(best[0])),
    );
  });
  watchLetter("H", () => (game.hints.length > 0 ? game.play(game.hints[0]) : ask.click()));
}

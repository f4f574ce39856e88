/** The written list of moves. It holds one page of them, as a large board's solution has 100,000 or more. */

import { byId, element, fill } from "./dom.js";
import { destination, legs, play } from "./moves.js";
import { announce } from "./status.js";
import { describeMove } from "./wording.js";

/** @import { Game } from "./game.js" */

const PAGE_LENGTH = 100;
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/**
 * @param {Game} game
 * @param {import("./player.js").Player} player
 */
export function connectMoveList(game, player) {
  const list = byId("moves", HTMLOListElement);
  let shown = { moves: game.moves, first: -1 };

  game.on("position", () => {
    const { moves, position } = game;
    const first = Math.floor(Math.max(position - 1, 0) / PAGE_LENGTH) * PAGE_LENGTH;
    if (moves !== shown.moves || first !== shown.first) {
      shown = { moves, first };
      list.start = first + 1;
      fill(list, ...page(game, first));
      const range = `${first + 1} to ${first + list.children.length} of ${moves.length}`;
      byId("moves-range", HTMLElement).textContent = moves.length > PAGE_LENGTH ? range : "";
      byId("moves-card", HTMLElement).hidden = moves.length === 0;
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.querySelector(`[value="${position}"]`);
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would also scroll the page away from the board.
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
    // Steps that the user takes are spoken; a running playback would only flood a screen reader.
    if (game.slide && !player.isPlaying()) {
      const label = game.board[destination(game.slide, game.puzzle.width)];
      announce(`${describeMove(label, game.slide)}. Move ${position}.`);
    }
  });
}

/**
 * @param {Game} game
 * @param {number} first
 */
function page(game, first) {
  const [{ moves, puzzle }, board] = [game, game.boardAt(first)];
  return moves.slice(first, first + PAGE_LENGTH).map((move, offset) => {
    const [label, value] = [board[move.from], String(first + offset + 1)];
    play(board, puzzle, move);
    const arrows = legs(move.path).map(({ 0: direction, length }) => {
      const figure = Math.max(length, move.count);
      return `${ARROWS[direction]}${figure > 1 ? figure : ""}`;
    });
    const text = `${label} ${arrows.join("")}`;
    const name = `Move ${value}: ${describeMove(label, move)}`;
    // The slider and the step buttons do the same by keyboard, without a hundred tab stops.
    return element(
      "li",
      {},
      element("button", { type: "button", tabindex: "-1", value, "aria-label": name }, text),
    );
  });
}

/** The written list of moves. It holds one page of them, as a large board's solution has 100,000 or more. */

import { byId, element, fill } from "../common/dom.js";
import { directionOf, play, reversed, steps } from "./rules.js";
import { announce } from "./status.js";
import { describeMove } from "./wording.js";

/** @import { Game } from "./game.js" */

const PAGE_LENGTH = 100;
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @param {Game} game */
export function connectMoveList(game) {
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
    if (game.slide && !document.querySelector("#play.playing")) {
      const pushedTo = steps(game.slide, game.puzzle.width).at(-1)?.blank ?? game.slide.blank;
      announce(`${describeMove(game.board[pushedTo], game.slide, game.puzzle.width)}. Move ${position}.`);
    }
  });
}

/**
 * @param {Game} game
 * @param {number} first
 */
function page({ board: current, moves, position, puzzle: { width } }, first) {
  const board = [...current];
  for (const move of moves.slice(first, position).reverse()) play(board, width, reversed(move));
  return moves.slice(first, first + PAGE_LENGTH).map((move, offset) => {
    const [label, value, count] = [board[move.from], String(first + offset + 1), steps(move, width).length];
    play(board, width, move);
    const text = `${label} ${ARROWS[directionOf(move, width)]}${count > 1 ? count : ""}`;
    const name = `Move ${value}: ${describeMove(label, move, width)}`;
    // The slider and the step buttons do the same by keyboard, without a hundred tab stops.
    return element(
      "li",
      {},
      element("button", { type: "button", tabindex: "-1", value, "aria-label": name }, text),
    );
  });
}

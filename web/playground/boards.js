/** The two boards: draws the game on them, and hands the user's input to the editor or the controls. */

import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Grid } from "./grid.js";
import { watchArrows } from "./keys.js";
import { goalLooks, looksOf, markRoute, shadesOf } from "./looks.js";
import { PieceControls } from "./piece-controls.js";
import { onFlags } from "./status.js";
import { TileControls } from "./tile-controls.js";

/** @import { Look } from "./grid.js" */

/**
 * @param {import("./game.js").Game} game
 * @param {import("./player.js").Player} player
 */
export function connectBoards(game, player) {
  const editor = new Editor(game, drawBoth);
  const board = new Grid(byId("board", HTMLElement), "unnamed", {
    activate: (cell) => (editor.isOpen ? editor.apply("start", cell) : controls().activate(cell)),
    grab: (cell, offset) => (editor.isOpen ? editor.grab("start", cell) : controls().grab(cell, offset)),
    arrow: (direction) => !editor.isOpen && controls().arrow(direction),
    escape: () => (editor.isOpen ? editor : controls()).release(),
  });
  const goal = new Grid(byId("goal", HTMLElement), "wildcard", {
    activate: (cell) => editor.apply("goal", cell),
    grab: (cell) => editor.grab("goal", cell),
    escape: () => editor.release(),
  });
  const [forTiles, forPieces] = [
    new TileControls(game, drawBoard),
    new PieceControls(game, board, drawBoard),
  ];
  const controls = () => (game.isDragged ? forPieces : forTiles);
  let shades = shadesOf(game.puzzle);
  /** @type {import("./status.js").Flags | undefined} */
  let flags;

  function drawBoard() {
    const { puzzle } = editor;
    const position = editor.isOpen ? 0 : game.position;
    const looks = looksOf(editor.isOpen ? puzzle.start : game.board, puzzle, shades);
    if (editor.isOpen) {
      // The flags are for the game's board, which may have left the start.
      const flagged = game.position === 0 ? flags?.start : [];
      mark(looks, editor.movableCells("start"), editor.selectedCells("start"), flagged);
    } else {
      // These change by whole rows at each move, which would be most of the work of a playback.
      const movable = player.isPlaying() ? [] : controls().movableCells();
      mark(looks, movable, controls().selectedCells(), flags?.start);
    }
    for (const move of editor.isOpen ? [] : game.hints) {
      if (game.isDragged) markRoute(looks, game.board, puzzle, move);
      else looks[move.from].hint = move.path;
    }
    board.draw(puzzle.width, looks);
    byId("board", HTMLElement).classList.toggle("solved", position > 0 && game.isSolved);
    byId("board-title", HTMLElement).textContent = position === 0 ? "Start" : `After move ${position}`;
  }

  function drawBoth() {
    const { puzzle } = editor;
    shades = shadesOf(puzzle);
    const looks = goalLooks(puzzle, shades);
    mark(looks, editor.movableCells("goal"), editor.selectedCells("goal"), flags?.goal);
    goal.draw(puzzle.width, looks);
    byId("goal", HTMLElement).classList.toggle("editable", puzzle.pieces === "tiles");
    drawBoard();
  }

  onFlags((flagged) => {
    if (flagged === flags) return;
    flags = flagged;
    drawBoth();
  });
  watchArrows(byId("board", HTMLElement), (direction) => {
    if (editor.isOpen) return false;
    // Where a piece must be chosen first, the key leads to the board, and to the hinted piece if there is one.
    if (!controls().arrow(direction)) board.focus(game.hints.at(0)?.from);
    return true;
  });
  game.on("puzzle", drawBoth);
  game.on("marks", drawBoard);
  player.onPause(drawBoard);
  game.on("position", () => {
    drawBoard();
    if (game.slide) board.animate(game.slide);
  });
}

/**
 * @param {Look[]} looks
 * @param {Iterable<number>} movable
 * @param {Iterable<number>} selected
 * @param {number[]} flagged They may be of a larger board, until the status catches up.
 */
function mark(looks, movable, selected, flagged = []) {
  for (const cell of flagged) if (cell < looks.length) looks[cell].flagged = true;
  for (const cell of movable) looks[cell].movable = true;
  for (const cell of selected) looks[cell].selected = true;
}

/** The two boards: draws the game on them, and hands the user's input to the editor or the controls. */

import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Grid } from "./grid.js";
import { goalLooks, looksOf, markRoute, shadesOf } from "./looks.js";
import { PieceControls } from "./piece-controls.js";
import { TileControls } from "./tile-controls.js";

/** @import { Look } from "./grid.js" */

/** @param {import("./game.js").Game} game */
export function connectBoards(game) {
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

  function drawBoard() {
    const { puzzle } = editor;
    const cells = editor.isOpen ? puzzle.start : game.board;
    const looks = looksOf(cells, puzzle, shades);
    if (editor.isOpen) {
      mark(looks, editor.movableCells("start"), editor.selectedCells("start"));
    } else {
      mark(looks, controls().movableCells(), controls().selectedCells());
    }
    for (const move of game.hints) {
      if (game.isDragged) markRoute(looks, game.board, puzzle, move);
      else looks[move.from].hint = move.path;
    }
    board.draw(puzzle.width, looks);
    byId("board", HTMLElement).classList.toggle("solved", game.isSolved && game.position > 0);
    byId("board-title", HTMLElement).textContent =
      game.position === 0 ? "Start" : `After move ${game.position}`;
  }

  function drawBoth() {
    const { puzzle } = editor;
    shades = shadesOf(puzzle);
    const looks = goalLooks(puzzle, shades);
    mark(looks, editor.movableCells("goal"), editor.selectedCells("goal"));
    goal.draw(puzzle.width, looks);
    byId("goal", HTMLElement).classList.toggle("editable", puzzle.pieces === "tiles");
    drawBoard();
  }

  game.on("puzzle", drawBoth);
  game.on("marks", drawBoard);
  game.on("position", () => {
    drawBoard();
    if (game.slide) board.animate(game.slide);
  });
}

/**
 * @param {Look[]} looks
 * @param {Iterable<number>} movable
 * @param {Iterable<number>} selected
 */
function mark(looks, movable, selected) {
  for (const cell of movable) looks[cell].movable = true;
  for (const cell of selected) looks[cell].selected = true;
}

/** The two boards: draws the game on them, and hands the user's input to the editor or the controls. */

import { byId } from "../common/dom.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { Grid } from "./grid.js";
import { WILDCARD, directionOf, isTile } from "./rules.js";

/** @param {import("./game.js").Game} game */
export function connectBoards(game) {
  const editor = new Editor(game, drawBoth);
  const controls = new Controls(game, drawBoard);
  const board = new Grid(byId("board", HTMLElement), "unnamed", {
    activate: (cell) => (editor.isOpen ? editor.apply("start", cell) : controls.activate(cell)),
    swipe: (cell, direction) => controls.swipe(cell, direction),
    arrow: (direction) => {
      if (!editor.isOpen) controls.arrow(direction);
      return !editor.isOpen;
    },
  });
  const goal = new Grid(byId("goal", HTMLElement), "wildcard", {
    activate: (cell) => editor.apply("goal", cell),
  });
  let shades = shadesOf(game.puzzle.goal);

  function drawBoard() {
    const { width, goal: wanted } = game.puzzle;
    const hints = new Map(game.hints.map((move) => [move.from, directionOf(move, width)]));
    const movable = editor.isOpen ? new Set() : controls.movableCells();
    const looks = game.board.map((content, cell) => ({
      content,
      shade: shades.get(content),
      home: shades.has(content) && wanted[cell] === content,
      movable: movable.has(cell),
      selected: editor.isOpen ? editor.holds("start", cell) : controls.isChosenBlank(cell),
      hint: hints.get(cell),
    }));
    board.draw(width, looks);
    byId("board", HTMLElement).classList.toggle("solved", game.isSolved && game.position > 0);
    byId("board-title", HTMLElement).textContent =
      game.position === 0 ? "Start" : `After move ${game.position}`;
  }

  function drawBoth() {
    shades = shadesOf(game.puzzle.goal);
    const looks = game.puzzle.goal.map((content, cell) => ({
      content,
      shade: shades.get(content),
      selected: editor.holds("goal", cell),
    }));
    goal.draw(game.puzzle.width, looks);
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
 * Spreads the tiles that a goal names over 0 to 1, in its order, so that a solved board is a smooth gradient.
 * @param {string[]} goal
 */
function shadesOf(goal) {
  const named = [...new Set(goal)].filter((cell) => isTile(cell) && cell !== WILDCARD);
  return new Map(named.map((label, rank) => [label, rank / named.length]));
}

/** The editing tools for tiles, and what each does to a cell. */

import { lacking, swap, toggle, type } from "./edits.js";
import { askLabel } from "./label-prompt.js";
import { BLANK, WALL, WILDCARD } from "./rules.js";
import { announce } from "./status.js";

/** @import { Side } from "./edits.js" */
/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./rules.js" */

/** @type {Record<string, string>} */
const MARKS = { blank: BLANK, wall: WALL, wildcard: WILDCARD };

export class TileTools {
  /** @type {Record<string, string>} */
  help = {
    swap: "Choose two cells of one board to swap them.",
    label:
      "Choose a cell to type its label, on that board alone. Tiles with the same label are interchangeable.",
    blank: "Choose a cell to make it a blank, or a tile again. A board may have several blanks.",
    wall: "Choose a cell to build a wall on both boards, or to remove it.",
    wildcard: "Choose a cell of the goal to let it accept anything, or to name a tile again.",
  };
  /** The first cell of a swap. @type {{side: Side, cell: number} | null} */
  held = null;
  /** What the goal's cells held before they became wildcards. @type {Map<number, string>} */
  #former = new Map();
  /** The goal as the user set it, and as edits to the start have left it. @type {Record<string, string[]>} */
  #goal = { meant: [], left: [] };
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {string} tool
   * @param {Side} side
   * @param {number} cell
   */
  apply(tool, side, cell) {
    const { puzzle } = this.#game;
    if (tool === "swap") this.#swap(side, cell);
    else if (tool === "label") void this.#label(side, cell);
    else if (tool !== "wildcard" || (side === "goal" && puzzle.goal[cell] !== WALL)) {
      this.#load(side, toggle(puzzle, side, cell, MARKS[tool], this.#former.get(cell)));
      if (tool === "wildcard") this.#former.set(cell, puzzle.goal[cell]);
    }
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  #swap(side, cell) {
    if (this.held?.side === side) {
      this.#load(side, swap(this.#game.puzzle, side, this.held.cell, cell));
      announce("Swapped.");
    } else {
      this.held = { side, cell };
    }
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  async #label(side, cell) {
    const { puzzle } = this.#game;
    const label = await askLabel(puzzle.pieces, {
      title: `Edit a cell of the ${side}`,
      help: "Any text names a tile. A dot is a blank, # a wall and * a wildcard.",
      value: puzzle[side][cell],
    });
    if (label !== null) this.#load(side, type(puzzle, side, cell, label));
  }

  /**
   * A goal that had to give way to the start comes back as soon as it fits again.
   * @param {Side} side
   * @param {Puzzle} edited
   */
  #load(side, edited) {
    const { goal } = this.#game.puzzle;
    const meant = side === "goal" ? edited.goal : goal === this.#goal.left ? this.#goal.meant : goal;
    const restored = { ...edited, goal: meant };
    const puzzle = lacking(restored).length === 0 ? restored : edited;
    this.#goal = { meant, left: puzzle.goal };
    this.#game.load(puzzle);
  }
}

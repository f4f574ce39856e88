/** The editing tools for tiles, and what each does to a cell. */

import { place, swap, toggle } from "./edits.js";
import { askLabel } from "./label-prompt.js";
import { BLANK, WALL, WILDCARD } from "./rules.js";
import { announce } from "./status.js";

/** @import { Side } from "./edits.js" */
/** @import { Game } from "./game.js" */

/** @type {Record<string, string>} */
const MARKS = { blank: BLANK, wall: WALL, wildcard: WILDCARD };

export class TileTools {
  /** @type {Record<string, string>} */
  help = {
    swap: "Choose two cells of one board to swap them.",
    label: "Choose a cell to type its label. Tiles with the same label are interchangeable.",
    blank: "Choose a cell to make it a blank, or a tile again. A board may have several blanks.",
    wall: "Choose a cell to build a wall on both boards, or to remove it.",
    wildcard: "Choose a cell of the goal to let it accept anything, or to name a tile again.",
  };
  /** The first cell of a swap. @type {{side: Side, cell: number} | null} */
  held = null;
  /** What the goal's cells held before they became wildcards. @type {Map<number, string>} */
  #former = new Map();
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
      this.#game.load(toggle(puzzle, side, cell, MARKS[tool], this.#former.get(cell)));
      if (tool === "wildcard") this.#former.set(cell, puzzle.goal[cell]);
    }
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  #swap(side, cell) {
    if (this.held?.side === side) {
      this.#game.load(swap(this.#game.puzzle, side, this.held.cell, cell));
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
    if (label !== null) this.#game.load(place(puzzle, side, cell, label));
  }
}

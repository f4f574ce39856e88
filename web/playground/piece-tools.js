/** The editing tools for blocks and cars, and what each does to a cell or along a drag. */

import { unusedLabel } from "./edits.js";
import { askLabel } from "./label-prompt.js";
import { erase, grow, put, rename, toggleBlank, toggleWall } from "./piece-edits.js";
import { WALL, isNamed, offsetBetween } from "./rules.js";
import { report } from "./status.js";

/** @import { Side } from "./edits.js" */
/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./rules.js" */

export class PieceTools {
  /** @type {Record<string, string>} */
  help = {
    draw: "Drag from a blank to draw a piece, or from a piece to extend it. Or choose its cells one by one.",
    place: "Choose a piece, then where it goes: on the start to move it, or on the goal to ask for it there.",
    erase: "Choose a piece to remove it. On the goal, that lets it end anywhere.",
    label: "Choose a piece to rename it.",
    blank: "Choose a cell of the start to cut it from its piece, or a cell of the goal that must end empty.",
    wall: "Choose a cell to build a wall on both boards, or to remove it.",
  };
  /** A cell of the piece that is being drawn or placed. @type {{side: Side, cell: number} | null} */
  held = null;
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
    if (tool === "erase") this.#game.load(erase(puzzle, side, cell));
    else if (tool === "blank") this.#game.load(toggleBlank(puzzle, side, cell));
    else if (tool === "wall") this.#game.load(toggleWall(puzzle, cell));
    else if (tool === "label") void this.#label(puzzle[side][cell]);
    else if (draws(tool, side)) this.#draw(cell);
    else this.#place(side, cell);
  }

  /**
   * @param {string} tool
   * @param {Side} side
   * @param {number} cell
   */
  canDrag(tool, side, cell) {
    const content = this.#game.puzzle[side][cell];
    return draws(tool, side) ? content !== WALL : ["draw", "place"].includes(tool) && isNamed(content);
  }

  /**
   * Begins a drag.
   * @param {string} tool
   * @param {Side} side
   * @param {number} first
   * @returns {(cell: number) => Puzzle} Takes each cell that the drag comes to, and gives its result so far.
   */
  stroke(tool, side, first) {
    const { puzzle } = this.#game;
    let draft = puzzle;
    if (!draws(tool, side))
      return (cell) => (draft = put(puzzle, { side, cell: first }, side, cell) ?? draft);
    const label = isNamed(puzzle.start[first]) ? puzzle.start[first] : unusedLabel(puzzle.start, true);
    let last = first;
    return (cell) => {
      for (const crossed of line(last, cell, puzzle.width)) draft = grow(draft, label, crossed) ?? draft;
      last = cell;
      return draft;
    };
  }

  /**
   * Holds a piece or lets it go. A blank joins the held piece if it can, and else begins a new one.
   * @param {number} cell
   */
  #draw(cell) {
    const { puzzle } = this.#game;
    const label = this.held && puzzle[this.held.side][this.held.cell];
    if (!isNamed(puzzle.start[cell])) {
      const grown =
        (label && grow(puzzle, label, cell)) || grow(puzzle, unusedLabel(puzzle.start, true), cell);
      if (!grown) return;
      this.#game.load(grown);
    }
    this.held = puzzle.start[cell] === label ? null : { side: "start", cell };
  }

  /**
   * @param {Side} side
   * @param {number} cell
   */
  #place(side, cell) {
    const [{ puzzle }, { held }] = [this.#game, this];
    const placed = held && put(puzzle, held, side, cell);
    if (placed) this.#game.load(placed);
    else if (isNamed(puzzle[side][cell])) this.held = { side, cell };
    else if (held)
      report({ tone: "bad", title: "No room there", text: "A wall or another piece is in the way." });
  }

  /** @param {string} old */
  async #label(old) {
    if (!isNamed(old)) return;
    const { puzzle } = this.#game;
    const help = "Any text names a piece. If another piece has that label, the two trade labels.";
    const label = await askLabel(puzzle.pieces, { title: "Rename a piece", help, value: old });
    if (label === null) return;
    if (isNamed(label)) this.#game.load(rename(puzzle, old, label));
    else
      report({
        tone: "bad",
        title: "That is no label",
        text: "It stands for a blank, a wall or a wildcard.",
      });
  }
}

/**
 * A goal shows only whole pieces, so there the drawing tool places them.
 * @param {string} tool
 * @param {Side} side
 */
function draws(tool, side) {
  return tool === "draw" && side === "start";
}

/**
 * Touching cells from one to another, both included, since a quick pointer skips some.
 * @param {number} from
 * @param {number} to
 * @param {number} width
 */
function line(from, to, width) {
  const cells = [from];
  for (let cell = from; cell !== to; cells.push(cell)) {
    const [rows, columns] = offsetBetween(cell, to, width);
    cell += Math.abs(rows) > Math.abs(columns) ? Math.sign(rows) * width : Math.sign(columns);
  }
  return cells;
}

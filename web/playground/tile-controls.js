/** Playing by hand where tiles are pushed a cell at a time: turns clicks, swipes and arrow keys into moves. */

import { farEnd, push } from "./moves.js";
import { BLANK, DIRECTIONS, isTile, neighbour } from "./rules.js";

/** @import { Game } from "./game.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Move } from "./moves.js" */
/** @import { Direction, Offset } from "./rules.js" */

export class TileControls {
  /** Of several blanks, the one that was last clicked or moved. */
  #chosen = -1;
  #game;
  #redraw;

  /**
   * @param {Game} game
   * @param {() => void} redraw
   */
  constructor(game, redraw) {
    this.#game = game;
    this.#redraw = redraw;
  }

  selectedCells() {
    const { board } = this.#game;
    const hasChoice = board.indexOf(BLANK) !== board.lastIndexOf(BLANK);
    return hasChoice && board[this.#chosen] === BLANK ? [this.#chosen] : [];
  }

  /** The tiles that have a straight run to a blank. */
  movableCells() {
    const { board, puzzle } = this.#game;
    /** @type {Set<number>} */
    const movable = new Set();
    for (let blank = board.indexOf(BLANK); blank >= 0; blank = board.indexOf(BLANK, blank + 1)) {
      for (const direction of DIRECTIONS) {
        let cell = neighbour(board, puzzle.width, blank, direction);
        for (; cell !== null && isTile(board[cell]); cell = neighbour(board, puzzle.width, cell, direction)) {
          movable.add(cell);
        }
      }
    }
    return movable;
  }

  /**
   * Chooses a blank, or pushes a tile: as hinted, else toward the chosen blank, else toward the nearest.
   * @param {number} cell
   */
  activate(cell) {
    const { board, puzzle, hints } = this.#game;
    if (board[cell] === BLANK) {
      this.#chosen = cell;
      this.#redraw();
      return;
    }
    const moves = DIRECTIONS.flatMap((direction) => push(board, puzzle.width, cell, direction) ?? []);
    moves.sort((a, b) => a.count - b.count);
    this.#play(hints.find(({ from }) => from === cell) ?? this.#preferred(moves));
  }

  release() {
    this.#chosen = -1;
    this.#redraw();
  }

  /**
   * A swipe, which is over as soon as it has a direction.
   * @param {number} cell
   * @param {Offset} offset
   * @returns {Gesture | null}
   */
  grab(cell, [down, across]) {
    if (!this.movableCells().has(cell)) return null;
    const isLevel = Math.abs(across) > Math.abs(down);
    const direction = isLevel ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    this.#play(push(this.#game.board, this.#game.puzzle.width, cell, direction));
    return {};
  }

  /**
   * Slides a tile in a direction: as hinted, else into the chosen blank if any tile can.
   * @param {Direction} direction
   * @returns {boolean} Always true: the cursor needs Shift.
   */
  arrow(direction) {
    const { board, puzzle, hints } = this.#game;
    const moves = board.flatMap((content, from) => {
      const blank = neighbour(board, puzzle.width, from, direction);
      return isTile(content) && blank !== null && board[blank] === BLANK
        ? [{ from, path: [direction], count: 1 }]
        : [];
    });
    this.#play(hints.find(({ path }) => path[0] === direction) ?? this.#preferred(moves));
    return true;
  }

  /** @param {Move[]} moves */
  #preferred(moves) {
    return moves.find((move) => farEnd(move, this.#game.puzzle.width) === this.#chosen) ?? moves.at(0);
  }

  /** @param {Move | null | undefined} move */
  #play(move) {
    if (!move) return;
    this.#chosen = move.from;
    this.#game.play(move);
  }
}

/** Playing by hand: turns clicks, swipes and arrow keys into moves. */

import { BLANK, DIRECTIONS, isTile, neighbour, push, steps } from "./rules.js";

/** @import { Game } from "./game.js" */
/** @import { Direction, Move } from "./rules.js" */

export class Controls {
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

  /** @param {number} cell */
  isChosenBlank(cell) {
    const { board } = this.#game;
    return (
      cell === this.#chosen && board[cell] === BLANK && board.indexOf(BLANK) !== board.lastIndexOf(BLANK)
    );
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
    moves.sort((a, b) => steps(a, puzzle.width).length - steps(b, puzzle.width).length);
    const hinted = hints.find(({ from }) => from === cell);
    this.#play(hinted ?? moves.find(({ blank }) => blank === this.#chosen) ?? moves.at(0));
  }

  /**
   * @param {number} cell
   * @param {Direction} direction
   */
  swipe(cell, direction) {
    this.#play(push(this.#game.board, this.#game.puzzle.width, cell, direction));
  }

  /**
   * Slides one tile in a direction, into the chosen blank if any tile can.
   * @param {Direction} direction
   */
  arrow(direction) {
    const { board, puzzle } = this.#game;
    const moves = board.flatMap((content, from) => {
      const blank = neighbour(board, puzzle.width, from, direction);
      return isTile(content) && blank !== null && board[blank] === BLANK ? [{ from, blank }] : [];
    });
    this.#play(moves.find(({ blank }) => blank === this.#chosen) ?? moves.at(0));
  }

  /** @param {Move | null | undefined} move */
  #play(move) {
    if (!move) return;
    this.#chosen = move.from;
    this.#game.play(move);
  }
}

/** Playing by hand where a piece travels alone: turns drags, taps and keys into moves. */

import { Drag } from "./drag.js";
import { destination } from "./moves.js";
import { openings, pieceAt, piecesOf, routes } from "./pieces.js";
import { announce } from "./status.js";

/** @import { Game } from "./game.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Direction } from "./rules.js" */

export class PieceControls {
  /** The piece that the arrow keys slide, and that a tap on a blank calls over. @type {Piece} */
  #held = [];
  /** @type {Drag | null} */
  #drag = null;
  #game;
  #grid;
  #redraw;

  /**
   * @param {Game} game
   * @param {Grid} grid
   * @param {() => void} redraw
   */
  constructor(game, grid, redraw) {
    this.#game = game;
    this.#grid = grid;
    this.#redraw = redraw;
    // Playback can change the board under the user's hand.
    const letGo = () => {
      this.#held = [];
      this.#drag = null;
      grid.putDown();
    };
    game.on("puzzle", letGo);
    game.on("position", letGo);
  }

  selectedCells() {
    return this.#held;
  }

  movableCells() {
    const { board, puzzle } = this.#game;
    return new Set(
      piecesOf(board, puzzle).flatMap((piece) => (openings(board, puzzle, piece).length > 0 ? piece : [])),
    );
  }

  /**
   * Slides a piece as hinted, or to the one place that it can reach. One with a choice is held.
   * @param {number} cell
   */
  activate(cell) {
    const { board, puzzle, hints } = this.#game;
    const piece = pieceAt(board, puzzle, cell);
    if (piece.length === 0) return this.#callHeld(cell);
    if (this.#held.includes(cell)) return this.release();
    const paths = this.#routes(piece).slice(1);
    const sure = hints.find(({ from }) => from === piece[0]) ?? (paths.length === 1 ? paths[0] : null);
    if (sure) return void this.#play(piece, sure.path);
    this.#hold(paths.length > 0 ? piece : []);
    announce(
      paths.length > 0 ? `Holding ${board[cell]}. The arrow keys slide it.` : `${board[cell]} cannot move.`,
    );
  }

  release() {
    this.#hold([]);
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether a piece is held. If none is, the key is the cursor's.
   */
  arrow(direction) {
    const [{ board, puzzle }, piece] = [this.#game, this.#held];
    if (piece.length > 0 && openings(board, puzzle, piece).includes(direction)) {
      this.#hold(pieceAt(board, puzzle, this.#play(piece, [direction])));
      this.#grid.stepCursor(direction);
    }
    return piece.length > 0;
  }

  /**
   * @param {number} cell
   * @returns {Gesture | null}
   */
  grab(cell) {
    const piece = pieceAt(this.#game.board, this.#game.puzzle, cell);
    if (piece.length === 0) return null;
    const drag = (this.#drag = new Drag(this.#routes(piece).map(({ path }) => path)));
    return {
      move: (offset) => drag === this.#drag && this.#grid.lift(piece[0], drag.follow(offset)),
      drop: () => {
        if (drag !== this.#drag) return;
        this.#grid.settle(drag.path.length > 0 ? this.#play(piece, drag.path) : piece[0], drag.lean);
      },
      cancel: () => this.#grid.putDown(),
    };
  }

  /**
   * Slides the held piece to the nearest place where it covers a cell.
   * @param {number} cell
   */
  #callHeld(cell) {
    const route = this.#held.length > 0 && this.#routes(this.#held).find(({ cells }) => cells.includes(cell));
    if (route) this.#play(this.#held, route.path);
    else this.release();
  }

  /** @param {Piece} piece */
  #hold(piece) {
    this.#held = piece;
    this.#redraw();
  }

  /** @param {Piece} piece */
  #routes(piece) {
    return routes(this.#game.board, this.#game.puzzle, piece, this.#game.metric);
  }

  /**
   * @param {Piece} piece
   * @param {Direction[]} path
   * @returns {number} The piece's new first cell.
   */
  #play([from], path) {
    const move = { from, path, count: 1 };
    this.#game.play(move);
    return destination(move, this.#game.puzzle.width);
  }
}

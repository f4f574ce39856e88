/** The page's state: a puzzle, a line of moves from its start, and a position on that line. */

import { append, farEnd, hasPaths, play, reversed, split } from "./moves.js";
import { meetsGoal } from "./pieces.js";
import { DEFAULT_METRICS } from "./rules.js";

/** @import { Move } from "./moves.js" */
/** @import { Metric, Puzzle } from "./rules.js" */

/**
 * `puzzle`: the puzzle or its metric is new. `played`: the user moved. `position`: the board may differ,
 * for any reason. `marks`: only the highlights differ.
 * @typedef {"puzzle" | "played" | "position" | "marks"} Change
 */

export class Game {
  /** @type {Metric} */
  metric = "single";
  /** @type {Move[]} */
  moves = [];
  /** How many of the moves have been played on `board`. */
  position = 0;
  /** The move that just changed the board, when one alone did. @type {Move | null} */
  slide = null;
  /** @type {Move[]} */
  hints = [];
  #events = new EventTarget();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = [...puzzle.start];
  }

  get isSolved() {
    return meetsGoal(this.board, this.puzzle);
  }

  /** Whether a piece is dragged along a path of its own, where a tile would be pushed one cell. */
  get isDragged() {
    return this.puzzle.pieces !== "tiles" || hasPaths(this.metric);
  }

  /**
   * @param {Change} change
   * @param {() => void} listener
   */
  on(change, listener) {
    this.#events.addEventListener(change, listener);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Metric} metric Unless given, it stays as long as the kind of piece does.
   */
  load(puzzle, metric = puzzle.pieces === this.puzzle.pieces ? this.metric : DEFAULT_METRICS[puzzle.pieces]) {
    this.puzzle = puzzle;
    this.metric = metric;
    this.#restart([]);
    this.#emit("puzzle", "position");
  }

  /**
   * Goes back to the start, with these moves ahead.
   * @param {Move[]} moves
   */
  follow(moves) {
    this.#restart(moves);
    this.#emit("position");
  }

  /**
   * Plays the user's move. The moves ahead are dropped, unless it is the next of them.
   * @param {Move} move
   */
  play(move) {
    const { width } = this.puzzle;
    const made = split(move, this.metric, width);
    const staysOnLine = made.every((part, offset) => {
      const next = this.moves.at(this.position + offset);
      return next?.from === part.from && farEnd(next, width) === farEnd(part, width);
    });
    if (staysOnLine) {
      this.position += made.length;
    } else {
      this.moves = this.moves.slice(0, this.position);
      for (const part of made) append(this.moves, part, this.metric, width);
      this.position = this.moves.length;
    }
    play(this.board, this.puzzle, move);
    this.hints = [];
    this.slide = move;
    this.#emit("position", "played");
  }

  /** @param {number} position */
  seek(position) {
    const target = Math.max(0, Math.min(position, this.moves.length));
    if (target === this.position) return;
    const isOneMove = Math.abs(target - this.position) === 1;
    const last = this.#walk(target);
    this.slide = isOneMove ? last : null;
    this.#emit("position");
  }

  /** @param {Move[]} hints */
  suggest(hints) {
    this.hints = hints;
    this.#emit("marks");
  }

  /**
   * @param {number} target
   * @returns {Move | null} The last move made.
   */
  #walk(target) {
    let move = null;
    while (this.position !== target) {
      move =
        this.position < target
          ? this.moves[this.position++]
          : reversed(this.moves[--this.position], this.puzzle.width);
      play(this.board, this.puzzle, move);
    }
    this.hints = [];
    return move;
  }

  /** @param {Move[]} moves */
  #restart(moves) {
    this.moves = moves;
    this.position = 0;
    this.board = [...this.puzzle.start];
    this.slide = null;
    this.hints = [];
  }

  /** @param {Change[]} changes */
  #emit(...changes) {
    for (const change of changes) this.#events.dispatchEvent(new Event(change));
  }
}

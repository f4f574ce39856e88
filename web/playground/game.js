/** The page's state: a puzzle, a line of moves from its start, and a position on that line. */

import { append, hasPaths, isSameMove, play, reversed, split } from "./moves.js";
import { meetsGoal } from "./pieces.js";
import { DEFAULT_METRICS, haveSameStart } from "./rules.js";

/** @import { Move } from "./moves.js" */
/** @import { Metric, Puzzle, Setup } from "./rules.js" */

/**
 * `puzzle`: the puzzle or its metric is new. `moved`: the same puzzle's board or line is. `position`: either
 * of those. `played`: the user moved. `marks`: only the hints differ.
 * @typedef {"puzzle" | "moved" | "position" | "played" | "marks"} Change
 */

/** All that it takes to go on with a game. @typedef {Setup & {moves: Move[], own: number, position: number}} Snapshot */

export class Game {
  /** @type {Metric} */
  metric = "single";
  /** @type {Setup["origin"]} */
  origin = null;
  /** Replaced, never changed, so that a line is known by its identity. @type {Move[]} */
  moves = [];
  /** How many of the moves the user got through by hand. The rest are the solver's. */
  own = 0;
  /** How many of the moves have been played on `board`. */
  position = 0;
  /** Set while the line ends with the solver's answer. @type {{from: number, optimal: boolean} | null} */
  answer = null;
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

  /** @returns {Snapshot} */
  get snapshot() {
    const { puzzle, metric, origin, moves, own, position } = this;
    return { puzzle, metric, origin, moves, own, position };
  }

  /**
   * @param {Change} change
   * @param {() => void} listener
   */
  on(change, listener) {
    this.#events.addEventListener(change, listener);
  }

  /**
   * Changes the puzzle. The user's own moves stay if they still can, as under a new goal.
   * @param {Puzzle} puzzle
   * @param {Metric} metric
   */
  load(puzzle, metric = this.#metricFor(puzzle)) {
    const isSame = haveSameStart(puzzle, this.puzzle);
    const own = isSame && metric === this.metric ? this.own : 0;
    const [moves, position] = [this.moves.slice(0, own), Math.min(this.position, own)];
    this.restore({ puzzle, metric, origin: isSame ? this.origin : null, moves, own, position });
  }

  /**
   * Starts a new game.
   * @param {Puzzle} puzzle
   * @param {Partial<Setup>} setup
   */
  begin(puzzle, { metric = this.#metricFor(puzzle), origin = null } = {}) {
    this.restore({ puzzle, metric, origin, moves: [], own: 0, position: 0 });
  }

  /** @param {Snapshot} snapshot */
  restore({ position, ...rest }) {
    Object.assign(this, rest, { board: [...rest.puzzle.start], position: 0, answer: null, slide: null });
    this.#walk(position);
    this.#emit("puzzle", "position");
  }

  /**
   * Goes to the position that the solver began from, with its moves ahead.
   * @param {Move[]} moves
   * @param {{from: number, optimal: boolean}} answer
   */
  follow(moves, answer) {
    this.#walk(answer.from);
    this.moves = this.moves.slice(0, answer.from).concat(moves);
    this.own = Math.min(this.own, answer.from);
    this.answer = answer;
    this.slide = null;
    this.#emit("moved", "position");
  }

  /**
   * Plays the user's move. The moves ahead are dropped, unless it is the next of them.
   * @param {Move} move
   */
  play(move) {
    const { width } = this.puzzle;
    const made = split(move, this.metric, width);
    if (made.every((part, offset) => isSameMove(part, this.moves.at(this.position + offset), width))) {
      this.position += made.length;
      this.own = Math.max(this.own, this.position);
    } else {
      this.moves = this.moves.slice(0, this.position);
      for (const part of made) append(this.moves, part, this.metric, width);
      this.own = this.position = this.moves.length;
      this.answer = null;
    }
    play(this.board, this.puzzle, move);
    this.hints = [];
    this.slide = move;
    this.#emit("moved", "position", "played");
  }

  /** @param {number} position */
  seek(position) {
    const target = Math.max(0, Math.min(position, this.moves.length));
    if (target === this.position) return;
    const isOneMove = Math.abs(target - this.position) === 1;
    const last = this.#walk(target);
    this.slide = isOneMove ? last : null;
    this.#emit("moved", "position");
  }

  /** @param {Move[]} hints */
  suggest(hints) {
    this.hints = hints;
    this.#emit("marks");
  }

  /**
   * A copy of the board as it is at a position of the line.
   * @param {number} position
   */
  boardAt(position) {
    const { puzzle, moves } = this;
    const board = [...this.board];
    for (let at = this.position; at < position; at += 1) play(board, puzzle, moves[at]);
    for (let at = this.position; at > position; at -= 1)
      play(board, puzzle, reversed(moves[at - 1], puzzle.width));
    return board;
  }

  /**
   * The metric stays as long as the kind of piece does.
   * @param {Puzzle} puzzle
   */
  #metricFor({ pieces }) {
    return pieces === this.puzzle.pieces ? this.metric : DEFAULT_METRICS[pieces];
  }

  /**
   * @param {number} target
   * @returns {Move | null} The last move made.
   */
  #walk(target) {
    const { position, moves, puzzle } = this;
    this.board = this.boardAt(target);
    this.position = target;
    this.hints = [];
    if (target === position) return null;
    return target > position ? moves[target - 1] : reversed(moves[target], puzzle.width);
  }

  /** @param {Change[]} changes */
  #emit(...changes) {
    for (const change of changes) this.#events.dispatchEvent(new Event(change));
  }
}

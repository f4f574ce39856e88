/** The best way to the goal that the page knows. Sent as `known`, it keeps any server from answering worse. */

import { play } from "./moves.js";
import { meetsGoal } from "./pieces.js";
import { fitting, writeMoves } from "./protocol.js";

/** @import { Move } from "./moves.js" */

/** Enough for a player who steps back a little. A large board's plan is long. */
const MOST_PLANS = 64;

export class Plans {
  /** The server's, by the board that they begin from. @type {Map<string, {length: number, known: string}>} */
  #plans = new Map();
  /** Whether a line ends at the goal. @type {WeakMap<Move[], boolean>} */
  #finishes = new WeakMap();
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    game.on("puzzle", () => {
      this.#plans.clear();
      this.#finishes = new WeakMap();
    });
  }

  /**
   * Notes a hint's plan, for when its move has been played on the board.
   * @param {Move} first
   * @param {import("./protocol.js").Hint} hint
   */
  keep(first, { plan, distance }) {
    if (!plan || !fitting(plan)) return;
    const board = [...this.#game.board];
    play(board, this.#game.puzzle, first);
    this.#plans.set(JSON.stringify(board), { length: distance - 1, known: plan });
    if (this.#plans.size > MOST_PLANS) this.#plans.delete([...this.#plans.keys()][0]);
  }

  /**
   * A hint's plan or the moves ahead, whichever is shorter.
   * @param {number} position
   */
  from(position) {
    const game = this.#game;
    const plan = this.#plans.get(JSON.stringify(game.boardAt(position)));
    const left = game.moves.length - position;
    const isBetter = left > 0 && left < (plan?.length ?? Infinity) && this.#lineFinishes();
    return (isBetter ? writeMoves(game, game.moves.slice(position)) : undefined) ?? plan?.known;
  }

  #lineFinishes() {
    const { moves, puzzle, answer } = this.#game;
    if (answer) return true;
    if (!this.#finishes.has(moves))
      this.#finishes.set(moves, meetsGoal(this.#game.boardAt(moves.length), puzzle));
    return this.#finishes.get(moves);
  }
}

/** The latest games by name, which outlast a reload. */

import { fromLetters, toLetters } from "./moves.js";
import { recall, store } from "./storage.js";

/** @import { Snapshot } from "./game.js" */

/** A new form of snapshot needs a new name. */
const ITEM = "games";
/** As many as a browser has steps of history. */
const MOST_GAMES = 50;

export class SavedGames {
  /** The oldest first. @type {Map<string, Snapshot>} */
  #games = new Map(read());

  constructor() {
    addEventListener("pagehide", () => this.#write());
    // A phone may drop a hidden tab without another word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#write());
  }

  /** @param {string} name */
  get(name) {
    return this.#games.get(name);
  }

  /**
   * @param {string} name
   * @param {Snapshot} game
   */
  set(name, game) {
    this.#games.delete(name);
    if (game.moves.length > 0) this.#games.set(name, game);
    if (this.#games.size > MOST_GAMES) this.#games.delete([...this.#games.keys()][0]);
  }

  /** Leaves out the oldest until the rest fit. */
  #write() {
    const items = [...this.#games].map(([name, game]) => {
      const moves = game.moves.map(({ from, path, count }) => `${from}${toLetters(path)}${count}`);
      return JSON.stringify([name, { ...game, moves: moves.join(" ") }]);
    });
    while (!store(ITEM, `[${items}]`) && items.length > 0) items.shift();
  }
}

/** @returns {[string, Snapshot][]} */
function read() {
  /** @type {[string, Omit<Snapshot, "moves"> & {moves: string}][]} */
  const items = JSON.parse(recall(ITEM) ?? "[]");
  return items.map(([name, game]) => {
    const moves = [...game.moves.matchAll(/(\d+)([A-Z]+)(\d+)/g)].map(([, from, letters, count]) => ({
      from: Number(from),
      path: fromLetters(letters),
      count: Number(count),
    }));
    return [name, { ...game, moves }];
  });
}

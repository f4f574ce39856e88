/** Where a dragged piece is: as near to the pointer as it can get by sliding. */

import { waypoints } from "./moves.js";
import { OFFSETS } from "./rules.js";

/** @import { Direction, Offset } from "./rules.js" */

export class Drag {
  /** The way to the place where the piece would be dropped. @type {Direction[]} */
  path = [];
  /** How far it has slid on from that place, which is half a cell at most. @type {Offset} */
  lean = [0, 0];
  #places;

  /** @param {Direction[][]} paths To every place in reach, the piece's own included. */
  constructor(paths) {
    const places = paths.map((path) => ({ path, offset: waypoints(path)[path.length] }));
    this.#places = new Map(places.map((place) => [String(place.offset), place]));
  }

  /**
   * @param {Offset} pointer
   * @returns {Offset} Where to show the piece.
   */
  follow([rows, columns]) {
    /** @param {{offset: Offset}} place */
    const gap = ({ offset }) => Math.hypot(rows - offset[0], columns - offset[1]);
    const { path, offset } = [...this.#places.values()].reduce((a, b) => (gap(b) < gap(a) ? b : a));
    this.path = path;
    this.lean = [0, 0];
    for (const [down, across] of Object.values(OFFSETS)) {
      const pull = down * (rows - offset[0]) + across * (columns - offset[1]);
      const isOpen = this.#places.has(String([offset[0] + down, offset[1] + across]));
      if (isOpen && pull > Math.hypot(...this.lean)) this.lean = [down * pull, across * pull];
    }
    return [offset[0] + this.lean[0], offset[1] + this.lean[1]];
  }
}

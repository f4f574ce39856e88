/** A puzzle as a URL's fragment, such as `#start=1,2/.,3&goal=1,2/3,.&metric=multi`. */

import { DEFAULT_METRICS, isValidSize, toRows } from "./rules.js";

/** @import { Metric, Pieces, Puzzle } from "./rules.js" */

const FRAGMENT =
  /^#start=([^&]+)&goal=([^&]+)(?:&pieces=(blocks|cars)(&match=shape)?)?(?:&metric=(single|multi|straight|piece))?$/;

/**
 * @param {Puzzle} puzzle
 * @param {Metric} metric
 */
export function toFragment({ width, start, goal, pieces, match }, metric) {
  /** @param {string[]} board */
  const write = (board) => {
    const cells = board.map((cell) => encodeURIComponent(cell.toWellFormed()));
    return toRows(cells, width).join("/");
  };
  const rules = pieces === "tiles" ? "" : `&pieces=${pieces}${match === "shape" ? "&match=shape" : ""}`;
  // Chat programs take a final dot or star for punctuation, so the metric always comes last.
  return `#start=${write(start)}&goal=${write(goal)}${rules}&metric=${metric}`;
}

/**
 * @param {string} fragment
 * @returns {{puzzle: Puzzle, metric: Metric} | null} Null when it is damaged.
 */
export function fromFragment(fragment) {
  const match = FRAGMENT.exec(fragment);
  if (!match) return null;
  const pieces = /** @type {Pieces} */ (match[3] ?? "tiles");
  const metric = /** @type {Metric} */ (match[5] ?? DEFAULT_METRICS[pieces]);
  if (metric === "multi" && pieces !== "tiles") return null;
  const [start, goal] = [match[1], match[2]].map((text) => text.split("/").map((row) => row.split(",")));
  const width = start[0].length;
  const isRegular = [...start, ...goal].every((row) => row.length === width && !row.includes(""));
  if (!isRegular || start.length !== goal.length || !isValidSize(width, start.length)) return null;
  try {
    /** @type {Puzzle} */
    const puzzle = {
      width,
      start: start.flat().map(decodeURIComponent),
      goal: goal.flat().map(decodeURIComponent),
      pieces,
      match: match[4] ? "shape" : "label",
    };
    return { puzzle, metric };
  } catch {
    return null;
  }
}

/** A puzzle as a URL's fragment, such as `#start=1,2/.,3&goal=1,2/3,.&metric=multi`. */

import { isValidSize, toRows } from "./rules.js";

/** @import { Metric, Puzzle } from "./rules.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Metric} metric
 */
export function toFragment({ width, start, goal }, metric) {
  /** @param {string[]} board */
  const write = (board) => {
    const cells = board.map((cell) => encodeURIComponent(cell.toWellFormed()));
    return toRows(cells, width).join("/");
  };
  // Chat programs take a final dot or star for punctuation, so the metric always comes last.
  return `#start=${write(start)}&goal=${write(goal)}&metric=${metric}`;
}

/**
 * @param {string} fragment
 * @returns {{puzzle: Puzzle, metric: Metric} | null} Null when it is damaged.
 */
export function fromFragment(fragment) {
  const match = /^#start=([^&]+)&goal=([^&]+)(?:&metric=(single|multi))?$/.exec(fragment);
  if (!match) return null;
  const [start, goal] = [match[1], match[2]].map((text) => text.split("/").map((row) => row.split(",")));
  const width = start[0].length;
  const isRegular = [...start, ...goal].every((row) => row.length === width && !row.includes(""));
  if (!isRegular || start.length !== goal.length || !isValidSize(width, start.length)) return null;
  try {
    const puzzle = {
      width,
      start: start.flat().map(decodeURIComponent),
      goal: goal.flat().map(decodeURIComponent),
    };
    return { puzzle, metric: match[3] === "multi" ? "multi" : "single" };
  } catch {
    return null;
  }
}

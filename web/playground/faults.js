/** What is wrong with a puzzle of tiles, as it may well be while one is typed in. */

import { lacking, unplaced } from "./edits.js";
import { NO_BLANK } from "./rewording.js";
import { BLANK, WALL } from "./rules.js";

const MOST_LISTED = 6;

/**
 * @param {import("./rules.js").Puzzle} puzzle
 * @returns {import("./status.js").Message | null}
 */
export function findFault(puzzle) {
  if (puzzle.pieces !== "tiles") return null;
  const { start, goal } = puzzle;
  const common = /** @type {const} */ ({ tone: "unsure", title: "Not a puzzle yet" });
  if (!start.includes(BLANK)) return { ...common, text: NO_BLANK };
  const cells = lacking(puzzle);
  if (cells.length === 0) return null;
  const walls = cells.filter((cell) => start[cell] === WALL || goal[cell] === WALL);
  if (walls.length > 0) {
    return {
      ...common,
      text: "Both boards need their walls on the same cells.",
      flags: { start: walls, goal: walls },
    };
  }
  const wanted = [...new Set(cells.map((cell) => (goal[cell] === BLANK ? "a blank" : goal[cell])))];
  const listed = wanted.slice(0, MOST_LISTED).join(", ") + (wanted.length > MOST_LISTED ? ", …" : "");
  // A label typed twice is the likely cause.
  const spare = new Set(unplaced(puzzle).filter((held) => goal.includes(held)));
  return {
    ...common,
    text: `The start is short of what the goal asks for: ${listed}. Change either board, or set a new goal under Edit.`,
    flags: { start: [...start.keys()].filter((cell) => spare.has(start[cell])), goal: cells },
  };
}

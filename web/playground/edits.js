/** Edits to a puzzle of tiles. Each gives a new puzzle, and all but `type` keep the goal fit for the start. */

import { BLANK, WALL, WILDCARD } from "./rules.js";

/** @typedef {import("./rules.js").Puzzle} Puzzle */
/** @typedef {"start" | "goal"} Side */

/**
 * Tiles 1, 2, ... and a blank, already in order.
 * @param {number} width
 * @param {number} height
 * @returns {Puzzle}
 */
export function numbered(width, height) {
  const start = [...Array.from({ length: width * height - 1 }, (_, cell) => String(cell + 1)), BLANK];
  return { width, start, goal: [...start], pieces: "tiles", match: "label" };
}

/**
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} first
 * @param {number} second
 * @returns {Puzzle}
 */
export function swap(puzzle, side, first, second) {
  const movesWall = [first, second].some((cell) => puzzle.start[cell] === WALL);
  /** @type {(which: Side) => string[]} */
  const swapped = (which) => {
    const board = puzzle[which];
    return which === side || movesWall ? board.with(first, board[second]).with(second, board[first]) : board;
  };
  return { ...puzzle, start: swapped("start"), goal: swapped("goal") };
}

/**
 * Puts a tile, a blank, a wall or a wildcard into a cell.
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} cell
 * @param {string} content
 * @returns {Puzzle}
 */
export function place(puzzle, side, cell, content) {
  if (side === "start" || content === WALL) return placeInStart(puzzle, cell, content);
  if (puzzle.start[cell] === WALL) return place(toggle(puzzle, "start", cell, WALL), side, cell, content);
  if (content === BLANK && !puzzle.start.includes(BLANK)) puzzle = placeInStart(puzzle, cell, BLANK);
  const goal = puzzle.goal.with(cell, content);
  // A tile that the goal has already placed comes over from its old cell.
  const taken = content !== WILDCARD && !unplaced(puzzle).includes(content) && puzzle.goal[cell] !== content;
  const old = taken ? puzzle.goal.indexOf(content) : -1;
  return { ...puzzle, goal: old < 0 ? goal : goal.with(old, puzzle.goal[cell]) };
}

/**
 * Puts what the user typed into a cell. A start is typed a cell at a time, so the goal must not follow it.
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} cell
 * @param {string} content
 * @returns {Puzzle}
 */
export function type(puzzle, side, cell, content) {
  if (side === "goal" || [content, puzzle.start[cell]].includes(WALL))
    return place(puzzle, side, cell, content);
  return { ...puzzle, start: puzzle.start.with(cell, content) };
}

/**
 * Puts a blank, a wall or a wildcard into a cell, or a tile in its place if it is there already.
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} cell
 * @param {string} mark
 * @param {string} [former] What the goal's cell held before it became a wildcard.
 * @returns {Puzzle}
 */
export function toggle(puzzle, side, cell, mark, former) {
  if (puzzle[side][cell] !== mark) return place(puzzle, side, cell, mark);
  if (side === "start" || mark === WALL) return placeInStart(puzzle, cell, unusedLabel(puzzle.start));
  if (mark === BLANK) return place(puzzle, side, cell, WILDCARD);
  const spare = unplaced(puzzle);
  const liked = [former, puzzle.start[cell]].find(
    (content) => content !== undefined && spare.includes(content),
  );
  return place(puzzle, side, cell, liked ?? spare[0] ?? WILDCARD);
}

/**
 * @param {Puzzle} puzzle
 * @param {number} changed
 * @param {string} content
 * @returns {Puzzle}
 */
function placeInStart(puzzle, changed, content) {
  const start = puzzle.start.with(changed, content);
  const stock = tally(start);
  const kept = puzzle.goal.map((wanted, cell) => {
    if (start[cell] === WALL) return WALL;
    return wanted === WILDCARD || (wanted !== WALL && take(stock, wanted)) ? wanted : null;
  });
  const spare = start.filter((held) => held !== WALL && take(stock, held));
  const isPartial = puzzle.goal.includes(WILDCARD);
  const refill = () => (isPartial ? WILDCARD : (spare.pop() ?? WILDCARD));
  return { ...puzzle, start, goal: kept.map((wanted) => wanted ?? refill()) };
}

/**
 * The tiles and blanks of the start that the goal gives no cell.
 * @param {Puzzle} puzzle
 */
export function unplaced({ start, goal }) {
  const placed = tally(goal);
  return start.filter((held) => held !== WILDCARD && !take(placed, held));
}

/**
 * The cells of the goal that the start has nothing for, or where only one of them has a wall.
 * @param {Puzzle} puzzle
 */
export function lacking({ start, goal }) {
  const stock = tally(start);
  return [...goal.keys()].filter((cell) => {
    if (start[cell] === WALL || goal[cell] === WALL) return start[cell] !== goal[cell];
    return goal[cell] !== WILDCARD && !take(stock, goal[cell]);
  });
}

/** @param {string[]} board */
function tally(board) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const cell of board) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return counts;
}

/**
 * Takes one from a tally, if it has any left.
 * @param {Map<string, number>} counts
 * @param {string} cell
 */
function take(counts, cell) {
  const left = counts.get(cell) ?? 0;
  if (left > 0) counts.set(cell, left - 1);
  return left > 0;
}

/**
 * The first free letter on a board of letters, or else the first free number.
 * @param {string[]} board
 * @param {boolean} isLettered
 */
export function unusedLabel(board, isLettered = board.some((cell) => /^[A-Z]$/.test(cell))) {
  const used = new Set(board);
  const letters = isLettered ? [..."ABCDEFGHIJKLMNOPQRSTUVWYZ"] : [];
  let number = 1;
  while (used.has(String(number))) number += 1;
  return letters.find((letter) => !used.has(letter)) ?? String(number);
}

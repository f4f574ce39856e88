/** The rules of the game. A board is a list of cells, row by row. */

/** @typedef {{width: number, start: string[], goal: string[]}} Puzzle */
/** @typedef {"single" | "multi"} Metric */
/** @typedef {"up" | "down" | "left" | "right"} Direction */
/**
 * Pushes the tile at `from`, and any between it and `blank`, one cell toward `blank`.
 * @typedef {{from: number, blank: number}} Move
 */

export const BLANK = ".";
export const WALL = "#";
/** In a goal, a cell that accepts anything; in a start, a tile without a name. */
export const WILDCARD = "*";

const MAX_SIDE = 100;
const MAX_CELLS = 2500;
export const SIZE_RULE = `A board has 2 to ${MAX_CELLS} cells, and at most ${MAX_SIDE} a side.`;

/** @type {Record<Direction, [rows: number, columns: number]>} */
export const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
export const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(OFFSETS));

/**
 * @param {number} width
 * @param {number} height
 */
export function isValidSize(width, height) {
  const sidesFit = [width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
  return sidesFit && width * height >= 2 && width * height <= MAX_CELLS;
}

/** @param {string} cell */
export function isTile(cell) {
  return cell !== BLANK && cell !== WALL;
}

/**
 * @template T
 * @param {T[]} board
 * @param {number} width
 */
export function toRows(board, width) {
  return Array.from({ length: board.length / width }, (_, row) =>
    board.slice(row * width, (row + 1) * width),
  );
}

/**
 * @param {number} cell
 * @param {number} width
 * @returns {[row: number, column: number]}
 */
export function locate(cell, width) {
  return [Math.floor(cell / width), cell % width];
}

/**
 * The next cell in a direction, or null past the edge.
 * @param {unknown[]} board
 * @param {number} width
 * @param {number} cell
 * @param {Direction} direction
 */
export function neighbour(board, width, cell, direction) {
  const [rows, columns] = OFFSETS[direction];
  const column = (cell % width) + columns;
  const next = cell + rows * width + columns;
  return column >= 0 && column < width && next >= 0 && next < board.length ? next : null;
}

/**
 * The move that pushes a tile in a direction, if a blank gives way.
 * @param {string[]} board
 * @param {number} width
 * @param {number} from
 * @param {Direction} direction
 * @returns {Move | null}
 */
export function push(board, width, from, direction) {
  /** @type {number | null} */
  let cell = from;
  while (cell !== null && isTile(board[cell])) cell = neighbour(board, width, cell, direction);
  return cell !== null && cell !== from && board[cell] === BLANK ? { from, blank: cell } : null;
}

/**
 * @param {Move} move
 * @param {number} width
 * @returns {Direction}
 */
export function directionOf({ from, blank }, width) {
  if (Math.abs(from - blank) >= width) return from < blank ? "down" : "up";
  return from < blank ? "right" : "left";
}

/**
 * The same move as slides of one tile each, in playing order.
 * @param {Move} move
 * @param {number} width
 * @returns {Move[]}
 */
export function steps(move, width) {
  const [rows, columns] = OFFSETS[directionOf(move, width)];
  const stride = rows * width + columns;
  const slides = [];
  for (let blank = move.blank; blank !== move.from; blank -= stride)
    slides.push({ from: blank - stride, blank });
  return slides;
}

/** @param {Move} move */
export function reversed({ from, blank }) {
  return { from: blank, blank: from };
}

/**
 * Plays a legal move in place.
 * @param {string[]} board
 * @param {number} width
 * @param {Move} move
 */
export function play(board, width, move) {
  for (const { from, blank } of steps(move, width)) [board[from], board[blank]] = [board[blank], board[from]];
}

/**
 * @param {string[]} board
 * @param {string[]} goal
 */
export function meetsGoal(board, goal) {
  return goal.every((wanted, cell) => wanted === WILDCARD || wanted === board[cell]);
}

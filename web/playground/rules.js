/** The terms of the game. A board is a list of cells, row by row. */

/** @typedef {"tiles" | "blocks" | "cars"} Pieces */
/** @typedef {"label" | "shape"} Match */
/** @typedef {{width: number, start: string[], goal: string[], pieces: Pieces, match: Match}} Puzzle */
/** @typedef {"single" | "multi" | "straight" | "piece"} Metric */
/**
 * A puzzle and its metric. Blocks and cars that were scrambled keep as `origin` the board that they were dealt
 * from, since a seed deals another start from another board.
 * @typedef {{puzzle: Puzzle, metric: Metric, origin: string[] | null}} Setup
 */
/** @typedef {"up" | "down" | "left" | "right"} Direction */
/** @typedef {[rows: number, columns: number]} Offset */

export const BLANK = ".";
export const WALL = "#";
/** In a goal, a cell that accepts anything; in a start, a tile without a name. */
export const WILDCARD = "*";

/** @type {Record<Pieces, Metric>} */
export const DEFAULT_METRICS = { tiles: "single", blocks: "piece", cars: "straight" };

const MAX_SIDE = 100;
const MAX_CELLS = 2500;
/** On a longer side the labels are too small to read, and colour alone shows where a tile belongs. */
const LONGEST_LABELLED_SIDE = 24;
export const SIZE_RULE = `A board has 2 to ${MAX_CELLS} cells, and at most ${MAX_SIDE} a side.`;

/** @type {Record<Direction, Offset>} */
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

/**
 * @param {number} width
 * @param {number} cells
 */
export function isDense(width, cells) {
  return Math.max(width, cells / width) > LONGEST_LABELLED_SIDE;
}

/** @param {string} cell */
export function isTile(cell) {
  return cell !== BLANK && cell !== WALL;
}

/** @param {string} cell */
export function isNamed(cell) {
  return isTile(cell) && cell !== WILDCARD;
}

/**
 * The same boards, read as another kind of piece. Tiles all have one shape, so they match by label.
 * @param {Puzzle} puzzle
 * @param {Pieces} pieces
 * @returns {Puzzle}
 */
export function withPieces(puzzle, pieces) {
  return { ...puzzle, pieces, match: pieces === "tiles" ? "label" : puzzle.match };
}

/**
 * Whether the same moves can be played in both.
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
export function haveSameStart(one, other) {
  const [first, second] = [one, other].map(({ width, pieces, start }) =>
    JSON.stringify([width, pieces, start]),
  );
  return first === second;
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
 * @param {number} from
 * @param {number} to
 * @param {number} width
 * @returns {Offset}
 */
export function offsetBetween(from, to, width) {
  const [[fromRow, fromColumn], [row, column]] = [locate(from, width), locate(to, width)];
  return [row - fromRow, column - fromColumn];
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

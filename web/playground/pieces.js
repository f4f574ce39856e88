/** Pieces on a board: their cells, their shapes and where they can go. A tile is a piece of one cell. */

import { BLANK, DIRECTIONS, OFFSETS, WILDCARD, isNamed, isTile, locate, offsetBetween } from "./rules.js";

/** @import { Direction, Metric, Offset, Puzzle } from "./rules.js" */

/** Its cells, in reading order. @typedef {number[]} Piece */

/**
 * @param {string[]} board
 * @param {string} content
 */
export function cellsOf(board, content) {
  return [...board.keys()].filter((cell) => board[cell] === content);
}

/**
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @returns {Piece} Empty for a blank or a wall.
 */
export function pieceAt(board, { pieces }, cell) {
  if (!isTile(board[cell])) return [];
  return pieces === "tiles" ? [cell] : cellsOf(board, board[cell]);
}

/**
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @returns {Piece[]}
 */
export function piecesOf(board, { pieces }) {
  /** @type {Map<string | number, Piece>} */
  const groups = new Map();
  board.forEach((content, cell) => {
    if (!isTile(content)) return;
    const key = pieces === "tiles" ? cell : content;
    if (!groups.get(key)?.push(cell)) groups.set(key, [cell]);
  });
  return [...groups.values()];
}

/**
 * The pieces that the goal shows.
 * @param {Puzzle} puzzle
 */
export function placesOf(puzzle) {
  return piecesOf(puzzle.goal, puzzle).filter(([first]) => isNamed(puzzle.goal[first]));
}

/**
 * Where each cell of a piece lies from its first.
 * @param {Piece} piece
 * @param {number} width
 */
export function shapeOf(piece, width) {
  return piece.map((cell) => offsetBetween(piece[0], cell, width));
}

/**
 * The same cells further on, or null past the edge.
 * @param {Piece} piece
 * @param {Offset} offset
 * @param {Puzzle} puzzle
 * @returns {Piece | null}
 */
export function shifted(piece, [rows, columns], { width, start }) {
  const fits = piece.every((cell) => {
    const [row, column] = locate(cell, width);
    return (
      row + rows >= 0 &&
      row + rows < start.length / width &&
      column + columns >= 0 &&
      column + columns < width
    );
  });
  return fits ? piece.map((cell) => cell + rows * width + columns) : null;
}

/**
 * The ways that a piece may slide, given room. A car that is no bar has none.
 * @param {Piece} piece
 * @param {Puzzle} puzzle
 * @returns {Direction[]}
 */
export function headings(piece, { pieces, width }) {
  if (pieces !== "cars") return DIRECTIONS;
  const shape = shapeOf(piece, width);
  if (shape.length < 2) return [];
  if (shape.every(([rows]) => rows === 0)) return ["left", "right"];
  return shape.every(([, columns]) => columns === 0) ? ["up", "down"] : [];
}

/**
 * Where a piece that has come as far as `at` would be after one more step, or null if it is blocked.
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Piece} piece
 * @param {Direction} direction
 * @param {Piece} at
 */
function advance(board, puzzle, piece, direction, at = piece) {
  const next = shifted(at, OFFSETS[direction], puzzle);
  return next?.every((cell) => board[cell] === BLANK || piece.includes(cell)) ? next : null;
}

/**
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Piece} piece
 */
export function openings(board, puzzle, piece) {
  return headings(piece, puzzle).filter((direction) => advance(board, puzzle, piece, direction));
}

/**
 * Every place that a piece can reach while the others stand still, nearest first, from its own on.
 * Each has the path that costs the fewest moves.
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Piece} piece
 * @param {Metric} metric
 */
export function routes(board, puzzle, piece, metric) {
  /** @type {Map<number, {cells: Piece, path: Direction[]}>} */
  const found = new Map([[piece[0], { cells: piece, path: [] }]]);
  const directions = headings(piece, puzzle);
  for (const { cells: from, path } of found.values()) {
    for (const direction of directions) {
      let cells = advance(board, puzzle, piece, direction, from);
      for (let length = 1; cells; length += 1) {
        if (!found.has(cells[0]))
          found.set(cells[0], { cells, path: path.concat(Array(length).fill(direction)) });
        cells = metric === "straight" ? advance(board, puzzle, piece, direction, cells) : null;
      }
    }
  }
  return [...found.values()];
}

/**
 * @param {string[]} board
 * @param {Puzzle} puzzle
 */
export function meetsGoal(board, puzzle) {
  const { goal, match } = puzzle;
  if (match === "label") return goal.every((wanted, cell) => wanted === WILDCARD || wanted === board[cell]);
  return (
    goal.every((wanted, cell) => isTile(wanted) || wanted === board[cell]) &&
    placesOf(puzzle).every((place) => String(pieceAt(board, puzzle, place[0])) === String(place))
  );
}

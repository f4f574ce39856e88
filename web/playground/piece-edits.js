/** Edits to a puzzle of blocks or cars. Each gives a new puzzle, whose pieces are whole on both boards. */

import { unusedLabel } from "./edits.js";
import { cellsOf, headings, pieceAt, placesOf, shapeOf, shifted } from "./pieces.js";
import { BLANK, DIRECTIONS, WALL, WILDCARD, isNamed, locate, neighbour, offsetBetween } from "./rules.js";

/** @import { Side } from "./edits.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Offset, Puzzle } from "./rules.js" */

/**
 * A board with nothing on it, for the same kind of pieces.
 * @param {Puzzle} puzzle
 * @param {number} width
 * @param {number} height
 * @returns {Puzzle}
 */
export function emptied(puzzle, width, height) {
  const [start, goal] = [BLANK, WILDCARD].map((content) => Array(width * height).fill(content));
  return { ...puzzle, width, start, goal };
}

/**
 * Adds a cell of the start to a piece, or begins a piece with it.
 * @param {Puzzle} puzzle
 * @param {string} label
 * @param {number} cell
 * @returns {Puzzle | null} Null for a wall, for a cell that the piece does not touch, or if a car would bend.
 */
export function grow(puzzle, label, cell) {
  const grown = cellsOf(puzzle.start.with(cell, label), label);
  const isSound =
    grown.length === 1 || (parts(grown, puzzle).length === 1 && headings(grown, puzzle).length > 0);
  return isSound && puzzle.start[cell] !== WALL ? paint(puzzle, cell, label) : null;
}

/**
 * Makes a cell a wall on both boards, or a blank if it is a wall.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function toggleWall(puzzle, cell) {
  return paint(puzzle, cell, puzzle.start[cell] === WALL ? BLANK : WALL);
}

/**
 * Empties one cell of the start. On the goal, asks for a blank if there is one to spare, or stops asking.
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} cell
 * @returns {Puzzle}
 */
export function toggleBlank(puzzle, side, cell) {
  if (side === "start") return paint(puzzle, cell, BLANK);
  const { start, goal } = puzzle;
  if (goal[cell] === BLANK) return erase(puzzle, side, cell);
  if (goal[cell] === WALL || cellsOf(goal, BLANK).length >= cellsOf(start, BLANK).length) return puzzle;
  return { ...puzzle, goal: erase(puzzle, side, cell).goal.with(cell, BLANK) };
}

/**
 * Takes a whole piece, or whatever else is in the cell, off a board.
 * @param {Puzzle} puzzle
 * @param {Side} side
 * @param {number} cell
 * @returns {Puzzle}
 */
export function erase(puzzle, side, cell) {
  const cells = [cell, ...pieceAt(puzzle[side], puzzle, cell)];
  if (side === "start" || puzzle.start[cell] === WALL)
    return withStart(puzzle, filled(puzzle.start, cells, BLANK));
  return { ...puzzle, goal: filled(puzzle.goal, cells, WILDCARD) };
}

/**
 * Puts a piece down with its `held` cell on `cell`, or as near as the edges allow. On the goal, it takes
 * the place of any pieces that are in its way.
 * @param {Puzzle} puzzle
 * @param {{side: Side, cell: number}} held
 * @param {Side} side
 * @param {number} cell
 * @returns {Puzzle | null} Null if there is no room.
 */
export function put(puzzle, held, side, cell) {
  const label = puzzle[held.side][held.cell];
  const piece = pieceAt(puzzle[held.side], puzzle, held.cell);
  const cells = shifted(piece, inside(piece, offsetBetween(held.cell, cell, puzzle.width), puzzle), puzzle);
  const board = puzzle[side];
  if (!cells || cells.some((covered) => board[covered] === WALL)) return null;
  if (side === "goal") {
    const ousted = new Set([label, ...cells.map((covered) => board[covered]).filter(isNamed)]);
    const cleared = board.map((wanted) => (ousted.has(wanted) ? WILDCARD : wanted));
    return { ...puzzle, goal: filled(cleared, cells, label) };
  }
  const cleared = filled(board, cellsOf(board, label), BLANK);
  return cells.every((covered) => cleared[covered] === BLANK)
    ? withStart(puzzle, filled(cleared, cells, label))
    : null;
}

/**
 * Renames a piece on both boards. A piece that had the new label gets the old one.
 * @param {Puzzle} puzzle
 * @param {string} old
 * @param {string} label
 * @returns {Puzzle}
 */
export function rename(puzzle, old, label) {
  /** @param {string} content */
  const traded = (content) => (content === old ? label : content === label ? old : content);
  return { ...puzzle, start: puzzle.start.map(traded), goal: puzzle.goal.map(traded) };
}

/**
 * Changes one cell of the start. If that cuts a piece apart, the largest part keeps its label.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {string} content
 */
function paint(puzzle, cell, content) {
  const old = puzzle.start[cell];
  let start = puzzle.start.with(cell, content);
  const remains = isNamed(old) && old !== content ? parts(cellsOf(start, old), puzzle) : [];
  remains.sort((a, b) => b.length - a.length);
  remains.forEach((part, rank) => {
    if (puzzle.pieces === "cars" && part.length === 1) start = filled(start, part, BLANK);
    else if (rank > 0) start = filled(start, part, unusedLabel(start, true));
  });
  return withStart(puzzle, start);
}

/**
 * A piece that changed shape does so in the goal too, or leaves the goal if it no longer fits there.
 * @param {Puzzle} puzzle
 * @param {string[]} start
 * @returns {Puzzle}
 */
function withStart(puzzle, start) {
  const { width } = puzzle;
  const lacksBlanks = cellsOf(puzzle.goal, BLANK).length > cellsOf(start, BLANK).length;
  let goal = puzzle.goal.map((wanted, cell) => {
    if (start[cell] === WALL) return WALL;
    return wanted === WALL || (wanted === BLANK && lacksBlanks && start[cell] !== BLANK) ? WILDCARD : wanted;
  });
  for (const place of placesOf(puzzle)) {
    const label = puzzle.goal[place[0]];
    const [before, after] = [cellsOf(puzzle.start, label), cellsOf(start, label)];
    const isSame = String(shapeOf(before, width)) === String(shapeOf(after, width));
    const cells = isSame ? place : shifted(after, offsetBetween(before[0], place[0], width), puzzle);
    goal = filled(goal, cellsOf(goal, label), WILDCARD);
    if (cells?.every((cell) => [WILDCARD, BLANK].includes(goal[cell]))) goal = filled(goal, cells, label);
  }
  return { ...puzzle, start, goal };
}

/**
 * As much of an offset as keeps a piece on the board.
 * @param {Piece} piece
 * @param {Offset} offset
 * @param {Puzzle} puzzle
 * @returns {Offset}
 */
function inside(piece, offset, { width, start }) {
  const [rows, columns] = [start.length / width, width].map((size, axis) => {
    const lines = piece.map((cell) => locate(cell, width)[axis]);
    return Math.max(-Math.min(...lines), Math.min(offset[axis], size - 1 - Math.max(...lines)));
  });
  return [rows, columns];
}

/**
 * Cells, in the groups that touch.
 * @param {number[]} cells
 * @param {Puzzle} puzzle
 */
function parts(cells, { width, start }) {
  const left = new Set(cells);
  const found = [];
  for (const first of left) {
    const part = [first];
    left.delete(first);
    for (const cell of part) {
      for (const direction of DIRECTIONS) {
        const next = neighbour(start, width, cell, direction);
        if (next !== null && left.delete(next)) part.push(next);
      }
    }
    found.push(part);
  }
  return found;
}

/**
 * @param {string[]} board
 * @param {number[]} cells
 * @param {string} content
 */
function filled(board, cells, content) {
  const copy = [...board];
  for (const cell of cells) copy[cell] = content;
  return copy;
}

/** Moves: playing them, undoing them, and counting them in a metric. */

import { pieceAt } from "./pieces.js";
import { BLANK, OFFSETS, isTile, neighbour } from "./rules.js";

/** @import { Direction, Metric, Offset, Puzzle } from "./rules.js" */

/**
 * Slides the piece whose first cell is `from` along `path`. With a `count` above 1 the path is one step,
 * and the tile pushes those ahead of it: that many tiles move in all.
 * @typedef {{from: number, path: Direction[], count: number}} Move
 */

/** @type {Record<Direction, Direction>} */
const OPPOSITES = { up: "down", down: "up", left: "right", right: "left" };
/** @type {Record<string, Direction>} */
const LETTERS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {Direction[]} path */
export function toLetters(path) {
  return path.map((step) => step[0].toUpperCase()).join("");
}

/** @param {string} letters */
export function fromLetters(letters) {
  return [...letters].map((letter) => LETTERS[letter]);
}

/**
 * Every offset that a path passes through, from none to the whole of it.
 * @param {Direction[]} path
 * @returns {Offset[]}
 */
export function waypoints(path) {
  let [rows, columns] = [0, 0];
  return [
    [0, 0],
    ...path.map(
      (step) => /** @type {Offset} */ ([(rows += OFFSETS[step][0]), (columns += OFFSETS[step][1])]),
    ),
  ];
}

/**
 * A path as its straight stretches.
 * @param {Direction[]} path
 */
export function legs(path) {
  /** @type {Direction[][]} */
  const found = [];
  path.forEach((step, index) =>
    step === path[index - 1] ? found[found.length - 1].push(step) : found.push([step]),
  );
  return found;
}

/**
 * Where the piece's first cell ends.
 * @param {Move} move
 * @param {number} width
 */
export function destination({ from, path }, width) {
  return path.reduce((cell, step) => cell + OFFSETS[step][0] * width + OFFSETS[step][1], from);
}

/**
 * The blank that a run of tiles fills. For a lone piece, its destination.
 * @param {Move} move
 * @param {number} width
 */
export function farEnd(move, width) {
  return move.from + move.count * (destination(move, width) - move.from);
}

/**
 * Whether two moves have the same effect, by whatever path.
 * @param {Move} move
 * @param {Move | undefined} other
 * @param {number} width
 */
export function isSameMove(move, other, width) {
  return other?.from === move.from && farEnd(other, width) === farEnd(move, width);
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
  let count = 0;
  for (; cell !== null && isTile(board[cell]); count += 1) cell = neighbour(board, width, cell, direction);
  return cell !== null && count > 0 && board[cell] === BLANK ? { from, path: [direction], count } : null;
}

/**
 * The same move as slides of one piece each, in playing order.
 * @param {Move} move
 * @param {number} width
 * @returns {Move[]}
 */
export function slides(move, width) {
  const { from, path, count } = move;
  const stride = destination(move, width) - from;
  return Array.from({ length: count }, (_, index) => ({
    from: from + (count - 1 - index) * stride,
    path,
    count: 1,
  }));
}

/**
 * @param {Move} move
 * @param {number} width
 * @returns {Move}
 */
export function reversed(move, width) {
  return { ...move, from: farEnd(move, width), path: move.path.map((step) => OPPOSITES[step]).reverse() };
}

/**
 * Plays a legal move in place.
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Move} move
 */
export function play(board, puzzle, move) {
  const stride = destination(move, puzzle.width) - move.from;
  for (const { from } of slides(move, puzzle.width)) {
    const [label, piece] = [board[from], pieceAt(board, puzzle, from)];
    for (const cell of piece) board[cell] = BLANK;
    for (const cell of piece) board[cell + stride] = label;
  }
}

/**
 * The moves that a metric counts in one gesture.
 * @param {Move} move
 * @param {Metric} metric
 * @param {number} width
 * @returns {Move[]}
 */
export function split(move, metric, width) {
  if (metric === "multi") return [move];
  if (move.count > 1 || metric === "piece") return slides(move, width);
  let { from } = move;
  return (metric === "straight" ? legs(move.path) : move.path.map((step) => [step])).map((path) => {
    const part = { from, path, count: 1 };
    from = destination(part, width);
    return part;
  });
}

/**
 * Adds a move to a line, in place. Where the metric lets it carry on the last move, the two become one,
 * or none if the piece is back where it was.
 * @param {Move[]} line
 * @param {Move} move
 * @param {Metric} metric
 * @param {number} width
 */
export function append(line, move, metric, width) {
  const last = line.at(-1);
  if (!last || !hasPaths(metric) || destination(last, width) !== move.from) return void line.push(move);
  const path = [...last.path];
  for (const step of move.path) {
    if (path.at(-1) === OPPOSITES[step]) path.pop();
    else path.push(step);
  }
  if (metric === "straight" && legs(path).length > 1) return void line.push(move);
  line.pop();
  if (destination(move, width) !== last.from) line.push({ ...last, path });
}

/**
 * Whether one move may take a piece further than one cell.
 * @param {Metric} metric
 */
export function hasPaths(metric) {
  return metric === "straight" || metric === "piece";
}

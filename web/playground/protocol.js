/** The API's requests and replies, to and from the page's own model. */

import { formatJson } from "./json.js";
import { destination, fromLetters, toLetters } from "./moves.js";
import { BLANK, DEFAULT_METRICS, WALL, WILDCARD, locate, toRows } from "./rules.js";

/** @import { Call } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Move } from "./moves.js" */
/** @import { Direction, Puzzle } from "./rules.js" */

/** @typedef {(string | number | null)[][]} Rows */
/** @typedef {{from: [number, number], direction: Direction, count: number, path?: string}} ApiMove */
/** @typedef {{warnings: string[]}} Warned */
/** @typedef {{start: Rows, goal: Rows, blank: unknown, cached: boolean, elapsed_ms: number} & Warned} Reading */
/** @typedef {{status: "unsolvable", detail: string}} Unsolvable */
/** @typedef {{status: "timeout", detail: string, lower_bound: number}} Timeout */
/** @typedef {{status: "solved", optimal: boolean, lower_bound: number}} Solved */
/** @typedef {{count: number, exact: boolean, moves: ApiMove[][]}} Solutions */
/** @typedef {Reading & Solved & {length: number, moves: ApiMove[], solutions: Solutions | null}} Solution */
/** @typedef {Reading & Solved & {distance: number, best_moves: ApiMove[], plan: string | null}} Hint */
/** @typedef {Reading & (Unsolvable | Timeout)} NoSolution */
/** @typedef {{length: number | null, lower_bound: number}} Progress */
/** @typedef {{solved: boolean, length: number}} Verdict */
/** @typedef {{status: "scrambled" | "timeout", start: Rows, seed: string, distance: number | null} & Warned} Scramble */
/** @typedef {{complete: boolean, histogram: number[], positions: number, hardest: Rows[]} & Warned} Analysis */
/** It has no status when the server did not answer. @typedef {{status?: number, code?: string, detail?: string}} Problem */

const LINE_WIDTH = 64;
/** More move objects than this would not fit into a request. */
const MOST_LISTED_MOVES = 20_000;
/** A body may have 1 MiB, and the boards need some of it. */
const LONGEST_KNOWN = 700_000;

/**
 * Leaves out the fields that are undefined, so that the command shown is no longer than it must be.
 * @param {string} route
 * @param {Record<string, unknown>} fields
 * @returns {Call}
 */
function call(route, fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return { route, body: formatJson(Object.fromEntries(given), LINE_WIDTH) };
}

/** @param {Puzzle} puzzle */
function pieceFields({ pieces, match }) {
  return { pieces: pieces === "tiles" ? undefined : pieces, match: match === "label" ? undefined : match };
}

/**
 * @param {Game} game
 * @param {string[]} start
 */
function puzzleFields({ puzzle, metric }, start) {
  const { width, goal, pieces } = puzzle;
  return {
    start: toRows(start, width),
    goal: toRows(goal, width),
    ...pieceFields(puzzle),
    metric: metric === DEFAULT_METRICS[pieces] ? undefined : metric,
    // Without a dot to find, the server would take a tile such as 0 for the blank.
    blank: start.includes(BLANK) ? undefined : BLANK,
  };
}

/**
 * @param {Game} game
 * @param {number} from A position on its line.
 * @param {{time_limit_ms?: number, max_solutions?: number, known?: string}} options
 */
export function solveCall(game, from, options) {
  return call("solve", { ...puzzleFields(game, game.boardAt(from)), ...options, boards: false });
}

/**
 * @param {Game} game
 * @param {{time_limit_ms?: number, known?: string}} options
 */
export function hintCall(game, options) {
  return call("hint", { ...puzzleFields(game, game.board), ...options });
}

/**
 * @param {Game} game
 * @returns {Call | null} Null when the moves are too many.
 */
export function verifyCall(game) {
  const { width, start } = game.puzzle;
  if (game.position > MOST_LISTED_MOVES) return null;
  const moves = game.moves.slice(0, game.position).map((move) => ({
    from: locate(move.from, width),
    to: locate(destination(move, width), width),
  }));
  return call("verify", { ...puzzleFields(game, start), moves });
}

/**
 * Moves for `known`: directions alone where one blank makes them clear, and else each with its cell.
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {string | undefined} Undefined when they would not fit into a request.
 */
export function writeMoves({ puzzle: { start, width }, isDragged }, moves) {
  const needsCells = isDragged || start.indexOf(BLANK) !== start.lastIndexOf(BLANK);
  const words = moves.map(({ from, path, count }) =>
    needsCells ? `[${locate(from, width)}]${toLetters(path)}` : toLetters(path) + (count > 1 ? count : ""),
  );
  return fitting(words.join(needsCells ? " " : ""));
}

/** @param {string} known */
export function fitting(known) {
  return known.length <= LONGEST_KNOWN ? known : undefined;
}

/**
 * The goal and the pieces, in a form that no scramble changes, so that a seed always deals the same start.
 * @param {Game} game
 */
function spaceFields(game) {
  const { pieces, start, goal } = game.puzzle;
  const loose = start.filter((cell) => cell !== WALL).sort();
  const sorted = () => start.map((cell) => (cell === WALL ? WALL : (loose.shift() ?? cell)));
  const { start: tiles, ...fields } = puzzleFields(
    game,
    pieces === "tiles" ? sorted() : (game.origin ?? start),
  );
  return { ...fields, tiles: pieces !== "tiles" || goal.includes(WILDCARD) ? tiles : undefined };
}

/**
 * @param {Game} game
 * @param {{time_limit_ms?: number, distance?: number, deal?: string, seed?: string}} options
 */
export function scrambleCall(game, options) {
  return call("scramble", { ...spaceFields(game), ...options });
}

/**
 * @param {Game} game
 * @param {{time_limit_ms?: number}} options
 */
export function analyzeCall(game, options) {
  return call("analyze", { ...spaceFields(game), ...options });
}

/**
 * Every outcome of a solve tells how both boards were read, so the briefest one serves as the parser.
 * @param {{start: unknown, goal: unknown, width?: number, blank?: string}} boards
 * @param {Puzzle} like A puzzle with the same kind of pieces.
 */
export function readCall(boards, like) {
  return call("solve", { ...boards, ...pieceFields(like), time_limit_ms: 1, boards: false, moves: false });
}

/**
 * @param {Reading} reply
 * @param {Puzzle} like
 * @returns {Puzzle}
 */
export function readPuzzle({ start, goal, blank }, like) {
  /** @param {Rows} rows */
  const cells = (rows) =>
    rows.flat().map((cell) => (cell === blank ? BLANK : cell === "?" ? WILDCARD : String(cell)));
  return { ...like, width: start[0].length, start: cells(start), goal: cells(goal) };
}

/**
 * @param {ApiMove[]} moves
 * @param {number} width
 * @returns {Move[]}
 */
export function readMoves(moves, width) {
  return moves.map(({ from: [row, column], direction, count, path }) => ({
    from: row * width + column,
    path: path ? fromLetters(path) : [direction],
    count,
  }));
}

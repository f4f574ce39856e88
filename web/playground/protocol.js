/** The API's requests and replies, to and from the page's own model. */

import { formatJson } from "./json.js";
import { destination } from "./moves.js";
import { BLANK, DEFAULT_METRICS, WILDCARD, locate, toRows } from "./rules.js";

/** @import { Call } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Move } from "./moves.js" */
/** @import { Direction, Puzzle } from "./rules.js" */

/** @typedef {(string | number | null)[][]} Rows */
/** @typedef {{from: [number, number], direction: Direction, count: number, path?: string}} ApiMove */
/** @typedef {{start: Rows, goal: Rows, blank: unknown, cached: boolean, elapsed_ms: number}} Reading */
/** @typedef {{status: "unsolvable", detail: string}} Unsolvable */
/** @typedef {{status: "timeout", detail: string, lower_bound: number}} Timeout */
/** @typedef {{status: "solved", optimal: boolean, lower_bound: number}} Solved */
/** @typedef {{count: number, exact: boolean, moves: ApiMove[][]}} Solutions */
/** @typedef {Reading & Solved & {length: number, moves: ApiMove[], solutions: Solutions | null}} Solution */
/** @typedef {Reading & Solved & {distance: number, best_moves: ApiMove[], complete: boolean}} Hint */
/** @typedef {Reading & (Unsolvable | Timeout)} NoSolution */
/** @typedef {{length: number | null, lower_bound: number}} Progress */
/** @typedef {{solved: boolean, length: number}} Verdict */
/** @typedef {{status: "scrambled" | "timeout", start: Rows, seed: string, distance: number | null}} Scramble */

const LINE_WIDTH = 64;
/** @type {Record<string, Direction>} */
const STEPS = { U: "up", D: "down", L: "left", R: "right" };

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
 * @param {{time_limit_ms?: number, max_solutions?: number}} options
 */
export function solveCall(game, options) {
  return call("solve", { ...puzzleFields(game, game.puzzle.start), ...options, boards: false });
}

/**
 * @param {Game} game
 * @param {{time_limit_ms?: number}} options
 */
export function hintCall(game, options) {
  return call("hint", { ...puzzleFields(game, game.board), ...options });
}

/** @param {Game} game */
export function verifyCall(game) {
  const { width, start } = game.puzzle;
  const moves = game.moves.slice(0, game.position).map((move) => ({
    from: locate(move.from, width),
    to: locate(destination(move, width), width),
  }));
  return call("verify", { ...puzzleFields(game, start), moves });
}

/**
 * @param {Game} game
 * @param {{time_limit_ms?: number, distance?: number, seed?: string}} options
 */
export function scrambleCall(game, options) {
  const { start, ...fields } = puzzleFields(game, game.puzzle.start);
  return call("scramble", {
    ...fields,
    tiles: game.puzzle.pieces !== "tiles" || game.puzzle.goal.includes(WILDCARD) ? start : undefined,
    ...options,
  });
}

/**
 * Every outcome of a solve tells how both boards were read, so the briefest one serves as the parser.
 * @param {{start: unknown, goal: unknown, width?: number}} boards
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
    path: path ? [...path].map((letter) => STEPS[letter]) : [direction],
    count,
  }));
}

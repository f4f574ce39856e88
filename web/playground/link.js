/** A puzzle and its options as a URL's fragment, such as `#start=1,2/.,3&goal=1,2/3,.&par=9&metric=multi`. */

import { DEFAULT_METRICS, SIZE_RULE, isValidSize, toRows } from "./rules.js";

/** @import { Setup } from "./rules.js" */

/** The options that are not at their defaults. @typedef {Record<string, string>} Choices */

const CHOICES = ["time", "par", "seed", "deal", "count"];
const NAMES = ["start", "goal", "origin", ...CHOICES, "pieces", "match", "metric"];

/** Its message says what to mend. */
export class DamagedLink extends Error {}

/**
 * @param {Setup} setup
 * @param {Choices} choices
 */
export function toFragment({ puzzle: { width, start, goal, pieces, match }, metric, origin }, choices = {}) {
  /** @param {string} text */
  const escape = (text) => encodeURIComponent(text.toWellFormed());
  /** @param {string[]} board */
  const write = (board) => toRows(board.map(escape), width).join("/");
  const parts = {
    start: write(start),
    goal: write(goal),
    origin: origin && write(origin),
    ...Object.fromEntries(CHOICES.map((name) => [name, escape(choices[name] ?? "")])),
    pieces: pieces !== "tiles" && pieces,
    match: match !== "label" && match,
    // Chat programs take a final dot or star for punctuation, so the metric always comes last.
    metric,
  };
  const given = Object.entries(parts).filter(([, value]) => value);
  return `#${given.map((part) => part.join("=")).join("&")}`;
}

/**
 * @param {string} fragment
 * @returns {Setup & {choices: Choices}}
 * @throws {DamagedLink}
 */
export function fromFragment(fragment) {
  const parts = readParts(fragment);
  const start = readBoard(parts, "start");
  const width = start[0].length;
  if (!isValidSize(width, start.length)) throw new DamagedLink(SIZE_RULE);
  /** @param {string} name */
  const likeStart = (name) => {
    const rows = readBoard(parts, name);
    if (rows.length === start.length && rows[0].length === width) return rows.flat();
    throw new DamagedLink(`Its ${name} is not the size of its start.`);
  };
  const goal = likeStart("goal");
  const pieces = readWord(parts, "pieces", ["tiles", "blocks", "cars"]);
  const areTiles = pieces === "tiles";
  const match = readWord(parts, "match", areTiles ? ["label"] : ["label", "shape"]);
  const metric = readWord(parts, "metric", [
    DEFAULT_METRICS[pieces],
    "single",
    "straight",
    "piece",
    ...(areTiles ? /** @type {const} */ (["multi"]) : []),
  ]);
  const chosen = [...parts].filter(([name]) => CHOICES.includes(name));
  return {
    puzzle: { width, start: start.flat(), goal, pieces, match },
    metric,
    origin: parts.has("origin") ? likeStart("origin") : null,
    choices: Object.fromEntries(chosen.map(([name, text]) => [name, unescape(text, name)])),
  };
}

/** @param {string} fragment */
function readParts(fragment) {
  /** @type {Map<string, string>} */
  const parts = new Map();
  for (const part of fragment.slice(1).split("&")) {
    const [, name, value] = /^(\w+)=(.+)$/.exec(part) ?? [];
    if (!NAMES.includes(name) || parts.has(name))
      throw new DamagedLink(`It cannot be read from “${part.slice(0, 20)}” on.`);
    parts.set(name, value);
  }
  return parts;
}

/**
 * @param {Map<string, string>} parts
 * @param {string} name
 */
function readBoard(parts, name) {
  const text = parts.get(name);
  if (text === undefined) throw new DamagedLink(`It has no ${name}.`);
  const rows = text.split("/").map((row) => row.split(","));
  const odd = rows.findIndex((row) => row.length !== rows[0].length || row.includes(""));
  if (odd >= 0) throw new DamagedLink(`Row ${odd + 1} of its ${name} has too few cells, or too many.`);
  return rows.map((row) => row.map((cell) => unescape(cell, name)));
}

/**
 * @template {string} Word
 * @param {Map<string, string>} parts
 * @param {string} name
 * @param {Word[]} words The first is the default.
 */
function readWord(parts, name, words) {
  const word = words.find((word) => word === (parts.get(name) ?? words[0]));
  if (word) return word;
  throw new DamagedLink(`After “${name}=” it needs one of: ${[...new Set(words)].join(", ")}.`);
}

/**
 * @param {string} text
 * @param {string} name
 */
function unescape(text, name) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new DamagedLink(`Its ${name} has a % that begins no character.`);
  }
}

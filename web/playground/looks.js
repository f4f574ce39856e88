/** What each cell of a board shows of the puzzle: its piece, its colour, and any hint. */

import { destination } from "./moves.js";
import { pieceAt, piecesOf, placesOf, shapeOf } from "./pieces.js";
import { WILDCARD } from "./rules.js";

/** @import { Look } from "./grid.js" */
/** @import { Move } from "./moves.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Puzzle } from "./rules.js" */

/**
 * What a piece must share with a place in the goal to fill it.
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Piece} piece
 */
function kindOf(board, { match, width }, piece) {
  return match === "shape" ? String(shapeOf(piece, width)) : board[piece[0]];
}

/**
 * Spreads the pieces that a goal names over 0 to 1, in its order, so that a solved board is a gradient.
 * @param {Puzzle} puzzle
 */
export function shadesOf(puzzle) {
  const kinds = [...new Set(placesOf(puzzle).map((place) => kindOf(puzzle.goal, puzzle, place)))];
  return new Map(kinds.map((kind, rank) => [kind, rank / kinds.length]));
}

/**
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Map<string, number>} shades
 * @returns {Look[]}
 */
export function looksOf(board, puzzle, shades) {
  const { goal, pieces, width } = puzzle;
  if (pieces === "tiles") {
    return board.map((content, cell) => {
      const shade = shades.get(content);
      return { content, shade, home: shade !== undefined && goal[cell] === content };
    });
  }
  /** @type {Look[]} */
  const looks = board.map((content) => ({ content }));
  const places = new Map(placesOf(puzzle).map((place) => [String(place), kindOf(goal, puzzle, place)]));
  for (const piece of piecesOf(board, puzzle)) {
    const kind = kindOf(board, puzzle, piece);
    const shared = { part: true, shade: shades.get(kind), home: places.get(String(piece)) === kind };
    for (const cell of piece) Object.assign(looks[cell], shared);
    looks[piece[0]].shape = shapeOf(piece, width);
  }
  return looks;
}

/**
 * The same for the goal itself, where a star is no piece, and being in place says nothing.
 * @param {Puzzle} puzzle
 * @param {Map<string, number>} shades
 * @returns {Look[]}
 */
export function goalLooks(puzzle, shades) {
  return looksOf(puzzle.goal, puzzle, shades).map((look) =>
    look.content === WILDCARD ? { content: WILDCARD } : { ...look, home: false },
  );
}

/**
 * Marks a hinted move's piece, its path and the cells where it ends.
 * @param {Look[]} looks
 * @param {string[]} board
 * @param {Puzzle} puzzle
 * @param {Move} move
 */
export function markRoute(looks, board, puzzle, move) {
  const piece = pieceAt(board, puzzle, move.from);
  const stride = destination(move, puzzle.width) - move.from;
  for (const cell of piece) {
    looks[cell].hint = move.path;
    looks[cell + stride].target = true;
  }
  looks[move.from].route = true;
}

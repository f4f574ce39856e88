/** The puzzles on the menu. */

import { numbered } from "./edits.js";

/** @import { Pieces, Puzzle } from "./rules.js" */

/**
 * @param {string} name
 * @param {string} note
 * @param {string} start Rows split by slashes, cells by spaces.
 * @param {string} goal
 * @param {Pieces} pieces
 * @returns {{name: string, note: string, puzzle: Puzzle}}
 */
function classic(name, note, start, goal, pieces = "tiles") {
  const width = start.split("/")[0].split(" ").length;
  return {
    name,
    note,
    puzzle: { width, start: start.split(/[ /]/), goal: goal.split(/[ /]/), pieces, match: "label" },
  };
}

/**
 * Turning a board by half a turn is an even permutation when its side is odd, so it stays solvable.
 * @param {number} side
 * @returns {Puzzle}
 */
function upsideDown(side) {
  const puzzle = numbered(side, side);
  return { ...puzzle, start: puzzle.start.toReversed() };
}

const FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .";

/** @type {{name: string, note: string, puzzle: Puzzle}[]} */
export const CLASSICS = [
  classic(
    "Reverse the bottom row",
    "Turn F G H into H G F. The other tiles may end anywhere. From perplexus.info.",
    "A B C/. D E/F G H",
    "* * */* * */H G F",
  ),
  classic(
    "The 8-puzzle, reversed",
    "Henry Dudeney's puzzle, made famous by Martin Gardner. It has ten shortest solutions.",
    "8 7 6/5 4 3/2 1 .",
    "1 2 3/4 5 6/7 8 .",
  ),
  classic(
    "A shuffled 15-puzzle",
    "The board of Rosetta Code's 15-puzzle task.",
    "15 14 1 6/9 11 4 12/. 10 7 3/13 8 5 2",
    FIFTEEN,
  ),
  classic(
    "Loyd's 14-15 puzzle",
    "Sam Loyd offered $1,000 for swapping the last two tiles. Solve shows why he never paid.",
    "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 .",
    FIFTEEN,
  ),
  classic(
    "The lodging-house difficulty",
    "The piano and the bookcase must change rooms. From Henry Dudeney's Amusements in Mathematics.",
    "C . P/D W B",
    "* * B/* * P",
  ),
  classic(
    "Two courtyards",
    "Walls, repeated tiles and two blanks: the A tiles and the B tiles change sides.",
    "A A . B B/A # C # B/A A . B B",
    "B B * A A/B # C # A/B B * A A",
  ),
  classic(
    "Klotski",
    "Bring the large block, B, to the middle of the bottom edge. It takes 81 moves.",
    "A B B C/A B B C/D E E F/D G H F/I . . J",
    "* * * */* * * */* * * */* B B */* B B *",
    "blocks",
  ),
  classic(
    "The hardest Rush Hour",
    "Drive car A to the right edge. At 51 moves, it is the hardest board without walls that Michael Fogleman found.",
    "G B B . L ./G H I . L M/G H I A A M/C C C K . M/. . J K D D/E E J F F .",
    "* * * * * */* * * * * */* * * * A A/* * * * * */* * * * * */* * * * * *",
    "cars",
  ),
  {
    name: "11 × 11, upside down",
    note: "Far too large for a proof, so the solver gives the best it finds in the time.",
    puzzle: upsideDown(11),
  },
];

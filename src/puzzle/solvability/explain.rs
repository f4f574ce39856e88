//! Tells a person why a puzzle has no solution.

use super::obstacle::{Obstacle, Trapped};
use super::verdict::{Verdict, decide};
use crate::puzzle::{Cell, Puzzle};

/// A longer list of tiles is cut short.
const MOST_LISTED: usize = 6;

impl Obstacle {
    /// The API's `detail`. `label` spells the tile that starts on a cell.
    pub fn explain(&self, puzzle: &Puzzle, label: &dyn Fn(usize) -> String) -> String {
        let words = Words { puzzle, label };
        match *self {
            Self::Parity { swap } => words.parity(swap),
            Self::Line { cell, unmet } => format!(
                "The goal wants {}, but tiles cannot pass each other in {}, and no spacing of them in their \
                 present order meets the goal.",
                words.wish(unmet),
                words.part("a single row or column", "the corridor that ends at", cell)
            ),
            Self::Ring { cell, unmet } => format!(
                "The goal wants {}, but tiles can only circle {}, never passing each other, and it needs them \
                 in another order.",
                words.wish(unmet),
                words.part("a 2x2 board", "the ring through", cell)
            ),
            Self::DeadEnd { cell, ref trapped } => {
                words.trapped(trapped, &format!("the dead end at {}", words.place(cell)))
            }
            Self::Corridor { ends, ref trapped } => {
                let [from, to] = ends.map(|cell| words.place(cell));
                words.trapped(trapped, &format!("the corridor from {from} to {to}"))
            }
            Self::WalledOff { cell } => format!(
                "The goal wants {}, but walls close that part of the board off, and it holds fewer than the \
                 goal needs there.",
                words.wish(cell)
            ),
            Self::NoBlank { cell } => format!(
                "The goal wants {}, but walls close that part of the board off from every blank, so nothing \
                 in it can move.",
                words.wish(cell)
            ),
            Self::OutOfReach { cell } => format!(
                "The goal wants {}, but one blank cannot bring it there with the rest in place: a tile \
                 shifts only one cell along a narrow passage.",
                words.wish(cell)
            ),
            Self::FewBlanks { cell, blanks } => format!(
                "The goal wants {}, but {blanks} blanks cannot bring it there with the rest in place: a tile \
                 gets through a narrow passage only if there are more blanks than the passage has cells, \
                 counting the junctions at its ends.",
                words.wish(cell)
            ),
            Self::EveryHome { home, ref example } => format!(
                "Wherever the blank ends, some part of the board misses its goal. Suppose that it ends at {}. {}",
                words.place(home),
                example.explain(puzzle, label)
            ),
            Self::EveryGoal(ref first) => {
                let first = first.explain(&puzzle.with_goal(puzzle.goal().to_vec()), label);
                format!("None of the goals can be met. Take the first. {first}")
            }
            Self::Exhausted if !puzzle.has_one_goal() => {
                "No position that the start can reach meets any of the goals.".to_owned()
            }
            Self::Exhausted => "No position that the start can reach meets the goal.".to_owned(),
        }
    }
}

struct Words<'a> {
    puzzle: &'a Puzzle,
    label: &'a dyn Fn(usize) -> String,
}

impl Words<'_> {
    /// As the API gives cells: `[row, column]`, from 0.
    fn place(&self, cell: usize) -> String {
        let (row, column) = self.puzzle.shape().locate(cell);
        format!("[{row}, {column}]")
    }

    fn part(&self, whole_board: &str, among_walls: &str, cell: usize) -> String {
        if self.puzzle.has_walls() {
            format!("{among_walls} {}", self.place(cell))
        } else {
            whole_board.to_owned()
        }
    }

    fn wish(&self, cell: usize) -> String {
        let wanted = self.puzzle.goal()[cell];
        match self.puzzle.start().iter().position(|&held| held == wanted && held != Cell::BLANK) {
            Some(origin) => format!("tile {} at {}", (self.label)(origin), self.place(cell)),
            None => format!("a blank at {}", self.place(cell)),
        }
    }

    fn trapped(&self, Trapped { tiles, blanks }: &Trapped, corridor: &str) -> String {
        let labels: Vec<_> = tiles.iter().map(|&cell| (self.label)(cell)).collect();
        let tiles = match &labels[..] {
            [only] => {
                return format!(
                    "With {blanks} blanks, tile {only} can never leave {corridor}, and no place for it there \
                     meets the goal."
                );
            }
            [others @ .., last] if others.len() < MOST_LISTED => format!("{} and {last}", others.join(", ")),
            _ => format!("{} and {} more", labels[..MOST_LISTED].join(", "), labels.len() - MOST_LISTED),
        };
        format!(
            "With {blanks} blanks, tiles {tiles} can never leave {corridor} or pass each other, and in their \
             present order they cannot meet the goal."
        )
    }

    fn parity(&self, swap: [usize; 2]) -> String {
        let mut start = self.puzzle.start().to_vec();
        start.swap(swap[0], swap[1]);
        let swapped = Puzzle::new(self.puzzle.shape(), start, self.puzzle.goal().to_vec());
        let outcome = if swapped.is_ok_and(|swapped| decide(&swapped) == Verdict::Solvable) {
            "makes the puzzle solvable"
        } else {
            "mends the parity of that part of the board, though not the whole puzzle"
        };
        let [a, b] = swap.map(|cell| format!("tile {} at {}", (self.label)(cell), self.place(cell)));
        format!(
            "With the blank in its place, the tiles are an odd number of swaps from the goal, and sliding \
             only ever makes an even number. Swapping {a} with {b} in the start {outcome}."
        )
    }
}

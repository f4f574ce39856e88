//! The proofs that a puzzle has no solution, and how to tell them to a person.

use super::{Verdict, decide};
use crate::puzzle::{Cell, Puzzle};

/// A proof that there is no solution. Its cells are those of the puzzle that was judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The tiles are an odd permutation away. Swapping those on these two cells makes it even.
    Parity { swap: [usize; 2] },
    /// The line that ends at this cell has its tiles in the wrong order.
    Line { cell: usize },
    /// The ring through this cell has its tiles in the wrong order.
    Ring { cell: usize },
    /// The tiles that cannot leave the dead end at this cell do not meet its goal.
    DeadEnd { cell: usize },
    /// This cell's room holds too few of what the goal wants here.
    WalledOff { cell: usize },
    /// This cell must change, and its room has no blank.
    NoBlank { cell: usize },
    /// What the goal wants here cannot get through a bottleneck.
    OutOfReach { cell: usize },
    /// Wherever the blank ends, some part between bottlenecks misses its goal.
    Bottlenecks,
    /// A search ran out of positions.
    Exhausted,
}

impl Obstacle {
    /// The API's `reason`.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Parity { .. } => "parity",
            Self::Line { .. } | Self::Ring { .. } | Self::DeadEnd { .. } => "order",
            Self::WalledOff { .. }
            | Self::NoBlank { .. }
            | Self::OutOfReach { .. }
            | Self::Bottlenecks
            | Self::Exhausted => "unreachable",
        }
    }

    /// The API's `detail`. `label` spells the tile that starts on a cell.
    pub fn explain(&self, puzzle: &Puzzle, label: &dyn Fn(usize) -> String) -> String {
        let words = Words { puzzle, label };
        match *self {
            Self::Parity { swap } => words.parity(swap),
            Self::Line { cell } => format!(
                "Tiles cannot pass each other in {}, and no spacing of them in their present order meets the goal.",
                words.part("a single row or column", "the corridor that ends at", cell)
            ),
            Self::Ring { cell } => format!(
                "Tiles can only circle {}, never passing each other, and the goal needs them in another order.",
                words.part("a 2x2 board", "the ring through", cell)
            ),
            Self::DeadEnd { cell } => format!(
                "There are too few blanks for the deepest tiles to leave the dead end at {}, and in their \
                 present order they cannot meet the goal.",
                words.place(cell)
            ),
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
            Self::Bottlenecks => {
                "One blank shifts a tile only one cell along a narrow passage, and wherever \
                                  the blank ends, some part of the board misses its goal."
                    .to_owned()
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

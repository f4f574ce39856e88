//! The proofs that a puzzle has no solution.

use crate::puzzle::{Cell, Puzzle};

/// A proof that there is no solution. Its cells are those of the puzzle that was judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The tiles are an odd permutation away. Swapping those on these two cells makes it even.
    Parity { swap: [usize; 2] },
    /// The line that ends at this cell has its tiles in the wrong order, as for what the goal wants on `unmet`.
    Line { cell: usize, unmet: usize },
    /// The ring through this cell has its tiles in the wrong order, likewise.
    Ring { cell: usize, unmet: usize },
    /// The tiles that cannot leave the dead end at this cell do not meet its goal.
    DeadEnd { cell: usize, trapped: Trapped },
    /// The tiles that cannot leave the corridor between these cells do not meet its goal.
    Corridor { ends: [usize; 2], trapped: Trapped },
    /// This cell's room holds too few of what the goal wants here.
    WalledOff { cell: usize },
    /// This cell must change, and its room has no blank.
    NoBlank { cell: usize },
    /// What the goal wants here cannot pass an articulation point, as there is one blank.
    OutOfReach { cell: usize },
    /// What the goal wants here cannot pass a corridor, or the blanks that it takes are needed elsewhere.
    FewBlanks { cell: usize, blanks: usize },
    /// Wherever the one blank ends, some part misses its goal. The example is for `home`.
    EveryHome { home: usize, example: Box<Obstacle> },
    /// None of several goals can be met. The example is for the first.
    EveryGoal(Box<Obstacle>),
    /// A search ran out of positions.
    Exhausted,
}

/// Tiles in a corridor that is too long for the blanks of its room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trapped {
    /// Their cells, in order along it.
    pub tiles: Vec<usize>,
    pub blanks: usize,
}

/// The cell to speak of when some cannot all meet the goal: if possible, one that lacks the tile that it wants.
pub fn telling_cell(puzzle: &Puzzle, cells: &[usize]) -> usize {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let rank =
        |&cell: &usize| (goal[cell] == Cell::ANY, goal[cell] == start[cell], goal[cell] == Cell::BLANK, cell);
    cells.iter().copied().min_by_key(rank).expect("a fault takes a cell")
}

impl Obstacle {
    /// The API's `reason`.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Parity { .. } => "parity",
            Self::EveryGoal(first) => first.reason(),
            Self::Line { .. } | Self::Ring { .. } | Self::DeadEnd { .. } => "order",
            Self::WalledOff { .. }
            | Self::NoBlank { .. }
            | Self::OutOfReach { .. }
            | Self::Corridor { .. }
            | Self::FewBlanks { .. }
            | Self::EveryHome { .. }
            | Self::Exhausted => "unreachable",
        }
    }
}

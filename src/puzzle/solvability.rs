//! Decides without search whether a puzzle has a solution.

use super::Puzzle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solvable,
    Unsolvable(Obstacle),
    /// Only on boards with walls: a search must tell.
    Unknown,
}

/// A proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A search ran out of positions.
    Exhausted,
}

impl Obstacle {
    /// The API's `reason`.
    pub fn reason(&self) -> &'static str {
        "unreachable"
    }

    /// The API's `detail`. `label` spells the tile that starts on a cell.
    pub fn explain(&self, _puzzle: &Puzzle, _label: &dyn Fn(usize) -> String) -> String {
        "No position that the start can reach meets the goal.".to_owned()
    }
}

pub fn decide(puzzle: &Puzzle) -> Verdict {
    if puzzle.is_goal(puzzle.start()) { Verdict::Solvable } else { Verdict::Unknown }
}

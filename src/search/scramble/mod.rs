//! Seeded starts for a goal.

use super::Solver;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Metric, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScrambleError {
    /// No start is that far from the goal.
    #[error("{0}")]
    NoSuchDistance(String),
    /// The tiles cannot meet the goal.
    #[error("{0}")]
    Unsolvable(String),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// For each cell, the cell of the puzzle's start whose content lies there.
pub fn scramble(
    _solver: &Solver,
    _puzzle: &Puzzle,
    _metric: Metric,
    _seed: &str,
    _distance: Option<u32>,
    _budget: &Budget,
) -> Result<Vec<usize>, ScrambleError> {
    Err(Stop::Time.into())
}

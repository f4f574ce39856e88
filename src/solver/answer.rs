//! What a search found, back on the real board and checked there.

use super::canonical::{Canonical, RealCells};
use crate::budget::Stop;
use crate::puzzle::solvability::{Obstacle, Verdict, decide};
use crate::puzzle::{Metric, Move, Problem, Puzzle};
use crate::search::{Findings, Path};

pub enum Answer {
    Solved(Solution),
    Unsolvable(Obstacle),
    Timeout { lower_bound: u32, shortfall: Shortfall },
}

/// Why there is no solution to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Stopped(Stop),
    /// One of so many moves was found, but there is no memory to hand it over.
    TooLong(usize),
}

/// A check of the solver's own work failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Bug(pub &'static str);

pub struct Solution {
    pub moves: Replayed,
    pub lower_bound: u32,
    pub canonical: Canonical<Problem>,
}

/// Moves that have been seen to solve the real puzzle. They stay in canonical form, which spares a copy.
#[derive(Clone, Debug)]
pub struct Replayed {
    path: Path,
    real_cells: RealCells,
    metric: Metric,
    goal_index: usize,
}

impl Answer {
    /// `stop` is what cut the search short, if anything did.
    pub fn new(
        (puzzle, metric): (&Puzzle, Metric),
        canonical: Canonical<Problem>,
        findings: &Findings,
        stop: Option<Stop>,
    ) -> Result<Self, Bug> {
        if !findings.is_coherent() || (findings.unsolvable && decide(puzzle) == Verdict::Solvable) {
            return Err(Bug("a search contradicted itself"));
        }
        let lower_bound = findings.lower_bound;
        Ok(match &findings.best {
            Some(path) => Self::Solved(Solution {
                moves: Replayed::new(puzzle, metric, canonical.real_cells(), path)?,
                lower_bound,
                canonical,
            }),
            None if findings.unsolvable => Self::Unsolvable(Obstacle::Exhausted),
            None => Self::Timeout { lower_bound, shortfall: Shortfall::Stopped(stop.unwrap_or(Stop::Time)) },
        })
    }
}

impl Solution {
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

impl Replayed {
    /// Whoever keeps it pays for the moves, so the search's memory is free for the next.
    pub fn new(puzzle: &Puzzle, metric: Metric, real_cells: &RealCells, path: &Path) -> Result<Self, Bug> {
        let moves =
            Self { path: path.without_charge(), real_cells: real_cells.clone(), metric, goal_index: 0 };
        let goal_index =
            puzzle.replay(moves.iter(), metric).map_err(|_| Bug("a solution failed its replay"))?;
        Ok(Self { goal_index, ..moves })
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The first of the puzzle's goals that they meet.
    pub fn goal_index(&self) -> usize {
        self.goal_index
    }

    pub fn len(&self) -> usize {
        self.path.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.real_cells.all_to_real(&self.path)
    }

    pub fn canonical(&self) -> &Path {
        &self.path
    }
}

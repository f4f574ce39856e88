//! Seeded starts for a goal, and the count of starts at each distance.
//!
//! Sites depend on a seed giving the same start for good. So only the seed, true facts (whether a
//! board without walls is solvable, exact distances and counts) and the code of this module may steer a
//! choice: never the clock, the tables, the memory, or which solution a search returns. Every constant here, and
//! the order of every draw, is part of that promise.

mod analysis;
mod breadth_first;
mod direct;
mod error;
mod exhaustive;
mod line;
mod pieces;
mod positions;
mod random;
mod ranking;
mod reachable;
mod request;
mod shuffle;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod two_bit;
mod typical;
mod walks;
mod wish;

use super::engine::Solver;
use crate::budget::Budget;
use crate::puzzle::{Metric, Puzzle};
use pieces::PieceSet;
use random::Random;
use tiles::Dealer;

pub use analysis::{Analysis, analyze};
pub use error::ScrambleError;
pub use wish::{Deal, Distance, Wish};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealt {
    /// For each cell, the cell of the puzzle's start whose content lies there.
    pub origins: Vec<usize>,
    /// `None` if neither a distance nor a unique solution was wished.
    pub distance: Option<u32>,
}

/// A puzzle's start of tiles only supplies them, and need not be able to reach the goal. One of blocks or cars can
/// reach whatever is dealt.
pub fn scramble(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    seed: &str,
    wish: Wish,
    budget: &Budget,
) -> Result<Dealt, ScrambleError> {
    let mut random = Random::new(seed);
    let (origins, distance) = if puzzle.has_loose_tiles() {
        let set = &PieceSet::new(puzzle);
        let (board, distance) =
            Dealer { solver, set, metric: set.plainest(metric), wish, budget }.deal(&mut random)?;
        (set.origins(&board, &mut random), distance)
    } else {
        reachable::deal(solver, (puzzle, metric), wish, &mut random, budget)?
    };
    Ok(Dealt { origins, distance: distance.filter(|_| wish.unique || wish.distance != Distance::Any) })
}

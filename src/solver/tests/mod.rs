//! The solver as a whole: against plain breadth-first search, and against a counting allocator.

mod pieces;
mod stages;
mod tiles;

use std::time::Duration;

use super::Solver;
use crate::puzzle::Problem;

const MIB: usize = 1 << 20;
/// About the work between two readings of the clock.
const TICK: Duration = Duration::from_micros(50);
/// The pool is too small for any table to be mapped, where the allocator would not see it.
const SMALL_POOL: usize = 2 * MIB - 1;

fn solver(table_bytes: usize) -> Solver {
    Solver::new(table_bytes, 0, 0, None)
}

/// What a search may hold without reserving it: its copies of the board, and its fixed tables.
fn allowance(problem: &Problem) -> usize {
    (192 << 10) + 160 * problem.puzzle.shape().cells()
}

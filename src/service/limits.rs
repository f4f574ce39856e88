//! The time and the sizes that requests are measured by.

use std::time::{Duration, Instant};

use crate::puzzle::{Puzzle, Shape};

/// Work on a board or a solution up to these sizes takes microseconds, so an async thread may do it.
const MOST_INLINE_CELLS: usize = 256;
const MOST_INLINE_MOVES: usize = 4096;

/// A request's time, which counts from its arrival.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub arrived: Instant,
    pub limit: Duration,
}

impl Allowance {
    pub(super) fn deadline(self) -> Instant {
        self.arrived + self.limit
    }
}

/// Whether going over this board, or this many moves on it, would hold up an async thread.
pub fn is_bulky(puzzle: &Puzzle, moves: usize) -> bool {
    puzzle.shape().cells() > MOST_INLINE_CELLS || moves > MOST_INLINE_MOVES
}

/// A generous guess at the longest answer for a shape without walls. Carrying each tile home by itself takes fewer.
pub fn most_moves(shape: Shape) -> usize {
    MOST_INLINE_MOVES + 3 * shape.cells() * (shape.width() + shape.height()) / 2
}

//! The time and the sizes that requests are measured by.

use std::time::{Duration, Instant};

use crate::puzzle::{Puzzle, Shape};

/// Work on a board or a solution up to these sizes takes microseconds, so an async thread may do it.
const MOST_INLINE_CELLS: usize = 256;
const MOST_INLINE_MOVES: usize = 4096;
const MOST_INLINE_PIECE_MOVES: usize = 256;

/// What a request allows. Its time counts from its arrival.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub arrived: Instant,
    pub limit: Duration,
    /// Whether an answer may come from work that was done for another request.
    pub uses_cache: bool,
}

impl Allowance {
    pub(super) fn deadline(self) -> Instant {
        self.arrived + self.limit
    }
}

/// Whether going over these boards, or this many moves on it, would hold up an async thread.
pub fn is_bulky(puzzle: &Puzzle, moves: usize) -> bool {
    // A move of a piece may take a flood of the board to check.
    let most_moves = if puzzle.has_loose_tiles() { MOST_INLINE_MOVES } else { MOST_INLINE_PIECE_MOVES };
    puzzle.cells_in_all() > 2 * MOST_INLINE_CELLS || moves > most_moves
}

/// A generous guess at the longest answer for a shape without walls. Carrying each tile home by itself takes fewer.
pub fn most_moves(shape: Shape) -> usize {
    MOST_INLINE_MOVES + 3 * shape.cells() * (shape.width() + shape.height()) / 2
}

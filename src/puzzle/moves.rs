//! Moves: which are legal, and what they do to a board.

use super::cell::Cell;
use super::metric::TileMetric;
use super::shape::{Direction, Shape};

/// Pushes the tile at `from`, and any between it and `blank`, one cell toward `blank`.
///
/// Where [`Playback`](super::Playback) moves a piece further or a larger one, `from` is any cell of the piece, and
/// `blank` is where that part of it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    from: u16,
    blank: u16,
}

/// Why a list of moves is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSolution {
    #[error("move {0} is illegal")]
    IllegalMove(usize),
    #[error("the moves miss the goal")]
    MissesGoal,
}

impl Move {
    pub const fn new(from: usize, blank: usize) -> Self {
        Self { from: from as u16, blank: blank as u16 }
    }

    /// Where the pushed tile starts, and the blank ends.
    pub const fn from(self) -> usize {
        self.from as usize
    }

    /// Where the blank starts.
    pub const fn blank(self) -> usize {
        self.blank as usize
    }

    /// The move that undoes this one.
    pub const fn reversed(self) -> Self {
        Self { from: self.blank, blank: self.from }
    }

    /// The way the tiles go.
    #[inline]
    pub const fn direction(self, shape: Shape) -> Direction {
        // Unlike a look-up or a match on the two tests, this compiles to arithmetic alone.
        match 2 * self.axis(shape) + (self.from < self.blank) as usize {
            0 => Direction::Up,
            1 => Direction::Down,
            2 => Direction::Left,
            _ => Direction::Right,
        }
    }

    /// The number of tiles shifted.
    pub const fn count(self, shape: Shape) -> usize {
        self.from().abs_diff(self.blank()) / self.stride(shape)
    }

    /// Where the pushed tile ends.
    pub const fn to(self, shape: Shape) -> usize {
        if self.from < self.blank {
            self.from() + self.stride(shape)
        } else {
            self.from() - self.stride(shape)
        }
    }

    /// The same move as slides of one tile each, in playing order.
    #[inline]
    pub fn steps(self, shape: Shape) -> impl Iterator<Item = Self> {
        let stride = self.stride(shape) as isize * if self.from < self.blank { -1 } else { 1 };
        let mut blank = self.blank();
        std::iter::from_fn(move || {
            let from = blank.wrapping_add_signed(stride);
            (blank != self.from()).then(|| Self::new(from, std::mem::replace(&mut blank, from)))
        })
    }

    /// Safe on any move, however it was made up. It referees the move generator, and shares nothing with it.
    #[inline(always)]
    pub fn is_legal(self, shape: Shape, board: &[Cell], metric: TileMetric) -> bool {
        let (near, far, width) = (self.from.min(self.blank), self.from.max(self.blank), shape.width() as u16);
        if near == far || usize::from(far) >= shape.cells() || board[self.blank()] != Cell::BLANK {
            return false;
        }
        let (gap, column) = (far - near, far % width);
        match metric {
            // Directions cannot be predicted, so this takes no branch on them.
            TileMetric::Single => {
                ((gap == width) | (gap == 1) & (column > 0)) && board[self.from()].is_tile()
            }
            TileMetric::Multi => {
                (gap <= column || gap.is_multiple_of(width))
                    && self.steps(shape).all(|step| board[step.from()].is_tile())
            }
        }
    }

    /// Plays a legal move on a board of anything: cells, labels or origins.
    #[inline]
    pub fn play<T>(self, shape: Shape, board: &mut [T]) {
        for step in self.steps(shape) {
            board.swap(step.from(), step.blank());
        }
    }

    /// 0 for a vertical move, and 1 for a horizontal one.
    #[inline]
    pub const fn axis(self, shape: Shape) -> usize {
        !self.is_vertical(shape) as usize
    }

    const fn is_vertical(self, shape: Shape) -> bool {
        self.from().abs_diff(self.blank()) >= shape.width()
    }

    const fn stride(self, shape: Shape) -> usize {
        if self.is_vertical(shape) { shape.width() } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn a_run_shifts_every_tile_one_cell() {
        let puzzle = puzzle("A B/C D/. E", ". B/A D/C E");
        let (shape, push) = (puzzle.shape(), Move::new(0, 4));
        assert_eq!((push.direction(shape), push.count(shape), push.to(shape)), (Direction::Down, 2, 2));
        assert_eq!(puzzle.check(&[push], TileMetric::Multi), Ok(()));
        assert_eq!(puzzle.check(&[push], TileMetric::Single), Err(BadSolution::IllegalMove(0)));
        assert_eq!(puzzle.check(&[], TileMetric::Single), Err(BadSolution::MissesGoal));
    }
}

//! Moves: which are legal, and what they do to a board.

use super::{Cell, Direction, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// A move slides one tile.
    #[default]
    Single,
    /// A move pushes a straight run of tiles.
    Multi,
}

/// Pushes the tile at `from`, and any between it and `blank`, one cell toward `blank`.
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
    pub const fn direction(self, shape: Shape) -> Direction {
        match (self.is_vertical(shape), self.from < self.blank) {
            (true, true) => Direction::Down,
            (true, false) => Direction::Up,
            (false, true) => Direction::Right,
            (false, false) => Direction::Left,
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
    pub fn steps(self, shape: Shape) -> impl Iterator<Item = Self> {
        let stride = self.stride(shape) as isize * if self.from < self.blank { -1 } else { 1 };
        let along = move |step: usize| self.blank().wrapping_add_signed(stride * step as isize);
        (0..self.count(shape)).map(move |step| Self::new(along(step + 1), along(step)))
    }

    /// Safe on any move, however it was made up.
    pub fn is_legal(self, shape: Shape, board: &[Cell], metric: Metric) -> bool {
        if self.from == self.blank || self.from().max(self.blank()) >= shape.cells() {
            return false;
        }
        let (from, blank) = (shape.locate(self.from()), shape.locate(self.blank()));
        (from.0 == blank.0 || from.1 == blank.1)
            && (metric == Metric::Multi || self.count(shape) == 1)
            && board[self.blank()] == Cell::BLANK
            && self.steps(shape).all(|step| board[step.from()].is_tile())
    }

    /// Plays a legal move on a board of anything: cells, labels or origins.
    pub fn play<T>(self, shape: Shape, board: &mut [T]) {
        for step in self.steps(shape) {
            board.swap(step.from(), step.blank());
        }
    }

    const fn is_vertical(self, shape: Shape) -> bool {
        self.from().abs_diff(self.blank()) >= shape.width()
    }

    const fn stride(self, shape: Shape) -> usize {
        if self.is_vertical(shape) { shape.width() } else { 1 }
    }
}

/// Visits every legal move into the blank at `blank`: in the order of [`Direction::ALL`], short runs first.
pub fn for_each_move(
    shape: Shape,
    board: &[Cell],
    blank: usize,
    metric: Metric,
    mut visit: impl FnMut(Move),
) {
    for direction in Direction::ALL {
        let mut reached = blank;
        while let Some(from) = shape.step(reached, direction).filter(|&from| board[from].is_tile()) {
            visit(Move::new(from, blank));
            if metric == Metric::Single {
                break;
            }
            reached = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{puzzle, random_puzzle};

    #[test]
    fn a_run_shifts_every_tile_one_cell() {
        let puzzle = puzzle("A B/C D/. E", ". B/A D/C E");
        let (shape, push) = (puzzle.shape(), Move::new(0, 4));
        assert_eq!((push.direction(shape), push.count(shape), push.to(shape)), (Direction::Down, 2, 2));
        assert_eq!(puzzle.check(&[push], Metric::Multi), Ok(()));
        assert_eq!(puzzle.check(&[push], Metric::Single), Err(BadSolution::IllegalMove(0)));
        assert_eq!(puzzle.check(&[], Metric::Single), Err(BadSolution::MissesGoal));
    }

    #[test]
    fn the_moves_listed_are_exactly_the_legal_ones() {
        for seed in 0..200 {
            let puzzle = random_puzzle(seed, 12);
            let (shape, ends) = (puzzle.shape(), 0..puzzle.shape().cells() + 2);
            for metric in [Metric::Single, Metric::Multi] {
                let pairs =
                    ends.clone().flat_map(|from| ends.clone().map(move |blank| Move::new(from, blank)));
                let legal: Vec<_> =
                    pairs.filter(|pair| pair.is_legal(shape, puzzle.start(), metric)).collect();
                let mut listed = puzzle.first_moves(metric);
                listed.sort();
                assert_eq!(listed, legal, "seed {seed}");
            }
        }
    }
}

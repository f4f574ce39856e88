//! A board's geometry in tables, so that searches never divide, and the moves that a position allows.

use std::iter::successors;

use crate::puzzle::{Cell, Metric, Move, Puzzle};

/// Up, down, left, right: opposites differ in the low bit, and the high bit is the axis.
const DIRECTIONS: usize = 4;

pub struct Grid {
    pub metric: Metric,
    /// The number of rows, then of columns. Axis 0 is vertical throughout.
    pub lines: [usize; 2],
    /// Each cell's neighbours. Past an edge or into a wall, it is the extra cell of [`Grid::padded`].
    links: Vec<[u16; DIRECTIONS]>,
    places: Vec<[u8; 2]>,
}

/// A move that knows its direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Push {
    from: u16,
    blank: u16,
    /// The way the blank goes.
    direction: u8,
}

/// Lists a position's moves one at a time, in constant space.
#[derive(Clone, Copy, Default)]
pub struct MoveCursor {
    /// Counts movers times directions.
    turn: usize,
    /// The far end of the last run pulled in this turn.
    reached: Option<u16>,
}

impl Grid {
    pub fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        let (width, height, outside) =
            (puzzle.shape().width(), puzzle.shape().height(), puzzle.shape().cells());
        let (mut links, mut places) = (Vec::with_capacity(outside), Vec::with_capacity(outside));
        let link = |inside: bool, to: usize| if inside && puzzle.start()[to] != Cell::WALL { to } else { outside } as u16;
        for row in 0..height {
            for column in 0..width {
                let cell = row * width + column;
                places.push([row as u8, column as u8]);
                links.push([
                    link(row > 0, cell.wrapping_sub(width)),
                    link(row + 1 < height, cell + width),
                    link(column > 0, cell.wrapping_sub(1)),
                    link(column + 1 < width, cell + 1),
                ]);
            }
        }
        Self { metric, lines: [height, width], links, places }
    }

    /// A board with one more cell, a wall that stands for everything outside.
    pub fn padded(board: &[Cell]) -> Vec<Cell> {
        [board, &[Cell::WALL]].concat()
    }

    pub fn cells(&self) -> usize {
        self.links.len()
    }

    /// A cell's row and column.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        self.places[cell].map(usize::from)
    }

    /// The rows down and the columns right from one cell to another.
    pub fn offset(&self, from: usize, to: usize) -> [i32; 2] {
        [0, 1].map(|axis| i32::from(self.places[to][axis]) - i32::from(self.places[from][axis]))
    }

    /// The Manhattan distance between two cells.
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        self.offset(a, b).into_iter().map(i32::unsigned_abs).sum()
    }

    /// The steps around walls from the nearest source to each cell; 0 where there is no way.
    pub fn distances(&self, sources: impl Iterator<Item = usize>) -> Vec<u16> {
        let (mut distances, mut seen) = (vec![0; self.cells()], vec![false; self.cells() + 1]);
        let mut queue = Vec::with_capacity(self.cells());
        queue.extend(sources);
        queue.iter().chain([&self.cells()]).for_each(|&cell| seen[cell] = true);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            for next in self.links[cell].map(usize::from) {
                if !std::mem::replace(&mut seen[next], true) {
                    distances[next] = distances[cell] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        distances
    }

    /// The slides of one tile each that make up a push, as `(from, to)`.
    pub fn slides(&self, push: Push) -> impl Iterator<Item = (usize, usize)> {
        let before = move |cell: u16| (self.links[usize::from(cell)][usize::from(push.direction)], cell);
        successors(Some(before(push.blank)), move |&(from, _)| (from != push.from).then(|| before(from)))
            .map(|(from, to)| (from.into(), to.into()))
    }

    /// The move that sends the tile at `from` in a direction, if there is one.
    fn push_tile(&self, board: &[Cell], from: u16, direction: usize) -> Option<Push> {
        let mut end = self.links[usize::from(from)][direction];
        while self.metric == Metric::Multi && board[usize::from(end)].is_tile() {
            end = self.links[usize::from(end)][direction];
        }
        (board[usize::from(end)] == Cell::BLANK).then_some(Push {
            from,
            blank: end,
            direction: direction as u8 ^ 1,
        })
    }
}

impl Push {
    pub fn axis(self) -> usize {
        usize::from(self.direction >> 1)
    }

    pub fn reversed(self) -> Self {
        Self { from: self.blank, blank: self.from, direction: self.direction ^ 1 }
    }
}

impl From<Push> for Move {
    fn from(push: Push) -> Self {
        Self::new(push.from.into(), push.blank.into())
    }
}

impl MoveCursor {
    /// `board` is padded. `movers` holds the cells of all its blanks, or else of all its tiles.
    #[inline]
    pub fn next(&mut self, grid: &Grid, board: &[Cell], movers: &[u16]) -> Option<Push> {
        loop {
            let (mover, direction) = (*movers.get(self.turn / DIRECTIONS)?, self.turn % DIRECTIONS);
            let found = if board[usize::from(mover)] == Cell::BLANK {
                let from = grid.links[usize::from(self.reached.unwrap_or(mover))][direction];
                let pull = Push { from, blank: mover, direction: direction as u8 };
                let found = board[usize::from(from)].is_tile().then_some(pull);
                self.reached = (found.is_some() && grid.metric == Metric::Multi).then_some(from);
                found
            } else {
                grid.push_tile(board, mover, direction)
            };
            self.turn += usize::from(self.reached.is_none());
            if found.is_some() {
                return found;
            }
        }
    }
}

//! The cells that pieces may still enter, and shortest routes among them.

use crate::puzzle::{Cell, Direction, Puzzle, Shape};

/// A board's geometry, with walls and finished cells closed.
#[derive(Clone)]
pub struct Grid {
    shape: Shape,
    /// In the order of [`Direction::ALL`]. Off the board is one extra cell, which is always closed.
    sides: Vec<[u16; 4]>,
    places: Vec<(u8, u8)>,
    open: Vec<bool>,
    /// For each cell, the last flood that reached it and the cell that it came from.
    reached: Vec<(u32, u16)>,
    floods: u32,
    queue: Vec<u16>,
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, cells) = (puzzle.shape(), puzzle.shape().cells());
        let sides = |cell| Direction::ALL.map(|way| shape.step(cell, way).unwrap_or(cells) as u16);
        Self {
            shape,
            sides: (0..cells).map(sides).collect(),
            places: (0..cells).map(|cell| shape.locate(cell)).map(|(r, c)| (r as u8, c as u8)).collect(),
            open: puzzle.start().iter().map(|&cell| cell != Cell::WALL).chain([false]).collect(),
            reached: vec![(0, 0); cells],
            floods: 0,
            queue: Vec::new(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.open[cell]
    }

    pub fn set_open(&mut self, cell: usize, open: bool) {
        self.open[cell] = open;
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape.cells()).filter(|&cell| self.open[cell])
    }

    /// The row and column of a cell, without a division.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.places[cell];
        (row.into(), column.into())
    }

    pub fn distance(&self, a: usize, b: usize) -> usize {
        let (a, b) = (self.place(a), self.place(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// The open cells beside a cell.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.sides[cell].into_iter().map(usize::from).filter(|&next| self.open[next])
    }

    /// How many of a cell's sides are closed: above and below, then left and right.
    pub fn closed_sides(&self, cell: usize) -> [usize; 2] {
        let [up, down, left, right] = self.sides[cell].map(|side| usize::from(!self.open[usize::from(side)]));
        [up + down, left + right]
    }

    /// The open cells beside `from` that are nearer to `to`, walls aside.
    pub fn toward(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let (here, there, width) = (self.place(from), self.place(to), self.shape.width());
        let along = |here: usize, there: usize, stride: usize| {
            (here != there).then(|| if here < there { from + stride } else { from - stride })
        };
        [along(here.0, there.0, width), along(here.1, there.1, 1)]
            .into_iter()
            .flatten()
            .filter(|&next| self.open[next])
    }

    /// Floods the open cells from `sources`, nearest first, until `wanted` accepts one.
    pub fn nearest(
        &mut self,
        sources: &[usize],
        mut wanted: impl FnMut(&Self, usize) -> bool,
    ) -> Option<usize> {
        self.floods += 1;
        self.queue.clear();
        for &source in sources {
            self.reached[source] = (self.floods, source as u16);
            if wanted(self, source) {
                return Some(source);
            }
            self.queue.push(source as u16);
        }
        let mut head = 0;
        while let Some(&cell) = self.queue.get(head) {
            head += 1;
            for side in self.sides[usize::from(cell)] {
                let next = usize::from(side);
                if self.open[next] && self.reached[next].0 != self.floods {
                    self.reached[next] = (self.floods, cell);
                    if wanted(self, next) {
                        return Some(next);
                    }
                    self.queue.push(side);
                }
            }
        }
        None
    }

    /// The next cell on the way back to a source of the last flood.
    pub fn back(&self, cell: usize) -> Option<usize> {
        Some(usize::from(self.reached[cell].1)).filter(|&before| before != cell)
    }

    /// The cells from `cell` back to a source of the last flood, both included.
    pub fn way_back(&self, cell: usize) -> Vec<usize> {
        std::iter::successors(Some(cell), |&cell| self.back(cell)).collect()
    }

    /// A shortest route between two open cells, both included.
    pub fn route(&mut self, from: usize, to: usize) -> Option<Vec<usize>> {
        self.nearest(&[to], |_, cell| cell == from).map(|from| self.way_back(from))
    }

    /// Every open cell that `sources` reach, nearest first.
    pub fn by_distance(&mut self, sources: &[usize]) -> Vec<usize> {
        self.nearest(sources, |_, _| false);
        self.queue.iter().map(|&cell| cell.into()).collect()
    }
}

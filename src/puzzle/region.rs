//! The cells that pieces may still enter, and breadth-first search among them.

use std::sync::Arc;

use super::cell::Cell;
use super::grid::Grid;
use super::shape::Shape;

/// A grid with its walls closed, and any other cells that its owner closes.
#[derive(Clone)]
pub struct Region {
    grid: Arc<Grid>,
    /// With one more cell, always closed, for what lies beyond a wall or the edge.
    open: Vec<bool>,
    /// For each cell, the last flood that reached it, the cell that it came from, and its steps from a source.
    reached: Vec<(u32, u16, u16)>,
    floods: u32,
    queue: Vec<u16>,
}

impl Region {
    /// Every cell of `board` but its walls.
    pub fn new(shape: Shape, board: &[Cell]) -> Self {
        Self {
            grid: Arc::new(Grid::new(shape, board)),
            open: board.iter().map(|&cell| cell != Cell::WALL).chain([false]).collect(),
            reached: vec![(0, 0, 0); board.len()],
            floods: 0,
            queue: Vec::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.open[cell]
    }

    pub fn set_open(&mut self, cell: usize, open: bool) {
        self.open[cell] = open;
    }

    /// Opens these cells and closes all others.
    pub fn open_only(&mut self, cells: &[usize]) {
        self.open.fill(false);
        cells.iter().for_each(|&cell| self.open[cell] = true);
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape().cells()).filter(|&cell| self.open[cell])
    }

    /// See [`Grid::place`].
    #[inline]
    pub fn place(&self, cell: usize) -> (usize, usize) {
        self.grid.place(cell)
    }

    /// See [`Grid::distance`].
    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> usize {
        self.grid.distance(a, b)
    }

    /// The open cells beside a cell.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.grid.sides(cell).into_iter().filter(|&next| self.open[next])
    }

    /// The number of open cells beside a cell.
    pub fn degree(&self, cell: usize) -> usize {
        self.neighbours(cell).count()
    }

    /// How many of a cell's sides are closed: above and below, then left and right.
    pub fn closed_sides(&self, cell: usize) -> [usize; 2] {
        let [up, down, left, right] = self.grid.sides(cell).map(|side| usize::from(!self.open[side]));
        [up + down, left + right]
    }

    /// The open cells beside `from` that are nearer to `to`, walls aside.
    pub fn toward(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let (here, there, width) = (self.place(from), self.place(to), self.shape().width());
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
            self.reached[source] = (self.floods, source as u16, 0);
            if wanted(self, source) {
                return Some(source);
            }
            self.queue.push(source as u16);
        }
        let mut head = 0;
        while let Some(&cell) = self.queue.get(head) {
            head += 1;
            let depth = self.reached[usize::from(cell)].2 + 1;
            for next in self.grid.sides(cell.into()) {
                if self.open[next] && self.reached[next].0 != self.floods {
                    self.reached[next] = (self.floods, cell, depth);
                    if wanted(self, next) {
                        return Some(next);
                    }
                    self.queue.push(next as u16);
                }
            }
        }
        None
    }

    /// The steps from the nearest source of the last flood, if it got to this cell.
    pub fn depth(&self, cell: usize) -> Option<usize> {
        let (flood, _, depth) = self.reached[cell];
        (flood == self.floods).then_some(depth.into())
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

    /// By cell, the steps from the nearest source; 0 where there is no way.
    pub fn distances(&mut self, sources: &[usize]) -> Vec<u16> {
        self.nearest(sources, |_, _| false);
        (0..self.grid.cells()).map(|cell| self.depth(cell).unwrap_or(0) as u16).collect()
    }
}

//! A board's geometry with its walls, in tables, so that no search divides.

use super::cell::Cell;
use super::shape::{Direction, Shape, manhattan};

#[derive(Clone, Debug)]
pub struct Grid {
    shape: Shape,
    neighbours: Vec<[u16; 4]>,
    places: Vec<[u8; 2]>,
}

impl Grid {
    /// With the walls of `board`.
    pub fn new(shape: Shape, board: &[Cell]) -> Self {
        let (width, height, outside) = (shape.width(), shape.height(), shape.cells());
        let (mut neighbours, mut places) = (Vec::with_capacity(outside), Vec::with_capacity(outside));
        let link =
            |inside: bool, to: usize| if inside && board[to] != Cell::WALL { to } else { outside } as u16;
        for row in 0..height {
            for column in 0..width {
                let cell = shape.index(row, column);
                places.push([row as u8, column as u8]);
                neighbours.push([
                    link(row > 0, cell.wrapping_sub(width)),
                    link(row + 1 < height, cell + width),
                    link(column > 0, cell.wrapping_sub(1)),
                    link(column + 1 < width, cell + 1),
                ]);
            }
        }
        Self { shape, neighbours, places }
    }

    #[cfg(test)]
    pub fn without_walls(shape: Shape) -> Self {
        Self::new(shape, &vec![Cell::BLANK; shape.cells()])
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of cells, walls included.
    #[inline]
    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    /// A cell's neighbours, in the order of [`Direction::ALL`]. A wall or an edge gives [`Grid::cells`].
    #[inline]
    pub fn sides(&self, cell: usize) -> [usize; 4] {
        self.neighbours[cell].map(usize::from)
    }

    /// The next cell in a direction, unless a wall or the edge is in the way.
    #[inline]
    pub fn step(&self, cell: usize, direction: Direction) -> Option<usize> {
        Some(usize::from(self.neighbours[cell][direction as usize])).filter(|&next| next < self.cells())
    }

    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.sides(cell).into_iter().filter(|&next| next < self.cells())
    }

    /// The cells in a straight line beyond `cell`, nearest first, up to a wall or the edge.
    #[inline]
    pub fn ray(&self, mut cell: usize, direction: Direction) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.step(cell, direction).inspect(|&next| cell = next))
    }

    /// A cell's row and column.
    #[inline]
    pub fn place(&self, cell: usize) -> (usize, usize) {
        self.places[cell].map(usize::from).into()
    }

    /// A cell's row on axis 0, and its column on axis 1.
    #[inline]
    pub fn line(&self, cell: usize, axis: usize) -> usize {
        self.places[cell][axis].into()
    }

    /// The rows down and the columns right from one cell to another.
    #[inline]
    pub fn offset(&self, from: usize, to: usize) -> [i32; 2] {
        [0, 1].map(|axis| self.line(to, axis) as i32 - self.line(from, axis) as i32)
    }

    /// The Manhattan distance between two cells, walls aside.
    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> usize {
        manhattan(self.place(a), self.place(b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_puzzle;

    #[test]
    fn the_tables_agree_with_the_shape() {
        for puzzle in (0..100).map(|seed| random_puzzle(seed, 30)) {
            let (shape, grid) = (puzzle.shape(), puzzle.grid());
            for cell in 0..shape.cells() {
                let open = |way| shape.step(cell, way).filter(|&next| puzzle.start()[next] != Cell::WALL);
                assert_eq!(Direction::ALL.map(|way| grid.step(cell, way)), Direction::ALL.map(open));
                assert_eq!(grid.place(cell), shape.locate(cell));
            }
        }
    }
}

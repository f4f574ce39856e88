//! Some cells of a board as a small board of their own, with walls for the others.

use crate::puzzle::{Cell, Move, Shape, pieces};

pub struct Crop {
    pub shape: Shape,
    /// By cell: the same cell of the whole board, in ascending order.
    cells: Vec<usize>,
    is_open: Vec<bool>,
}

impl Crop {
    /// `is_inside` is by cell of the whole board, and holds at least a move.
    pub fn new(whole: Shape, is_inside: &[bool]) -> Self {
        let (mut rows, mut columns) = (whole.height()..0, whole.width()..0);
        for (row, column) in (0..whole.cells()).filter(|&cell| is_inside[cell]).map(|cell| whole.locate(cell))
        {
            rows = rows.start.min(row)..rows.end.max(row + 1);
            columns = columns.start.min(column)..columns.end.max(column + 1);
        }
        let shape = Shape::new(columns.len(), rows.len()).expect("a part of a board that holds a move");
        let cells: Vec<_> =
            rows.flat_map(|row| columns.clone().map(move |column| whole.index(row, column))).collect();
        Self { shape, is_open: cells.iter().map(|&cell| is_inside[cell]).collect(), cells }
    }

    /// It names the tiles afresh, as few kinds make for small boards and tables. The first board has them all.
    pub fn boards<const N: usize>(&self, boards: [&[Cell]; N]) -> [Vec<Cell>; N] {
        let kinds = pieces(boards[0]).map(|(_, kind)| kind + 1).max().unwrap_or(0);
        let (mut names, mut named) = (vec![Cell::ANY; kinds], 0);
        boards.map(|board| {
            let rename = |(&cell, &is_open): (&usize, &bool)| match board[cell] {
                _ if !is_open => Cell::WALL,
                held if held.is_tile() => {
                    if names[held.index()] == Cell::ANY {
                        (names[held.index()], named) = (Cell::tile(named), named + 1);
                    }
                    names[held.index()]
                }
                other => other,
            };
            self.cells.iter().zip(&self.is_open).map(rename).collect()
        })
    }

    pub fn to_whole(&self, next: Move) -> Move {
        Move::new(self.cells[next.from()], self.cells[next.blank()])
    }

    /// For a move between cells inside.
    pub fn to_part(&self, next: Move) -> Move {
        let cell = |whole| self.cells.partition_point(|&cell| cell < whole);
        Move::new(cell(next.from()), cell(next.blank()))
    }
}

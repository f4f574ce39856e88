//! Boards and moves with their real labels. Each is worked out as it is written, and never held whole.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use crate::http::openapi::Cell;
use crate::notation::Reading;
use crate::puzzle::{self, Move, Shape};

/// Cells, written as an array of rows.
pub struct Grid<'a, T = Value>(pub Shape, pub &'a [T]);

impl<T: Serialize> Serialize for Grid<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.chunks(self.0.width()))
    }
}

/// The way the tile goes.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// One move.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView<'a> {
    /// The tile that moves. Under `multi`, the one pushed, which is farthest from the blank.
    #[schema(value_type = Cell)]
    tile: &'a Value,
    #[schema(inline)]
    direction: Direction,
    /// The tile's row and column before the move, from 0 at the top left.
    #[schema(min_items = 2, max_items = 2, value_type = Vec<usize>)]
    from: (usize, usize),
    /// Its row and column after the move.
    #[schema(min_items = 2, max_items = 2, value_type = Vec<usize>)]
    to: (usize, usize),
    /// The number of tiles shifted.
    count: usize,
}

impl<'a> MoveView<'a> {
    pub fn new(shape: Shape, next: Move, tile: &'a Value) -> Self {
        let direction = match next.direction(shape) {
            puzzle::Direction::Up => Direction::Up,
            puzzle::Direction::Down => Direction::Down,
            puzzle::Direction::Left => Direction::Left,
            puzzle::Direction::Right => Direction::Right,
        };
        let (from, to) = (shape.locate(next.from()), shape.locate(next.to(shape)));
        Self { tile, direction, from, to, count: next.count(shape) }
    }
}

/// Moves played one after another from the start.
pub struct Played<'a>(pub &'a Reading, pub &'a [Move]);

impl Serialize for Played<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(reading, moves) = self;
        let (shape, mut board) = (reading.puzzle.shape(), Vec::from_iter(&reading.labels.start));
        serializer.collect_seq(moves.iter().map(|&next| {
            let view = MoveView::new(shape, next, board[next.from()]);
            next.play(shape, &mut board);
            view
        }))
    }
}

/// The start, and the board after each move.
pub struct Positions<'a>(pub &'a Reading, pub &'a [Move]);

impl Serialize for Positions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(reading, moves) = self;
        let (shape, mut board) = (reading.puzzle.shape(), Vec::from_iter(&reading.labels.start));
        let mut boards = serializer.serialize_seq(Some(moves.len() + 1))?;
        boards.serialize_element(&Grid(shape, &board))?;
        for next in *moves {
            next.play(shape, &mut board);
            boards.serialize_element(&Grid(shape, &board))?;
        }
        boards.end()
    }
}

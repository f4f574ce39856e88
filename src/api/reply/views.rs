//! Boards and moves with their real labels. Each is worked out as it is written, and never held whole.
//!
//! They are most of a reply, and serde would escape every name and label each time that it comes up.
//! So their JSON is put together here from labels that are encoded once, and passed through as it is.

use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::schemas::Cell;
use crate::notation::{GoalLabels, Reading, letter};
use crate::puzzle::{self, MAX_SIDE, Metric, Move, Playback, Puzzle, Shape, Slide};
use crate::solver::Replayed;

/// Room for a move with a short label.
const MOVE_BYTES: usize = 96;

/// Moves are passed on in runs of about this size.
const RUN_BYTES: usize = 896;

/// Compact JSON, in which bytes stand for JSON that is already written.
pub struct PassingThrough;

impl serde_json::ser::Formatter for PassingThrough {
    fn write_byte_array<W: ?Sized + Write>(&mut self, writer: &mut W, json: &[u8]) -> io::Result<()> {
        writer.write_all(json)
    }
}

struct Written<'a>(&'a [u8]);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Which request of a batch a reply is for.
#[derive(Clone, Serialize)]
pub struct Tag {
    pub index: usize,
    pub id: Option<Box<RawValue>>,
}

/// Text that is written as it is made.
pub struct Streamed<'a>(pub &'a dyn Display);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// Cells, written as an array of rows.
pub struct BoardView<'a, T = Value>(pub Shape, pub &'a [T]);

impl<T: Serialize> Serialize for BoardView<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.chunks(self.0.width()))
    }
}

/// A goal with its labels, written as an array of rows.
pub struct GoalView<'a>(pub &'a Reading, pub &'a GoalLabels);

impl Serialize for GoalView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BoardView(self.0.puzzle.shape(), &self.0.labels.spell(self.1)).serialize(serializer)
    }
}

/// A start, with each label as JSON.
pub struct Encoded<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
    labels: Vec<u8>,
    /// Where each label begins, and the last one ends.
    bounds: Vec<usize>,
}

impl<'a> Encoded<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let shape = reading.puzzle.shape();
        let (mut labels, mut bounds) = (Vec::with_capacity(4 * shape.cells()), vec![0; shape.cells() + 1]);
        for (label, end) in reading.labels.start.iter().zip(&mut bounds[1..]) {
            serde_json::to_writer(&mut labels, label).expect("a label is plain data");
            *end = labels.len();
        }
        Self { puzzle: &reading.puzzle, shape, labels, bounds }
    }

    /// Moves that are each legal at the start.
    pub fn first_moves(&self, moves: &[Move], metric: Metric) -> Vec<MoveView<'_>> {
        let mut playback = Playback::new(self.puzzle, metric);
        moves
            .iter()
            .map(|&first| MoveView::new(self.shape, playback.describe(first), self.label(first.from())))
            .collect()
    }

    fn label(&self, cell: usize) -> &[u8] {
        &self.labels[self.bounds[cell]..self.bounds[cell + 1]]
    }

    fn board(&self) -> Vec<&[u8]> {
        (0..self.shape.cells()).map(|cell| self.label(cell)).collect()
    }

    fn board_bytes(&self) -> usize {
        self.labels.len() + self.shape.cells() + 2 * self.shape.height() + 1
    }

    /// `json` is overwritten.
    fn write_board<'j>(&self, board: &[&[u8]], json: &'j mut Vec<u8>) -> Written<'j> {
        json.clear();
        for (row, before) in board.chunks(self.shape.width()).zip(separators()) {
            json.push(before);
            for (label, before) in row.iter().zip(separators()) {
                json.push(before);
                write_label(json, label);
            }
            json.push(b']');
        }
        json.push(b']');
        Written(json)
    }
}

/// What comes before each item of an array.
fn separators() -> impl Iterator<Item = u8> {
    std::iter::once(b'[').chain(std::iter::repeat(b','))
}

/// The usual labels are so short that a call to copy them would take most of the time.
#[inline]
fn write_label(json: &mut Vec<u8>, label: &[u8]) {
    match *label {
        [a] => json.push(a),
        [a, b] => json.extend_from_slice(&[a, b]),
        [a, b, c] => json.extend_from_slice(&[a, b, c]),
        _ => json.extend_from_slice(label),
    }
}

/// The way that the piece sets out.
#[derive(Clone, Copy, ToSchema)]
#[schema(rename_all = "snake_case")]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// One move.
#[derive(ToSchema)]
#[schema(as = Move)]
pub struct MoveView<'a> {
    /// The label of the piece that moves. Under `multi`, the tile pushed, which is farthest from the blank.
    #[schema(value_type = Cell)]
    tile: &'a [u8],
    #[schema(inline)]
    direction: Direction,
    /// The row and column of the piece's first cell in reading order, before the move, from 0 at the top left.
    #[schema(min_items = 2, max_items = 2, value_type = Vec<usize>)]
    from: (usize, usize),
    /// Those after the move.
    #[schema(min_items = 2, max_items = 2, value_type = Vec<usize>)]
    to: (usize, usize),
    /// The number of tiles shifted.
    count: usize,
    /// Only under `straight` and `piece`: a letter for each cell of the way, such as `DDL`.
    #[schema(value_type = String, required = false, pattern = "^[UDLR]+$")]
    path: Vec<puzzle::Direction>,
}

impl<'a> MoveView<'a> {
    fn new(shape: Shape, Slide { from, to, direction, count, path }: Slide, tile: &'a [u8]) -> Self {
        let direction = match direction {
            puzzle::Direction::Up => Direction::Up,
            puzzle::Direction::Down => Direction::Down,
            puzzle::Direction::Left => Direction::Left,
            puzzle::Direction::Right => Direction::Right,
        };
        Self { tile, direction, from: shape.locate(from), to: shape.locate(to), count, path }
    }

    fn write(&self, json: &mut Vec<u8>) {
        json.extend_from_slice(br#"{"tile":"#);
        write_label(json, self.tile);
        // Copying a fixed length and cutting it back takes no branch, and directions cannot be predicted.
        let (name, length) =
            [(b"up   ", 2), (b"down ", 4), (b"left ", 4), (b"right", 5)][self.direction as usize];
        json.extend_from_slice(br#","direction":""#);
        json.extend_from_slice(name);
        json.truncate(json.len() - name.len() + length);
        write_number(json, br#"","from":["#, self.from.0);
        write_number(json, b",", self.from.1);
        write_number(json, br#"],"to":["#, self.to.0);
        write_number(json, b",", self.to.1);
        write_number(json, br#"],"count":"#, self.count);
        if !self.path.is_empty() {
            json.extend_from_slice(br#","path":""#);
            json.extend(self.path.iter().map(|&way| letter(way) as u8));
            json.push(b'"');
        }
        json.push(b'}');
    }
}

/// For a row, a column or a run, which have two digits at most.
fn write_number<const N: usize>(json: &mut Vec<u8>, before: &[u8; N], number: usize) {
    const { assert!(MAX_SIDE <= 100) };
    json.extend_from_slice(before);
    if number >= 10 {
        json.push(b'0' + (number / 10) as u8);
    }
    json.push(b'0' + (number % 10) as u8);
}

impl Serialize for MoveView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = Vec::with_capacity(MOVE_BYTES);
        self.write(&mut json);
        Written(&json).serialize(serializer)
    }
}

/// Moves played one after another from the start.
pub struct Played<'a>(pub &'a Encoded<'a>, pub &'a Replayed);

impl Serialize for Played<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(start, moves) = self;
        let (mut board, mut json) = (start.board(), Vec::with_capacity(RUN_BYTES + MOVE_BYTES));
        let mut list = serializer.serialize_seq(None)?;
        let mut playback = Playback::new(start.puzzle, moves.metric());
        for (next, number) in moves.iter().zip(1..) {
            MoveView::new(start.shape, playback.describe(next), board[next.from()]).write(&mut json);
            if json.len() < RUN_BYTES && number < moves.len() {
                json.push(b',');
            } else {
                list.serialize_element(&Written(&json))?;
                json.clear();
            }
            playback.play_on(next, &mut board);
        }
        list.end()
    }
}

/// The start, and the board after each move.
pub struct Positions<'a>(pub &'a Encoded<'a>, pub &'a Replayed);

impl Serialize for Positions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(start, moves) = self;
        let (mut board, mut json) = (start.board(), Vec::with_capacity(start.board_bytes()));
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&start.write_board(&board, &mut json))?;
        let mut playback = Playback::new(start.puzzle, moves.metric());
        for next in moves.iter() {
            playback.play_on(next, &mut board);
            list.serialize_element(&start.write_board(&board, &mut json))?;
        }
        list.end()
    }
}

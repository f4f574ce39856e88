//! One move as JSON.

use std::io::{self, Write};

use utoipa::ToSchema;

use super::json::Json;
use super::sink::{Parts, Sink};
use crate::api::schemas::Cell;
use crate::notation::letter;
use crate::puzzle::{self, MAX_SIDE, Shape, Slide};

/// What comes before the label.
pub const OPENING: &[u8; 8] = br#"{"tile":"#;

/// Room for the fields from `direction` to `count`.
pub const COURSE_BYTES: usize = 64;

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
    #[inline]
    pub(super) fn new(
        shape: Shape,
        Slide { from, to, direction, count, path }: Slide,
        tile: &'a [u8],
    ) -> Self {
        let direction = match direction {
            puzzle::Direction::Up => Direction::Up,
            puzzle::Direction::Down => Direction::Down,
            puzzle::Direction::Left => Direction::Left,
            puzzle::Direction::Right => Direction::Right,
        };
        Self { tile, direction, from: shape.locate(from), to: shape.locate(to), count, path }
    }

    /// The fields from `direction` to `count`.
    #[inline]
    pub(super) fn add_course(&self, parts: &mut Parts<COURSE_BYTES>) {
        const NAMES: [(usize, [u8; 8]); 4] =
            [(2, *b"up      "), (4, *b"down    "), (4, *b"left    "), (5, *b"right   ")];
        let (length, name) = &NAMES[self.direction as usize];
        parts.add(br#","direction":""#);
        parts.add_first(*length, name);
        add_number(parts, br#"","from":["#, self.from.0);
        add_number(parts, b",", self.from.1);
        add_number(parts, br#"],"to":["#, self.to.0);
        add_number(parts, b",", self.to.1);
        add_number(parts, br#"],"count":"#, self.count);
    }
}

impl Json for MoveView<'_> {
    #[inline]
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        sink.write_all(OPENING)?;
        write_label(sink, self.tile)?;
        sink.write_parts(|parts| self.add_course(parts))?;
        if !self.path.is_empty() {
            sink.write_all(br#","path":""#)?;
            self.path.iter().try_for_each(|&way| sink.write_all(&[letter(way) as u8]))?;
            sink.write_all(b"\"")?;
        }
        sink.write_all(b"}")
    }
}

/// For a row, a column or a run, which have two digits at most.
#[inline(always)]
fn add_number<const N: usize>(parts: &mut Parts<COURSE_BYTES>, before: &[u8; N], number: usize) {
    const { assert!(MAX_SIDE <= 100) };
    parts.add(before);
    match number as u8 {
        digit @ 0..10 => parts.add(&[b'0' + digit]),
        number => parts.add(&[b'0' + number / 10, b'0' + number % 10]),
    }
}

/// The usual labels are so short that a call to copy them would take most of the time.
#[inline(always)]
pub fn write_label(sink: &mut Sink, label: &[u8]) -> io::Result<()> {
    match *label {
        [a] => sink.write_all(&[a]),
        [a, b] => sink.write_all(&[a, b]),
        [a, b, c] => sink.write_all(&[a, b, c]),
        [a, b, c, d] => sink.write_all(&[a, b, c, d]),
        _ => sink.write_all(label),
    }
}

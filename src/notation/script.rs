//! Reads the moves that a player sends in, without playing them.

use std::fmt::{self, Display};

use serde_json::Value;

use super::error::{ReadError, Result, quote, type_name};
use super::text::is_separator;
use super::token::{Token, is_space};
use crate::puzzle::{Direction, Shape};

const FORMS: &str = "Send a list of move objects with `from` and `to`, a list of tile labels, \
                     or a string of U, D, L and R such as \"UL2DR\".";

/// A letter with its repeat, such as `R3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stroke {
    pub direction: Direction,
    pub repeat: usize,
}

/// A row and a column, which may lie off the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub i64, pub i64);

impl Place {
    pub fn of(shape: Shape, cell: usize) -> Self {
        let (row, column) = shape.locate(cell);
        Self(row as i64, column as i64)
    }

    pub fn step(self, way: Direction) -> Self {
        let (down, right) = match way {
            Direction::Up => (-1, 0),
            Direction::Down => (1, 0),
            Direction::Left => (0, -1),
            Direction::Right => (0, 1),
        };
        Self(self.0.saturating_add(down), self.1.saturating_add(right))
    }

    /// The cell, or why there is none.
    pub fn on(self, shape: Shape) -> std::result::Result<usize, String> {
        let within = |index: i64, side: usize| usize::try_from(index).ok().filter(|&index| index < side);
        let place = within(self.0, shape.height()).zip(within(self.1, shape.width()));
        let cell = place.map(|(row, column)| shape.index(row, column));
        cell.ok_or_else(|| format!("{self} is off the board, whose rows and columns count from 0"))
    }
}

/// As a move object spells it.
impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{}, {}]", self.0, self.1)
    }
}

/// A move in a list.
pub(super) enum Entry<'a> {
    Tile(Token<'a>),
    Slide { from: Place, to: Place, count: Option<u64>, tile: Option<Token<'a>>, path: Option<&'a Value> },
}

pub(super) fn wrong_type(moves: &Value) -> ReadError {
    ReadError::request(format!("`moves` is {}. {FORMS}", type_name(moves)))
}

/// Letters in either case, arrows or whole words, with or without separators.
pub(super) fn strokes(text: &str) -> impl Iterator<Item = Result<Stroke>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|next| is_space(next) || is_separator(next));
        let at = text.len() - rest.len();
        let stroke = (!rest.is_empty()).then(|| next_stroke(&mut rest))?;
        Some(stroke.ok_or_else(|| {
            rest = "";
            ReadError::request(format!(
                "`moves` has {} at character {}, which is not a direction with an optional repeat \
                 of 1 or more. {FORMS}",
                quote(&text[at..]),
                text[..at].chars().count() + 1
            ))
        }))
    })
}

fn next_stroke(rest: &mut &str) -> Option<Stroke> {
    const SPELLINGS: [(Direction, &str, char); 4] = [
        (Direction::Up, "up", '↑'),
        (Direction::Down, "down", '↓'),
        (Direction::Left, "left", '←'),
        (Direction::Right, "right", '→'),
    ];
    let (direction, after) = SPELLINGS.into_iter().find_map(|(direction, word, arrow)| {
        let strip = |prefix: &str| {
            rest.split_at_checked(prefix.len())
                .filter(|(head, _)| head.eq_ignore_ascii_case(prefix))
                .map(|split| split.1)
        };
        Some((direction, strip(word).or_else(|| strip(&word[..1])).or_else(|| rest.strip_prefix(arrow))?))
    })?;
    let (digits, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
    // Any repeat too large to parse runs off the board just the same.
    let repeat = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    *rest = after;
    (repeat > 0).then_some(Stroke { direction, repeat })
}

pub(super) fn entry(index: usize, item: &Value) -> Result<Entry<'_>> {
    let label = |suffix: &str, value| {
        Token::from_json(value)
            .map_err(|fault| ReadError::request(format!("`moves[{index}]{suffix}` {fault} {FORMS}")))
    };
    let Value::Object(fields) = item else { return label("", item).map(Entry::Tile) };
    let field = |name: &str| fields.get(name).filter(|value| !value.is_null());
    let wrong =
        |name: &str, wanted: &str| ReadError::request(format!("`moves[{index}].{name}` must be {wanted}."));
    let place = |name: &str| {
        let pair = match field(name).and_then(Value::as_array).map(Vec::as_slice) {
            Some([row, column]) => row.as_i64().zip(column.as_i64()),
            _ => None,
        };
        pair.map(|(row, column)| Place(row, column))
            .ok_or_else(|| wrong(name, "[row, column], counted from 0 at the top left"))
    };
    let count = field("count").map(|count| count.as_u64().ok_or_else(|| wrong("count", "a whole number")));
    Ok(Entry::Slide {
        from: place("from")?,
        to: place("to")?,
        count: count.transpose()?,
        tile: field("tile").map(|tile| label(".tile", tile)).transpose()?,
        path: field("path"),
    })
}

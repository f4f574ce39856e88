//! Settles how a start and a goal are read together.

use serde_json::Value;

use super::draft::shape;
use super::error::{ReadError, Result};
use super::meaning::{Marks, Start};
use super::named::{NAMES, Name};
use super::{Overrides, Reading, forms};

pub fn read_puzzle(start: &Value, goal: &Value, overrides: &Overrides) -> Result<Reading> {
    let marks = Marks::new(overrides)?;
    let start = forms::draft("start", start, &marks)?;
    let name = Name::read(goal);
    let goal = name.is_none().then(|| forms::draft("goal", goal, &marks)).transpose()?;
    let cells = start.tokens.len();
    let width = start.width.or(overrides.width).or(goal.as_ref().and_then(|goal| goal.width));
    let width = width.or(Some(cells.isqrt()).filter(|side| side * side == cells));
    let width = width.filter(|&width| width > 0 && cells % width == 0);
    let width = width.ok_or_else(|| ReadError::board("`start` is no square. Send `width`."))?;
    let start = Start::new("start", shape("start", width, cells / width)?, &start.tokens, &marks)?;
    match (name, goal) {
        (Some(name), _) => start.with_named_goal(name),
        (_, Some(goal)) if goal.tokens.len() == cells && goal.width.is_none_or(|own| own == width) => {
            start.with_goal(&goal.tokens, &marks)
        }
        _ => Err(ReadError::mismatch(format!("`goal` must have the start's shape, or be {NAMES}."))),
    }
}

/// The reading's start supplies the tiles.
pub fn read_scramble(
    goal: &Value,
    tiles: Option<&Value>,
    height: Option<usize>,
    overrides: &Overrides,
) -> Result<Reading> {
    match (tiles, Name::read(goal), overrides.width.zip(height)) {
        (Some(tiles), ..) => read_puzzle(tiles, goal, overrides),
        (None, None, _) => read_puzzle(goal, goal, overrides),
        (None, Some(_), Some((width, height))) => {
            read_puzzle(&(0..shape("goal", width, height)?.cells()).collect(), goal, overrides)
        }
        (None, Some(_), None) => Err(ReadError::request("A named `goal` needs `width` and `height`.")),
    }
}

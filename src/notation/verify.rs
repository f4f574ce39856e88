//! Replays the moves that a player sends in.

use serde_json::Value;

use super::Reading;
use super::error::{ReadError, Result};
use crate::puzzle::Metric;

/// Whose directions a string of `UDLR` spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Directions {
    #[default]
    Tiles,
    Blank,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verification {
    pub legal: bool,
    pub solved: bool,
    /// The legal moves, counted in the metric.
    pub length: usize,
    /// The labels after the last legal move, row by row.
    pub board: Vec<Value>,
    pub illegal: Option<Illegal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    /// Counts moves from 0.
    pub index: usize,
    pub detail: String,
}

pub fn verify(
    _reading: &Reading,
    _moves: &Value,
    _directions: Directions,
    _metric: Metric,
) -> Result<Verification> {
    Err(ReadError::request("`moves` cannot be read yet."))
}

//! One way of cutting a board into cells.

use super::error::{ReadError, Result, count, size};
use super::token::Token;
use crate::puzzle::{MAX_CELLS, MAX_SIDE, Shape};

#[derive(Clone, Debug)]
pub(super) struct Draft<'a> {
    pub tokens: Vec<Token<'a>>,
    /// `None` for a flat list, whose shape comes from elsewhere.
    pub width: Option<usize>,
}

pub(super) fn shape(field: &str, width: usize, height: usize) -> Result<Shape> {
    Shape::new(width, height).ok_or_else(|| {
        if width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_CELLS {
            ReadError::too_large(field, size(width, height))
        } else {
            ReadError::board(format!(
                "`{field}` has {}. A board needs at least 2.",
                count(width * height, "cell")
            ))
        }
    })
}

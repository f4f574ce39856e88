//! Boards as JSON values.

use serde_json::Value;

use super::draft::Draft;
use super::error::{ReadError, Result};
use super::meaning::Marks;
use super::text::cells;
use super::token::Token;

pub(super) fn draft<'a>(field: &str, board: &'a Value, marks: &Marks) -> Result<Draft<'a>> {
    let bad = |fault: String| ReadError::board(format!("A cell of `{field}` {fault}"));
    let text_row = |row: &'a str| cells(row).into_iter().map(Token::from_text).collect();
    let is_cell = |item: &Value| {
        Token::from_json(item).is_ok_and(|cell| {
            !item.is_string() || cell.key.is_gap() || cell.key.is_star() || marks.names(&cell.key)
        })
    };
    let rows: std::result::Result<Vec<Vec<_>>, _> = match board {
        Value::String(text) => text.trim().split(['/', '\n']).map(text_row).collect(),
        Value::Array(items) if items.iter().any(is_cell) => {
            let tokens =
                items.iter().map(Token::from_json).collect::<std::result::Result<_, _>>().map_err(bad)?;
            return Ok(Draft { tokens, width: None });
        }
        Value::Array(items) => items
            .iter()
            .map(|row| match row {
                Value::Array(row) => row.iter().map(Token::from_json).collect(),
                other => text_row(other.as_str().unwrap_or_default()),
            })
            .collect(),
        _ => return Err(ReadError::request(format!("`{field}` must be an array or a string."))),
    };
    let rows = rows.map_err(bad)?;
    let width =
        rows.first().map(Vec::len).filter(|&width| width > 0).ok_or_else(|| ReadError::empty(field))?;
    if rows.iter().any(|row| row.len() != width) {
        return Err(ReadError::board(format!("The rows of `{field}` differ in length.")));
    }
    Ok(Draft { width: (rows.len() > 1 || board.is_array()).then_some(width), tokens: rows.concat() })
}

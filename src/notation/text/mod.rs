//! Boards as text.
//!
//! `page` tells the rows from what surrounds them, `rows` cuts several rows into cells, and `list`
//! reads strings that may be either cells or rows.

mod layout;
mod list;
mod model;
mod page;
mod rows;
mod size;
mod split;
mod table;

use super::draft::{Context, Drafts};
use super::error::ReadError;
use super::token::trim;
use crate::puzzle::MAX_CELLS;

pub(super) use list::of_array;
pub(super) use rows::row_of_width;
pub(super) use split::{is_separator, unquote};

/// The most lines, or cells with their padding, that text is cut into before it is refused.
pub(super) const MAX_PIECES: usize = 4 * MAX_CELLS;

pub(super) fn drafts<'a>(context: Context, text: &'a str) -> Drafts<'a> {
    let lines = page::lines(text);
    match lines[..] {
        _ if lines.len() > MAX_PIECES => too_many(context, "lines"),
        [line] => match slashed(line.text) {
            rows if rows.len() > MAX_PIECES => too_many(context, "rows"),
            rows => of_rows(context, &rows),
        },
        _ => page::drafts(context, &lines),
    }
}

/// Reads lines that are all part of the board.
fn of_rows<'a>(context: Context, rows: &[&'a str]) -> Drafts<'a> {
    match rows {
        [] => Drafts::of(Err(ReadError::empty(context.field))),
        [line] => list::of_line(context, line),
        _ => rows::drafts(context, rows),
    }
}

/// The rows of a line. A slash at either end adds none.
fn slashed(line: &str) -> Vec<&str> {
    let mut rows: Vec<_> = line.split('/').take(MAX_PIECES + 2).collect();
    let widest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    // A row of nothing but blanks is as long as the others.
    let is_stub = |row: &str| row.len() < widest.max(1) && trim(row).is_empty();
    rows.pop_if(|row| is_stub(row));
    if rows.first().is_some_and(|row| is_stub(row)) {
        rows.remove(0);
    }
    rows
}

fn too_many<'a>(context: Context, things: &str) -> Drafts<'a> {
    Drafts::of(Err(ReadError::too_large(context.field, format_args!("more than {MAX_PIECES} {things}"))))
}

//! Text of several lines: drops quotation marks and fences, and refuses a flood.

use super::lines::{Line, MAX_PIECES, slashed, too_many};
use super::role::{is_border, is_wordy};
use super::size;
use super::split::{Separator, characters};
use crate::notation::draft::{Context, Drafts};
use crate::notation::token::{is_space, trim};
use crate::puzzle::MAX_SIDE;

pub(super) fn drafts<'a>(context: Context, written: &[Line<'a>]) -> Drafts<'a> {
    let is_quotation = written.iter().all(|line| trim(line.text) == ">" || trim(line.text).starts_with("> "));
    let mut lines = Vec::with_capacity(written.len());
    for (index, line) in written.iter().enumerate() {
        let text = if is_quotation { &line.text.trim_start_matches(is_space)[1..] } else { line.text };
        let rows = if has_prose(text, index == 0) { vec![text] } else { slashed(text) };
        let rows = rows.into_iter().filter(|row| !trim(row).is_empty() && !is_fence(row));
        lines.extend(rows.map(|text| Line { text, set_off: false }));
        lines.last_mut().into_iter().for_each(|last| last.set_off |= line.set_off);
        if lines.len() > MAX_PIECES {
            return too_many(context, "rows");
        }
    }
    if lines.iter().flat_map(|line| least_cells(line.text)).nth(MAX_PIECES).is_some() {
        return too_many(context, "cells");
    }
    size::drafts(context, &lines)
}

/// Whether any slash in a line belongs to words: a date in a title, or an address in a comment.
fn has_prose(line: &str, is_first: bool) -> bool {
    let is_phrase = |text: &str| is_wordy(text) && text.trim_end().contains(' ');
    (is_first && is_phrase(trim(line)))
        || line.split_once('#').is_some_and(|(row, remark)| !row.contains('/') && is_phrase(remark))
}

/// An item for each cell that a line must have if it is a row. A flood ends here, before the costlier
/// work of telling rows from titles.
fn least_cells(line: &str) -> impl Iterator<Item = &str> {
    let row = line.split('#').next().filter(|row| !is_border(row)).unwrap_or_default();
    let words = row.split(|next| Separator::of(next).is_some()).filter(|word| !word.is_empty());
    words.flat_map(|word| {
        characters(word).enumerate().filter(|&(at, _)| at == 0 || at >= MAX_SIDE).map(|cell| cell.1)
    })
}

/// The edge of a block of code, or the line by which a CSV file names its separator.
fn is_fence(line: &str) -> bool {
    let line = trim(line);
    line.starts_with("```") || line.strip_prefix("sep=").is_some_and(|rest| rest.len() <= 1)
}

//! Text of several lines: finds the lines, and drafts each choice of rows among them.

use super::layout::{self, Role, is_border, is_wordy};
use super::split::{Separator, characters};
use super::{MAX_PIECES, of_rows, size, slashed, too_many};
use crate::notation::draft::Standing::{Fair, Remote};
use crate::notation::draft::{Context, Drafts};
use crate::notation::token::{is_invisible, is_space, trim};
use crate::puzzle::MAX_SIDE;

/// A line that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Whether an empty line comes next.
    pub set_off: bool,
}

impl Line<'_> {
    pub fn starts_with_hash(&self) -> bool {
        trim(self.text).starts_with('#')
    }
}

/// Stops one past [`MAX_PIECES`].
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    const ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let text = text.trim_start_matches(is_invisible);
    let mut lines = Vec::<Line>::new();
    let mut add = |text| {
        if trim(text).is_empty() {
            lines.last_mut().into_iter().for_each(|last| last.set_off = true);
        } else if lines.len() <= MAX_PIECES {
            lines.push(Line { text, set_off: false });
        }
    };
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'\\') {
        add(text);
    } else if text.contains(ENDS) {
        text.split("\r\n").flat_map(|part| part.split(ENDS)).for_each(add);
    } else {
        // A shell passes `\n` on as two characters.
        text.split("\\r\\n").flat_map(|part| part.split("\\n")).for_each(add);
    }
    lines
}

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

/// Drafts lines that hold no size line.
pub(super) fn choose_rows<'a>(context: Context, lines: &[Line<'a>]) -> Drafts<'a> {
    let roles = layout::roles(context, lines);
    let with = |kept: &[Role]| {
        let is_kept = |&(line, role): &(&Line, &Role)| kept.contains(role) && !is_border(line.text);
        let rows: Vec<_> = lines.iter().zip(&roles).filter(is_kept).map(|(line, _)| line.text).collect();
        of_rows(context, &rows)
    };
    let mut drafts = with(&[Role::Row, Role::LikelyRow, Role::Either]);
    if roles.contains(&Role::Either) {
        drafts = drafts.noted("with every line of its width as a row");
        drafts.add(Fair, with(&[Role::Row, Role::LikelyRow]).noted("leaving out a title or an empty row"));
    }
    if context.thorough && roles.contains(&Role::LikelyRow) {
        drafts.add(Remote, with(&[Role::Row]));
    }
    if context.thorough && roles.contains(&Role::LikelyAside) {
        drafts.add(Remote, with(&[Role::Row, Role::LikelyRow, Role::Either, Role::LikelyAside]));
    }
    drafts
}

//! Tells a board's rows from the borders, comments and titles around them.

use super::model::Model;
use super::page::Line;
use super::split::is_separator;
use crate::notation::draft::Context;
use crate::notation::token::{is_space, trim};

/// The characters that rules are drawn with, which may also be cells.
pub(super) const STROKES: [char; 6] = ['-', '_', '=', '~', '—', '–'];
/// The usual blanks and wildcards.
const CELL_MARKS: [char; 5] = ['.', '_', '0', '*', '?'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Row,
    /// A row, unless the other board has no room for it.
    LikelyRow,
    /// As fair a row as not.
    Either,
    /// No row, unless the other board needs it.
    LikelyAside,
    Aside,
}

impl Role {
    /// For words in a line of the board's width, by the two signs of a title.
    pub fn of_title(is_set_off: bool, is_foreign: bool) -> Self {
        match (is_set_off, is_foreign) {
            (true, true) => Self::LikelyAside,
            (false, false) => Self::Row,
            _ => Self::Either,
        }
    }
}

/// Whether a line is certainly part of a box or a table's frame.
pub(super) fn is_border(line: &str) -> bool {
    let is_drawing = |next: char| ('\u{2500}'..='\u{257f}').contains(&next) && !is_separator(next);
    let line = trim(line);
    line.chars().all(|next| is_rule_part(next) || is_drawing(next) || ":+".contains(next))
        && (line.contains(is_drawing)
            || ["+--", "--+", "+-+", "+==", "+=+"].iter().any(|joint| line.contains(joint))
            || (line.contains('|') && ["--", ":-", "-:", "==", "___"].iter().any(|run| line.contains(run))))
}

fn is_rule_part(character: char) -> bool {
    STROKES.contains(&character) || is_separator(character) || is_space(character)
}

/// Whether a line has two letters together.
pub(super) fn is_wordy(line: &str) -> bool {
    line.split(|next: char| !next.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

/// The role of each line.
pub(super) fn roles(context: Context, lines: &[Line]) -> Vec<Role> {
    let is_rule = |line: &Line| is_border(line.text) || line.text.chars().all(is_rule_part);
    let solid: Vec<_> = (0..lines.len()).filter(|&at| !is_rule(&lines[at])).collect();
    let mut firm: Vec<_> = solid.iter().copied().filter(|&at| !lines[at].starts_with_hash()).collect();
    // Every row may start with a wall, perhaps under a title.
    let is_title =
        |at: usize| at == solid[0] && is_wordy(lines[at].text) && !lines[at].text.contains(CELL_MARKS);
    if firm.is_empty() || (solid.len() > 2 && matches!(firm[..], [only] if is_title(only))) {
        firm.extend(solid.last());
    }
    let Some(&end) = firm.last() else { return vec![Role::Row; lines.len()] };
    // Words at either end may be titles, so the lines between them are the model of a row.
    let plain = || firm.iter().copied().filter(|&at| !is_wordy(lines[at].text));
    let (first, last) = plain().next().zip(plain().next_back()).unwrap_or((end, end));
    let core = firm.iter().filter(|at| (first..=last).contains(at)).map(|&at| lines[at].text);
    let model = Model::new(context, &core.collect::<Vec<_>>());

    let is_double_spaced = solid.iter().rev().skip(1).all(|&at| lines[at].set_off);
    let is_gap = |at: &usize| lines[*at].set_off && !is_double_spaced;
    let (gap_above, gap_below) = ((0..first).rfind(is_gap), (last..lines.len()).find(is_gap));
    let role = |(at, line): (usize, &Line)| {
        let is_set_off = gap_above.is_some_and(|gap| at <= gap) || gap_below.is_some_and(|gap| at > gap);
        if is_rule(line) {
            model.rule(line.text, at == 0 && lines.get(1).is_some_and(is_rule))
        } else if line.starts_with_hash() {
            model.comment(line.text)
        } else if !(first..=last).contains(&at) {
            model.title(line.text, is_set_off, at < first)
        } else if at == first && model.is_heading(line.text) {
            Role::Either
        } else {
            Role::Row
        }
    };
    let mut roles: Vec<_> = lines.iter().enumerate().map(role).collect();
    // Words between two rows are no title, whatever they look like.
    let top = firm.iter().position(|&at| roles[at] == Role::Row).unwrap_or(firm.len());
    let bottom = firm.iter().rposition(|&at| matches!(roles[at], Role::Row | Role::Either)).unwrap_or(0);
    firm.iter().take(bottom).skip(top).for_each(|&at| roles[at] = Role::Row);
    roles
}

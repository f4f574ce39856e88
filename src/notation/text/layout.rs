//! Tells a board's rows from the borders, comments and titles around them.

use super::lines::Line;
use super::model::Model;
use super::role::{Role, is_border, is_rule_part, is_wordy};
use crate::notation::draft::Context;

/// The usual blanks and wildcards.
const CELL_MARKS: [char; 5] = ['.', '_', '0', '*', '?'];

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

//! Drafts each choice of rows among some lines.

use super::lines::Line;
use super::role::{Role, is_border};
use super::{layout, list, rows};
use crate::notation::draft::Standing::{Fair, Remote};
use crate::notation::draft::{Context, Drafts};
use crate::notation::error::ReadError;

/// Drafts lines that hold no size line.
pub(super) fn choose_rows<'a>(context: Context, lines: &[Line<'a>]) -> Drafts<'a> {
    let roles = layout::roles(context, lines);
    let with = |kept: &[Role]| {
        let is_kept = |&(line, role): &(&Line, &Role)| kept.contains(role) && !is_border(line.text);
        let rows: Vec<_> = lines.iter().zip(&roles).filter(is_kept).map(|(line, _)| line.text).collect();
        // A comment that could be no row was left out by its writer.
        let is_title = |&(line, role): &(&Line, &Role)| {
            !kept.contains(role)
                && line.text.contains(char::is_alphanumeric)
                && !(line.starts_with_hash() && *role == Role::Aside)
        };
        let title = lines.iter().zip(&roles).find(is_title).map(|(line, _)| line.text.trim());
        let mut drafts = of_rows(context, &rows);
        drafts.list.iter_mut().for_each(|draft| draft.title = title);
        drafts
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

/// Reads lines that are all part of the board.
pub(super) fn of_rows<'a>(context: Context, rows: &[&'a str]) -> Drafts<'a> {
    match rows {
        [] => Drafts::of(Err(ReadError::empty(context.field))),
        [line] => list::of_line(context, line),
        _ => rows::drafts(context, rows),
    }
}

//! The orders in which people solve a puzzle, as the parts of a goal that are in place after each stage.

use super::cell::Cell;
use super::piece::Piece;
use super::shape::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Staging {
    /// A row at a time, and the last two rows by columns.
    Rows,
    /// A row and a column at a time.
    Fringe,
}

/// The rows and columns that are left for the last stage, which is the least room that tiles can turn in.
const LAST_SIDE: usize = 2;

impl Staging {
    /// The goals on the way to `goal`, each of which names more of its pieces than the last, and not all.
    /// They work toward the corner where its blank ends.
    pub fn goals(self, shape: Shape, goal: &[Cell]) -> Vec<Vec<Cell>> {
        let [rows, columns] = shape.lines().map(|lines| lines.saturating_sub(LAST_SIDE));
        let finished: Vec<_> = match self {
            Self::Rows => {
                (1..=rows).map(|row| (row, 0)).chain((1..=columns).map(|column| (rows, column))).collect()
            }
            Self::Fringe => (1..=rows.max(columns)).map(|both| (both.min(rows), both.min(columns))).collect(),
        };
        let blank =
            shape.locate(goal.iter().rposition(|&cell| cell == Cell::BLANK).unwrap_or(goal.len() - 1));
        let turned = |line: usize, blank: usize, lines: usize| {
            if 2 * blank + 1 < lines { lines - 1 - line } else { line }
        };
        let mut stage: Vec<_> =
            goal.iter().map(|&cell| if cell == Cell::WALL { cell } else { Cell::ANY }).collect();
        let (mut waiting, mut goals) = (Piece::all(shape, goal), Vec::new());
        for (rows, columns) in finished {
            let is_finished = |cell: usize| {
                let (row, column) = shape.locate(cell);
                turned(row, blank.0, shape.height()) < rows
                    || turned(column, blank.1, shape.width()) < columns
            };
            let placed: Vec<_> = waiting.extract_if(.., |piece| piece.cells().any(is_finished)).collect();
            placed.iter().for_each(|piece| piece.form.draw(piece.anchor, &mut stage));
            goals.extend((!placed.is_empty() && !waiting.is_empty()).then(|| stage.clone()));
        }
        goals
    }
}

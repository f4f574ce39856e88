//! The named goal `exit`, which puts one piece at the way out.

use super::error::{ReadError, Result, place};
use super::pieces::Naming;
use crate::puzzle::{Cell, Direction, Piece, Pieces, Shape};

/// A message draws a goal of up to this many cells, with a label of up to this many bytes.
const MOST_DRAWN_CELLS: usize = 144;
const LONGEST_DRAWN_LABEL: usize = 16;

/// The one piece that is larger than all the others.
pub(super) fn largest<'a>(pieces: &'a [Piece], naming: Naming) -> Result<&'a Piece> {
    let most = pieces.iter().map(|piece| piece.form.size()).max();
    let mut largest = pieces.iter().filter(|piece| Some(piece.form.size()) == most);
    match (largest.next(), largest.next()) {
        (Some(only), None) => Ok(only),
        (Some(first), Some(second)) => Err(ReadError::mismatch(format!(
            "The goal \"exit\" is for the largest piece, but {} and {} are as large as each other. \
             Name one as `target`, or {}",
            (naming.label)(first.anchor),
            (naming.label)(second.anchor),
            how_to_draw(first, naming),
        ))),
        (None, _) => Err(ReadError::mismatch("The goal \"exit\" needs a piece, and the board has none.")),
    }
}

/// The goal, in loose tiles.
pub(super) fn goal(start: &[Cell], target: &Piece, pieces: Pieces, naming: Naming) -> Result<Vec<Cell>> {
    let (shape, label) = (naming.shape, (naming.label)(target.anchor));
    let [below, left, right] = margins(shape, target);
    let anchor = match pieces {
        Pieces::Cars if target.form.first().is_joined(Direction::Right) => target.anchor + right,
        Pieces::Cars => target.anchor + below * shape.width(),
        Pieces::Tiles | Pieces::Blocks if (left + right) % 2 == 0 => at_the_bottom(shape, target),
        Pieces::Tiles | Pieces::Blocks => {
            return Err(ReadError::mismatch(format!(
                "The goal \"exit\" is the middle of the bottom edge, but the piece {label} is {} wide and the \
                 board {}, which leaves no middle. Instead, {}",
                shape.width() - left - right,
                shape.width(),
                how_to_draw(target, naming),
            )));
        }
    };
    if let Some(wall) = target.form.cells(anchor).find(|&cell| start[cell] == Cell::WALL) {
        return Err(ReadError::mismatch(format!(
            "The goal \"exit\" puts the piece {label} on the wall at {}. Move the wall, or {}",
            place(shape.width(), wall),
            how_to_draw(target, naming),
        )));
    }
    let mut goal = vec![Cell::ANY; shape.cells()];
    target.form.parts(anchor).for_each(|(cell, part)| goal[cell] = part.loose());
    Ok(goal)
}

/// The rows below a piece, and the columns to its left and to its right.
fn margins(shape: Shape, piece: &Piece) -> [usize; 3] {
    let least = |margin: &dyn Fn((usize, usize)) -> usize| {
        piece.cells().map(|cell| margin(shape.locate(cell))).min().unwrap_or(0)
    };
    [
        least(&|(row, _)| shape.height() - 1 - row),
        least(&|(_, column)| column),
        least(&|(_, column)| shape.width() - 1 - column),
    ]
}

/// The piece's anchor in the middle of the bottom edge, or just left of it.
fn at_the_bottom(shape: Shape, piece: &Piece) -> usize {
    let [below, left, right] = margins(shape, piece);
    piece.anchor + below * shape.width() + (left + right) / 2 - left
}

/// Ends a sentence.
fn how_to_draw(piece: &Piece, naming: Naming) -> String {
    const ADVICE: &str = "draw the goal, with the piece where it must end and * on every other cell";
    let (shape, shown) = (naming.shape, (naming.label)(piece.anchor));
    let label = shown.trim_matches('"');
    if shape.cells() > MOST_DRAWN_CELLS || label.len() > LONGEST_DRAWN_LABEL {
        return format!("{ADVICE}.");
    }
    let mut cells = vec!["*"; shape.cells()];
    piece.form.cells(at_the_bottom(shape, piece)).for_each(|cell| cells[cell] = label);
    let between = if label.len() == 1 { "" } else { " " };
    let rows: Vec<_> = cells.chunks(shape.width()).map(|row| row.join(between)).collect();
    format!("{ADVICE}, such as \"{}\".", rows.join("/"))
}

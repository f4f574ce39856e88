//! One piece's outline and label.

use std::fmt::{self, Display, Formatter, Write};

use serde_json::Value;

use crate::notation::draw::{columns, label};
use crate::puzzle::{Direction, Piece, Shape};

/// The side of a cell, in the board's units.
pub const CELL: usize = 100;

/// An outline keeps this far inside its cells. A stroke with round corners fills it out, but for a gap.
const INSET: usize = 17;
pub const STROKE: usize = 26;

const LARGEST_FONT: f64 = 42.0;
/// A generous width for a bold character, over the font's size.
const ADVANCE: f64 = 0.72;
/// From the middle of a capital down to its baseline, likewise.
const HALF_CAP_HEIGHT: f64 = 0.35;

/// Text, which stays text in XML.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            // XML has no way to hold these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => character.escape_default().fmt(out),
            _ => out.write_char(character),
        })
    }
}

/// Path data: overlapping boxes, from each cell to the neighbours that it is joined to.
pub struct Outline<'a>(pub Shape, pub &'a Piece);

impl Display for Outline<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let &Self(shape, piece) = self;
        for (cell, part) in piece.form.parts(piece.anchor) {
            let ((row, column), (right, down)) =
                (shape.locate(cell), (part.is_joined(Direction::Right), part.is_joined(Direction::Down)));
            let boxes: &[_] = if right && down && !piece.covers(cell + shape.width() + 1) {
                &[(true, false), (false, true)]
            } else {
                &[(right, down)]
            };
            for &(right, down) in boxes {
                let [width, height] =
                    [right, down].map(|is_joined| (1 + usize::from(is_joined)) * CELL - 2 * INSET);
                write!(out, "M{} {}h{width}v{height}h-{width}z", column * CELL + INSET, row * CELL + INSET)?;
            }
        }
        Ok(())
    }
}

/// A `text` element, as large as fits on its piece.
pub struct Label<'a> {
    pub shape: Shape,
    pub piece: &'a Piece,
    pub label: &'a Value,
    pub ink: &'a str,
}

impl Label<'_> {
    /// The first and last cell of the room for it: all of a rectangle, or else the most central cell.
    fn room(&self) -> [(usize, usize); 2] {
        let cells = || self.piece.cells().map(|cell| self.shape.locate(cell));
        let anchor = self.shape.locate(self.piece.anchor);
        let corner =
            |pick: fn(usize, usize) -> usize| cells().fold(anchor, |a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        let (first, last) = (corner(usize::min), corner(usize::max));
        if (last.0 - first.0 + 1) * (last.1 - first.1 + 1) == self.piece.form.size() {
            return [first, last];
        }
        let offset = |&(row, column): &(usize, usize)| {
            (2 * row).abs_diff(first.0 + last.0).pow(2) + (2 * column).abs_diff(first.1 + last.1).pow(2)
        };
        [cells().min_by_key(offset).unwrap_or(anchor); 2]
    }
}

impl Display for Label<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (text, [first, last]) = (label(self.label), self.room());
        let width = (last.1 - first.1 + 1) * CELL - INSET;
        let size = LARGEST_FONT.min(width as f64 / (ADVANCE * columns(&text) as f64));
        let (x, middle) = ((first.1 + last.1 + 1) * CELL / 2, (first.0 + last.0 + 1) * CELL / 2);
        let (y, ink) = (middle as f64 + HALF_CAP_HEIGHT * size, self.ink);
        write!(
            out,
            r#"<text x="{x}" y="{y:.0}" font-size="{size:.1}" fill="{ink}">{}</text>"#,
            Escaped(&text)
        )
    }
}

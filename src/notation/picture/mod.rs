//! Boards and solutions as SVG.
//!
//! A picture has no script, style sheet or link, so it plays inside an `<img>` and under any content security
//! policy. The moves are SMIL animations, which play once and leave the last board. A viewer without SMIL shows
//! the start.

mod figure;
mod histogram;
mod palette;
mod timeline;

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use serde_json::Value;

use super::reading::Reading;
use crate::puzzle::{Cell, Metric, Move, Piece, Puzzle};
use figure::{CELL, Escaped, Label, Outline};
use palette::{ACCENT, INK, MUTED, PAPER, TRAY};
use timeline::Timeline;

pub use histogram::Histogram;

/// In pixels.
const LARGEST_CELL: usize = 80;
const LARGEST_BOARD: usize = 800;
const LEAST_WIDTH: usize = 272;
const MARGIN: usize = 16;
const LINE: usize = 20;

pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    goal: &'a [Cell],
    board: Vec<Cell>,
    labels: Vec<&'a Value>,
    title: &'a str,
    description: &'a str,
    playback: Playback,
}

enum Playback {
    Still,
    TooLong,
    Animated(Timeline),
}

impl<'a> Picture<'a> {
    /// A still one of the start, with the pieces that this goal names in colour.
    pub fn new(Reading { puzzle, labels, .. }: &'a Reading, goal_index: usize, title: &'a str) -> Self {
        let (goal, board, labels) =
            (puzzle.goal_at(goal_index), puzzle.start().to_vec(), labels.start.iter().collect());
        Self { puzzle, goal, board, labels, title, description: "", playback: Playback::Still }
    }

    /// With more for a screen reader.
    pub fn described(self, description: &'a str) -> Self {
        Self { description, ..self }
    }

    /// Of another board. `origins` gives, for each of its cells, where the content lies in the start.
    pub fn rearranged(self, origins: &[usize]) -> Self {
        let (board, labels) = origins.iter().map(|&cell| (self.board[cell], self.labels[cell])).unzip();
        Self { board, labels, ..self }
    }

    /// Without the pieces.
    pub fn cleared(mut self) -> Self {
        self.board.iter_mut().filter(|cell| cell.is_tile()).for_each(|cell| *cell = Cell::BLANK);
        self
    }

    /// With legal moves played from the start. `stages` gives the length of each, if they are in stages.
    pub fn playing(
        self,
        moves: impl ExactSizeIterator<Item = Move>,
        metric: Metric,
        stages: &[usize],
    ) -> Self {
        let playback = match moves.len() {
            0 => Playback::Still,
            _ => Timeline::new(self.puzzle, moves, metric, stages)
                .map_or(Playback::TooLong, Playback::Animated),
        };
        Self { playback, ..self }
    }

    /// In the board's own units.
    fn write_board(&self, out: &mut Formatter) -> fmt::Result {
        let (shape, places) = (self.puzzle.shape(), Piece::all(self.puzzle.shape(), self.goal));
        let mut ranks = HashMap::new();
        for place in &places {
            let next = ranks.len();
            ranks.entry(&place.form).or_insert(next);
        }
        // From violet to green, in the goal's order, so that a solved board is a gradient.
        let colour = |piece: &Piece| {
            let hue = ranks.get(&piece.form).map(|rank| 255 - 110 * rank / ranks.len());
            hue.map(|hue| format!("hsl({hue},56%,{}%)", 32 + hue.saturating_sub(175) / 4))
        };
        for cell in (0..shape.cells()).filter(|&cell| self.board[cell] == Cell::WALL) {
            let (row, column) = shape.locate(cell);
            let (x, y) = (column * CELL, row * CELL);
            writeln!(
                out,
                r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="6" fill="#3d4357"/>"##
            )?;
        }
        for place in places.iter().filter(|_| self.goal.contains(&Cell::ANY)) {
            let (outline, face) = (Outline(shape, place), colour(place).unwrap_or_default());
            writeln!(out, r#"<path d="{outline}" fill="{face}" stroke="{face}" opacity=".25"/>"#)?;
        }
        for piece in Piece::all(shape, &self.board) {
            let (outline, colour) = (Outline(shape, &piece), colour(&piece));
            let (face, ink) = colour.as_deref().map_or(("#fff", INK), |colour| (colour, "#fff"));
            write!(out, r#"<g><path d="{outline}" fill="{face}" stroke="{face}"/>"#)?;
            write!(out, "{}", Label { shape, piece: &piece, label: self.labels[piece.anchor], ink })?;
            if let Playback::Animated(timeline) = &self.playback {
                timeline.write_track(out, piece.anchor)?;
            }
            writeln!(out, "</g>")?;
        }
        Ok(())
    }

    /// The line below the title.
    fn write_note(&self, out: &mut Formatter, (x, y): (usize, usize)) -> fmt::Result {
        writeln!(out, r#"<g transform="translate({x} {y})" font-size="13" fill="{MUTED}">"#)?;
        match &self.playback {
            Playback::Still => {}
            Playback::TooLong => writeln!(out, "<text>Too long to draw. This is the start.</text>")?,
            Playback::Animated(timeline) => timeline.write_stages(out)?,
        }
        writeln!(out, "</g>")
    }

    fn has_note(&self) -> bool {
        match &self.playback {
            Playback::Still => false,
            Playback::TooLong => true,
            Playback::Animated(timeline) => timeline.has_stages(),
        }
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (shape, title) = (self.puzzle.shape(), Escaped(self.title));
        let cell = LARGEST_CELL.min(LARGEST_BOARD / shape.width().max(shape.height()));
        let rim = 2 + cell / 20;
        let (tray_width, tray_height) = (shape.width() * cell + 2 * rim, shape.height() * cell + 2 * rim);
        let width = LEAST_WIDTH.max(tray_width + 2 * MARGIN);
        let (left, middle, bar) = ((width - tray_width) / 2, width / 2, MARGIN + tray_height + MARGIN / 2);
        let baseline = bar + LINE + 6;
        let height = baseline + MARGIN + if self.has_note() { LINE } else { 0 };
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,sans-serif" text-anchor="middle">
<title>{title}</title><desc>{}</desc>
<rect width="{width}" height="{height}" rx="14" fill="{PAPER}"/>
<rect x="{left}" y="{MARGIN}" width="{tray_width}" height="{tray_height}" rx="{}" fill="{TRAY}"/>
<g transform="translate({} {}) scale({})" stroke-width="{}" stroke-linejoin="round" font-weight="700">"##,
            Escaped(self.description),
            rim + cell / 8,
            left + rim,
            MARGIN + rim,
            cell as f64 / CELL as f64,
            figure::STROKE,
        )?;
        self.write_board(out)?;
        writeln!(out, "</g>")?;
        if let Playback::Animated(timeline) = &self.playback {
            let place = format!(r#"x="{left}" y="{bar}" height="4" rx="2""#);
            writeln!(out, r#"<rect {place} width="{tray_width}" fill="{TRAY}"/>"#)?;
            write!(out, r#"<rect {place} width="0" fill="{ACCENT}">"#)?;
            timeline.write_growth(out, tray_width)?;
            writeln!(out, "</rect>")?;
        }
        writeln!(out, r#"<text x="{middle}" y="{baseline}" font-size="14" fill="{INK}">{title}</text>"#)?;
        if self.has_note() {
            self.write_note(out, (middle, baseline + LINE))?;
        }
        writeln!(out, "</svg>")
    }
}

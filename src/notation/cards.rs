//! Moves as puzzle cards spell them: a piece's label and then its path, such as `XR3 AU GDL`.
//!
//! Where a label would not tell the piece, its cell stands in its place, as in `[2,0]DL`.

use std::fmt::{self, Display, Write};

use super::error::{ReadError, Result, quote};
use super::holders::Holders;
use super::reading::Reading;
use super::script::{self, Place, Stroke};
use super::spell::letter;
use super::token::{Key, MAX_LABEL_BYTES, is_space};
use crate::puzzle::{Cell, Metric, Move, Playback, Shape};

/// A label is looked for before only so many of a card's direction letters, which bounds the work.
const MOST_CUTS: usize = 8;

/// Moves, spelled as they are written.
pub struct Cards<'a, Moves> {
    reading: &'a Reading,
    moves: Moves,
    metric: Metric,
    skipped: usize,
}

/// `None` where tiles go one cell a move, which directions spell better.
pub fn spell_cards<Moves>(reading: &Reading, moves: Moves, metric: Metric) -> Option<Cards<'_, Moves>> {
    reading.puzzle.tile_metric(metric).is_none().then_some(Cards { reading, moves, metric, skipped: 0 })
}

impl<Moves> Cards<'_, Moves> {
    /// Without the first few moves.
    pub(super) fn skipping(self, skipped: usize) -> Self {
        Self { skipped, ..self }
    }
}

pub(super) fn write_cell_card(
    out: &mut impl Write,
    shape: Shape,
    cell: usize,
    path: impl Display,
) -> fmt::Result {
    let (row, column) = shape.locate(cell);
    write!(out, "[{row},{column}]{path}")
}

impl<Moves: Iterator<Item = Move> + Clone> Display for Cards<'_, Moves> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (puzzle, holders) = (&self.reading.puzzle, Holders::new(self.reading));
        let (mut playback, mut labels) = (Playback::new(puzzle, self.metric), holders.cells.clone());
        let (mut card, mut moves) = (String::new(), self.moves.clone());
        moves.by_ref().take(self.skipped).for_each(|next| playback.play_on(next, &mut labels));
        for (index, next) in moves.enumerate() {
            let (slide, mut path) = (playback.describe(next), String::new());
            for run in slide.steps().chunk_by(|a, b| a == b) {
                path.push(letter(run[0]));
                path.extend((run.len() > 1).then(|| run.len().to_string()));
            }
            let tile = labels[slide.from];
            let label = self.reading.labels.text(holders.of(tile)[0]);
            card.clear();
            write!(card, "{label}{path}")?;
            let is_alone = !puzzle.has_loose_tiles() || holders.of(tile).len() == 1;
            let reads_back = |(who, rest)| matches!(who, Who::Labelled(read) if read == tile) && rest == path;
            if !is_alone || card.contains(is_gap) || !split(&card, &holders).is_some_and(reads_back) {
                card.clear();
                write_cell_card(&mut card, puzzle.shape(), slide.from, &path)?;
            }
            write!(out, "{}{card}", if index == 0 { "" } else { " " })?;
            playback.play_on(next, &mut labels);
        }
        Ok(())
    }
}

/// How a card names its piece.
#[derive(Clone, Copy)]
pub(super) enum Who {
    Labelled(Cell),
    At(Place),
}

fn is_gap(character: char) -> bool {
    is_space(character) || character == ';'
}

/// Each card's piece and path.
pub(super) fn read<'t>(
    text: &'t str,
    holders: &'t Holders,
) -> impl Iterator<Item = Result<(Who, Vec<Stroke>)>> {
    let cards = text.split(is_gap).map(|card| card.trim_end_matches(',')).filter(|card| !card.is_empty());
    cards.map(|card| {
        let read = split(card, holders);
        let read =
            read.and_then(|(who, path)| Some((who, script::strokes(path).collect::<Result<_>>().ok()?)));
        read.ok_or_else(|| {
            ReadError::request(format!(
                "`moves` has {}, which is not the label of a piece and then its path. Send moves such as \
                 \"XR3 AU GDL\", or a list of move objects with `from` and `to`.",
                quote(card)
            ))
        })
    })
}

/// A cell, or else the longest label that leaves a path after it.
fn split<'t>(card: &'t str, holders: &Holders) -> Option<(Who, &'t str)> {
    let is_direction = |next: char| "UDLRudlr↑↓←→".contains(next);
    let path_from = card.trim_end_matches(|next: char| is_direction(next) || next.is_ascii_digit()).len();
    let starts = card[path_from..].char_indices().filter(|&(_, next)| is_direction(next));
    let cuts: Vec<_> = starts
        .map(|(at, _)| path_from + at)
        .take_while(|&at| at <= MAX_LABEL_BYTES)
        .take(MOST_CUTS)
        .collect();
    let labelled =
        |&at: &usize| Some((Who::Labelled(holders.tile(&Key::of_text(&card[..at]))?), &card[at..]));
    let at_cell = || {
        let (place, path) = card.strip_prefix('[')?.split_once(']')?;
        let (row, column) = place.split_once(',').filter(|_| !path.is_empty())?;
        Some((Who::At(Place(row.parse().ok()?, column.parse().ok()?)), path))
    };
    at_cell().or_else(|| cuts.iter().rev().find_map(labelled))
}

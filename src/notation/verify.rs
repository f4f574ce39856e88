//! Replays the moves that a player sends in.

use serde_json::Value;

use super::cards::{self, Who};
use super::error::{ReadError, Result};
use super::game::{Game, Refusal};
use super::holders::Holders;
use super::piece_game;
use super::reading::Reading;
use super::script::{self, Entry, Stroke};
use super::token::trim;
use super::verification::{Directions, Illegal, Observer, Verification};
use crate::puzzle::{Metric, Move, TileMetric};

/// How often the blanks after the first may be looked at in one replay.
const MAX_LOOKS: usize = 1 << 20;

/// A list that cannot be read is an error even past an illegal move. A repeat never costs more
/// than a side of the board, as it ends at the edge.
pub fn verify(
    reading: &Reading,
    moves: &Value,
    directions: Directions,
    metric: Metric,
) -> Result<Verification> {
    observe(reading, moves, directions, metric, &mut |_, _| {})
}

pub(super) fn observe(
    reading: &Reading,
    moves: &Value,
    directions: Directions,
    metric: Metric,
    observer: Observer,
) -> Result<Verification> {
    let tile_metric = reading.puzzle.tile_metric(metric);
    let mut of_list = |list: &[Value]| match tile_metric {
        Some(metric) => replay_list(reading, list, metric, observer),
        None => piece_game::replay_list(reading, list, metric, observer),
    };
    let text = match moves {
        Value::Array(list) => return of_list(list),
        Value::String(text) => text,
        other => return Err(script::wrong_type(other)),
    };
    match (trim(text).starts_with('[').then(|| serde_json::from_str::<Vec<_>>(trim(text))), tile_metric) {
        (Some(Ok(list)), _) => of_list(&list),
        (Some(Err(_)), Some(metric))
            if let Some(verified) = replay_cells(reading, text, metric, observer) =>
        {
            Ok(verified)
        }
        (_, Some(metric)) => replay_either_way(reading, text, directions, metric, observer),
        // With one blank, a tile goes one cell however moves are counted, and its direction tells the move.
        _ => piece_game::replay_cards(reading, text, metric, observer).or_else(|unread| {
            let is_plain = reading.puzzle.has_loose_tiles() && reading.puzzle.blanks().count() == 1;
            let plain = is_plain
                .then(|| replay_either_way(reading, text, directions, TileMetric::Single, observer).ok());
            plain.flatten().ok_or(unread)
        }),
    }
}

fn replay_list(
    reading: &Reading,
    list: &[Value],
    metric: TileMetric,
    observer: Observer,
) -> Result<Verification> {
    let mut replay = Replay::new(reading, metric, observer);
    for (index, item) in list.iter().enumerate() {
        let entry = script::entry(index, item)?;
        if matches!(entry, Entry::Tile(_)) {
            replay.spend_search()?;
        }
        replay.attempt(|game| game.by_entry(&entry))?;
    }
    Ok(replay.finish())
}

/// Cards that name each tile by its cell, such as `[2,0]D [0,1]L`. `None` if the text is anything else.
fn replay_cells(
    reading: &Reading,
    text: &str,
    metric: TileMetric,
    observer: Observer,
) -> Option<Verification> {
    let (holders, mut replay) = (Holders::new(reading), Replay::new(reading, metric, observer));
    for card in cards::read(text, &holders) {
        let (Who::At(mut from), path) = card.ok()? else { return None };
        for way in path.into_iter().flat_map(|stroke| std::iter::repeat_n(stroke.direction, stroke.repeat)) {
            let entry = Entry::Slide { from, to: from.step(way), count: None, tile: None, path: None };
            if !replay.attempt(|game| game.by_entry(&entry)).ok()? {
                break;
            }
            from = from.step(way);
        }
    }
    Some(replay.finish())
}

fn replay_either_way(
    reading: &Reading,
    text: &str,
    directions: Directions,
    metric: TileMetric,
    observer: Observer,
) -> Result<Verification> {
    let mut verification = replay_string(reading, text, directions, metric, observer)?;
    let (other, name) = match directions {
        Directions::Tiles => (Directions::Blank, "blank"),
        Directions::Blank => (Directions::Tiles, "tiles"),
    };
    if let Some(illegal) = &mut verification.illegal
        && replay_string(reading, text, other, metric, &mut |_, _| {}).is_ok_and(|other| other.legal)
    {
        illegal.detail += &format!(
            " Read the other way, as directions of the {name}, every move is legal: \
             send \"directions\": \"{name}\"."
        );
    }
    Ok(verification)
}

fn replay_string(
    reading: &Reading,
    text: &str,
    directions: Directions,
    metric: TileMetric,
    observer: Observer,
) -> Result<Verification> {
    let mut replay = Replay::new(reading, metric, observer);
    for stroke in script::strokes(text) {
        let Stroke { direction, repeat } = stroke?;
        let direction = if directions == Directions::Tiles { direction } else { direction.opposite() };
        let (moves, tiles) = match metric {
            TileMetric::Single => (repeat, 1),
            TileMetric::Multi => (1, repeat),
        };
        for _ in 0..moves {
            replay.spend_search()?;
            if !replay.attempt(|game| game.by_direction(direction, tiles))? {
                break;
            }
        }
    }
    Ok(replay.finish())
}

struct Replay<'a> {
    reading: &'a Reading,
    game: Game<'a>,
    length: usize,
    illegal: Option<Illegal>,
    spare_blanks: usize,
    looks: usize,
    observer: Observer<'a>,
}

impl<'a> Replay<'a> {
    fn new(reading: &'a Reading, metric: TileMetric, observer: Observer<'a>) -> Self {
        let spare_blanks = reading.puzzle.blanks().count() - 1;
        Self {
            reading,
            game: Game::new(reading, metric),
            length: 0,
            illegal: None,
            spare_blanks,
            looks: 0,
            observer,
        }
    }

    /// A letter or a label is found by looking at every blank.
    fn spend_search(&mut self) -> Result<()> {
        self.looks += self.spare_blanks;
        if self.looks > MAX_LOOKS && self.illegal.is_none() {
            return Err(ReadError::request(
                "`moves` is too long to follow by letters or labels on a board with this many blanks. \
                 Send move objects with `from` and `to`.",
            ));
        }
        Ok(())
    }

    /// Plays the next move unless it or an earlier one is illegal, and says whether it did.
    fn attempt(&mut self, find: impl FnOnce(&Game) -> std::result::Result<Move, Refusal>) -> Result<bool> {
        if self.illegal.is_some() {
            return Ok(false);
        }
        let (index, game) = (self.length, &mut self.game);
        match find(game) {
            Ok(next) => {
                game.play(next);
                (self.observer)(index, next);
                self.length += 1;
            }
            Err(Refusal::Illegal(why)) => self.illegal = Some(Illegal::new(index, &why)),
            Err(Refusal::Ambiguous(first, second)) => {
                let shape = self.reading.puzzle.shape();
                let describe =
                    |next: Move| format!("{} to {}", game.describe(next.from()), game.at(next.to(shape)));
                return Err(ReadError::request(format!(
                    "In `moves`, the move at index {index} fits two: {}, and {}. \
                     Send move objects with `from` and `to`.",
                    describe(first),
                    describe(second)
                )));
            }
        }
        Ok(self.illegal.is_none())
    }

    fn finish(self) -> Verification {
        Verification::new(self.reading, self.game.origins(), self.length, self.illegal)
    }
}

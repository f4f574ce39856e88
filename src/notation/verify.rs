//! Replays the moves that a player sends in.

use serde_json::Value;

use super::error::{ReadError, Result};
use super::game::{Game, Refusal};
use super::reading::Reading;
use super::script::{self, Entry, Stroke};
use super::token::trim;
use crate::puzzle::{Metric, Move};

/// How often the blanks after the first may be looked at in one replay.
const MAX_LOOKS: usize = 1 << 20;

/// Whose directions a string of `UDLR` spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Directions {
    #[default]
    Tiles,
    Blank,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verification {
    pub legal: bool,
    pub solved: bool,
    /// The legal moves, counted in the metric.
    pub length: usize,
    /// The labels after the last legal move, row by row.
    pub board: Vec<Value>,
    pub illegal: Option<Illegal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    /// Counts moves from 0.
    pub index: usize,
    pub detail: String,
}

/// A list that cannot be read is an error even past an illegal move. A repeat never costs more
/// than a side of the board, as it ends at the edge.
pub fn verify(
    reading: &Reading,
    moves: &Value,
    directions: Directions,
    metric: Metric,
) -> Result<Verification> {
    match moves {
        Value::Array(list) => replay_list(reading, list, metric),
        Value::String(text) => {
            match trim(text).starts_with('[').then(|| serde_json::from_str::<Vec<_>>(trim(text))) {
                Some(Ok(list)) => replay_list(reading, &list, metric),
                _ => replay_either_way(reading, text, directions, metric),
            }
        }
        other => Err(script::wrong_type(other)),
    }
}

fn replay_list(reading: &Reading, list: &[Value], metric: Metric) -> Result<Verification> {
    let mut replay = Replay::new(reading, metric);
    for (index, item) in list.iter().enumerate() {
        let entry = script::entry(index, item)?;
        if matches!(entry, Entry::Tile(_)) {
            replay.spend_search()?;
        }
        replay.attempt(|game| game.by_entry(&entry))?;
    }
    Ok(replay.finish())
}

fn replay_either_way(
    reading: &Reading,
    text: &str,
    directions: Directions,
    metric: Metric,
) -> Result<Verification> {
    let mut verification = replay_string(reading, text, directions, metric)?;
    let (other, name) = match directions {
        Directions::Tiles => (Directions::Blank, "blank"),
        Directions::Blank => (Directions::Tiles, "tiles"),
    };
    if let Some(illegal) = &mut verification.illegal
        && replay_string(reading, text, other, metric).is_ok_and(|other| other.legal)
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
    metric: Metric,
) -> Result<Verification> {
    let mut replay = Replay::new(reading, metric);
    for stroke in script::strokes(text) {
        let Stroke { direction, repeat } = stroke?;
        let direction = if directions == Directions::Tiles { direction } else { direction.opposite() };
        let (moves, tiles) = match metric {
            Metric::Single => (repeat, 1),
            Metric::Multi => (1, repeat),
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
}

impl<'a> Replay<'a> {
    fn new(reading: &'a Reading, metric: Metric) -> Self {
        let spare_blanks = reading.puzzle.blanks().count() - 1;
        Self { reading, game: Game::new(reading, metric), length: 0, illegal: None, spare_blanks, looks: 0 }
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
                self.length += 1;
            }
            Err(Refusal::Illegal(why)) => {
                self.illegal =
                    Some(Illegal { index, detail: format!("The move at index {index} is illegal: {why}.") });
            }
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
        let legal = self.illegal.is_none();
        let board =
            self.game.origins().iter().map(|&origin| self.reading.labels.start[origin].clone()).collect();
        Verification {
            legal,
            solved: legal && self.game.is_solved(),
            length: self.length,
            board,
            illegal: self.illegal,
        }
    }
}

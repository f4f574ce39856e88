//! A solution as one string under any rules, which a caller may send back.

use std::fmt::{self, Display};

use serde_json::Value;

use super::cards::{spell_cards, write_cell_card};
use super::reading::Reading;
use super::spell::{letter, spell_moves};
use super::verification::{Directions, Observer};
use super::verify::observe;
use crate::puzzle::{Metric, Move};

/// All but the first of some moves from the start.
pub struct Plan<'a, Moves> {
    pub reading: &'a Reading,
    pub moves: Moves,
    pub metric: Metric,
}

impl<Moves: Iterator<Item = Move> + Clone> Display for Plan<'_, Moves> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (puzzle, rest) = (&self.reading.puzzle, self.moves.clone().skip(1));
        if let Some(cards) = spell_cards(self.reading, self.moves.clone(), self.metric) {
            return cards.skipping(1).fmt(out);
        }
        let spell = |metric| spell_moves(puzzle, rest.clone(), metric, Directions::Tiles);
        if let Some(letters) = self.metric.of_tiles().and_then(spell) {
            return letters.fmt(out);
        }
        // With several blanks, only its cell tells a tile.
        let shape = puzzle.shape();
        for (index, next) in rest.enumerate() {
            out.write_str(if index == 0 { "" } else { " " })?;
            write_cell_card(out, shape, next.from(), letter(next.direction(shape)))?;
        }
        Ok(())
    }
}

/// Shows the moves of a solution in any form that can be verified, and returns their number. The error is a
/// sentence on why `moves` is none.
pub fn read_solution(
    reading: &Reading,
    moves: &Value,
    metric: Metric,
    observer: Observer,
) -> Result<usize, String> {
    let mut read = |directions| match observe(reading, moves, directions, metric, observer) {
        Ok(played) if played.solved => Ok(played.length),
        Ok(played) => {
            Err(played.illegal.map_or("Its moves miss the goal.".to_owned(), |illegal| illegal.detail))
        }
        Err(unread) => Err(unread.detail),
    };
    read(Directions::Tiles).or_else(|why| match moves {
        Value::String(_) => read(Directions::Blank).or(Err(why)),
        _ => Err(why),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::labelled::Labelled;

    #[test]
    fn a_plan_reads_back_as_its_moves_under_any_rules() {
        for seed in 0..400 {
            let (real, mut random) = (Labelled::random(seed, 1), fastrand::Rng::with_seed(seed));
            let mut moves = Vec::new();
            for _ in 0..8 {
                moves.extend(random.choice(real.problem().after(&moves).first_moves()));
            }
            let Some((&first, rest)) = moves.split_first() else { continue };
            let plan = Plan { reading: &real.reading(), moves: moves.iter().copied(), metric: real.metric }
                .to_string();
            let goals = vec![real.after(moves.iter().copied())];
            let next = Labelled { start: real.after([first]), goals, ..real.clone() };
            let mut read = Vec::new();
            let length =
                read_solution(&next.reading(), &plan.as_str().into(), real.metric, &mut |_, next| {
                    read.push(next)
                });
            assert_eq!((length, &read[..]), (Ok(rest.len()), rest), "{plan} in {real:?}");
        }
    }
}

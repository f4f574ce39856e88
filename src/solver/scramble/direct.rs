//! The quickest way to a start of tiles at a distance.

use super::breadth_first::{Layers, Reached};
use super::error::{Maximum, ScrambleError};
use super::random::Random;
use super::request::Request;
use super::shuffle;
use super::walks::RandomWalks;
use super::wish::Distance;
use crate::budget::Stop;
use crate::puzzle::Cell;

/// The work, in cells of positions, of a first look at the positions near the goal.
const FIRST_SURVEY: usize = 1 << 13;
/// The work that listing every position may take.
pub(super) const SURVEY: usize = 1 << 26;
/// With no more arrangements than this, the survey comes before any walks.
pub(super) const FEW_ARRANGEMENTS: u64 = 1 << 22;
/// On boards up to this size, measuring a few shuffles is quicker than the survey.
const QUICK_CELLS: usize = 10;
const QUICK_SHUFFLES: usize = 48;

impl Request<'_> {
    pub fn deal_directly(&self, random: &mut Random) -> Result<Vec<Cell>, ScrambleError> {
        let set = self.set;
        let mut layers = Layers::new(set, self.metric.into(), self.budget);
        let mut survey = |work, random: &mut Random| match layers.reach(self.distance, work)? {
            Reached::Depth => Ok(Some(layers.pick(random))),
            Reached::End(most) => Err(ScrambleError::NoSuchDistance {
                distance: Distance::Exactly(self.distance),
                most,
                maximum: Maximum::Exact,
            }),
            Reached::WorkLimit => Ok(None),
        };
        if let Some(board) = survey(FIRST_SURVEY, random)? {
            return Ok(board);
        }
        if let Some(board) = self.among_shuffles(random)? {
            return Ok(board);
        }
        if set.arrangements() <= FEW_ARRANGEMENTS
            && let Some(board) = survey(SURVEY, random)?
        {
            return Ok(board);
        }
        let walks = RandomWalks::new(self)?;
        if let Some(board) = walks.straight(random)? {
            return Ok(board);
        }
        loop {
            if let Some(board) = walks.attempt(random)? {
                return Ok(board);
            }
            if set.is_confined()
                && let Some(board) = survey(SURVEY, random)?
            {
                return Ok(board);
            }
        }
    }

    fn among_shuffles(&self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        if self.set.shape.cells() <= QUICK_CELLS && !self.set.has_walls() {
            for _ in 0..QUICK_SHUFFLES {
                let board = shuffle::unsolved(self.set, random, self.budget)?;
                if self.measure(&board)? == self.distance {
                    return Ok(Some(board));
                }
            }
        }
        Ok(None)
    }
}

//! Chooses how to deal a start of tiles.

use super::direct::{FEW_ARRANGEMENTS, SURVEY};
use super::error::{Maximum, ScrambleError};
use super::pieces::PieceSet;
use super::random::Random;
use super::request::{Request, measure_if_unique};
use super::typical::Typical;
use super::wish::{Deal, Distance, Wish};
use super::{exhaustive, reachable, shuffle};
use crate::budget::Budget;
use crate::puzzle::{Cell, Metric, TileMetric};
use crate::solver::engine::Solver;

/// The sides of a board, and the most moves that it needs with its blank in a corner (OEIS A151944).
const DIAMETERS: [([usize; 2], usize); 6] =
    [([2, 6], 80), ([2, 7], 108), ([2, 8], 140), ([3, 4], 53), ([3, 5], 84), ([4, 4], 80)];
/// The work of a look at the starts near the goal, where there are too many to list them all.
const SHORT_SURVEY: u64 = 1 << 19;
/// After this many starts with several shortest solutions, listing them all may be quicker.
const PATIENCE: usize = 32;
/// Of a range, at least so many distances past the first may be drawn.
const LEAST_SPREAD: u32 = 8;
/// Past so many cells, only so many moves are quick to prove.
const EASY_CELLS: usize = 16;
const EASY_DISTANCE: usize = 40;

/// A board, and its distance if that is known.
type Dealt = (Vec<Cell>, Option<u32>);

pub(super) struct Dealer<'a> {
    pub solver: &'a Solver,
    pub set: &'a PieceSet,
    pub metric: Metric,
    pub wish: Wish,
    pub budget: &'a Budget,
}

impl Dealer<'_> {
    pub fn deal(&self, random: &mut Random) -> Result<Dealt, ScrambleError> {
        let &Self { set, wish: Wish { distance, deal, unique }, .. } = self;
        let limit = self.known_limit();
        if let Some((most, maximum)) = limit.filter(|(most, _)| most < distance.range().start()) {
            return Err(ScrambleError::NoSuchDistance { distance, most, maximum });
        }
        match (distance, deal, unique) {
            (Distance::Any, _, false) if set.is_always_solved() => Ok((set.solved(random), None)),
            (Distance::Any, _, false) => Ok((shuffle::unsolved(set, random, self.budget)?, None)),
            _ if set.is_always_solved() || distance == Distance::Exactly(0) => {
                Ok((set.solved(random), Some(0)))
            }
            (Distance::Exactly(distance), Deal::Direct, false) => {
                Ok((self.direct(distance, random)?, Some(distance)))
            }
            (Distance::Max, ..) => self.listed_in_full(self.wish, random),
            _ => {
                let work = if set.arrangements() <= FEW_ARRANGEMENTS { SURVEY as u64 } else { SHORT_SURVEY };
                match self.listed(self.wish, work, random)? {
                    Some(dealt) => Ok(dealt),
                    None => self.sampled(limit.map_or(u32::MAX, |(most, _)| most), random),
                }
            }
        }
    }

    fn listed_in_full(&self, wish: Wish, random: &mut Random) -> Result<Dealt, ScrambleError> {
        Ok(self.listed(wish, u64::MAX, random)?.expect("there is no limit"))
    }

    fn listed(&self, wish: Wish, work: u64, random: &mut Random) -> Result<Option<Dealt>, ScrambleError> {
        let found = exhaustive::deal((self.set, self.metric), wish, random.salt(), work, self.budget)?;
        Ok(found.map(|(board, distance)| (board, Some(distance))))
    }

    /// Draws a distance up to `most`, if any is wished, and then starts at it until one fits.
    fn sampled(&self, most: u32, random: &mut Random) -> Result<Dealt, ScrambleError> {
        let &Self { solver, set, metric, wish, budget } = self;
        let (least, asked) = wish.distance.range().into_inner();
        let most = most.min(asked).min(self.easy_distance().max(least + LEAST_SPREAD));
        let distance = (wish.distance != Distance::Any)
            .then(|| least + random.below((most - least) as usize + 1) as u32);
        let request =
            distance.filter(|_| wish.deal == Deal::Typical).and_then(|distance| self.request(distance));
        let (mut typical, mut misses) = (request.as_ref().map(Typical::new).transpose()?, 0);
        loop {
            let board = match (distance, &mut typical) {
                (None, _) => Some(shuffle::unsolved(set, random, budget)?),
                (Some(0), _) => Some(set.solved(random)),
                (Some(_), Some(typical)) => typical.attempt(random)?,
                (Some(distance), None) => match self.direct(distance, random) {
                    // Every start has been listed once, so they can be again.
                    Err(ScrambleError::NoSuchDistance { .. }) => return self.listed_in_full(wish, random),
                    dealt => Some(dealt?),
                },
            };
            let had_patience = misses < PATIENCE;
            match board {
                Some(board) if !wish.unique => return Ok((board, distance)),
                Some(board) => match measure_if_unique(solver, &set.puzzle(&board), metric, budget)? {
                    None => misses += 1,
                    distance => return Ok((board, distance)),
                },
                None => misses += PATIENCE,
            }
            if had_patience
                && misses >= PATIENCE
                && set.is_confined()
                && let Some(dealt) = self.listed(wish, SURVEY as u64, random)?
            {
                return Ok(dealt);
            }
        }
    }

    fn direct(&self, distance: u32, random: &mut Random) -> Result<Vec<Cell>, ScrambleError> {
        if let Some(request) = self.request(distance) {
            return request.deal_directly(random);
        }
        let (solved, wish) = (
            self.set.solved_near_exit(random),
            Wish { distance: Distance::Exactly(distance), ..Wish::default() },
        );
        match reachable::deal(
            self.solver,
            (&self.set.puzzle(&solved), self.metric),
            wish,
            random,
            self.budget,
        ) {
            // Another solved board may reach farther than this one.
            Err(ScrambleError::NoSuchDistance { .. }) => Ok(self.listed_in_full(wish, random)?.0),
            dealt => Ok(dealt?.0.into_iter().map(|origin| solved[origin]).collect()),
        }
    }

    /// `None` if a move may take a tile further than one cell.
    fn request(&self, distance: u32) -> Option<Request<'_>> {
        let &Self { solver, set, metric, budget, .. } = self;
        Some(Request { solver, set, metric: metric.of_tiles()?, distance, budget })
    }

    /// A guess at the farthest that is quick to deal, from the mean Manhattan distance of a shuffle.
    fn easy_distance(&self) -> u32 {
        let (shape, named) =
            (self.set.shape, self.set.goal.cells().iter().filter(|cell| cell.is_tile()).count());
        let manhattan = named * (shape.width() + shape.height()) / 3;
        let counts_steps = self.metric.of_tiles().is_some_and(TileMetric::counts_steps);
        let needs_proof = !counts_steps || self.wish.unique || self.wish.deal == Deal::Typical;
        (match (counts_steps && shape.cells() <= EASY_CELLS, needs_proof) {
            (true, _) => manhattan * 4 / 3,
            (false, true) => (manhattan * 2 / 3).min(EASY_DISTANCE),
            (false, false) => manhattan * 2 / 3,
        }) as u32
    }

    /// A distance that no start exceeds, where one is known without search.
    fn known_limit(&self) -> Option<(u32, Maximum)> {
        let (set, shape, goal) = (self.set, self.set.shape, self.set.goal.cells());
        if set.is_always_solved() {
            return Some((0, Maximum::Exact));
        }
        let (width, height) = (shape.width(), shape.height());
        let (_, diameter) =
            DIAMETERS.iter().find(|(sides, _)| *sides == [width.min(height), width.max(height)])?;
        // Any solved board is a few moves from one with its blank in a corner.
        let to_corner = |cell: usize| {
            let (row, column) = shape.locate(cell);
            row.min(height - 1 - row) + column.min(width - 1 - column)
        };
        let named = goal.iter().position(|&cell| cell == Cell::BLANK);
        let detour =
            named.map_or_else(|| (0..shape.cells()).map(to_corner).max(), |cell| Some(to_corner(cell)))?;
        let is_classic = detour == 0
            && self.metric.of_tiles().is_some_and(TileMetric::counts_steps)
            && set.goal.counts().len() == shape.cells()
            && !goal.contains(&Cell::ANY);
        let maximum = if is_classic && !self.wish.unique { Maximum::Exact } else { Maximum::UpperBound };
        (set.goal.blanks() == 1 && !set.has_walls()).then_some(((diameter + detour) as u32, maximum))
    }
}

//! Pieces as bidirectional search sees them. It proves the classics, and exhausts the unsolvable ones.

use std::cell::OnceCell;

use super::context::Context;
use super::tuning::{CROWDED_CELLS, HEAD_START, HEAD_START_FRACTION, USUAL_EXCESS};
use crate::budget::Stop;
use crate::search::bidirectional::Meet;
use crate::search::pieces::exact;
use crate::solver::portfolio::method::{Bid, State};
use crate::solver::portfolio::methods::bidirectional::Space;
use crate::solver::portfolio::tuning::{EVEN_SHARE, MAJOR_SHARE, NODES_A_POSITION};

pub struct Pieces<'a> {
    context: &'a Context<'a>,
    can_pack: OnceCell<bool>,
}

impl<'a> Pieces<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, can_pack: OnceCell::new() }
    }
}

impl<'a> Space<'a> for Pieces<'a> {
    fn bid(&self, state: &State) -> Option<Bid> {
        let model = self.context.model(state.budget).ok()?;
        if !self.can_pack.get_or_init(|| exact::can_pack(model)) {
            None
        } else if model.puzzle.shape().cells() > CROWDED_CELLS {
            Bid::part(EVEN_SHARE, "the pieces may have little room")
        } else if state.proving < HEAD_START.min(state.budget.remaining() / HEAD_START_FRACTION) {
            Bid::all("a small board has few positions")
        } else {
            Bid::part(2 * MAJOR_SHARE, "a small board has few positions")
        }
    }

    fn search(&self, state: &State) -> Result<Box<dyn Meet + 'a>, Stop> {
        exact::bidirectional(self.context.model(state.budget)?, state.budget)
    }

    fn forecast(&self, search: &dyn Meet, length: u32, state: &State) -> f64 {
        let (puzzle, bound) = (&self.context.problem.puzzle, state.progress.lower_bound());
        let likely = search.forecast(bound + length.saturating_sub(bound).div_ceil(USUAL_EXCESS));
        let positions = puzzle.has_loose_tiles().then(|| puzzle.goal_model().log2_positions().exp2());
        likely.min(NODES_A_POSITION * positions.unwrap_or(f64::INFINITY))
    }
}

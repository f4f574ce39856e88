//! Width searches one after another, each with other routes, and with a limit from Luby's sequence.

use std::sync::Arc;

use super::model::Model;
use super::plan::Plan;
use super::width::{End, WidthSearch};
use crate::budget::{Budget, Stop};
use crate::search::hash::scatter;

/// A search is begun again after this many positions, times a term of the sequence.
const UNIT: usize = 4096;

pub struct Restarts {
    search: Option<WidthSearch>,
    /// Of the search under way, from 1.
    number: u64,
    seed: u64,
}

impl Restarts {
    pub fn new(seed: u64) -> Self {
        Self { search: None, number: 1, seed }
    }

    pub fn release(&mut self) {
        self.search = None;
    }

    /// Goes on to the next solution, or `None` if the goal cannot be met. It searches within `slice`, and sets
    /// each search up within `budget`.
    pub fn next_plan(
        &mut self,
        model: &Arc<Model>,
        (slice, budget): (&Budget, &Budget),
        nodes: &mut u64,
    ) -> Result<Option<Plan>, Stop> {
        loop {
            if self.search.is_none() {
                self.search = WidthSearch::new(model, scatter(self.seed << 32 | self.number), budget)?;
            }
            let Some(search) = &mut self.search else { return Ok(None) };
            let end = search.run(UNIT * luby(self.number), slice, nodes);
            if !matches!(end, Err(Stop::Time | Stop::Cancelled)) {
                (self.search, self.number) = (None, self.number + 1);
            }
            if let End::Solved(steps) = end? {
                return Plan::new(model, steps).map(Some);
            }
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman 1993), from the first.
fn luby(mut number: u64) -> usize {
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    1 << number.ilog2()
}

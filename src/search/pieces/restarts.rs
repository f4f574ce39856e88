//! Width searches one after another, each with other routes and tactics, and with a limit from Luby's sequence.

use std::sync::Arc;

use super::guide::Sight;
use super::model::Model;
use super::plan::Plan;
use super::width::{End, Tactic, WidthSearch};
use crate::budget::{Budget, Stop};
use crate::search::hash::scatter;

/// A search is given up after this many positions, times its tactic's share and a term of the sequence.
const UNIT: usize = 2048;
const BROAD: Tactic = Tactic {
    is_greedy: true,
    sight: Sight { steps: 1, reach: 12 },
    step_weight: 3,
    is_local: false,
    is_complete: false,
    noise: 0,
};
const WHOLE_ROUTE: Tactic =
    Tactic { sight: Sight { steps: usize::MAX, reach: 4 }, step_weight: 1, noise: 20, ..BROAD };
/// In turn. Blocks mostly yield to the first. A car's way may be held up by others far off, and for long.
const TACTICS: [(Tactic, usize); 6] = [
    (Tactic { sight: Sight { steps: 1, reach: 5 }, is_local: true, ..BROAD }, 2),
    (BROAD, 2),
    (WHOLE_ROUTE, 2),
    (Tactic { noise: 300, ..BROAD }, 2),
    (Tactic { is_greedy: false, noise: 1000, ..WHOLE_ROUTE }, 4),
    (Tactic { is_greedy: false, is_complete: true, ..BROAD }, 8),
];

pub struct Restarts {
    search: Option<WidthSearch>,
    /// Of the search under way, from 0.
    number: u64,
    seed: u64,
}

impl Restarts {
    pub fn new(seed: u64) -> Self {
        Self { search: None, number: 0, seed }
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
            let (tactic, units) = TACTICS[self.number as usize % TACTICS.len()];
            if self.search.is_none() {
                self.search =
                    WidthSearch::new(model, tactic, scatter(self.seed << 32 | self.number), budget)?;
            }
            let Some(search) = &mut self.search else { return Ok(None) };
            let end = search.run(units * UNIT * luby(self.number / TACTICS.len() as u64 + 1), slice, nodes);
            if !matches!(end, Err(Stop::Time | Stop::Cancelled)) {
                (self.search, self.number) = (None, self.number + 1);
            }
            if let End::Solved(steps) = end? {
                // The tactic that worked goes again, with another seed.
                (self.number, self.seed) = (self.number - 1, self.seed + 2);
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

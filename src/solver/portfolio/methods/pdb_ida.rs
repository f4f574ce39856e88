//! IDA* over pattern databases. All time spent on proof earns the goal better ones, and it switches to them.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::{CacheEntry, PdbCache, PdbHeuristic};
use crate::puzzle::Domain;
use crate::search::ida::{self, Deepen};
use crate::search::{Path, Progress};
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{
    GAIN_OF_A_TIER, LOG2_POSITIONS_AGAINST_WEAK_TABLES, WEAK_TABLES_SHARE,
};

pub struct PdbIda<'a> {
    domain: &'a Domain<'a>,
    pdbs: &'a Arc<PdbCache>,
    /// `None` on a board too large for tables.
    entry: Option<Arc<CacheEntry>>,
    search: Option<(Arc<PdbHeuristic>, Box<dyn Deepen + 'a>)>,
    /// The time spent on proof that the goal has been credited with.
    credited: Duration,
}

impl<'a> PdbIda<'a> {
    pub fn new(domain: &'a Domain, pdbs: &'a Arc<PdbCache>) -> Self {
        let entry = pdbs.entry(domain.puzzle, domain.metric);
        Self { domain, pdbs, entry, search: None, credited: Duration::ZERO }
    }

    /// The goal's best tables, unless they are in use already.
    fn better_tables(&self) -> Option<Arc<PdbHeuristic>> {
        let best = self.entry.as_ref()?.heuristic()?;
        self.search.as_ref().is_none_or(|(used, _)| !Arc::ptr_eq(used, &best)).then_some(best)
    }

    fn switch_to(&mut self, tables: Arc<PdbHeuristic>, progress: &Progress) {
        self.search = None;
        if let Some(answer) = tables.solve_exactly(self.domain.puzzle.start()) {
            progress.settle(answer.map(Path::uncharged));
        } else if let Some(search) = ida::over_tables(self.domain, &tables) {
            self.search = Some((tables, search));
        } else {
            progress.prove_unsolvable();
        }
    }

    fn next_tier_takes_under(&self, time: Duration) -> bool {
        self.entry.as_ref().and_then(|entry| entry.next_cost()).is_some_and(|cost| cost < time)
    }
}

impl Method for PdbIda<'_> {
    fn name(&self) -> &'static str {
        "IDA* with pattern databases"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn prepare(&mut self, state: &State) -> Duration {
        let Some(entry) = &self.entry else { return Duration::MAX };
        entry.credit(state.proving - std::mem::replace(&mut self.credited, state.proving));
        let wait = self.pdbs.advance(entry, state.budget, state.patience);
        if let Some(tables) = self.better_tables() {
            self.switch_to(tables, state.progress);
        }
        wait
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        self.search.as_ref().filter(|(_, search)| search.reaches(state.progress.lower_bound()))?;
        let are_weak = self.domain.puzzle.has_walls() || !self.domain.has_one_blank();
        if are_weak && self.domain.goal.log2_positions() <= LOG2_POSITIONS_AGAINST_WEAK_TABLES {
            Bid::part(WEAK_TABLES_SHARE, "the goal has tables, which walls or blanks weaken")
        } else {
            Bid::all("the goal has tables")
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        self.search
            .as_mut()
            .map_or(Ok(()), |(_, search)| search.run(slice, state.progress, state.longest, nodes))
    }

    fn forecast(&self, length: u32, seconds_a_node: f64, state: &State) -> Option<f64> {
        let gain =
            if self.next_tier_takes_under(state.budget.remaining() / 3) { GAIN_OF_A_TIER } else { 1.0 };
        let search = self.search.as_ref().map(|(_, search)| search).filter(|search| search.reaches(length));
        let by_search =
            search.map(|search| search.forecast(length.saturating_sub(1)) * seconds_a_node / gain);
        let outright = self.entry.as_ref().and_then(|entry| self.pdbs.time_to_exact(entry));
        let outright = outright.map(|time| time.saturating_sub(state.proving).as_secs_f64());
        by_search.into_iter().chain(outright).reduce(f64::min)
    }

    fn expects_speed_up(&self, state: &State) -> bool {
        // In this order, tables that come between the two looks are not missed.
        let is_upgrading = self.entry.as_ref().is_some_and(|entry| entry.is_upgrading());
        (is_upgrading && self.next_tier_takes_under(state.budget.remaining()))
            || self.better_tables().is_some()
    }

    fn release(&mut self) {
        self.search = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Metric;
    use crate::testing::ample_budget;
    use crate::testing::problems::near_goal;

    #[test]
    fn it_expects_a_speed_up_until_it_has_taken_up_the_tables_that_it_earned() {
        let (problem, hour) = (near_goal(4, 1000, Metric::Single, 1), Duration::from_secs(3600));
        let (pdbs, progress, budget) = (PdbCache::new(256 << 20, None), Progress::default(), ample_budget());
        let domain = Domain::new(&problem);
        let mut method = PdbIda::new(&domain, &pdbs);
        let state =
            State { budget: &budget, progress: &progress, longest: u32::MAX, proving: hour, patience: hour };
        assert_eq!(method.bid(&state), None);
        method.prepare(&state);
        assert!(method.bid(&state).is_some() && !method.expects_speed_up(&state));

        // A request with no time leaves the building to the background.
        method.entry.as_ref().unwrap().credit(hour);
        pdbs.advance(method.entry.as_ref().unwrap(), &budget.for_at_most(Duration::ZERO), Duration::ZERO);
        while pdbs.is_building() {
            assert!(method.expects_speed_up(&state));
            std::thread::yield_now();
        }
        assert!(method.expects_speed_up(&state));
        method.prepare(&state);
        assert!(!method.expects_speed_up(&state));
    }
}

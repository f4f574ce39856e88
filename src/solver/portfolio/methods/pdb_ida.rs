//! IDA* over pattern databases. All time spent on proof earns the goal better ones, and it switches to them.
//!
//! Among walls, the search from one end is often ten times the size of that from the other, and the goal's
//! tables seldom serve again. So there the two directions race for a while, and the faster goes on.

use std::sync::Arc;
use std::time::Duration;

use super::table_search::TableSearch;
use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::PdbCache;
use crate::puzzle::Domain;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{
    GAIN_OF_A_TIER, LOG2_POSITIONS_AGAINST_WEAK_TABLES, RACE, RACE_AFTER, RACE_SLICE, WEAK_TABLES_SHARE,
};

pub struct PdbIda<'a> {
    domain: &'a Domain<'a>,
    pdbs: &'a Arc<PdbCache>,
    /// The direction that last finished an iteration. `None` on a board too large for tables.
    leader: Option<TableSearch<'a>>,
    race: Race<'a>,
}

enum Race<'a> {
    Ahead,
    Against { rival: Box<TableSearch<'a>>, until: Duration, is_rivals_turn: bool },
    Over,
}

impl<'a> PdbIda<'a> {
    pub fn new(domain: &'a Domain, pdbs: &'a Arc<PdbCache>) -> Self {
        let race = if domain.puzzle.has_walls() { Race::Ahead } else { Race::Over };
        Self { domain, pdbs, leader: TableSearch::forward(domain, pdbs), race }
    }

    fn next_tier_takes_under(&self, time: Duration) -> bool {
        self.leader.as_ref().and_then(|leader| leader.entry.next_cost()).is_some_and(|cost| cost < time)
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
        let Some(leader) = &mut self.leader else { return Duration::MAX };
        let wait = leader.prepare(self.pdbs, state);
        match &self.race {
            Race::Ahead if state.proving >= RACE_AFTER => {
                // The first tables of the other direction would be no match for better ones.
                let rival =
                    leader.entry.has_first_tables().then(|| TableSearch::backward(self.domain, self.pdbs));
                let until = state.proving + RACE;
                self.race = rival.flatten().map_or(Race::Over, |rival| Race::Against {
                    rival: Box::new(rival),
                    until,
                    is_rivals_turn: true,
                });
            }
            Race::Against { until, .. } if state.proving >= *until => self.race = Race::Over,
            Race::Ahead | Race::Against { .. } | Race::Over => {}
        }
        match &mut self.race {
            Race::Against { rival, .. } => rival.prepare(self.pdbs, state).min(wait).min(RACE_SLICE),
            Race::Ahead | Race::Over => wait,
        }
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        let leader = self.leader.as_ref()?;
        leader.reaching(state.progress.lower_bound())?;
        let are_weak = self.domain.puzzle.has_walls() || !self.domain.has_one_blank();
        if are_weak && self.domain.goal.log2_positions() <= LOG2_POSITIONS_AGAINST_WEAK_TABLES {
            Bid::part(WEAK_TABLES_SHARE, "the goal has tables, which walls or blanks weaken")
        } else if leader.is_backward() {
            Bid::all("the start has tables, and is the easier end to aim for")
        } else {
            Bid::all("the goal has tables")
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let Some(leader) = &mut self.leader else { return Ok(()) };
        let Race::Against { rival, is_rivals_turn, .. } = &mut self.race else {
            return leader.run(slice, state, nodes);
        };
        if !std::mem::replace(is_rivals_turn, !*is_rivals_turn) {
            return leader.run(slice, state, nodes);
        }
        let before = state.progress.lower_bound();
        let outcome = rival.run(slice, state, nodes);
        if state.progress.lower_bound() > before {
            std::mem::swap(leader, rival);
            *is_rivals_turn = true;
        }
        outcome
    }

    fn forecast(&self, length: u32, seconds_a_node: f64, state: &State) -> Option<f64> {
        let leader = self.leader.as_ref()?;
        let gain =
            if self.next_tier_takes_under(state.budget.remaining() / 3) { GAIN_OF_A_TIER } else { 1.0 };
        let nodes = leader.reaching(length).map(|search| search.forecast(length.saturating_sub(1)));
        let outright = self
            .pdbs
            .time_to_exact(&leader.entry)
            .map(|time| time.saturating_sub(state.proving).as_secs_f64());
        nodes.map(|nodes| nodes * seconds_a_node / gain).into_iter().chain(outright).reduce(f64::min)
    }

    fn expects_speed_up(&self, state: &State) -> bool {
        // In this order, tables that come between the two looks are not missed.
        self.leader.as_ref().is_some_and(|leader| {
            (leader.entry.is_upgrading() && self.next_tier_takes_under(state.budget.remaining()))
                || leader.better_tables().is_some()
        })
    }

    fn release(&mut self) {
        self.leader.iter_mut().for_each(TableSearch::release);
        if let Race::Against { .. } = self.race {
            self.race = Race::Over;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Metric;
    use crate::search::Progress;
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
        method.leader.as_ref().unwrap().entry.credit(hour);
        pdbs.advance(
            &method.leader.as_ref().unwrap().entry,
            &budget.for_at_most(Duration::ZERO),
            Duration::ZERO,
        );
        while pdbs.is_building() {
            assert!(method.expects_speed_up(&state));
            std::thread::yield_now();
        }
        assert!(method.expects_speed_up(&state));
        method.prepare(&state);
        assert!(!method.expects_speed_up(&state));
    }
}

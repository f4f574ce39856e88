//! IDA* over pattern databases. All time spent on proof earns the goal better ones, and it switches to them.
//!
//! A hard start gets the best of the prepared tables by `choice`, or tables of its own by `tailoring`. Elsewhere among walls, the search
//! from one end is still often ten times the size of that from the other. So there the two directions race for a
//! while, and the faster goes on.

mod choice;
mod tailoring;

use std::sync::Arc;
use std::time::Duration;

use super::table_search::TableSearch;
use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::{PdbCache, SMALL_BOARD};
use crate::puzzle::Domain;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{
    GAIN_OF_A_TIER, LOG2_POSITIONS_AGAINST_WEAK_TABLES, RACE, RACE_AFTER, RACE_SLICE, WEAK_TABLES_SHARE,
};
use choice::Choice;
use tailoring::Tailoring;

pub struct PdbIda<'a> {
    domain: &'a Domain<'a>,
    pdbs: &'a Arc<PdbCache>,
    /// The direction that last finished an iteration. `None` on a board too large for tables.
    leader: Option<TableSearch<'a>>,
    race: Race<'a>,
    tailoring: Option<Tailoring<'a>>,
    choice: Choice<'a>,
    /// As measured in the latest slice.
    seconds_a_node: f64,
}

enum Race<'a> {
    Ahead,
    Against { rival: Box<TableSearch<'a>>, until: Duration, is_rivals_turn: bool },
    Over,
}

impl<'a> PdbIda<'a> {
    pub fn new(domain: &'a Domain, pdbs: &'a Arc<PdbCache>) -> Self {
        // On a small open board, the goal's own tables hold so many of the tiles that their choice matters little.
        let is_worthwhile = domain.puzzle.has_walls() || domain.puzzle.shape().cells() > SMALL_BOARD;
        let tailoring = Tailoring::new(domain, pdbs).filter(|_| is_worthwhile);
        let race = if domain.puzzle.has_walls() && tailoring.is_none() { Race::Ahead } else { Race::Over };
        Self {
            domain,
            pdbs,
            leader: TableSearch::forward(domain, pdbs),
            race,
            tailoring,
            choice: Choice::new(domain, pdbs),
            seconds_a_node: 0.0,
        }
    }

    /// The search that runs.
    fn search(&self) -> Option<&TableSearch<'a>> {
        self.tailoring.as_ref().and_then(Tailoring::leader).or(self.leader.as_ref())
    }

    /// The nodes that it takes to show that no solution is shorter than `length`.
    fn nodes_to_prove(&self, length: u32) -> Option<f64> {
        Some(self.search()?.reaching(length)?.forecast(length.saturating_sub(1)))
    }

    /// What it takes to prove the best solution with the tables that it has.
    fn seconds_to_prove(&self, state: &State) -> f64 {
        let nodes = state.progress.length().and_then(|length| self.nodes_to_prove(length));
        nodes.map_or(f64::INFINITY, |nodes| nodes * self.seconds_a_node)
    }

    fn prepare_with_tailoring(&mut self, state: &State) -> Duration {
        let forecast = self.seconds_to_prove(state);
        let (Some(own), Some(tailoring)) = (&mut self.leader, &mut self.tailoring) else {
            return Duration::MAX;
        };
        let mut wait = tailoring.prepare(own, forecast, state);
        if !tailoring.replaces_the_goals_tables(state) {
            own.credit(state);
            wait = wait.min(self.pdbs.advance(&own.entry, state.budget, state.patience));
            if own.better_tables().is_some() {
                tailoring.compare_with(own, state);
            }
        }
        own.credit(state);
        own.take_up_tables(state);
        wait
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
        let choice_wait =
            self.leader.as_mut().map_or(Duration::MAX, |leader| self.choice.prepare(leader, state));
        if self.tailoring.is_some() {
            return self.prepare_with_tailoring(state).min(choice_wait);
        }
        let Some(leader) = &mut self.leader else { return Duration::MAX };
        let wait = leader.prepare(self.pdbs, state).min(choice_wait);
        match &self.race {
            Race::Ahead if state.proving >= RACE_AFTER => {
                // The first tables of the other direction would be no match for better ones.
                let rival =
                    (leader.entry.tier() == Some(0)).then(|| TableSearch::backward(self.domain, self.pdbs));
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
        let leader = self.search()?;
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
        let tailored = self.tailoring.as_mut().and_then(Tailoring::leader_mut);
        let Some(leader) = tailored.or(self.leader.as_mut()) else { return Ok(()) };
        let Race::Against { rival, is_rivals_turn, .. } = &mut self.race else {
            let (began, before) = (slice.now(), *nodes);
            let outcome = leader.run(slice, state, nodes);
            self.seconds_a_node = (slice.now() - began).as_secs_f64() / (*nodes - before).max(1) as f64;
            return outcome;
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
        let can_grow = self.next_tier_takes_under(state.budget.remaining() / 3)
            || self.tailoring.as_ref().is_some_and(|tailoring| tailoring.can_grow(state));
        let gain = if can_grow {
            self.tailoring.as_ref().map_or(GAIN_OF_A_TIER, Tailoring::gain_of_a_tier)
        } else {
            1.0
        };
        let gain = gain * self.choice.gain(leader);
        let nodes = self.nodes_to_prove(length);
        let outright = self
            .pdbs
            .time_to_exact(&leader.entry)
            .map(|time| time.saturating_sub(state.proving).as_secs_f64());
        nodes.map(|nodes| nodes * seconds_a_node / gain).into_iter().chain(outright).reduce(f64::min)
    }

    fn expects_speed_up(&self, state: &State) -> bool {
        let is_hopeless = |tailoring: &Tailoring| tailoring.is_hopeless(self.seconds_to_prove(state), state);
        if self.tailoring.as_ref().is_some_and(is_hopeless) {
            return false;
        }
        // In this order, tables that come between the two looks are not missed.
        self.leader.as_ref().is_some_and(|leader| {
            (leader.entry.is_upgrading() && self.next_tier_takes_under(state.budget.remaining()))
                || leader.better_tables().is_some()
                || self.tailoring.as_ref().is_some_and(|tailoring| tailoring.is_awaited(state))
        })
    }

    fn is_slow_to_find(&self) -> bool {
        self.domain.is_whole_in_steps()
            && !self.domain.puzzle.has_walls()
            && self.domain.puzzle.shape().cells() > SMALL_BOARD
    }

    fn release(&mut self) {
        self.leader.iter_mut().for_each(TableSearch::release);
        self.tailoring.iter_mut().for_each(Tailoring::release);
        if let Race::Against { .. } = self.race {
            self.race = Race::Over;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heuristic::Estimate;
    use crate::heuristic::pdb::heuristic_within;
    use crate::puzzle::{TileMetric, TileProblem};
    use crate::search::{Progress, ida};
    use crate::testing::problems::{near_goal, settled};
    use crate::testing::walks::{Kind, scrambled};
    use crate::testing::{ample_budget, shortest};

    #[test]
    fn it_expects_a_speed_up_until_it_has_taken_up_the_tables_that_it_earned() {
        let (problem, hour) = (near_goal(4, 1000, TileMetric::Single, 1), Duration::from_secs(3600));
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

    /// The length that it proves with tailored tables, and whether they led from the goal's end.
    fn tailored(problem: &TileProblem, builds: u32) -> (usize, Option<bool>) {
        let (pdbs, progress, budget) = (PdbCache::new(256 << 20, None), Progress::default(), ample_budget());
        let domain = Domain::new(problem);
        let own = TableSearch::forward(&domain, &pdbs).unwrap();
        let mut tailoring = Tailoring::new(&domain, &pdbs).unwrap();
        let hour = Duration::from_secs(3600);
        let state =
            State { budget: &budget, progress: &progress, longest: u32::MAX, proving: hour, patience: hour };
        progress.raise_bound(Estimate::new(&domain, &budget).thorough_bound());
        for build in 1..=builds {
            tailoring.prepare(&own, hour.as_secs_f64(), &State { proving: hour * build, ..state });
        }
        let leader = tailoring.leader_mut();
        let is_backward =
            leader.map(|leader| leader.run(&budget, &state, &mut 0).map(|()| leader.is_backward()).unwrap());
        (settled(problem, &progress).unwrap().len(), is_backward)
    }

    #[test]
    fn tailored_tables_prove_the_shortest_from_either_end() {
        let mut backward = 0;
        for seed in 0..24 {
            let (width, height) = [(2, 4), (3, 3), (3, 4), (4, 4)][seed as usize % 4];
            let problem = scrambled(width, height, Kind::Walls, TileMetric::Single, seed);
            let expected = if width * height < 10 {
                shortest(&problem.puzzle, TileMetric::Single).unwrap() as usize
            } else {
                // Out of reach of breadth-first search, against which the goal's own tables are checked.
                let tables = heuristic_within(&problem.puzzle, TileMetric::Single, 20_000).unwrap();
                let (progress, parity) = (Progress::default(), Domain::new(&problem).parity);
                let mut search = ida::over_tables(&tables, problem.puzzle.start(), parity).unwrap();
                search.run(&ample_budget(), &progress, u32::MAX, &mut 0).unwrap();
                progress.lower_bound() as usize
            };
            if expected > 0 {
                let (length, is_backward) = tailored(&problem, 1 + seed as u32 % 3);
                assert_eq!(length, expected, "seed {seed}");
                backward += usize::from(is_backward == Some(true));
            }
        }
        assert!((3..21).contains(&backward), "{backward} went backward");
    }
}

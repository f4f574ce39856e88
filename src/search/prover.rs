//! The search for a shortest solution: over the goal's tables where it has any, and the general way if not.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deepening::{self, Deepening};
use super::{Problem, Progress, general};
use crate::budget::Budget;
use crate::tables::{Goal, Heuristic, Store};

/// The time between two looks for better tables. The longest grows with the search, as each look stops its threads.
const SHORTEST_SLICE: Duration = Duration::from_micros(100);
const LONGEST_SLICE: Duration = Duration::from_millis(5);
/// How many times faster the next tables may make a search, at best.
const GAIN_OF_A_TIER: f64 = 30.0;
const GENERAL_NODES_A_SECOND: f64 = 1e7;

pub struct Prover<'a> {
    store: &'a Arc<Store>,
    problem: &'a Problem,
    progress: &'a Progress,
    goal: Option<Arc<Goal>>,
    heuristic: Option<Arc<Heuristic>>,
    search: Option<Box<dyn Deepening>>,
    general: Option<general::Proof<'a>>,
    /// It stops once the bound passes this.
    longest: u32,
    pub nodes: u64,
    searched: Duration,
}

impl<'a> Prover<'a> {
    pub fn new(store: &'a Arc<Store>, problem: &'a Problem, progress: &'a Progress, longest: u32) -> Self {
        let goal = store.goal(&problem.puzzle, problem.metric);
        Self {
            store,
            problem,
            progress,
            goal,
            heuristic: None,
            search: None,
            general: None,
            longest,
            nodes: 0,
            searched: Duration::ZERO,
        }
    }

    pub fn is_done(&self) -> bool {
        let findings = self.progress.findings();
        findings.is_settled() || findings.lower_bound > self.longest
    }

    pub fn uses_tables(&self) -> bool {
        self.search.is_some()
    }

    /// Works for about `time`. It may also stop to build tables, each time for up to `patience`.
    pub fn run(&mut self, budget: &Budget, time: Duration, patience: Duration) {
        let mut left = time;
        while !self.is_done() && !left.is_zero() && budget.check().is_ok() {
            let slice = self.take_up_tables(budget, patience).min(left);
            let (began, stage) = (Instant::now(), budget.for_at_most(slice));
            match &mut self.search {
                Some(search) => {
                    if !search.run(&stage, self.progress, self.longest, &mut self.nodes) {
                        (self.goal, self.search) = (None, None);
                    }
                }
                None => self.run_general(&stage),
            }
            let spent = began.elapsed();
            self.goal.iter().for_each(|goal| goal.charge(spent));
            self.searched += spent;
            left = left.saturating_sub(spent);
        }
    }

    pub fn run_general(&mut self, budget: &Budget) {
        if !self.is_done() {
            let proof =
                self.general.get_or_insert_with(|| general::Proof::new(self.problem, budget.memory()));
            // Running out of budget is the caller's to notice.
            let _ = proof.run(self.longest, budget, self.progress, &mut self.nodes);
        }
    }

    /// Frees the searches' memory for other work. The bound reached is kept.
    pub fn set_aside(&mut self) {
        (self.heuristic, self.search, self.general) = (None, None, None);
    }

    /// A guess at the seconds needed to show that no solution is shorter than `length`.
    pub fn forecast(&self, length: u32, time_left: Duration) -> f64 {
        let gain = if self.next_tier_takes_under(time_left / 3) { GAIN_OF_A_TIER } else { 1.0 };
        let seconds_a_node = self.searched.as_secs_f64() / self.nodes.max(1) as f64 / gain;
        let with_tables =
            self.search.as_ref().map(|search| search.forecast(length.saturating_sub(1)) * seconds_a_node);
        let without = self.general.as_ref().map(|proof| proof.forecast(length) / GENERAL_NODES_A_SECOND);
        let outright = self.goal.as_ref().and_then(|goal| self.store.time_to_exact(goal));
        let outright = outright.map(|time| time.saturating_sub(self.searched).as_secs_f64());
        [with_tables, without, outright].into_iter().flatten().reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether better tables have just come, or soon will. A forecast made without them says little.
    pub fn awaits_tables(&self, time_left: Duration) -> bool {
        // In this order, tables that come between the two looks are not missed.
        self.goal.as_ref().is_some_and(|goal| {
            (goal.is_upgrading() && self.next_tier_takes_under(time_left))
                || goal.heuristic().is_some_and(|best| !self.is_using(&best))
        })
    }

    fn next_tier_takes_under(&self, time: Duration) -> bool {
        self.goal.as_ref().and_then(|goal| goal.next_price()).is_some_and(|price| price < time)
    }

    fn is_using(&self, heuristic: &Arc<Heuristic>) -> bool {
        self.heuristic.as_ref().is_some_and(|used| Arc::ptr_eq(used, heuristic))
    }

    /// Switches to the goal's best tables. Returns how long to search before looking again.
    fn take_up_tables(&mut self, budget: &Budget, patience: Duration) -> Duration {
        let Some(goal) = &self.goal else { return Duration::MAX };
        let longest = LONGEST_SLICE + self.searched / 8;
        let wait = self.store.advance(goal, budget, patience).clamp(SHORTEST_SLICE, longest);
        let Some(best) = goal.heuristic() else {
            return if goal.is_beyond_tables() { Duration::MAX } else { wait };
        };
        if !self.is_using(&best) {
            self.search = deepening::begin(&best, self.problem.puzzle.start(), self.progress);
            (self.heuristic, self.general) = (Some(best), None);
            if self.search.is_none() {
                self.goal = None;
                return Duration::MAX;
            }
        }
        wait
    }
}

//! The search for a shortest solution: over the goal's tables where it has any, and the general way if not.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deepening::{self, Deepening};
use super::{Problem, Progress, general};
use crate::budget::Budget;
use crate::puzzle::Metric;
use crate::tables::{Goal, Heuristic, Store};

/// The bounds on the time between two looks for better tables.
const SHORTEST_SLICE: Duration = Duration::from_micros(100);
const LONGEST_SLICE: Duration = Duration::from_millis(50);
/// The general search's pace, and the nodes that it needs to raise its bound the first time.
const GENERAL_NODES_A_SECOND: f64 = 1e7;
const GENERAL_FIRST_NODES: f64 = 1e4;

pub struct Prover<'a> {
    store: &'a Arc<Store>,
    problem: &'a Problem,
    progress: &'a Progress,
    goal: Option<Arc<Goal>>,
    heuristic: Option<Arc<Heuristic>>,
    search: Option<Box<dyn Deepening>>,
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

    /// Works for about `time`. Building tables may take it longer, within the budget.
    pub fn run(&mut self, budget: &Budget, time: Duration) {
        let mut left = time;
        while !self.is_done() && !left.is_zero() && budget.check().is_ok() {
            let slice = self.take_up_tables(budget).min(left);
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

    /// Starts afresh each time, from the bound reached.
    pub fn run_general(&mut self, budget: &Budget) {
        if !self.is_done() {
            // Running out of budget is the caller's to notice.
            let _ = general::search(self.problem, self.longest, budget, self.progress, &mut self.nodes);
        }
    }

    /// A guess at the seconds needed to show that no solution is shorter than `length`.
    pub fn forecast(&self, length: u32) -> f64 {
        let to_rule_out = length.saturating_sub(1);
        if let Some(search) = &self.search {
            return search.forecast(to_rule_out) * self.searched.as_secs_f64() / self.nodes.max(1) as f64;
        }
        let growth: f64 = if self.problem.metric == Metric::Single { 1.8 } else { 3.0 };
        let gap = to_rule_out.saturating_sub(self.progress.findings().lower_bound);
        let nodes = GENERAL_FIRST_NODES * growth.powf(gap.into());
        nodes.min(general::log2_states(self.problem).exp2()) / GENERAL_NODES_A_SECOND
    }

    /// Switches to the goal's best tables. Returns how long to search before looking again.
    fn take_up_tables(&mut self, budget: &Budget) -> Duration {
        let Some(goal) = &self.goal else { return Duration::MAX };
        let wait = self.store.advance(goal, budget);
        let Some(best) = goal.heuristic() else {
            return if goal.is_beyond_tables() {
                Duration::MAX
            } else {
                wait.clamp(SHORTEST_SLICE, LONGEST_SLICE)
            };
        };
        if self.heuristic.as_ref().is_none_or(|used| !Arc::ptr_eq(used, &best)) {
            self.search = deepening::begin(&best, self.problem.puzzle.start(), self.progress);
            self.heuristic = Some(best);
            if self.search.is_none() {
                self.goal = None;
                return Duration::MAX;
            }
        }
        wait.clamp(SHORTEST_SLICE, LONGEST_SLICE)
    }
}

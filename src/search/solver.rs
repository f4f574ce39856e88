//! The one entry to every search.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::general::{self, Guide};
use super::plan::Plan;
use super::prover::Prover;
use super::table_guide::TableGuide;
use super::{Findings, Problem, Progress, Solutions, deepening};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Metric, Move, Shape};
use crate::tables::Store;

/// Owns the tables. Problems come from [`super::Canonical`], once `solvability::decide` has found no obstacle.
pub struct Solver {
    store: Arc<Store>,
    nodes: AtomicU64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SolverStats {
    pub nodes: u64,
    pub tables: usize,
    pub table_bytes: usize,
    pub tables_built: u64,
    /// Whether a table is being built in the background.
    pub building: bool,
}

/// The moves that begin a shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestMoves {
    pub moves: Vec<Move>,
    pub complete: bool,
}

impl Solver {
    /// Tables, and the building of them, stay within `table_bytes`. Costly ones are kept in `table_dir`.
    pub fn new(table_bytes: usize, table_dir: Option<PathBuf>) -> Self {
        Self { store: Store::new(table_bytes, table_dir), nodes: AtomicU64::new(0) }
    }

    /// Loads the prepared tables and builds the start-up ones. Problems may be solved meanwhile.
    pub fn warm_up(&self) {
        deepening::warm_up();
        self.store.warm_up();
    }

    /// Ends any table building, for good.
    pub fn shut_down(&self) {
        self.store.shut_down();
    }

    /// Builds the strongest tables that fit, reporting work done and work in all. Returns the bytes stored.
    pub fn prepare(
        &self,
        shape: Shape,
        metric: Metric,
        report: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<u64> {
        self.store.prepare(shape, metric, report)
    }

    /// A settled answer read from a table in microseconds, if there is one. Fit for an async thread.
    pub fn look_up(&self, Problem { puzzle, metric }: &Problem) -> Option<Findings> {
        let answer = if puzzle.is_goal(puzzle.start()) {
            Some(Vec::new())
        } else {
            self.store.known_goal(puzzle, *metric)?.heuristic()?.solve_exactly(puzzle.start())?
        };
        let lower_bound = answer.as_ref().map_or(0, |moves| moves.len() as u32);
        Some(Findings { lower_bound, unsolvable: answer.is_none(), best: answer.map(super::Path::uncharged) })
    }

    /// Settles an easy problem, or else finds a first solution and bound, in some 10 ms of work.
    pub fn attempt(&self, problem: &Problem, budget: &Budget, progress: &Progress) {
        let mut plan = self.plan(problem, budget, progress);
        plan.open();
        self.nodes.fetch_add(plan.prover.nodes, Relaxed);
    }

    /// Works from what `progress` holds until the problem is settled, or says what stopped it.
    pub fn solve(&self, problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        let mut plan = self.plan(problem, budget, progress);
        plan.open();
        let outcome = plan.finish();
        self.nodes.fetch_add(plan.prover.nodes, Relaxed);
        outcome
    }

    /// A solution of exactly `length` moves, if there is one, for a problem known to have none shorter.
    pub fn solve_in(
        &self,
        problem: &Problem,
        length: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let progress = Progress::default();
        progress.raise_bound(length);
        let mut prover = Prover::new(&self.store, problem, &progress, length);
        let mut outcome = Ok(());
        while !prover.is_done() && outcome.is_ok() {
            prover.run(budget, budget.remaining(), Duration::MAX);
            outcome = if prover.is_done() { Ok(()) } else { budget.check() };
        }
        self.nodes.fetch_add(prover.nodes, Relaxed);
        outcome.map(|()| {
            progress.findings().best.filter(|best| best.len() as u32 == length).map(|best| best.to_vec())
        })
    }

    /// Every first move of a solution as short as `shortest`, which is proven.
    pub fn best_moves(&self, problem: &Problem, shortest: &[Move], budget: &Budget) -> BestMoves {
        let Some((known, rest)) = shortest.split_first() else {
            return BestMoves { moves: Vec::new(), complete: true };
        };
        let mut complete = true;
        let mut moves = problem.puzzle.first_moves(problem.metric);
        moves.retain(|first| {
            let mut is_best = || {
                let after = Problem { puzzle: problem.puzzle.after(&[*first]), metric: problem.metric };
                let found = self.solve_in(&after, rest.len() as u32, budget);
                complete &= found.is_ok();
                matches!(found, Ok(Some(_)))
            };
            first == known || is_best()
        });
        BestMoves { moves, complete }
    }

    /// Counts the solutions as short as `shortest`, which is proven, and lists up to `most` of them.
    pub fn count(&self, problem: &Problem, shortest: &[Move], most: usize, budget: &Budget) -> Solutions {
        let heuristic =
            self.store.known_goal(&problem.puzzle, problem.metric).and_then(|goal| goal.heuristic());
        let mut guide =
            heuristic.as_ref().and_then(|heuristic| TableGuide::new(heuristic, problem.puzzle.start()));
        general::count(problem, shortest, most, guide.as_mut().map(|guide| guide as &mut dyn Guide), budget)
    }

    pub fn stats(&self) -> SolverStats {
        SolverStats {
            nodes: self.nodes.load(Relaxed),
            tables: self.store.tables(),
            table_bytes: self.store.bytes(),
            tables_built: self.store.tables_built(),
            building: self.store.is_building(),
        }
    }

    fn plan<'a>(&'a self, problem: &'a Problem, budget: &'a Budget, progress: &'a Progress) -> Plan<'a> {
        Plan { problem, budget, progress, prover: Prover::new(&self.store, problem, progress, u32::MAX) }
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        self.shut_down();
    }
}

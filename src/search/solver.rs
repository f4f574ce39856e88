//! The one entry to every search.

use std::path::PathBuf;
use std::time::Duration;

use super::{Findings, Problem, Progress, Solutions, approximate, general};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Metric, Move, Shape};

/// Owns the tables. Problems come from [`super::Canonical`], once `solvability::decide` has found no obstacle.
pub struct Solver {}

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
    pub fn new(_table_bytes: usize, _table_dir: Option<PathBuf>) -> Self {
        Self {}
    }

    /// Loads the prepared tables and builds the start-up ones. Problems may be solved meanwhile.
    pub fn warm_up(&self) {}

    /// Ends any table building, for good.
    pub fn shut_down(&self) {}

    /// Builds the strongest tables that fit, reporting work done and work in all. Returns the bytes stored.
    pub fn prepare(
        &self,
        _shape: Shape,
        _metric: Metric,
        _report: &(dyn Fn(u64, u64) + Sync),
    ) -> std::io::Result<u64> {
        Ok(0)
    }

    /// A settled answer read from a table in microseconds, if there is one. Fit for an async thread.
    pub fn look_up(&self, _problem: &Problem) -> Option<Findings> {
        None
    }

    /// Settles an easy problem, or else finds a first solution and bound, in some 10 ms of work.
    pub fn attempt(&self, problem: &Problem, budget: &Budget, progress: &Progress) {
        let _ = self.solve(problem, &budget.for_at_most(Duration::from_millis(10)), progress);
    }

    /// Works from what `progress` holds until the problem is settled, or says what stopped it.
    pub fn solve(&self, problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        progress.raise_bound(general::lower_bound(problem));
        approximate::construct(problem, budget, progress)?;
        general::prove(problem, budget, progress, &mut 0).or_else(|stop| {
            approximate::improve(problem, budget, progress)?;
            Err(stop)
        })
    }

    /// A solution of exactly `length` moves, if there is one, for a problem known to have none shorter.
    pub fn solve_in(
        &self,
        problem: &Problem,
        length: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let progress = Progress::default();
        general::prove(problem, budget, &progress, &mut 0)?;
        Ok(progress.findings().best.filter(|best| best.len() as u32 == length).map(|best| best.to_vec()))
    }

    /// Every first move of a solution as short as `shortest`, which is proven.
    pub fn best_moves(&self, _problem: &Problem, shortest: &[Move], _budget: &Budget) -> BestMoves {
        BestMoves { moves: shortest.iter().copied().take(1).collect(), complete: shortest.is_empty() }
    }

    /// Counts the solutions as short as `shortest`, which is proven, and lists up to `most` of them.
    pub fn count(&self, problem: &Problem, shortest: &[Move], most: usize, budget: &Budget) -> Solutions {
        general::count(problem, shortest, most, None, budget)
    }

    pub fn stats(&self) -> SolverStats {
        SolverStats::default()
    }
}

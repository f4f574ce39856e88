//! A scramble that is wanted at some distance, and the measuring of boards for it.

use super::pieces::PieceSet;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric, Puzzle, TileMetric};
use crate::search::Progress;
use crate::solver::canonical::Canonical;
use crate::solver::engine::Solver;

pub(super) struct Request<'a> {
    pub solver: &'a Solver,
    pub set: &'a PieceSet,
    pub metric: TileMetric,
    /// Above 0.
    pub distance: u32,
    pub budget: &'a Budget,
}

impl Request<'_> {
    /// The exact distance of a solvable board.
    pub fn measure(&self, board: &[Cell]) -> Result<u32, Stop> {
        measure(self.solver, &self.set.puzzle(board), self.metric.into(), self.budget)
    }
}

/// The exact distance of a solvable puzzle.
pub(super) fn measure(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    budget: &Budget,
) -> Result<u32, Stop> {
    budget.check()?;
    let canonical = Canonical::of(puzzle, metric);
    let progress = Progress::new(solver.look_up(canonical.problem()).unwrap_or_default());
    solver.search(canonical.problem(), budget, &progress)?;
    let findings = progress.findings();
    Ok(findings.length().filter(|_| findings.is_optimal()).expect("a solvable board is settled by a proof"))
}

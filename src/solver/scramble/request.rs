//! A scramble that is wanted at some distance, and the measuring of boards for it.

use super::pieces::PieceSet;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric};
use crate::search::Progress;
use crate::solver::canonical::Canonical;
use crate::solver::engine::Solver;

pub(super) struct Request<'a> {
    pub solver: &'a Solver,
    pub set: &'a PieceSet,
    pub metric: Metric,
    /// Above 0.
    pub distance: u32,
    pub budget: &'a Budget,
}

impl Request<'_> {
    /// The exact distance of a solvable board.
    pub fn measure(&self, board: &[Cell]) -> Result<u32, Stop> {
        self.budget.check()?;
        let canonical = Canonical::new(&self.set.puzzle(board), self.metric);
        let findings = match self.solver.look_up(canonical.problem()) {
            Some(findings) => findings,
            None => {
                let progress = Progress::default();
                self.solver.search(canonical.problem(), self.budget, &progress)?;
                progress.findings()
            }
        };
        Ok(findings
            .length()
            .filter(|_| findings.is_optimal())
            .expect("a solvable board is settled by a proof"))
    }
}

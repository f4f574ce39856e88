//! A scramble that is wanted at some distance, and the measuring of boards for it.

use super::pieces::PieceSet;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric, Problem, Puzzle, TileMetric};
use crate::search::{Path, Progress};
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

    /// Likewise, or `None` if it is farther than is wanted, which takes less proof.
    pub fn measure_within(&self, board: &[Cell]) -> Result<Option<u32>, Stop> {
        let canonical = Canonical::of(&self.set.puzzle(board), self.metric.into());
        let shortest = match self.solver.look_up(canonical.problem()) {
            Some(findings) => findings.best,
            None => self.solver.within(canonical.problem(), 0..=self.distance, self.budget)?,
        };
        Ok(shortest.map(|moves| moves.len() as u32).filter(|&length| length <= self.distance))
    }
}

/// The exact distance of a solvable puzzle.
pub(super) fn measure(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    budget: &Budget,
) -> Result<u32, Stop> {
    Ok(shortest(solver, Canonical::of(puzzle, metric).problem(), budget)?.len() as u32)
}

/// Likewise, or `None` if it has more than one shortest solution.
pub(super) fn measure_if_unique(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    budget: &Budget,
) -> Result<Option<u32>, Stop> {
    let canonical = Canonical::of(puzzle, metric);
    let moves = shortest(solver, canonical.problem(), budget)?;
    // A fork near the goal is the cheapest to find.
    for played in (0..moves.len()).rev() {
        let (problem, rest) = (canonical.problem().after(&moves[..played]), moves[played..].to_vec());
        let best = solver.best_moves(&problem, &Path::uncharged(rest), budget);
        if best.solutions.len() > 1 {
            return Ok(None);
        } else if !best.complete {
            return budget.check().and(Err(Stop::Memory));
        }
    }
    Ok(Some(moves.len() as u32))
}

fn shortest(solver: &Solver, problem: &Problem, budget: &Budget) -> Result<Path, Stop> {
    budget.check()?;
    let progress = Progress::new(solver.look_up(problem).unwrap_or_default());
    solver.search(problem, budget, &progress)?;
    let findings = progress.findings();
    Ok(findings
        .best
        .clone()
        .filter(|_| findings.is_optimal())
        .expect("a solvable board is settled by a proof"))
}

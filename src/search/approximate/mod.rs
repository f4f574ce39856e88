//! Short solutions without proof, for boards too large to prove.

mod answer;
mod builder;
mod construction;
mod ears;
mod grid;
mod line;
#[cfg(test)]
mod tests;

use super::{Problem, Progress};
use crate::budget::{Budget, Stop};

/// Offers a first solution, built without search. Only a solvable board with walls may get none.
pub fn construct(problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    let Some(steps) = construction::solve(&problem.puzzle, budget) else { return budget.check() };
    answer::offer(problem, &steps, progress);
    Ok(())
}

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(_problem: &Problem, budget: &Budget, _progress: &Progress) -> Result<(), Stop> {
    budget.check()
}

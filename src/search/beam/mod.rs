//! Short solutions without proof, for boards too large to prove.

mod anytime;
mod back_pointers;
mod evaluation;
mod formulation;
mod hash;
mod labels;
mod pass;
mod potential;
mod search;
mod selection;
mod space;
mod stretch;
mod subgoals;
#[cfg(test)]
mod tests;
mod tiles;
mod weights;
mod width;

use crate::budget::{Budget, Stop};
use crate::puzzle::Problem;
use crate::search::progress::Progress;

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    if progress.is_settled() {
        return Ok(());
    }
    budget.check()?;
    let outcome = anytime::AnytimeBeam::new(problem, budget, progress).run(budget, progress);
    if progress.is_settled() { Ok(()) } else { outcome }
}

//! Short solutions without proof, for boards too large to prove.

mod anytime;
mod assignment;
mod blanks;
mod conflicts;
mod corridors;
mod evaluation;
mod formulation;
mod labels;
mod local_search;
mod neighbourhoods;
mod pair_weights;
mod pairs;
mod pass;
mod paths;
mod potential;
mod rollout;
mod search;
mod selection;
mod setup;
mod sites;
mod space;
mod stages;
mod stretch;
mod subgoals;
#[cfg(test)]
mod tests;
mod tile_search;
mod tiles;
mod weights;
mod width;

use crate::budget::{Budget, Stop};
use crate::puzzle::Problem;
use crate::search::construction::construct;
use crate::search::progress::Progress;
use anytime::AnytimeBeam;
use formulation::Formulation;

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    if progress.is_settled() {
        return Ok(());
    }
    budget.check()?;
    let solution = || progress.findings().best;
    if solution().is_none() {
        construct(problem, budget, progress)?;
    }
    // It is not held, as a long one takes much of the memory.
    let Some(formulations) = solution().map(|best| Formulation::all(problem, &best, budget)) else {
        return Ok(());
    };
    let outcome = AnytimeBeam::new(problem, formulations?).run(budget, progress);
    if progress.is_settled() { Ok(()) } else { outcome }
}

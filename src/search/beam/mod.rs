//! Short solutions without proof, for boards too large to prove.

mod anytime;
mod assignment;
mod blanks;
mod board;
mod conflicts;
mod corridors;
mod crop;
mod decomposition;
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
use crate::puzzle::TileProblem;
use crate::search::construction::construct;
use crate::search::path::Path;
use crate::search::progress::Progress;
use anytime::AnytimeBeam;
use decomposition::{Decomposition, Part};
use formulation::Formulation;

/// Where a board falls into parts, they get this share of the time. The rest mends the joins between them.
const SHARE_OF_PARTS: f64 = 0.85;

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(problem: &TileProblem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    if progress.is_settled() {
        return Ok(());
    }
    budget.check()?;
    let solution = || progress.findings().best;
    if solution().is_none() {
        construct(problem, budget, progress)?;
    }
    match improve_parts(problem, budget, progress) {
        // Without memory for the parts, stretches of the whole may still fit.
        Ok(()) | Err(Stop::Memory) => {}
        Err(stop) => return Err(stop),
    }
    // It is not held, as a long one takes much of the memory.
    let Some(formulations) = solution().map(|best| Formulation::all(problem, &best, budget)) else {
        return Ok(());
    };
    let outcome = AnytimeBeam::new(problem, formulations?).run(budget, progress);
    if progress.is_settled() { Ok(()) } else { outcome }
}

/// Shortens the solution in each biconnected component apart, if there are several.
fn improve_parts(problem: &TileProblem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    let split = |best: Path| Decomposition::new(problem, &best, budget);
    let Some(whole) = progress.findings().best.map_or(Ok(None), split)? else { return Ok(()) };
    let for_parts = budget.for_at_most(budget.remaining().mul_f64(SHARE_OF_PARTS));
    let mut moves_left: u32 = whole.parts.iter().map(Part::length).sum();
    for part in whole.parts.iter().filter(|part| part.length() > 0) {
        let share = f64::from(part.length()) / f64::from(moves_left);
        moves_left -= part.length();
        // Whatever stops one part, it keeps its best solution.
        let _ =
            improve(&part.problem, &budget.for_at_most(for_parts.remaining().mul_f64(share)), &part.progress);
    }
    whole.join(budget)?.offer_within(problem, budget, progress).map(drop)
}

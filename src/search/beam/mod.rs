//! Short solutions without proof, for boards too large to prove.

mod improver;
mod labels;
mod lure;
mod pace;
mod pass;
mod rules;
mod score;
mod search;
mod stretch;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod view;
mod weights;

use super::{Problem, Progress};
use crate::budget::{Budget, Stop};

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    if progress.is_settled() {
        return Ok(());
    }
    budget.check()?;
    let outcome = improver::Improver::new(problem, budget, progress).run(budget, progress);
    if progress.is_settled() { Ok(()) } else { outcome }
}

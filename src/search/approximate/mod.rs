//! Short solutions without proof, for boards too large to prove.

use super::{Problem, Progress};
use crate::budget::{Budget, Stop};

/// Offers a first solution, built without search.
pub fn construct(_problem: &Problem, budget: &Budget, _progress: &Progress) -> Result<(), Stop> {
    budget.check()
}

/// Offers ever shorter solutions until the budget ends, the problem is settled or no method is left.
pub fn improve(_problem: &Problem, budget: &Budget, _progress: &Progress) -> Result<(), Stop> {
    budget.check()
}

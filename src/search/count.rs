//! Counts and lists the shortest solutions.

use super::ida::{DepthFirst, Event};
use super::path::Path;
use super::space::StateSpace;
use crate::budget::Budget;

/// The largest count that every JSON reader keeps exact.
pub const MOST_COUNTED: u64 = 1 << 53;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<Moves = Path> {
    pub count: u64,
    /// False when `count` is only a lower bound.
    pub exact: bool,
    pub listed: Vec<Moves>,
}

impl Solutions {
    /// From a search's tally, which is the whole count if it `is_finished`.
    pub fn tallied(count: u64, is_finished: bool, listed: Vec<Path>) -> Self {
        let exact = is_finished && count <= MOST_COUNTED;
        Self { count: count.clamp(listed.len().max(1) as u64, MOST_COUNTED), exact, listed }
    }

    /// What is known without a search.
    pub fn at_least(shortest: &Path, most: usize) -> Self {
        Self { count: 1, exact: shortest.is_empty(), listed: vec![shortest.clone(); most.min(1)] }
    }
}

/// Counts the solutions as long as `shortest`, which is proven, and lists up to `most` of them, that one first.
pub fn count(start: impl StateSpace, shortest: &Path, most: usize, budget: &Budget) -> Solutions {
    let mut listed = vec![shortest.clone(); most.min(1)];
    let search = DepthFirst::new(start, shortest.len() as u32, budget.memory());
    let Some(mut search) = search.ok().filter(|_| !shortest.is_empty()) else {
        return Solutions::at_least(shortest, most);
    };
    let list_memory = budget.memory().reserve(most.saturating_mul(size_of_val(&**shortest)));
    let most = if list_memory.is_ok() { most } else { listed.len() };
    let mut exact = false;
    while !exact && search.solutions <= MOST_COUNTED && budget.check().is_ok() {
        search.visits_all = listed.len() < most;
        match search.advance() {
            Ok(Event::Solution) if search.visits_all => {
                listed.extend(Some(Path::uncharged(search.moves())).filter(|moves| moves != shortest));
            }
            Ok(Event::Solution | Event::Pause) => {}
            Ok(Event::Finished) => exact = true,
            Err(_) => break,
        }
    }
    Solutions::tallied(search.solutions, exact, listed)
}

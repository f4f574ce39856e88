//! Iterative-deepening A* (Korf 1985). It can be paused, and it borrows idle workers.
//!
//! The depth-first search within it is [`PlainTree`] for any state space. `batched` specialises that for
//! pattern databases.

mod batched;
mod depth_first;
mod history;
mod parallel;
#[cfg(test)]
mod tests;
mod tree;
mod work_queue;

use std::sync::Arc;

use super::path::Path;
use super::progress::Progress;
use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::PdbHeuristic;
use crate::puzzle::Parity;
use batched::{ColumnTree, LargeTree, MediumTree, SmallTree, column_words};
use history::{History, Iteration};
use parallel::Remainder;
use tree::Tree;

pub use batched::{MEDIUM_LOOKUPS, Sample, Start, sample, warm_up};
pub use depth_first::{DepthFirst, Event, PlainTree};

/// A search that takes over from others begins at a high bound, with no iteration of its own to go by. It
/// expects to be this many times smaller than they were.
const GAIN_OF_A_NEW_SEARCH: u64 = 8;

/// A search of one start, whatever its tree.
pub trait Deepen {
    /// Searches until `progress` is settled or its bound passes `longest`. A later call resumes. `nodes`
    /// counts on from any earlier searches of the same problem.
    fn run(
        &mut self,
        budget: &Budget,
        progress: &Progress,
        longest: u32,
        nodes: &mut u64,
    ) -> Result<(), Stop>;

    /// Whether it can go to this bound.
    fn reaches(&self, bound: u32) -> bool;

    /// A guess at the nodes of the iteration with this bound.
    fn forecast(&self, bound: u32) -> f64;

    /// How many times its tree grows for each move of bound.
    fn growth(&self) -> f64;

    /// For one that takes over from another, whose tree grew at this rate. Better tables hardly change that.
    fn expect_growth(&mut self, growth: f64);
}

/// IDA* over tables that are not exact, with the smallest nodes that hold them, from whichever start is nearest.
/// The tables measured the starts. `None` if there are none.
pub fn from_starts(
    tables: &Arc<PdbHeuristic>,
    starts: Vec<Start>,
    parity: Parity,
) -> Option<Box<dyn Deepen>> {
    (!starts.is_empty()).then(|| -> Box<dyn Deepen> {
        match column_words(tables) {
            Some(..=10) => Box::new(Ida::new(parity, ColumnTree::<10>::new(tables, starts))),
            Some(..=14) => Box::new(Ida::new(parity, ColumnTree::<14>::new(tables, starts))),
            Some(_) => Box::new(Ida::new(parity, ColumnTree::<18>::new(tables, starts))),
            None => with_whole_nodes(tables, starts, parity),
        }
    })
}

fn with_whole_nodes(tables: &Arc<PdbHeuristic>, starts: Vec<Start>, parity: Parity) -> Box<dyn Deepen> {
    if SmallTree::holds(tables) {
        Box::new(Ida::new(parity, SmallTree::new(tables, starts)))
    } else if MediumTree::holds(tables) {
        Box::new(Ida::new(parity, MediumTree::new(tables, starts)))
    } else {
        Box::new(Ida::new(parity, LargeTree::new(tables, starts)))
    }
}

#[cfg(test)]
pub fn over_tables(
    tables: &Arc<PdbHeuristic>,
    start: &[crate::puzzle::Cell],
    parity: Parity,
) -> Option<Box<dyn Deepen>> {
    from_starts(tables, Vec::from_iter(Start::new(tables, start)), parity)
}

pub struct Ida<T: Tree> {
    parity: Parity,
    tree: T,
    iteration: Iteration,
    /// What is left of `iteration`.
    remainder: Remainder<T::Stack>,
    history: History,
}

impl<T: Tree> Ida<T> {
    pub fn new(parity: Parity, tree: T) -> Self {
        let (iteration, history) = (Iteration::default(), History::new(T::GROWTH));
        Self { parity, tree, iteration, remainder: Remainder::of(None), history }
    }
}

impl<T: Tree> Deepen for Ida<T> {
    fn run(
        &mut self,
        budget: &Budget,
        progress: &Progress,
        longest: u32,
        nodes: &mut u64,
    ) -> Result<(), Stop> {
        loop {
            // Another method may have raised the bound, and made the iteration under way pointless.
            let bound = self.parity.round_up(progress.lower_bound().max(self.tree.first_bound()));
            progress.raise_bound(bound);
            if progress.is_settled() || bound > longest.min(T::DEEPEST) {
                return Ok(());
            }
            budget.check()?;
            if bound != self.iteration.bound {
                self.remainder = Remainder::of(None);
                self.iteration = Iteration::default();
                let last = self.history.last();
                let last_nodes = if last.bound > 0 { last.nodes } else { *nodes / GAIN_OF_A_NEW_SEARCH };
                let root = self.tree.root(bound, last_nodes, budget.memory())?;
                (self.iteration, self.remainder) = (Iteration { bound, nodes: 0 }, Remainder::of(Some(root)));
            }
            let before = self.iteration.nodes;
            let found =
                parallel::run(self.tree.expander(), &mut self.remainder, &mut self.iteration.nodes, budget);
            *nodes += self.iteration.nodes - before;
            if let Some(solution) = found? {
                progress.prove(Path::uncharged(solution));
            } else if self.remainder.stacks.is_empty() {
                self.history.record(self.iteration);
                self.remainder
                    .next_bound
                    .map_or_else(|| progress.prove_unsolvable(), |next| progress.raise_bound(next));
            }
        }
    }

    fn reaches(&self, bound: u32) -> bool {
        self.parity.round_up(bound.max(self.tree.first_bound())) <= T::DEEPEST
    }

    fn forecast(&self, bound: u32) -> f64 {
        self.history.forecast(self.iteration, bound)
    }

    fn growth(&self) -> f64 {
        self.history.growth()
    }

    fn expect_growth(&mut self, growth: f64) {
        self.history.expect_growth(growth);
    }
}

//! What IDA* asks of the depth-first search within it.

use super::history::Growth;
use crate::budget::{Memory, Stop};
use crate::puzzle::Move;

/// The search tree of one start, which each iteration cuts off at its bound.
pub trait Tree {
    type Stack: Stack;

    /// No iteration can have a greater bound.
    const DEEPEST: u32;
    const GROWTH: Growth;

    /// The heuristic at the start, which must miss the goal.
    fn first_bound(&self) -> u32;

    /// All the work of an iteration. `last_nodes` is the size of the one before.
    fn root(&mut self, bound: u32, last_nodes: u64, memory: &Memory) -> Result<Self::Stack, Stop>;

    /// Each thread works with a clone.
    fn expander(&mut self) -> impl Expander<Self::Stack>;
}

/// A share of one iteration's work.
pub trait Stack: Send + Sized {
    /// Whether [`Stack::split`] can ever give work to another thread.
    const SPLITS: bool;

    fn is_empty(&self) -> bool;

    /// Gives away about half the work.
    fn split(&mut self) -> Option<Self>;

    /// Once it is empty: no greater bound below this one would go further. `None` if nothing was cut off.
    fn next_bound(&self) -> Option<u32>;
}

pub trait Expander<S>: Clone + Send + Sync {
    /// Works for up to about 0.1 ms, and returns a solution as soon as there is one. Running out of memory
    /// loses no work.
    fn advance(&mut self, stack: &mut S, nodes: &mut u64) -> Result<Option<Vec<Move>>, Stop>;
}

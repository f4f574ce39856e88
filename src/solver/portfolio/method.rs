//! What the portfolio knows of a method.

use std::time::Duration;

use crate::budget::{Budget, Stop};
use crate::search::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Searches for a shortest solution, and raises the lower bound on the way.
    Prove,
    /// Raises the lower bound without search.
    Bound,
    /// Finds a first solution without search.
    Construct,
    /// Finds shorter solutions, and plans for the time that it is given.
    Shorten,
}

/// A method's claim on the time of its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    pub share: Share,
    /// Why, for the log.
    pub reason: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// In proportion to the others'.
    Part(u32),
    /// No other method of proof is worth any time, or its memory.
    All,
}

impl Bid {
    pub fn part(share: u32, reason: &'static str) -> Option<Self> {
        Some(Self { share: Share::Part(share), reason })
    }

    pub fn all(reason: &'static str) -> Option<Self> {
        Some(Self { share: Share::All, reason })
    }
}

/// How the whole search stands.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub budget: &'a Budget,
    pub progress: &'a Progress,
    /// Proof may stop once the bound passes this.
    pub longest: u32,
    /// The time that all methods have spent on proof.
    pub proving: Duration,
    /// The longest that [`Method::prepare`] may take.
    pub patience: Duration,
}

/// Making one must cost next to nothing, since most never run. The start always misses the goal.
pub trait Method {
    fn name(&self) -> &'static str;

    fn role(&self) -> Role;

    /// `None` while it has nothing to offer.
    fn bid(&self, state: &State) -> Option<Bid>;

    /// Works until it is done or `slice` ends, and posts what it finds. The next call goes on from there.
    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop>;

    /// For proof: gets ready before the bids, outside any slice. Returns how soon to call again.
    fn prepare(&mut self, _state: &State) -> Duration {
        Duration::MAX
    }

    /// For proof: a guess at the seconds that it needs to show that no solution is shorter than `length`.
    fn forecast(&self, _length: u32, _seconds_a_node: f64, _state: &State) -> Option<f64> {
        None
    }

    /// For proof: whether it is about to get much faster, so that its forecast says little.
    fn expects_speed_up(&self, _state: &State) -> bool {
        false
    }

    /// For proof: whether finding a shortest solution takes it far longer than ruling out all shorter ones.
    fn is_slow_to_find(&self) -> bool {
        false
    }

    /// Frees its memory. It may be run again, from the bound that has been reached.
    fn release(&mut self) {}
}

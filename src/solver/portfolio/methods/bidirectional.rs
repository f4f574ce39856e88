//! Bidirectional breadth-first search, which suits a few named tiles with far to go, and crowded blocks.

use std::cell::OnceCell;

use crate::budget::{Budget, Stop};
use crate::puzzle::Domain;
use crate::search::bidirectional::Meet;
use crate::search::tiles;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{
    EVEN_SHARE, EVEN_TIME, LOG2_POSITIONS_AGAINST_NO_TABLES, MAJOR_SHARE, MINOR_SHARE, MOST_REFUSALS,
    NODES_A_POSITION,
};

/// A kind of puzzle, as this method sees it.
pub trait Space<'a> {
    /// `None` if positions are too large to store.
    fn bid(&self, state: &State) -> Option<Bid>;

    fn search(&self, state: &State) -> Result<Box<dyn Meet + 'a>, Stop>;

    /// The nodes that a search has yet to visit to raise its bound to `length`.
    fn forecast(&self, search: &dyn Meet, length: u32, state: &State) -> f64;
}

pub struct Bidirectional<'a, S> {
    space: S,
    search: Option<Box<dyn Meet + 'a>>,
    /// Refusals of memory since it last got anywhere.
    refusals: u32,
    /// The free memory that is worth starting with.
    least_memory: usize,
}

impl<S> Bidirectional<'_, S> {
    pub fn new(space: S) -> Self {
        Self { space, search: None, refusals: 0, least_memory: 0 }
    }
}

pub struct Tiles<'a> {
    domain: &'a Domain<'a>,
    /// What it bids once the even shares are over.
    claim: OnceCell<Option<Bid>>,
}

impl<'a> Tiles<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, claim: OnceCell::new() }
    }
}

impl<'a> Space<'a> for Tiles<'a> {
    fn bid(&self, state: &State) -> Option<Bid> {
        let bid = (*self.claim.get_or_init(|| claim(self.domain)))?;
        if state.proving < EVEN_TIME { Bid::part(EVEN_SHARE, bid.reason) } else { Some(bid) }
    }

    fn search(&self, state: &State) -> Result<Box<dyn Meet + 'a>, Stop> {
        tiles::bidirectional(self.domain, state.budget.memory())
    }

    fn forecast(&self, search: &dyn Meet, length: u32, _: &State) -> f64 {
        search.forecast(length).min(NODES_A_POSITION * self.domain.goal.log2_positions().exp2())
    }
}

fn claim(domain: &Domain) -> Option<Bid> {
    if !tiles::can_pack(domain) {
        None
    } else if domain.goal.log2_positions() <= LOG2_POSITIONS_AGAINST_NO_TABLES {
        Bid::part(MAJOR_SHARE, "the positions are few")
    } else if domain.puzzle.has_walls() || !domain.metric.counts_steps() {
        Bid::part(MAJOR_SHARE, "distances say little here")
    } else {
        Bid::part(MINOR_SHARE, "the two sides may meet early")
    }
}

impl<'a, S: Space<'a>> Method for Bidirectional<'a, S> {
    fn name(&self) -> &'static str {
        "bidirectional search"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        let has_memory = self.search.is_some() || state.budget.memory().available() >= self.least_memory;
        self.space.bid(state).filter(|_| has_memory)
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let (memory, before) = (slice.memory(), *nodes);
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(self.space.search(state)?),
        };
        let outcome = search.run(slice, state.progress, state.longest, nodes);
        self.refusals =
            if *nodes > before { 0 } else { self.refusals } + u32::from(outcome == Err(Stop::Memory));
        if self.refusals >= MOST_REFUSALS {
            // Starting again pays only with far more memory than it has just run out of.
            self.release();
            (self.refusals, self.least_memory) = (0, 2 * memory.available());
        }
        outcome
    }

    fn forecast(&self, length: u32, seconds_a_node: f64, state: &State) -> Option<f64> {
        Some(self.space.forecast(self.search.as_deref()?, length, state) * seconds_a_node)
    }

    fn release(&mut self) {
        self.search = None;
    }
}

//! A first solution, whatever its length.

use crate::budget::{Budget, Stop};
use crate::puzzle::Domain;
use crate::search::construction::construct;
use crate::solver::portfolio::method::{Bid, Method, Role, State};

pub struct Construction<'a> {
    domain: &'a Domain<'a>,
    is_done: bool,
    is_retry: bool,
}

impl<'a> Construction<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, is_done: false, is_retry: false }
    }
}

impl Method for Construction<'_> {
    fn name(&self) -> &'static str {
        "construction"
    }

    fn role(&self) -> Role {
        Role::Construct
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        Bid::all("no solution is known").filter(|_| !self.is_done && state.progress.length().is_none())
    }

    fn run(&mut self, slice: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        let outcome = construct(self.domain.problem, slice, state.progress);
        // A retry that the deadline cuts short says nothing new of the memory.
        if !std::mem::replace(&mut self.is_retry, true) || outcome != Err(Stop::Time) {
            state.progress.set_lacks_memory(outcome == Err(Stop::Memory));
        }
        self.is_done = outcome.is_ok();
        outcome
    }
}

//! Shorter solutions, by beam search.

use crate::budget::{Budget, Stop};
use crate::puzzle::Domain;
use crate::search::beam::improve;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::MAJOR_SHARE;

pub struct Beam<'a>(&'a Domain<'a>);

impl<'a> Beam<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self(domain)
    }
}

impl Method for Beam<'_> {
    fn name(&self) -> &'static str {
        "beam search"
    }

    fn role(&self) -> Role {
        Role::Shorten
    }

    fn bid(&self, _: &State) -> Option<Bid> {
        Bid::part(MAJOR_SHARE, "no proof is in sight")
    }

    fn run(&mut self, slice: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        improve(self.0.problem, slice, state.progress)
    }
}

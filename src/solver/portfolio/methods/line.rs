//! A single row or column, which dynamic programming solves outright.

use crate::budget::{Budget, Stop};
use crate::puzzle::Domain;
use crate::search::{Path, line};
use crate::solver::portfolio::method::{Bid, Method, Role, State};

pub struct Line<'a>(&'a Domain<'a>);

impl<'a> Line<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self(domain)
    }
}

impl Method for Line<'_> {
    fn name(&self) -> &'static str {
        "line"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn bid(&self, _: &State) -> Option<Bid> {
        Bid::all("tiles in a line keep their order")
            .filter(|_| self.0.grid.shape().is_line() && self.0.metric.counts_steps())
    }

    fn run(&mut self, _: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        state.progress.settle(line::solve(self.0.puzzle).map(Path::uncharged));
        Ok(())
    }
}

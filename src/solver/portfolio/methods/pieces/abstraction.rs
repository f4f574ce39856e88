//! A* on the pieces that matter, which suits a roomy board.

use super::context::Context;
use crate::budget::{Budget, Stop};
use crate::search::pieces::abstraction::Refinement;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{EVEN_SHARE, MINOR_SHARE};

pub struct Abstraction<'a> {
    refinement: Refinement<'a>,
    /// Whether the bound was its own when it last ran.
    is_ahead: bool,
    /// The free memory that is worth starting with.
    least_memory: usize,
}

impl<'a> Abstraction<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { refinement: Refinement::new(context.problem), is_ahead: true, least_memory: 0 }
    }
}

impl Method for Abstraction<'_> {
    fn name(&self) -> &'static str {
        "abstraction refinement"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        if self.refinement.is_too_large() || state.budget.memory().available() < self.least_memory {
            None
        } else if self.is_ahead {
            Bid::part(EVEN_SHARE, "few pieces may matter")
        } else {
            Bid::part(MINOR_SHARE, "its bound is behind")
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let outcome = self.refinement.run((slice, state.budget), state.progress, state.longest, nodes);
        self.is_ahead = self.refinement.bound() >= state.progress.lower_bound();
        self.least_memory = 0;
        if outcome == Err(Stop::Memory) {
            self.release();
            self.least_memory = 2 * state.budget.memory().available();
        }
        outcome
    }

    fn release(&mut self) {
        self.refinement.release();
    }
}

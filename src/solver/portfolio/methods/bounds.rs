//! The lower bounds that need no search: the estimate, and then the least-cost assignment.

use crate::budget::{Budget, Stop};
use crate::heuristic::{Assignment, Estimate};
use crate::puzzle::Domain;
use crate::solver::portfolio::method::{Bid, Method, Role, State};

pub struct Bounds<'a> {
    domain: &'a Domain<'a>,
    stage: Stage<'a>,
}

enum Stage<'a> {
    Estimate,
    Assignment(Box<Assignment<'a>>),
    Done,
}

impl<'a> Bounds<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, stage: Stage::Estimate }
    }
}

impl Method for Bounds<'_> {
    fn name(&self) -> &'static str {
        "bounds"
    }

    fn role(&self) -> Role {
        Role::Bound
    }

    fn bid(&self, _: &State) -> Option<Bid> {
        match self.stage {
            Stage::Estimate => Bid::all("an unproven answer needs a bound"),
            Stage::Assignment(_) => Bid::all("walls or like tiles make distances longer"),
            Stage::Done => None,
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        let domain = self.domain;
        if let Stage::Estimate = self.stage {
            state
                .progress
                .raise_bound(domain.parity.round_up(Estimate::new(domain, state.budget).thorough_bound()));
            let assignment = Assignment::is_informative(domain).then(|| Box::new(Assignment::new(domain)));
            self.stage = assignment.map_or(Stage::Done, Stage::Assignment);
        }
        if let Stage::Assignment(assignment) = &mut self.stage {
            let outcome = assignment.run(slice);
            state.progress.raise_bound(domain.parity.round_up(assignment.bound()));
            outcome?;
        }
        self.stage = Stage::Done;
        Ok(())
    }
}

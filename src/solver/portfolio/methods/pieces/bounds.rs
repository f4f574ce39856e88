//! The lower bounds that need no search: each piece's distance, and for tiles their single steps.

use super::context::Context;
use crate::budget::{Budget, Stop};
use crate::heuristic::Estimate;
use crate::puzzle::Domain;
use crate::search::pieces::Distances;
use crate::solver::portfolio::method::{Bid, Method, Role, State};

pub struct Bounds<'a> {
    context: &'a Context<'a>,
    is_done: bool,
}

impl<'a> Bounds<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, is_done: false }
    }
}

impl Method for Bounds<'_> {
    fn name(&self) -> &'static str {
        "distances of pieces"
    }

    fn role(&self) -> Role {
        Role::Bound
    }

    fn bid(&self, _: &State) -> Option<Bid> {
        Bid::all("an unproven answer needs a bound").filter(|_| !self.is_done)
    }

    fn run(&mut self, slice: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        if let Some((in_steps, _)) = &self.context.in_steps {
            // A move need enter no blank twice.
            let domain = Domain::new(in_steps);
            let steps = Estimate::new(&domain, state.budget).thorough_bound();
            state.progress.raise_bound(steps.div_ceil(domain.goal.blanks() as u32));
        }
        let model = self.context.model(state.budget)?;
        let distances = model.goals.first().map(|goal| Distances::new(model, goal, model.metric, slice));
        match distances.transpose()?.flatten() {
            Some(distances) => state.progress.raise_bound(distances.sum(model, &model.start)),
            None => state.progress.prove_unsolvable(),
        }
        self.is_done = true;
        Ok(())
    }
}

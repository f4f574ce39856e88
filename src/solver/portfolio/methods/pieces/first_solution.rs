//! A first solution for blocks or cars. It takes a search, so it takes turns with the methods of proof.

use super::context::Context;
use super::tuning::FIRST_SHORTENING;
use crate::budget::{Budget, Stop};
use crate::search::pieces::restarts::Restarts;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::MAJOR_SHARE;

pub struct FirstSolution<'a> {
    context: &'a Context<'a>,
    restarts: Restarts,
}

impl<'a> FirstSolution<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, restarts: Restarts::new(0) }
    }
}

impl Method for FirstSolution<'_> {
    fn name(&self) -> &'static str {
        "width search"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        let is_wanted = state.progress.length().is_none() && state.longest == u32::MAX;
        Bid::part(MAJOR_SHARE, "no solution is known").filter(|_| is_wanted)
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let model = self.context.model(state.budget)?;
        let Some(mut plan) = self.restarts.next_plan(model, (slice, state.budget), nodes)? else {
            state.progress.prove_unsolvable();
            return Ok(());
        };
        // A plan that is shortened only in part is a solution too.
        let _ = plan.eliminate(&state.budget.for_at_most(FIRST_SHORTENING));
        state.progress.offer(plan.path()?);
        Ok(())
    }

    /// Without a solution there is nothing to shorten, so the proof is never given up.
    fn expects_speed_up(&self, state: &State) -> bool {
        state.progress.length().is_none()
    }

    fn release(&mut self) {
        self.restarts.release();
    }
}

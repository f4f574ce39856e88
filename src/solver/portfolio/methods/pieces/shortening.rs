//! Shorter solutions for pieces: fresh ones from width search, and then ever longer stretches solved again.

use std::sync::Arc;

use super::context::Context;
use super::tuning::{FIRST_STRETCH, FIRST_STRETCH_TIME, RESTARTS_FRACTION};
use crate::budget::{Budget, Stop};
use crate::search::Progress;
use crate::search::pieces::plan::Plan;
use crate::search::pieces::restarts::Restarts;
use crate::search::pieces::{Model, stretches};
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::MAJOR_SHARE;

pub struct Shortening<'a> {
    context: &'a Context<'a>,
    restarts: Restarts,
}

impl<'a> Shortening<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, restarts: Restarts::new(1) }
    }

    fn restart(
        &mut self,
        model: &Arc<Model>,
        slice: &Budget,
        progress: &Progress,
        nodes: &mut u64,
    ) -> Result<(), Stop> {
        while !progress.is_settled()
            && let Some(mut plan) = self.restarts.next_plan(model, (slice, slice), nodes)?
        {
            let outcome = plan.eliminate(slice);
            progress.offer(plan.path()?);
            outcome?;
        }
        Ok(())
    }
}

impl Method for Shortening<'_> {
    fn name(&self) -> &'static str {
        "shortening"
    }

    fn role(&self) -> Role {
        Role::Shorten
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        state.progress.length().and(Bid::part(MAJOR_SHARE, "no proof is in sight"))
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let (model, progress) = (self.context.model(state.budget)?, state.progress);
        if self.context.in_steps.is_none() {
            // Whatever ends them, the best so far is worth the rest of the time.
            let _ = self.restart(
                model,
                &slice.for_at_most(slice.remaining() / RESTARTS_FRACTION),
                progress,
                nodes,
            );
            self.restarts.release();
        }
        let (mut length, mut time) = (FIRST_STRETCH, FIRST_STRETCH_TIME);
        while !progress.is_settled()
            && let Some(best) = progress.findings().best
        {
            slice.check()?;
            let swept = stretches::sweep(self.context.problem, &best, (length, time), slice, nodes)?;
            let mut plan = Plan::of_moves(model, &swept, slice)?;
            let outcome = plan.eliminate(slice);
            progress.offer(plan.path()?);
            outcome?;
            if plan.len() == best.len() {
                (length, time) = (length + length / 3, time.saturating_mul(2).min(slice.remaining()));
                length = if length > best.len() * 4 / 3 { FIRST_STRETCH } else { length };
            }
        }
        Ok(())
    }
}

//! Solutions for tiles from the methods that count single steps, with the steps merged into moves.

use super::context::Context;
use super::tuning::{FIRST_SHORTENING, MERGING_FRACTION};
use crate::budget::{Budget, Stop};
use crate::puzzle::TileProblem;
use crate::search::Progress;
use crate::search::beam::improve;
use crate::search::construction::construct;
use crate::search::pieces::plan::Plan;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::MAJOR_SHARE;

/// Construction or beam search, by its role.
pub struct BySteps<'a> {
    context: &'a Context<'a>,
    in_steps: &'a (TileProblem, Progress),
    role: Role,
    is_done: bool,
}

impl<'a> BySteps<'a> {
    pub fn new(context: &'a Context, in_steps: &'a (TileProblem, Progress), role: Role) -> Self {
        Self { context, in_steps, role, is_done: false }
    }
}

impl Method for BySteps<'_> {
    fn name(&self) -> &'static str {
        "single steps"
    }

    fn role(&self) -> Role {
        self.role
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        match self.role {
            Role::Construct => Bid::all("no solution is known")
                .filter(|_| !self.is_done && state.progress.length().is_none()),
            _ => Bid::part(MAJOR_SHARE, "fewer steps make fewer moves"),
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, _: &mut u64) -> Result<(), Stop> {
        let (problem, known) = self.in_steps;
        let (outcome, merging) = if self.role == Role::Construct {
            let outcome = construct(problem, slice, known);
            self.is_done = outcome.is_ok();
            state.progress.set_lacks_memory(outcome == Err(Stop::Memory));
            (outcome, slice.for_at_most(FIRST_SHORTENING))
        } else {
            let time = slice.remaining() - slice.remaining() / MERGING_FRACTION;
            (improve(problem, &slice.for_at_most(time), known), slice.clone())
        };
        if let Some(steps) = known.findings().best {
            // A step is a move in any metric.
            state.progress.offer(steps.clone());
            let mut plan = Plan::of_moves(self.context.model(state.budget)?, &steps, slice)?;
            let merged = plan.eliminate(&merging);
            state.progress.offer(plan.path()?);
            return outcome.and(merged);
        }
        outcome
    }
}

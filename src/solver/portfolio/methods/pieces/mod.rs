//! The methods for blocks and cars, and for tiles that go further than one cell in a move.

mod abstraction;
mod bounds;
mod by_steps;
mod context;
mod exhaustive;
mod first_solution;
mod shortening;
mod tuning;

use super::bidirectional::Bidirectional;
use crate::solver::portfolio::method::{Method, Role};

pub use context::Context;

/// For a problem with one goal. Among equal bids, the earlier goes first.
pub fn all<'a>(context: &'a Context) -> Vec<Box<dyn Method + 'a>> {
    let mut methods = for_several_goals(context);
    methods.push(Box::new(abstraction::Abstraction::new(context)));
    methods.push(Box::new(bounds::Bounds::new(context)));
    match &context.in_steps {
        Some(steps) => {
            methods.push(Box::new(by_steps::BySteps::new(context, steps, Role::Construct)));
            methods.push(Box::new(by_steps::BySteps::new(context, steps, Role::Shorten)));
        }
        None => methods.push(Box::new(first_solution::FirstSolution::new(context))),
    }
    methods.push(Box::new(shortening::Shortening::new(context)));
    methods
}

/// Those that look for all the goals at once.
pub fn for_several_goals<'a>(context: &'a Context) -> Vec<Box<dyn Method + 'a>> {
    vec![Box::new(Bidirectional::new(exhaustive::Pieces::new(context)))]
}

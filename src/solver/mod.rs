//! From a puzzle to its answer: the canonical form, the portfolio of methods, hints, counts and scrambles.
//!
//! All of it is synchronous. The server adds a cache and a queue between the same steps.

mod answer;
mod canonical;
mod engine;
mod nearest;
mod portfolio;
pub mod scramble;
mod searcher;
mod stages;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Bug, Replayed, Shortfall, Solution};
pub use canonical::{Canonical, RealCells};
pub use engine::{BestMoves, Solver};
pub use stages::{Stage, Staged};

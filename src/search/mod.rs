//! Finding solutions and proving them shortest. No tokio, no HTTP.

mod approximate;
mod canonical;
mod deepening;
mod general;
mod plan;
mod progress;
mod prover;
pub mod scramble;
mod solver;
mod table_guide;
#[cfg(test)]
mod tests;

pub use canonical::{Canonical, Problem};
pub use general::Solutions;
pub use progress::{Findings, Progress};
pub use solver::{BestMoves, Solver, SolverStats};

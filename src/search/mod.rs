//! Finding solutions and proving them shortest. No tokio, no HTTP.

mod beam;
mod canonical;
pub mod construction;
mod deepening;
mod general;
mod line;
mod path;
mod plan;
mod progress;
mod prover;
pub mod scramble;
mod solver;
mod steps;
mod table_guide;
#[cfg(test)]
mod tests;

pub use crate::puzzle::Problem;
pub use canonical::Canonical;
pub use general::Solutions;
pub use path::Path;
pub use progress::{Findings, Progress};
pub use solver::{BestMoves, Solver, SolverStats};

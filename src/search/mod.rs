//! Finding solutions and proving them shortest. No tokio, no HTTP.

mod approximate;
mod canonical;
mod general;
mod progress;
pub mod scramble;
mod solver;

pub use canonical::{Canonical, Problem};
pub use general::Solutions;
pub use progress::{Findings, Progress};
pub use solver::{BestMoves, Solver, SolverStats};

//! Solves sliding puzzles for any goal. Say where the tiles that you care about must go, and it finds the
//! shortest way.
//!
//! ```
//! use slide_solver::{Options, Puzzle, Solver};
//!
//! // Reverse the bottom row. The `*` cells may end up holding anything.
//! let puzzle = Puzzle::parse("ABC/.DE/FGH", "***/***/HGF")?;
//! let outcome = Solver::default().solve(&puzzle, &Options::default());
//!
//! let solution = outcome.solution().expect("it can be solved");
//! assert_eq!((solution.length(), solution.is_optimal()), (17, true));
//! # Ok::<(), slide_solver::ParseError>(())
//! ```
//!
//! The default features, `server` and `cli`, make the `slide-solver` binary. The library needs neither: with
//! `default-features = false` it brings no async runtime.
#![deny(missing_docs)]
// Hints, counts, scrambles and the like are reached only from the binary.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.

mod puzzle;

mod notation;

mod budget;

mod heuristic;

mod search;

mod solver;

mod library;

#[cfg(feature = "server")]
mod host;

#[cfg(feature = "server")]
mod service;

#[cfg(feature = "server")]
mod api;

#[cfg(feature = "server")]
mod http;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{Allocator, run};
pub use library::{Move, Options, Outcome, ParseError, Puzzle, Solution};
pub use puzzle::{Direction, Metric, Pieces};
pub use solver::Solver;

//! The rules of the game: geometry, boards, goals, moves and solvability. No labels, no search.

mod cell;
mod domain;
mod goal;
mod grid;
mod metric;
mod movegen;
mod moves;
mod region;
mod setup;
mod shape;
pub mod solvability;
mod symmetry;

pub use cell::Cell;
pub use domain::{Domain, Parity};
pub use goal::{Goal, SolvedBoards, pieces};
pub use grid::Grid;
pub use metric::Metric;
pub use movegen::MoveCursor;
pub use moves::Move;
pub use region::Region;
pub use setup::{Flaw, Problem, Puzzle};
pub use shape::{Direction, MAX_CELLS, MAX_SIDE, Shape};
pub use symmetry::Symmetry;

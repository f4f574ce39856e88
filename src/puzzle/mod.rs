//! The rules of the game: boards, goals, moves and solvability. No labels, no search.

mod cell;
mod moves;
mod setup;
mod shape;
pub mod solvability;
mod symmetry;

pub use cell::Cell;
pub use moves::{BadSolution, Metric, Move, for_each_move};
pub use setup::{Flaw, Puzzle};
pub use shape::{Direction, MAX_CELLS, MAX_SIDE, Shape};
pub use symmetry::Symmetry;

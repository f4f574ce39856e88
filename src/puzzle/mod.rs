//! The rules of the game: geometry, boards, goals, moves and solvability. No labels, no search.

mod cell;
mod domain;
mod goal;
mod grid;
mod metric;
mod movegen;
mod moves;
mod piece;
mod playback;
mod region;
mod setup;
mod shape;
pub mod solvability;
mod staging;
mod symmetry;

pub use cell::{Cell, MAX_KINDS};
pub use domain::{Domain, Parity};
pub use goal::{Goal, SolvedBoards, pieces};
pub use grid::Grid;
pub use metric::{Metric, TileMetric};
pub use movegen::MoveCursor;
pub use moves::Move;
pub use piece::{Form, Piece, Pieces, join};
pub use playback::{Playback, Slide};
pub use region::Region;
pub use setup::{Flaw, Problem, Puzzle, TileProblem};
pub use shape::{Direction, MAX_CELLS, MAX_SIDE, Shape};
pub use staging::Staging;
pub use symmetry::Symmetry;

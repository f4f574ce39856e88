//! Puzzles whose pieces are larger than a cell, or go further than one in a move.

pub mod abstraction;
mod bitboard;
mod distances;
pub mod exact;
mod goals;
mod guide;
mod keys;
mod model;
mod occupancy;
mod packed;
pub mod plan;
mod position;
pub mod restarts;
pub mod stretches;
pub mod survey;
mod symmetry;
#[cfg(test)]
mod tests;
mod width;

pub use distances::Distances;
pub use model::Model;

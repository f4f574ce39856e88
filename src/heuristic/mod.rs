//! Lower bounds on the moves left.

mod assignment;
mod cuts;
mod distances;
mod estimate;
mod flow;
mod linear_conflict;
pub mod pdb;
mod single_tile;
#[cfg(test)]
mod tests;

pub use assignment::Assignment;
pub use distances::TileDistances;
pub use estimate::Estimate;

//! Decides without search whether a puzzle has a solution: pebble motion on a graph, with colours.
//!
//! Walls cut a board into rooms, each a puzzle of its own. A room is a line or a ring, has one blank
//! (Wilson 1974), or has several (Kornhauser, Miller and Spirakis 1984). The verdict is exact for each.

pub mod classes;
pub mod components;
mod cover;
mod explain;
mod obstacle;
mod one_blank;
pub mod order;
pub mod pairing;
pub mod room;
mod several_blanks;
#[cfg(test)]
mod tests;
mod verdict;

pub use obstacle::Obstacle;
pub use verdict::{Verdict, decide};

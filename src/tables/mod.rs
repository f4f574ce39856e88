//! Pattern databases: which to build for a goal, how to build them, and where they are kept.

mod build;
mod build_crowd;
pub mod cpu;
mod files;
mod goal;
mod grid;
mod heuristic;
mod layout;
mod partition;
mod pattern;
mod ranker;
mod recipe;
mod shelf;
mod spot;
mod stock;
mod store;
mod supply;
mod table;
mod target;
#[cfg(test)]
mod tests;
mod transpose;
mod words;

pub use goal::Goal;
pub use grid::{Grid, MAX_OPEN, NO_CELL, bits};
pub use heuristic::Heuristic;
pub use recipe::{MAX_LAYERS, MAX_LOOKUPS, SMALL_BOARD, SMALL_LOOKUPS};
pub use spot::Spot;
pub use store::Store;
pub use table::Reader;
pub use target::Target;
#[cfg(test)]
pub use tests::heuristic_within;
pub use words::Words;

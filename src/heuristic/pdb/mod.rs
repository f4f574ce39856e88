//! Pattern databases: which to build for a goal, how to build them, and where they are kept.

mod bit_goal;
mod bit_grid;
mod build;
mod cache;
mod context;
pub mod cpu;
mod entry;
mod eviction;
mod files;
mod interference;
mod layout;
mod loader;
mod lookup;
mod partition;
mod pattern;
mod preload;
mod ranker;
mod select;
mod state;
mod table;
mod tailor;
#[cfg(test)]
mod tests;
mod tracker;
mod words;

pub use bit_goal::BitGoal;
pub use bit_grid::{BitGrid, MAX_OPEN, NO_CELL};
pub use cache::PdbCache;
pub use entry::CacheEntry;
pub use lookup::PdbHeuristic;
pub use select::{MAX_LOOKUPS, MAX_PARTITIONS, MEDIUM_LOOKUPS, SMALL_BOARD, SMALL_LOOKUPS};
pub use state::AbstractState;
pub use table::Reader;
pub use tailor::Tailor;
#[cfg(test)]
pub use tests::heuristic_within;
pub use tracker::PdbTracker;
pub use words::Words;

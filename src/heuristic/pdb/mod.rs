//! Pattern databases: which to build for a goal, how to build them, and where they are kept.

mod bit_goal;
mod bit_grid;
mod build;
mod cache;
mod catalogue;
mod choice;
mod context;
pub mod cpu;
mod descent;
mod entry;
mod eviction;
mod files;
mod interference;
mod inventory;
pub mod lanes;
mod layout;
mod loader;
mod lookup;
mod partition;
mod pattern;
mod permutations;
mod preload;
mod prepare;
mod ranker;
mod select;
mod short_record;
mod small_partition;
mod stage;
mod state;
mod table;
mod tailor;
mod tally;
#[cfg(test)]
mod tests;
mod tracker;
mod words;

pub use bit_goal::BitGoal;
pub use bit_grid::{BitGrid, MAX_OPEN, NO_CELL};
pub use cache::PdbCache;
pub use entry::CacheEntry;
pub use lookup::PdbHeuristic;
pub use select::{MAX_LOOKUPS, MAX_PARTITIONS, SMALL_BOARD, SMALL_LOOKUPS};
pub use small_partition::{Probes, SmallPartition};
pub use stage::{Selection, Stage, stages};
pub use state::AbstractState;
pub use tailor::Tailor;
pub use tally::Tally;
#[cfg(test)]
pub use tests::heuristic_within;
pub use tracker::PdbTracker;
pub use words::Words;

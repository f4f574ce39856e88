//! The numbers that share time among the methods for pieces.

use std::time::Duration;

/// Up to this many cells, most puzzles that people make have few enough positions to exhaust.
pub const CROWDED_CELLS: usize = 42;
/// There, bidirectional search runs alone for this long, or for this fraction of the time if that is less.
pub const HEAD_START: Duration = Duration::from_millis(25);
pub const HEAD_START_FRACTION: u32 = 8;
/// A greedy search's solution is about this many times the shortest, so a proof aims at less than its length.
pub const USUAL_EXCESS: u32 = 2;

/// Shortening a first solution takes no longer than this, as the proof is waiting.
pub const FIRST_SHORTENING: Duration = Duration::from_millis(5);
/// Merging single steps into moves gets this fraction of the time for shortening them.
pub const MERGING_FRACTION: u32 = 6;

/// The first stretches that are solved again have this many moves, and this long for each.
pub const FIRST_STRETCH: usize = 6;
pub const FIRST_STRETCH_TIME: Duration = Duration::from_micros(250);
/// Fresh solutions get this fraction of the time for shortening. The rest goes to the best of them.
pub const RESTARTS_FRACTION: u32 = 2;

//! How long a table takes to build on one core, fitted to tables from 4x4 to 6x6.

use std::time::Duration;

use super::moves;
use crate::heuristic::pdb::pattern::{Pattern, Tracking};

/// Rows with more orders are built bottom-up, where their length outweighs the slowdowns below.
const SHORT_ROW: f64 = 128.0;
/// Like tiles fill the board, so the blank's regions are small and a row has entries at many more depths.
const SLOWDOWN_OF_LIKE_TILES: f64 = 2.5;
/// A row's moves are then listed again at each of those depths.
const SLOWDOWN_WITHOUT_STORED_MOVES: f64 = 5.0;
const SLOWDOWN_OF_RUNS: f64 = 1.5;

pub fn expected_time(pattern: &Pattern) -> Duration {
    let dimensions = &pattern.dimensions;
    let (rows, orders) = (dimensions.rows(), dimensions.orders());
    let mut nanos_a_row = match orders {
        _ if dimensions.is_identical() => 6.0,
        ..=24.0 => 60.0 + 6.0 * orders,
        ..=SHORT_ROW => 350.0,
        _ => 300.0 + 2.0 * orders,
    };
    if orders <= SHORT_ROW && !dimensions.is_identical() {
        if dimensions.tracking == Tracking::Region && dimensions.tiles() > dimensions.counts.len() {
            nanos_a_row *= SLOWDOWN_OF_LIKE_TILES;
        }
        if !moves::are_worth_storing(pattern, rows as usize) {
            nanos_a_row *= SLOWDOWN_WITHOUT_STORED_MOVES;
        }
    }
    if !dimensions.metric.counts_steps() {
        nanos_a_row *= SLOWDOWN_OF_RUNS;
    }
    Duration::from_nanos((rows * nanos_a_row) as u64)
}

#[cfg(test)]
mod tests {
    use super::expected_time;
    use crate::heuristic::pdb::build::tests::random_pattern;
    use crate::heuristic::pdb::pattern::Tracking;

    #[test]
    fn a_tile_in_a_large_crowd_is_expected_to_be_slow() {
        let nanos_a_row = |counts: &[usize]| {
            let pattern = random_pattern(0, (5, 5), counts, Tracking::Region);
            expected_time(&pattern).as_nanos() as f64 / pattern.dimensions.rows()
        };
        assert!(nanos_a_row(&[1, 15]) > 10.0 * nanos_a_row(&[1, 1]));
        assert!(nanos_a_row(&[15]) < nanos_a_row(&[1, 1]));
    }
}

//! The moves needed to take one tile home, when a blank must be brought to its front for every step.

use crate::puzzle::TileMetric;

/// A step round a corner: two moves bring the blank from behind the tile, and one shifts the tile.
const TURNING_STEP: u32 = 3;

/// A row and a column, counted from the tile.
pub type Offset = [i32; 2];

/// For a lone blank, which needs `least_approach` moves at least to come beside the tile.
/// Away from walls and edges, this is exact.
pub fn with_one_blank(home: Offset, blank: Offset, least_approach: u32, metric: TileMetric) -> u32 {
    let starting_along = |axis: usize| {
        let (along, across) = (home[axis].unsigned_abs(), home[1 - axis].unsigned_abs());
        let straight_steps = along + across - (2 * along).min(2 * across + 1);
        let (ahead, aside) = (blank[axis] * home[axis].signum(), blank[1 - axis].unsigned_abs());
        let sidestep = if ahead < 0 && aside == 0 { 2 } else { 0 };
        let (approach, straight_extra) = match metric {
            TileMetric::Single => (ahead.abs_diff(1) + aside + sidestep, 2),
            TileMetric::Multi => (u32::from(ahead <= 0) + u32::from(aside > 0) + sidestep, 1),
        };
        approach.max(least_approach)
            + 1
            + TURNING_STEP * (along + across - 1)
            + straight_extra * straight_steps
    };
    // A first step away from home costs more than it could save.
    (0..2).filter(|&axis| home[axis] != 0).map(starting_along).min().unwrap_or(0)
}

/// For several blanks, the nearest of which needs `approach` moves to come beside the tile.
/// Each blank may serve one step for free; for any other, it must come round from behind.
pub fn with_blanks(home: Offset, blanks: u32, approach: u32, metric: TileMetric) -> u32 {
    match (home[0].unsigned_abs() + home[1].unsigned_abs(), metric) {
        (steps @ 0, _) | (steps, TileMetric::Multi) => steps,
        (steps, TileMetric::Single) => approach + steps + (TURNING_STEP - 1) * steps.saturating_sub(blanks),
    }
}

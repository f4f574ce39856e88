//! Fixed pseudo-random numbers, for hash keys and for varying restarts.

use crate::puzzle::Cell;

/// The output function of SplitMix64.
#[inline]
pub fn scatter(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The bits for a tile on a cell, in each half of a fingerprint.
#[inline]
pub fn zobrist(half: usize, tile: Cell, cell: usize) -> u64 {
    scatter((half as u64) << 32 | u64::from(tile.code()) << 16 | cell as u64)
}

/// An odd number for each index.
#[inline]
pub fn mix(index: usize) -> u32 {
    (scatter(!(index as u64) << 1) >> 32) as u32 | 1
}

//! Fixed pseudo-random numbers, for hash keys and for varying restarts.

/// A well-mixed odd number for each index.
pub fn mix(index: usize) -> u32 {
    let round = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (round(round(round(!(index as u64) << 1))) >> 32) as u32 | 1
}

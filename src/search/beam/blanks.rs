//! Finds the blanks of a board quickly, so that a beam's positions need not list them.

use super::space::Piece;

/// Of more blanks than this, a position tries those by its last move and a sample. Other positions try others.
pub const MOST_BLANKS_TRIED: usize = 16;
/// Cells compared at once.
const CHUNK: usize = 16;

/// Every cell that holds kind 0, going round the board from a place that `random` picks.
#[inline(always)]
pub fn blanks_from<P: Piece>(board: &[P], random: u32) -> impl Iterator<Item = usize> {
    let chunks = board.len().div_ceil(CHUNK);
    let first = ((u64::from(random) * chunks as u64) >> u32::BITS) as usize;
    (first..chunks).chain(0..first).flat_map(move |chunk| {
        let cells = board[chunk * CHUNK..].iter().take(CHUNK).enumerate();
        let bits = cells.fold(0, |bits, (bit, &piece)| bits | u32::from(piece == P::default()) << bit);
        ones(bits).map(move |bit| chunk * CHUNK + bit)
    })
}

/// The places of the bits that are set.
#[inline(always)]
pub fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

//! Eight lanes of 32 bits, which hold a pattern's position only on a small board.

use super::operations::{Arithmetic, Mask};

pub const HALVES: usize = 8;

/// A test is all ones in the lanes where it holds, and zero in the rest.
pub trait Halves: Arithmetic {
    /// From the first eight words.
    fn load(words: &[u32]) -> Self;

    fn store(self, words: &mut [u32]);

    fn equals(self, other: Self) -> Self;

    /// Both are below 2^31.
    fn exceeds(self, other: Self) -> Self;

    /// The lanes in which this test holds.
    fn mask(self) -> Mask;

    /// `self` where the test holds, and `other` in the rest.
    fn or_else(self, test: Self, other: Self) -> Self;

    /// Moves the masked lanes to the front. The rest are left with any values.
    fn compress(self, mask: Mask) -> Self;

    /// For every byte, the one that its low four bits name, or zero if its top bit is set.
    fn shuffle(self, bytes: &[u8; 16]) -> Self;
}

/// Work on [`Halves`]. Only what is `#[inline(always)]` gets the processor's features.
pub trait HalvesKernel {
    type Output;

    fn run<H: Halves>(self) -> Self::Output;
}

//! Draws that never change: the raw ChaCha stream, with this file's own key and ranges.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use twox_hash::XxHash3_64;

const KEY_BYTES: usize = 32;

pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// The key starts as the seed's length. Each block of the seed is mixed in, and the key then
    /// replaced by the start of its own stream.
    pub fn new(seed: &str) -> Self {
        let mut key = [0; KEY_BYTES];
        for block in
            [&(seed.len() as u64).to_le_bytes()[..]].into_iter().chain(seed.as_bytes().chunks(KEY_BYTES))
        {
            key.iter_mut().zip(block).for_each(|(byte, mixed)| *byte ^= mixed);
            ChaCha8Rng::from_seed(key).fill_bytes(&mut key);
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Uniform below `bound`, which fits 32 bits: the low bits of words, until they are in range.
    pub fn below(&mut self, bound: usize) -> usize {
        let mask = bound.next_power_of_two() - 1;
        loop {
            let draw = self.0.next_u32() as usize & mask;
            if draw < bound.max(1) {
                return draw;
            }
        }
    }

    pub fn below_wide(&mut self, bound: u128) -> u128 {
        let mask = bound.next_power_of_two() - 1;
        loop {
            let draw = (0..4).fold(0, |bits, _| bits << u32::BITS | u128::from(self.0.next_u32())) & mask;
            if draw < bound.max(1) {
                return draw;
            }
        }
    }

    /// For [`rank`].
    pub fn salt(&mut self) -> u64 {
        self.below_wide(1 << u64::BITS) as u64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Taking the position of least rank is a uniform draw that no order of listing affects.
pub(super) fn rank(salt: u64, position: impl Iterator<Item = u16>) -> u64 {
    XxHash3_64::oneshot_with_seed(salt, &Vec::from_iter(position.flat_map(u16::to_le_bytes)))
}

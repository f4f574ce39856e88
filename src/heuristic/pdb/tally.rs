//! All that a search under a bound must remember of a node's distances, in two words.

use super::lanes::{Lanes, Mask};
use super::lookup::PdbHeuristic;
use super::state::AbstractState;

const ONES: u64 = u64::from_le_bytes([1; 8]);

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Tally<L = u64> {
    /// A byte for each partition: the moves that the bound allows beyond its sum.
    pub slack: L,
    /// The low two bits of each look-up's distance.
    pub residues: L,
}

/// A one in the byte of each partition that has a bit here.
pub fn one_in_each(partitions: u8) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|partition| partitions >> partition & 1))
}

impl Tally {
    /// The bound must be at least each partition's sum.
    pub fn new(heuristic: &PdbHeuristic, readings: &[(AbstractState, u32)], bound: u8) -> Self {
        let mut slack = heuristic.sums(readings).map(|sum| bound - sum as u8);
        slack[heuristic.partitions..].fill(u8::MAX);
        let residues =
            readings.iter().rfold(0, |packed, (_, distance)| packed << 2 | u64::from(distance % 4));
        Self { slack: u64::from_le_bytes(slack), residues }
    }

    #[inline(always)]
    pub fn least_slack(self) -> u8 {
        self.slack.to_le_bytes().into_iter().fold(u8::MAX, u8::min)
    }

    /// What a move of the tile with this code costs the partitions that do not count it.
    pub fn uncounted(heuristic: &PdbHeuristic, code: u8) -> u64 {
        let counting = heuristic.lookups.iter().filter(|lookup| lookup.counts(code));
        let all = ((1_u32 << heuristic.partitions) - 1) as u8;
        one_in_each(counting.fold(all, |left, lookup| left & !lookup.partitions))
    }
}

impl<L: Lanes> Tally<L> {
    #[inline(always)]
    pub(super) fn residue(self, lookup: L) -> L {
        self.residues >> (lookup + lookup) & 3.into()
    }

    /// After a move that a look-up counts. `cost` is the move and the change in distance together, from 0 to 2.
    #[inline(always)]
    pub(super) fn follow(self, lookup: L, partitions: L, cost: L) -> (Self, Mask) {
        let before = self.residue(lookup);
        let flipped = (before ^ (before + cost + 3.into())) & 3.into();
        let followed = Self { residues: self.residues ^ flipped << (lookup + lookup), ..self };
        followed.spend(partitions << cost >> 1.into() & (3 * ONES).into())
    }

    /// Takes up to two moves from each byte. Also returns the lanes in which some byte had too few.
    #[inline(always)]
    pub fn spend(self, moves: L) -> (Self, Mask) {
        let slack = self.slack.wrapping_sub(moves);
        (Self { slack, ..self }, (slack & !self.slack).meets((0x80 * ONES).into()))
    }

    #[inline(always)]
    pub(super) fn or_else(self, mask: Mask, other: Self) -> Self {
        Self {
            slack: self.slack.or_else(mask, other.slack),
            residues: self.residues.or_else(mask, other.residues),
        }
    }
}

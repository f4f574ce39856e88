//! The moves behind every position in a beam, packed many to a back pointer.

use crate::budget::{ChargedVec, Memory, Stop};
use crate::search::back_pointers::{BackPointers, Link};

/// A path's latest moves, packed, and where the earlier ones are.
pub type Tail = Link<u64>;

/// All paths in a beam have one length, so all their tails fill up at once.
pub struct Paths {
    bits: u32,
    tree: BackPointers<u64>,
}

impl Paths {
    /// For moves whose codes are all below `codes`.
    pub fn new(codes: usize, memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { bits: codes.next_power_of_two().ilog2(), tree: BackPointers::new(memory)? })
    }

    #[inline]
    pub fn extend(&self, tail: Tail, code: u32) -> Tail {
        Tail { item: tail.item << self.bits | u64::from(code), ..tail }
    }

    /// Whether the tails are full after so many moves.
    pub fn are_tails_full(&self, depth: usize) -> bool {
        depth.is_multiple_of(self.moves_per_link())
    }

    /// Stores a full tail, and gives an empty one that follows it.
    pub fn store(&mut self, tail: Tail) -> Result<Tail, Stop> {
        Ok(Tail { item: 0, previous: self.tree.extend([tail].into_iter())? })
    }

    /// Once the tree has doubled, drops the links that no tail leads to. `each_tail` visits them all.
    pub fn prune(&mut self, mut each_tail: impl FnMut(&mut dyn FnMut(&mut Tail))) -> Result<(), Stop> {
        if !self.tree.is_overgrown(0) {
            return Ok(());
        }
        self.tree.collect_garbage(|visit| each_tail(&mut |tail| visit(&mut tail.previous)))
    }

    /// The codes of a path of `depth` moves, in playing order. A full tail must not be stored yet.
    pub fn codes(&self, tail: Tail, depth: usize, memory: &Memory) -> Result<ChargedVec<u32>, Stop> {
        let mut codes = ChargedVec::filled(memory, depth, 0)?;
        let words = std::iter::once(tail.item).chain(self.tree.back_from(tail.previous));
        for (link, mut word) in codes.chunks_mut(self.moves_per_link()).rev().zip(words) {
            for code in link.iter_mut().rev() {
                *code = (word & ((1 << self.bits) - 1)) as u32;
                word >>= self.bits;
            }
        }
        Ok(codes)
    }

    fn moves_per_link(&self) -> usize {
        (u64::BITS / self.bits) as usize
    }
}

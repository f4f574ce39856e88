//! The moves behind every position in a beam, as a tree that forgets its dead branches.

use crate::budget::{ChargedVec, Memory, Stop};

/// A path's latest moves, packed, and where the earlier ones are.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub struct Tail {
    recent: u64,
    /// Counts from 1, with 0 for the start.
    earlier: u32,
}

/// All paths in a beam have one length, so all their tails fill up at once.
pub struct BackPointers {
    bits: u32,
    links: ChargedVec<Tail>,
    links_after_pruning: usize,
}

impl BackPointers {
    /// For moves whose codes are all below `codes`.
    pub fn new(codes: usize, memory: &Memory) -> Result<Self, Stop> {
        let links = ChargedVec::filled(memory, 1, Tail::default())?;
        Ok(Self { bits: codes.next_power_of_two().ilog2(), links, links_after_pruning: 0 })
    }

    #[inline]
    pub fn extend(&self, tail: Tail, code: u32) -> Tail {
        Tail { recent: tail.recent << self.bits | u64::from(code), ..tail }
    }

    /// Whether the tails are full after so many moves.
    pub fn are_tails_full(&self, depth: usize) -> bool {
        depth.is_multiple_of(self.moves_per_link())
    }

    /// Stores a full tail, and gives an empty one that follows it.
    pub fn store(&mut self, tail: Tail) -> Result<Tail, Stop> {
        self.links.push(tail)?;
        Ok(Tail { recent: 0, earlier: self.links.len() as u32 - 1 })
    }

    /// Once the tree has doubled, drops the links that no tail leads to. `each_tail` visits them all.
    pub fn prune(&mut self, mut each_tail: impl FnMut(&mut dyn FnMut(&mut Tail))) -> Result<(), Stop> {
        if self.links.len() < 2 * self.links_after_pruning {
            return Ok(());
        }
        let mut renumbered = ChargedVec::filled(self.links.memory(), self.links.len(), 0_u32)?;
        each_tail(&mut |tail| renumbered[tail.earlier as usize] = 1);
        for link in (1..self.links.len()).rev() {
            if renumbered[link] != 0 {
                renumbered[self.links[link].earlier as usize] = 1;
            }
        }
        renumbered[0] = 0;
        let mut kept = 1;
        for link in 1..self.links.len() {
            if renumbered[link] != 0 {
                let Tail { recent, earlier } = self.links[link];
                self.links[kept] = Tail { recent, earlier: renumbered[earlier as usize] };
                renumbered[link] = kept as u32;
                kept += 1;
            }
        }
        self.links.truncate(kept);
        self.links_after_pruning = kept;
        each_tail(&mut |tail| tail.earlier = renumbered[tail.earlier as usize]);
        Ok(())
    }

    /// The codes of a path of `depth` moves, in playing order. A full tail must not be stored yet.
    pub fn codes(&self, mut tail: Tail, depth: usize) -> Result<ChargedVec<u32>, Stop> {
        let mut codes = ChargedVec::filled(self.links.memory(), depth, 0)?;
        for link in codes.chunks_mut(self.moves_per_link()).rev() {
            for code in link.iter_mut().rev() {
                *code = (tail.recent & ((1 << self.bits) - 1)) as u32;
                tail.recent >>= self.bits;
            }
            tail = self.links[tail.earlier as usize];
        }
        Ok(codes)
    }

    fn moves_per_link(&self) -> usize {
        (u64::BITS / self.bits) as usize
    }
}

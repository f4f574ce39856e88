//! A number for each position, by linear probing. Unlike [`Visited`](super::visited::Visited), it can prefetch,
//! and a look-up reads one cache line. A large breadth-first search mostly waits for memory.

use std::hash::{BuildHasher, Hash};
use std::num::NonZero;

use foldhash::fast::FixedState;

use super::visited::MOST_BYTES;
use crate::budget::{Memory, Reservation, Stop};
use crate::heuristic::pdb::cpu::prefetch;

/// Each shard grows on its own, in a small part of the time that the whole would take.
const SHARDS: usize = 64;
const FIRST_SLOTS: usize = 64;
/// Until it has this many slots, a table makes do with one shard, which grows fourfold and stays half empty.
const SHARDED_FROM: usize = 1 << 16;

type Slot<K> = Option<(K, NonZero<u32>)>;

pub struct Marks<K> {
    shards: Vec<Shard<K>>,
    reservation: Reservation,
}

struct Shard<K> {
    slots: Vec<Slot<K>>,
    /// How many more it takes before it grows.
    room: usize,
}

/// A key with its hash.
#[derive(Clone, Copy)]
pub struct Hashed<K> {
    pub key: K,
    hash: u64,
}

impl<K: Hash> Hashed<K> {
    #[inline]
    pub fn new(key: K) -> Self {
        Self { hash: FixedState::default().hash_one(&key), key }
    }
}

impl<K: Copy + Eq + Hash> Shard<K> {
    fn new(slots: usize, room: usize) -> Self {
        Self { slots: vec![None; slots], room }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> u32::BITS) * self.slots.len() as u64) >> u32::BITS) as usize
    }

    /// The slot that holds the key, or else the empty one where it belongs.
    #[inline]
    fn find(&self, Hashed { key, hash }: Hashed<K>) -> usize {
        let mut at = self.home(hash);
        while self.slots[at].is_some_and(|(held, _)| held != key) {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        at
    }

    #[inline]
    fn add(&mut self, key: Hashed<K>, mark: NonZero<u32>) {
        let at = self.find(key);
        (self.slots[at], self.room) = (Some((key.key, mark)), self.room - 1);
    }
}

impl<K: Copy + Eq + Hash> Marks<K> {
    pub fn new(memory: &Memory) -> Self {
        Self { shards: vec![Shard::new(1, 0)], reservation: memory.nothing() }
    }

    #[inline]
    fn shard(&self, hash: u64) -> usize {
        hash as usize & (self.shards.len() - 1)
    }

    #[inline]
    pub fn prefetch(&self, key: Hashed<K>) {
        let shard = &self.shards[self.shard(key.hash)];
        prefetch(&shard.slots, shard.home(key.hash));
    }

    #[inline]
    pub fn get(&self, key: Hashed<K>) -> Option<NonZero<u32>> {
        let shard = &self.shards[self.shard(key.hash)];
        shard.slots[shard.find(key)].map(|(_, mark)| mark)
    }

    /// For a key that it does not hold. A refusal leaves the table as it was.
    #[inline]
    pub fn add(&mut self, key: Hashed<K>, mark: NonZero<u32>) -> Result<(), Stop> {
        while self.shards[self.shard(key.hash)].room == 0 {
            self.grow(self.shard(key.hash))?;
        }
        let shard = self.shard(key.hash);
        self.shards[shard].add(key, mark);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, index: usize) -> Result<(), Stop> {
        let (old, is_whole) = (self.shards[index].slots.len(), self.shards.len() == 1);
        let splits = is_whole && old >= SHARDED_FROM;
        let slots = if is_whole { (4 * old).max(FIRST_SLOTS) } else { old + old / 2 };
        // The old slots live until the new ones are filled.
        let peak = self.reservation.bytes() + slots * size_of::<Slot<K>>();
        if peak > MOST_BYTES {
            return Err(Stop::Memory);
        }
        self.reservation.resize_spare(peak)?;
        let old = if splits {
            let shards = (0..SHARDS).map(|_| Shard::new(slots / SHARDS, slots / SHARDS * 3 / 4)).collect();
            std::mem::replace(&mut self.shards, shards).swap_remove(0)
        } else {
            std::mem::replace(
                &mut self.shards[index],
                Shard::new(slots, slots * if is_whole { 2 } else { 3 } / 4),
            )
        };
        for (key, mark) in old.slots.into_iter().flatten() {
            let key = Hashed::new(key);
            let shard = self.shard(key.hash);
            assert!(self.shards[shard].room > 0, "the hash spreads keys over the shards");
            self.shards[shard].add(key, mark);
        }
        self.reservation.resize(self.shards.iter().map(|shard| size_of_val(&*shard.slots)).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_every_key_through_growth_and_a_refusal() {
        let (memory, mark) = (Memory::new(4 << 20), |key: u32| NonZero::new(key % 1000 + 1).unwrap());
        let mut marks = Marks::new(&memory);
        let held = (0..).find(|&key| marks.add(Hashed::new(key), mark(key)).is_err()).unwrap();
        assert!(held > 200_000 && marks.shards.len() == SHARDS, "{held}");
        assert!((0..2 * held).all(|key| marks.get(Hashed::new(key)) == (key < held).then(|| mark(key))));
        drop(marks);
        assert_eq!(memory.used(), 0);
    }
}

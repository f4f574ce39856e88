//! A hash map of positions that reserves its memory, and never stalls to grow.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::budget::{Memory, Reservation, Stop};

/// Each shard grows on its own, in a small part of the time that the whole would take.
const SHARDS: usize = 256;
/// Until it holds this many positions, a map makes do with one shard, and is cheap to set up.
const SHARDED_FROM: usize = 3500;
/// The bits of a hash that choose the shard, clear of those that the shards use.
const SHARD_SHIFT: u32 = 40;
/// More would take too long to give back at a deadline.
pub const MOST_BYTES: usize = 384 << 20;

pub struct Visited<K, V> {
    shards: Vec<HashTable<(K, V)>>,
    reservation: Reservation,
}

fn hash(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K: Copy + Eq + Hash, V: Copy> Visited<K, V> {
    pub fn new(memory: &Memory) -> Self {
        Self { shards: vec![HashTable::new()], reservation: memory.nothing() }
    }

    fn shard(&self, hash: u64) -> usize {
        (hash >> SHARD_SHIFT) as usize & (self.shards.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        let hash = hash(key);
        self.shards[self.shard(hash)].find(hash, |entry| entry.0 == *key).map(|entry| entry.1)
    }

    /// Adds or replaces a position. A refusal leaves the map as it was.
    #[inline]
    pub fn set(&mut self, key: K, value: V) -> Result<(), Stop> {
        let hashed = hash(&key);
        let index = self.shard(hashed);
        let shard = &mut self.shards[index];
        if let Some(entry) = shard.find_mut(hashed, |entry| entry.0 == key) {
            entry.1 = value;
        } else if shard.len() < shard.capacity() {
            shard.insert_unique(hashed, (key, value), |entry| hash(&entry.0));
        } else {
            self.grow(index)?;
            return self.set(key, value);
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, index: usize) -> Result<(), Stop> {
        const FIRST_CAPACITY: usize = 28;
        let (held, full) = (self.reservation.bytes(), &self.shards[index]);
        let splits = self.shards.len() == 1 && full.len() >= SHARDED_FROM;
        let capacity =
            if splits { 2 * SHARDS * FIRST_CAPACITY } else { (2 * full.len()).max(FIRST_CAPACITY) };
        // The old table lives until the new one is filled.
        let peak = held + 2 * capacity * size_of::<(K, V)>();
        if peak > MOST_BYTES {
            return Err(Stop::Memory);
        }
        self.reservation.resize_spare(peak)?;
        if splits {
            let shards = (0..SHARDS).map(|_| HashTable::with_capacity(FIRST_CAPACITY)).collect();
            for entry in std::mem::replace(&mut self.shards, shards).into_iter().flatten() {
                let index = self.shard(hash(&entry.0));
                self.shards[index].insert_unique(hash(&entry.0), entry, |entry| hash(&entry.0));
            }
        } else {
            let shard = &mut self.shards[index];
            shard.reserve(capacity - shard.len(), |entry| hash(&entry.0));
        }
        self.reservation.resize(self.shards.iter().map(HashTable::allocation_size).sum())
    }
}

//! A priority queue for few distinct priorities. Among equals, the last in is the first out.

use std::collections::BTreeMap;

use crate::budget::{ChargedVec, Memory, Reservation, Stop};

/// A bucket's share of the map's nodes, which may be half empty.
const BYTES_A_BUCKET: usize = 160;

pub struct BucketQueue<Priority, T> {
    buckets: BTreeMap<Priority, ChargedVec<T>>,
    reservation: Reservation,
}

impl<Priority: Copy + Ord, T> BucketQueue<Priority, T> {
    pub fn new(memory: &Memory) -> Self {
        Self { buckets: BTreeMap::new(), reservation: memory.nothing() }
    }

    /// No item has a lesser one.
    pub fn least(&self) -> Option<Priority> {
        self.buckets.keys().next().copied()
    }

    /// A bucket that is emptied stays until the next call, so the item can be put back without memory.
    pub fn pop(&mut self) -> Option<(Priority, T)> {
        loop {
            let mut bucket = self.buckets.first_entry()?;
            match bucket.get_mut().pop() {
                Some(item) => return Some((*bucket.key(), item)),
                None => drop(bucket.remove()),
            }
        }
    }

    /// Makes room for an item, and for one that is put back.
    #[inline]
    pub fn reserve(&mut self, priority: Priority) -> Result<&mut ChargedVec<T>, Stop> {
        if self.reservation.bytes() <= self.buckets.len() * BYTES_A_BUCKET {
            self.reservation.resize(2 * (self.buckets.len() + 1) * BYTES_A_BUCKET)?;
        }
        let bucket = self.buckets.entry(priority).or_insert_with(|| ChargedVec::new(self.reservation.pool()));
        bucket.reserve(2).map(|()| bucket)
    }

    /// For the item that was popped last.
    pub fn put_back(&mut self, priority: Priority, item: T) {
        let bucket = self.buckets.get_mut(&priority).expect("its bucket stays");
        bucket.push(item).expect("its room was kept");
    }
}

//! A vector that pays for its capacity. Whatever grows with a search's time or a solution's length is one.

use std::ops::{Deref, DerefMut};

use super::memory::{Memory, Reservation};
use super::stop::Stop;

const LEAST_CAPACITY: usize = 16;

/// Growing is charged the new capacity alone, as allocators move large blocks by remapping their pages.
#[derive(Debug)]
pub struct ChargedVec<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T> ChargedVec<T> {
    pub fn new(memory: &Memory) -> Self {
        Self { items: Vec::new(), reservation: memory.nothing() }
    }

    /// Makes room for `more` items. A refusal leaves the vector as it was.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        if more <= self.items.capacity() - self.items.len() { Ok(()) } else { self.grow(more) }
    }

    /// Doubles if it can, and takes smaller steps when memory is short.
    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let (length, needed) = (self.items.len(), self.items.len().saturating_add(more));
        let capacities = [length, length / 4, length / 32].map(|extra| needed.max(length + extra));
        let capacity = (capacities.into_iter().map(|capacity| capacity.max(LEAST_CAPACITY)))
            .find(|capacity| self.reservation.resize(capacity.saturating_mul(size_of::<T>())).is_ok());
        self.items.reserve_exact(capacity.ok_or(Stop::Memory)? - length);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        self.reserve(1).map(|()| self.items.push(item))
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Stop> {
        self.reserve(items.len()).map(|()| self.items.extend(items))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub fn pop_if(&mut self, is_unwanted: impl FnOnce(&mut T) -> bool) -> Option<T> {
        self.items.pop_if(is_unwanted)
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    pub fn memory(&self) -> &Memory {
        self.reservation.pool()
    }

    /// The items with no spare capacity, and what pays for them.
    pub fn into_parts(mut self) -> (Vec<T>, Reservation) {
        self.items.shrink_to_fit();
        self.reservation.shrink_to(size_of_val(&*self.items));
        (self.items, self.reservation)
    }
}

impl<T: Clone> ChargedVec<T> {
    pub fn filled(memory: &Memory, length: usize, item: T) -> Result<Self, Stop> {
        let mut filled = Self::new(memory);
        filled.resize(length, item).map(|()| filled)
    }

    #[inline]
    pub fn resize(&mut self, length: usize, item: T) -> Result<(), Stop> {
        self.reserve(length.saturating_sub(self.items.len())).map(|()| self.items.resize(length, item))
    }
}

impl<T> Deref for ChargedVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for ChargedVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fills_nearly_all_of_a_pool_and_no_more() {
        let memory = Memory::new(100_000);
        let mut words = ChargedVec::new(&memory);
        while words.push(0_u32).is_ok() {
            assert_eq!(memory.used(), 4 * words.items.capacity());
        }
        assert!((24_000..=25_000).contains(&words.len()));
        words.truncate(10);
        let (_items, reservation) = words.into_parts();
        assert_eq!(memory.used(), 40);
        drop(reservation);
        assert_eq!(memory.used(), 0);
    }
}

//! A pool of bytes that work reserves before it allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stop::Stop;

/// Clones share the pool.
#[derive(Clone, Debug)]
pub struct Memory {
    limit: usize,
    used: Arc<AtomicUsize>,
}

/// Gives its bytes back when dropped.
#[derive(Debug)]
pub struct Reservation {
    pool: Memory,
    bytes: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default() }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn available(&self) -> usize {
        self.limit - self.used()
    }

    /// A reservation that is yet to grow.
    pub fn nothing(&self) -> Reservation {
        Reservation { pool: self.clone(), bytes: 0 }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = self.nothing();
        reservation.resize(bytes)?;
        Ok(reservation)
    }
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn pool(&self) -> &Memory {
        &self.pool
    }

    /// Gives back whatever it holds beyond `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        let surplus = self.bytes.saturating_sub(bytes);
        self.pool.used.fetch_sub(surplus, Relaxed);
        self.bytes -= surplus;
    }

    /// Grows or shrinks to `bytes`. A refusal leaves the reservation as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let resized =
            |used: usize| (used - self.bytes).checked_add(bytes).filter(|&sum| sum <= self.pool.limit);
        self.pool.used.fetch_update(Relaxed, Relaxed, resized).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.pool.used.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_never_pass_the_limit_and_come_back() {
        let pool = Memory::new(100);
        let mut first = pool.reserve(60).unwrap();
        assert_eq!(pool.reserve(41).err(), Some(Stop::Memory));
        assert_eq!(first.resize(usize::MAX), Err(Stop::Memory));
        first.resize(10).unwrap();
        assert_eq!(pool.available(), 90);
        drop(first);
        assert_eq!(pool.used(), 0);
    }
}

//! A pool of bytes that work reserves before it allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stop::Stop;

/// Spare reservations leave this fraction of a pool free.
const HEADROOM: usize = 8;

/// One user's account with a pool. Clones share both.
#[derive(Clone, Debug)]
pub struct Memory(Arc<Account>);

#[derive(Debug)]
struct Account {
    limit: usize,
    /// By all the pool's accounts.
    used: Arc<AtomicUsize>,
    own: AtomicUsize,
}

/// Gives its bytes back when dropped.
#[derive(Debug)]
pub struct Reservation {
    pool: Memory,
    bytes: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Account { limit, used: Arc::default(), own: AtomicUsize::new(0) }))
    }

    /// Another account with the same pool.
    pub fn new_account(&self) -> Self {
        Self(Arc::new(Account {
            limit: self.0.limit,
            used: Arc::clone(&self.0.used),
            own: AtomicUsize::new(0),
        }))
    }

    /// Whether other accounts hold enough of the pool to be the cause of a refusal.
    pub fn is_crowded(&self) -> bool {
        self.used().saturating_sub(self.0.own.load(Relaxed)) > self.limit() / HEADROOM
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub fn available(&self) -> usize {
        self.limit() - self.used()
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

    /// See [`Reservation::resize_spare`].
    pub fn reserve_spare(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = self.nothing();
        reservation.resize_spare(bytes)?;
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
        // An easy request reserves nothing, and need not contend for the counters.
        if surplus > 0 {
            self.pool.0.used.fetch_sub(surplus, Relaxed);
            self.pool.0.own.fetch_sub(surplus, Relaxed);
            self.bytes -= surplus;
        }
    }

    /// Grows or shrinks to `bytes`. A refusal leaves the reservation as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize_within(bytes, self.pool.limit())
    }

    /// Grows a table that would take all it could get, leaving room for what other work cannot do without.
    pub fn resize_spare(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize_within(bytes, self.pool.limit() - self.pool.limit() / HEADROOM)
    }

    fn resize_within(&mut self, bytes: usize, limit: usize) -> Result<(), Stop> {
        let resized = |used: usize| (used - self.bytes).checked_add(bytes).filter(|&sum| sum <= limit);
        self.pool.0.used.fetch_update(Relaxed, Relaxed, resized).map_err(|_| Stop::Memory)?;
        self.pool.0.own.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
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

    #[test]
    fn spare_reservations_leave_headroom_and_crowd_only_other_accounts() {
        let (pool, limit) = (Memory::new(800), 700);
        let other = pool.new_account();
        assert_eq!(pool.reserve_spare(limit + 1).err(), Some(Stop::Memory));
        let mut spare = pool.reserve_spare(limit).unwrap();
        assert!(other.is_crowded() && !pool.is_crowded() && other.reserve(100).is_ok());
        spare.resize(100).unwrap();
        assert!(!other.is_crowded());
    }
}

//! What a piece of work may use: time, memory and idle workers.

mod charged;
mod clock;
mod memory;
mod stop;
mod tally;
mod workers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use charged::ChargedVec;
pub use clock::{Clock, SystemClock};
pub use memory::{Memory, Reservation};
pub use stop::Stop;
pub use tally::Tally;
pub use workers::{Claim, Loan, Workers};

/// Clones share one deadline and one cancel flag.
#[derive(Clone, Debug)]
pub struct Budget {
    shared: Arc<Shared>,
    /// An earlier deadline, for one stage of the work.
    cap: Option<Instant>,
}

#[derive(Debug)]
struct Shared {
    clock: Arc<dyn Clock>,
    began: Instant,
    allowed_micros: AtomicU64,
    cancelled: AtomicBool,
    memory: Memory,
    workers: Workers,
    tally: Tally,
}

impl Budget {
    pub fn new(deadline: Instant, memory: Memory, workers: Workers) -> Self {
        Self::with_clock(Arc::new(SystemClock), deadline, memory, workers)
    }

    pub fn with_clock(clock: Arc<dyn Clock>, deadline: Instant, memory: Memory, workers: Workers) -> Self {
        let (began, allowed_micros, cancelled) = (clock.now(), AtomicU64::new(0), AtomicBool::new(false));
        let shared =
            Shared { clock, began, allowed_micros, cancelled, memory, workers, tally: Tally::default() };
        let budget = Self { shared: Arc::new(shared), cap: None };
        budget.set_deadline(deadline);
        budget
    }

    /// A budget with its own memory and no workers to borrow.
    pub fn alone(time: Duration, bytes: usize) -> Self {
        Self::new(Instant::now() + time, Memory::new(bytes), Workers::new(0))
    }

    /// The only clock that a search reads.
    pub fn now(&self) -> Instant {
        self.shared.clock.now()
    }

    /// May move while the work runs, as callers join and leave a shared search.
    pub fn deadline(&self) -> Instant {
        let whole = self.shared.began + Duration::from_micros(self.shared.allowed_micros.load(Relaxed));
        self.cap.map_or(whole, |cap| cap.min(whole))
    }

    pub fn set_deadline(&self, deadline: Instant) {
        let allowed = deadline.saturating_duration_since(self.shared.began);
        self.shared.allowed_micros.store(allowed.as_micros() as u64, Relaxed);
    }

    pub fn remaining(&self) -> Duration {
        self.deadline().saturating_duration_since(self.now())
    }

    /// The same budget, ending after `time` at the latest.
    pub fn for_at_most(&self, time: Duration) -> Self {
        let cap = self.now() + time;
        Self { shared: Arc::clone(&self.shared), cap: Some(self.cap.map_or(cap, |outer| outer.min(cap))) }
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Reads the clock, so call it about once a millisecond rather than once a node.
    pub fn check(&self) -> Result<(), Stop> {
        if self.shared.cancelled.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.now() >= self.deadline() {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Reserve here before any allocation that can grow large.
    pub fn memory(&self) -> &Memory {
        &self.shared.memory
    }

    pub fn workers(&self) -> &Workers {
        &self.shared.workers
    }

    pub fn tally(&self) -> &Tally {
        &self.shared.tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_ends_with_its_own_deadline_or_the_whole_budget() {
        let whole = Budget::alone(Duration::from_secs(3600), 0);
        assert_eq!(whole.for_at_most(Duration::ZERO).check(), Err(Stop::Time));
        let stage = whole.for_at_most(Duration::from_secs(1800));
        assert_eq!(stage.check(), Ok(()));
        whole.set_deadline(Instant::now());
        assert_eq!(stage.check(), Err(Stop::Time));
        whole.cancel();
        assert_eq!(stage.check(), Err(Stop::Cancelled));
    }
}

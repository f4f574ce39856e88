//! A clock that owes nothing to real time, so that scheduling is the same in every run.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::budget::{Budget, Clock, Memory, Workers};

/// Moves on when told to, and by `tick` at each reading. Searches read it as they work, so that measures work.
#[derive(Debug)]
pub struct TestClock {
    now: Mutex<Instant>,
    tick: Duration,
}

impl TestClock {
    pub fn new(tick: Duration) -> Arc<Self> {
        Arc::new(Self { now: Mutex::new(Instant::now()), tick })
    }

    pub fn advance(&self, time: Duration) {
        *self.now.lock() += time;
    }

    /// With no workers to borrow.
    pub fn budget(self: &Arc<Self>, time: Duration, memory: &Memory) -> Budget {
        Budget::with_clock(Arc::clone(self) as _, self.now() + time, memory.clone(), Workers::new(0))
    }
}

impl Clock for TestClock {
    fn now(&self) -> Instant {
        let mut now = self.now.lock();
        *now += self.tick;
        *now
    }
}

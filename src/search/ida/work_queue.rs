//! Shares one iteration's work among threads that may join and leave at any time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// How often a thread without work asks whether it should leave.
const IDLE_POLL: Duration = Duration::from_millis(1);

pub struct WorkQueue<Work> {
    shares: Mutex<Shares<Work>>,
    changed: Condvar,
    is_wanted: AtomicBool,
    is_closed: AtomicBool,
}

struct Shares<Work> {
    waiting: Vec<Work>,
    taken: usize,
}

/// Ends all work if it is dropped in a panic, so that one thread strands no other.
pub struct CloseOnPanic<'a, Work>(pub &'a WorkQueue<Work>);

impl<Work> WorkQueue<Work> {
    pub fn new(waiting: Vec<Work>) -> Self {
        let shares = Mutex::new(Shares { waiting, taken: 0 });
        Self {
            shares,
            changed: Condvar::new(),
            is_wanted: AtomicBool::new(false),
            is_closed: AtomicBool::new(false),
        }
    }

    /// Waits for a share, which must go back through [`WorkQueue::finish`]. `None` when all is done or it is time to go.
    pub fn take(&self, must_leave: &dyn Fn() -> bool) -> Option<Work> {
        let mut shares = self.shares.lock();
        while !self.is_closed() {
            if let Some(work) = shares.waiting.pop() {
                shares.taken += 1;
                return Some(work);
            }
            if shares.taken == 0 || must_leave() {
                break;
            }
            self.is_wanted.store(true, Relaxed);
            self.changed.wait_for(&mut shares, IDLE_POLL);
        }
        None
    }

    /// Ends a share, handing back what is left of it.
    pub fn finish(&self, rest: Option<Work>) {
        let mut shares = self.shares.lock();
        shares.waiting.extend(rest);
        shares.taken -= 1;
        self.changed.notify_all();
    }

    /// Whether a thread is waiting for a share.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Relaxed)
    }

    pub fn give(&self, work: Work) {
        let mut shares = self.shares.lock();
        shares.waiting.push(work);
        self.is_wanted.store(false, Relaxed);
        self.changed.notify_all();
    }

    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    pub fn into_unfinished(self) -> Vec<Work> {
        self.shares.into_inner().waiting
    }
}

impl<Work> Drop for CloseOnPanic<'_, Work> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.close();
        }
    }
}

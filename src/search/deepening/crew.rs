//! Shares one iteration's work among threads that may join and leave at any time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// How often a thread without work asks whether it should leave.
const IDLE_POLL: Duration = Duration::from_millis(1);

pub struct Crew<Work> {
    shares: Mutex<Shares<Work>>,
    changed: Condvar,
    is_hungry: AtomicBool,
    is_dismissed: AtomicBool,
}

struct Shares<Work> {
    waiting: Vec<Work>,
    in_hand: usize,
}

/// Sends everyone home when dropped, so that a panic in one thread strands no other.
pub struct Dismissal<'a, Work>(pub &'a Crew<Work>);

impl<Work> Crew<Work> {
    pub fn new(waiting: Vec<Work>) -> Self {
        let shares = Mutex::new(Shares { waiting, in_hand: 0 });
        Self {
            shares,
            changed: Condvar::new(),
            is_hungry: AtomicBool::new(false),
            is_dismissed: AtomicBool::new(false),
        }
    }

    /// Waits for a share, which must go back through [`Crew::finish`]. `None` when all is done or it is time to go.
    pub fn take(&self, must_leave: &dyn Fn() -> bool) -> Option<Work> {
        let mut shares = self.shares.lock();
        while !self.is_dismissed() {
            if let Some(work) = shares.waiting.pop() {
                shares.in_hand += 1;
                return Some(work);
            }
            if shares.in_hand == 0 || must_leave() {
                break;
            }
            self.is_hungry.store(true, Relaxed);
            self.changed.wait_for(&mut shares, IDLE_POLL);
        }
        None
    }

    /// Ends a share, handing back what is left of it.
    pub fn finish(&self, rest: Option<Work>) {
        let mut shares = self.shares.lock();
        shares.waiting.extend(rest);
        shares.in_hand -= 1;
        self.changed.notify_all();
    }

    /// Whether a thread is waiting for a share.
    pub fn is_hungry(&self) -> bool {
        self.is_hungry.load(Relaxed)
    }

    pub fn give(&self, work: Work) {
        let mut shares = self.shares.lock();
        shares.waiting.push(work);
        self.is_hungry.store(false, Relaxed);
        self.changed.notify_all();
    }

    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
        self.changed.notify_all();
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Relaxed)
    }

    pub fn into_unfinished(self) -> Vec<Work> {
        self.shares.into_inner().waiting
    }
}

impl<Work> Drop for Dismissal<'_, Work> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.dismiss();
        }
    }
}

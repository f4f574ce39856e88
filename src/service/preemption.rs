//! Lets the lines of batches use idle workers, and give way to other requests.
//!
//! A line searches as any request does. But while anyone waits for a worker, the youngest line stops, and waits
//! with its clock paused. That may be the one who was waiting, so lines get workers in order of age.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::sleep;

use super::queue::Queue;

/// How often a line looks at the queue. A search that is stopped frees its worker well within this.
const POLL: Duration = Duration::from_millis(10);

/// A line that has been delayed for this long gives way no more, so that a busy server cannot starve it.
const MOST_DELAY: Duration = Duration::from_secs(10);

/// A line goes on with at least this fraction of its time, since stages and counts must begin again.
const LEAST_FRACTION: u32 = 8;

/// The lines that are searching, and would give way.
#[derive(Default)]
pub(super) struct Preemptible {
    births: Vec<Instant>,
    last_preempted: Option<Instant>,
}

/// One line's claim on a worker.
pub struct Turn<'a> {
    workers: &'a Queue,
    lines: &'a Mutex<Preemptible>,
    closing: &'a watch::Sender<bool>,
    birth: Instant,
    delay: Duration,
}

/// A line's place among the preemptible, until dropped.
struct Listing<'a>(&'a Mutex<Preemptible>, Instant);

impl<'a> Turn<'a> {
    pub(super) fn new(
        workers: &'a Queue,
        lines: &'a Mutex<Preemptible>,
        closing: &'a watch::Sender<bool>,
    ) -> Self {
        Self { workers, lines, closing, birth: Instant::now(), delay: Duration::ZERO }
    }

    pub fn can_wait(&self) -> bool {
        self.delay < MOST_DELAY && !*self.closing.borrow()
    }

    /// When its time began, moved on by all that it has waited.
    pub fn began(&self) -> Instant {
        self.birth + self.delay
    }

    /// Returns when the line should stop its search and [`wait`](Self::wait).
    pub async fn preempted(&self) {
        sleep(POLL).await;
        if self.can_wait() {
            self.lines.lock().births.push(self.birth);
            let _listing = Listing(self.lines, self.birth);
            while !*self.closing.borrow() {
                if self.workers.waiting() > 0 && self.lines.lock().preempt(self.birth) {
                    return;
                }
                sleep(POLL).await;
            }
        }
        std::future::pending().await
    }

    /// Waits until a worker is idle, or is held by a younger line. `limit` is the line's time limit, once it is read.
    pub async fn wait(&mut self, limit: Option<Duration>) {
        let used =
            limit.map_or(Duration::ZERO, |limit| self.began().elapsed().min(limit - limit / LEAST_FRACTION));
        loop {
            sleep(POLL).await;
            self.delay = self.birth.elapsed().saturating_sub(used);
            let has_younger = || self.lines.lock().has_younger(self.birth);
            if !self.can_wait() || self.workers.has_room() || has_younger() {
                return;
            }
        }
    }
}

impl Preemptible {
    fn has_younger(&self, birth: Instant) -> bool {
        self.births.iter().any(|&other| other > birth)
    }

    /// Whether this line is the one to give way now.
    fn preempt(&mut self, birth: Instant) -> bool {
        let is_due =
            self.last_preempted.is_none_or(|last| last.elapsed() >= POLL) && !self.has_younger(birth);
        if is_due {
            self.last_preempted = Some(Instant::now());
        }
        is_due
    }
}

impl Drop for Listing<'_> {
    fn drop(&mut self) {
        let births = &mut self.0.lock().births;
        if let Some(mine) = births.iter().position(|&birth| birth == self.1) {
            births.swap_remove(mine);
        }
    }
}

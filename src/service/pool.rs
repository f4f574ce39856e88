//! Runs searches on tokio's blocking pool, so that easy ones never wait behind hard ones.
//!
//! Nothing tells an easy search from a hard one but trying it. So when every worker is busy, a search
//! first gets a brief attempt in a queue apart, and only then joins the queue for a worker.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use super::failure::Failure;
use super::queue::{Permit, Queue};
use super::shares::Shares;
use crate::budget::{Budget, Memory, Stop};
use crate::solver::Solver;

const QUEUE_PER_WORKER: usize = 32;

/// Attempts are sorted into queues by their cost, so that a flood of 4x4s or of larger boards
/// does not delay lighter ones. These are the most that each queue but the last takes.
const ATTEMPT_CLASSES: [usize; 3] = [10, 16, 100];

/// Attempts on boards past 4x4 seldom settle anything, so a long queue for them only adds delay.
const HEAVY_ATTEMPT_QUEUE: usize = 128;

/// How long a caller with nothing to show may overstay its deadline.
pub const GRACE: Duration = Duration::from_millis(60);

pub const PANICKED: Failure = Failure::Bug("a search panicked");

/// A piece of work. Equal jobs give equal results, so callers can share one.
pub trait Job: Eq + Hash + Send + Sync + 'static {
    /// Where the search leaves its results, for callers to read at any time.
    type Results: Send + Sync + 'static;

    /// How many tiles it has to put in place, as a rough guide to how hard it is.
    fn cost(&self) -> usize;

    /// Works for some milliseconds. Returns whether that finished the search.
    fn attempt(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> bool;

    fn run(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> Result<(), Stop>;

    /// Whether a caller whose time is up should take these results, rather than use its [`GRACE`].
    fn are_presentable(results: &Self::Results) -> bool;
}

pub struct Pool {
    pub solver: Solver,
    pub hard: Queue,
    pub attempts: [Queue; ATTEMPT_CLASSES.len() + 1],
    pub attempt_memory: Memory,
}

impl Pool {
    pub fn new(solver: Solver, shares: &Shares) -> Self {
        let workers = solver.workers().total();
        let queues = [shares.connections, shares.connections, HEAVY_ATTEMPT_QUEUE, HEAVY_ATTEMPT_QUEUE];
        Self {
            solver,
            hard: Queue::new(workers, QUEUE_PER_WORKER * workers),
            attempts: queues.map(|queue| Queue::new(workers.div_ceil(2), queue)),
            attempt_memory: Memory::new(shares.attempts),
        }
    }

    pub fn attempt_queue(&self, job: &impl Job) -> &Queue {
        let cost = job.cost();
        &self.attempts[ATTEMPT_CLASSES.partition_point(|&most| most < cost)]
    }

    /// The thread holds the permit, since it runs on even if this future is dropped.
    pub async fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        permit: Permit,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let pool = Arc::clone(self);
        let thread = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work(&pool)
        });
        thread.await.or(Err(PANICKED))
    }
}

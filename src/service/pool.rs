//! Runs searches on tokio's blocking pool, so that easy ones never wait behind hard ones.
//!
//! Nothing tells an easy search from a hard one but trying it. So when every worker is busy, a search
//! first gets a brief attempt in a lane apart, and only then joins the queue for a worker.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use super::lane::{Lane, Turn};
use super::{Failure, Shares};
use crate::budget::{Budget, Memory, Stop, Workers};
use crate::puzzle::Puzzle;
use crate::search::Solver;

const QUEUE_PER_WORKER: usize = 32;

/// Attempts are sorted into lanes by their heft, so that a flood of 4x4s or of larger boards
/// does not delay lighter ones. These are the most that each lane but the last takes.
const ATTEMPT_CLASSES: [usize; 3] = [10, 16, 100];

/// Attempts on boards past 4x4 seldom settle anything, so a long queue for them only adds delay.
const HEAVY_ATTEMPT_QUEUE: usize = 128;

/// How long a caller with nothing to show may overstay its deadline.
pub const GRACE: Duration = Duration::from_millis(60);

/// A piece of work. Equal searches give equal results, so callers can share one.
pub trait Search: Eq + Hash + Send + Sync + 'static {
    /// Where the search leaves its results, for callers to read at any time.
    type Notes: Send + Sync + 'static;

    /// How many tiles it has to put in place, as a rough guide to how hard it is.
    fn heft(&self) -> usize;

    /// Works for some milliseconds. Returns whether that finished the search.
    fn attempt(&self, solver: &Solver, budget: &Budget, notes: &Self::Notes) -> bool;

    fn run(&self, solver: &Solver, budget: &Budget, notes: &Self::Notes) -> Result<(), Stop>;

    /// Whether a caller whose time is up should take these notes, rather than use its [`GRACE`].
    fn will_do(notes: &Self::Notes) -> bool;
}

pub fn misplaced(puzzle: &Puzzle) -> usize {
    puzzle.goal().iter().zip(puzzle.start()).filter(|(wanted, held)| !wanted.accepts(**held)).count()
}

pub struct Pool {
    pub solver: Solver,
    pub hard: Lane,
    pub attempts: [Lane; ATTEMPT_CLASSES.len() + 1],
    pub search_memory: Memory,
    pub attempt_memory: Memory,
    pub workers: Workers,
}

impl Pool {
    pub fn new(solver: Solver, workers: usize, shares: &Shares) -> Self {
        let queues = [shares.connections, shares.connections, HEAVY_ATTEMPT_QUEUE, HEAVY_ATTEMPT_QUEUE];
        Self {
            solver,
            hard: Lane::new(workers, QUEUE_PER_WORKER * workers),
            attempts: queues.map(|queue| Lane::new(workers.div_ceil(2), queue)),
            search_memory: Memory::new(shares.searches),
            attempt_memory: Memory::new(shares.attempts),
            workers: Workers::new(workers),
        }
    }

    pub fn attempt_lane(&self, search: &impl Search) -> &Lane {
        let heft = search.heft();
        &self.attempts[ATTEMPT_CLASSES.partition_point(|&most| most < heft)]
    }

    /// The thread holds the turn, since it runs on even if this future is dropped.
    pub async fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        turn: Turn,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let pool = Arc::clone(self);
        let thread = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&pool)
        });
        thread.await.map_err(|_| Failure::Bug("a search panicked"))
    }
}

//! Everything between a puzzle that has been read and the solver: cache, shared flights, pool and
//! memory budget. No HTTP.

mod cache;
mod desk;
mod flights;
mod lane;
mod pool;
mod questions;
mod shares;
mod solving;
mod stats;
mod store;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::budget::Memory;
use crate::puzzle::{Puzzle, Shape};
use crate::search::{Problem, Solver};
use cache::Cache;
use desk::Desk;
use flights::Flights;
use lane::Lane;
use pool::Pool;
use questions::{Count, Hint};
use store::Store;

pub use questions::Scramble;
pub use shares::{LEAST_MEMORY, Shares};
pub use solving::{Outcome, Solution};
pub use stats::{Figure, Reading};

/// Work on a board or a solution up to these sizes takes microseconds, so an async thread may do it.
const MOST_INLINE_CELLS: usize = 256;
const MOST_INLINE_MOVES: usize = 4096;

/// A request cannot know its deadline before it is read, so it must not wait long for that.
const READING_QUEUE: usize = 64;

/// Hints, counts and scrambles each get this fraction of the cache.
const DESK_SHARE: usize = 32;

/// Why a request that was read gets no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    QueueFull,
    /// The request's time ran out before any work on it could begin.
    NeverBegun,
    NoMemory,
    Bug(&'static str),
}

/// A request's time, which counts from its arrival.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub arrived: Instant,
    pub limit: Duration,
}

impl Allowance {
    fn deadline(self) -> Instant {
        self.arrived + self.limit
    }
}

pub struct Service {
    pub shares: Shares,
    pub bodies: Memory,
    pub replies: Memory,
    /// For reading large boards and sizing them up.
    pub reading: Lane,
    /// For bodies far longer than a board, which would hold up `reading`.
    pub long_reading: Lane,
    /// Apart from `reading`, so that new requests cannot make finished ones late.
    replaying: Lane,
    pool: Arc<Pool>,
    cache: Cache,
    store: Option<Arc<Store>>,
    solves: Arc<Flights<Problem>>,
    hints: Desk<Hint>,
    counts_of_solutions: Desk<Count>,
    scrambles: Desk<Scramble>,
    counts: stats::Counts,
    warm: AtomicBool,
    closing: watch::Sender<bool>,
}

impl Service {
    pub fn new(solver: Solver, workers: usize, shares: Shares, store: Option<redis::Client>) -> Self {
        let pool = Arc::new(Pool::new(solver, workers, &shares));
        let (closing, replies) = (watch::Sender::new(false), Memory::new(shares.replies));
        let desk_bytes = shares.cache / DESK_SHARE;
        Self {
            shares,
            bodies: Memory::new(shares.bodies),
            reading: Lane::new(workers.max(2), READING_QUEUE),
            long_reading: Lane::new(workers.div_ceil(2), READING_QUEUE),
            replaying: Lane::new(workers.max(2), shares.connections),
            cache: Cache::new(shares.cache - 3 * desk_bytes),
            store: store.map(|client| Store::open(client, replies.clone())),
            solves: Flights::new(Arc::clone(&pool), closing.subscribe()),
            hints: Desk::new(&pool, closing.subscribe(), desk_bytes),
            counts_of_solutions: Desk::new(&pool, closing.subscribe(), desk_bytes),
            scrambles: Desk::new(&pool, closing.subscribe(), desk_bytes),
            counts: stats::Counts::default(),
            warm: AtomicBool::new(false),
            replies,
            pool,
            closing,
        }
    }

    /// Loads and builds the start-up tables. It blocks, and requests are served meanwhile.
    pub fn warm_up(&self) {
        self.pool.solver.warm_up();
        self.warm.store(true, Relaxed);
    }

    pub fn is_warm(&self) -> bool {
        self.warm.load(Relaxed)
    }

    /// From now on, searches reply at once with the best that they have.
    pub fn close(&self) {
        self.closing.send_replace(true);
        self.pool.solver.shut_down();
    }

    pub fn is_closing(&self) -> bool {
        *self.closing.borrow()
    }
}

/// Whether going over this board, or this many moves on it, would hold up an async thread.
pub fn is_bulky(puzzle: &Puzzle, moves: usize) -> bool {
    puzzle.shape().cells() > MOST_INLINE_CELLS || moves > MOST_INLINE_MOVES
}

/// A generous guess at the longest answer for a shape. Carrying each tile home by itself takes fewer.
pub fn most_moves(shape: Shape) -> usize {
    MOST_INLINE_MOVES + 3 * shape.cells() * (shape.width() + shape.height()) / 2
}

//! The parts that all requests share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::cache::Cache;
use super::jobs::{Analyze, Count, Hint, Scramble, Stages};
use super::memo::Memoised;
use super::pool::Pool;
use super::preemption::{Preemptible, Turn};
use super::queue::Queue;
use super::shares::Shares;
use super::single_flight::SingleFlight;
use super::store::SharedStore;
use crate::budget::Memory;
use crate::puzzle::Problem;
use crate::solver::Solver;

/// A request cannot know its deadline before it is read, so it must not wait long for that.
const READING_QUEUE: usize = 64;

/// Hints, counts, scrambles, analyses and stages each get this fraction of the cache.
const MEMO_FRACTION: usize = 32;

pub struct Service {
    pub shares: Shares,
    pub bodies: Memory,
    pub replies: Memory,
    /// The part of `replies` that batches may hold.
    pub(super) batches: Memory,
    /// For reading large boards and sizing them up.
    pub reading: Queue,
    /// For bodies far longer than a board, which would hold up `reading`.
    pub long_reading: Queue,
    /// Apart from `reading`, so that new requests cannot make finished ones late.
    pub(super) replaying: Queue,
    pub(super) pool: Arc<Pool>,
    pub(super) cache: Cache,
    pub(super) cache_hits: AtomicU64,
    pub(super) cache_misses: AtomicU64,
    pub(super) store: Option<Arc<SharedStore>>,
    pub(super) solves: Arc<SingleFlight<Problem>>,
    pub(super) hints: Memoised<Hint>,
    pub(super) counts: Memoised<Count>,
    pub(super) scrambles: Memoised<Scramble>,
    pub(super) analyses: Memoised<Analyze>,
    pub(super) stages: Memoised<Stages>,
    preemptible: Mutex<Preemptible>,
    warm: AtomicBool,
    closing: watch::Sender<bool>,
}

impl Service {
    pub fn new(solver: Solver, shares: Shares, store: Option<redis::Client>) -> Self {
        let workers = solver.workers().total();
        let pool = Arc::new(Pool::new(solver, &shares));
        let (closing, replies) = (watch::Sender::new(false), Memory::new(shares.replies));
        let memo_bytes = shares.cache / MEMO_FRACTION;
        Self {
            shares,
            bodies: Memory::new(shares.bodies),
            reading: Queue::new(workers.max(2), READING_QUEUE),
            long_reading: Queue::new(workers.div_ceil(2), READING_QUEUE),
            replaying: Queue::new(workers.max(2), shares.connections),
            cache: Cache::new(shares.cache - 5 * memo_bytes),
            cache_hits: AtomicU64::new(0),
            cache_misses: AtomicU64::new(0),
            store: store.map(|client| SharedStore::open(client, replies.clone())),
            solves: SingleFlight::new(Arc::clone(&pool), closing.subscribe()),
            hints: Memoised::new(&pool, closing.subscribe(), memo_bytes),
            counts: Memoised::new(&pool, closing.subscribe(), memo_bytes),
            scrambles: Memoised::new(&pool, closing.subscribe(), memo_bytes),
            analyses: Memoised::new(&pool, closing.subscribe(), memo_bytes),
            stages: Memoised::new(&pool, closing.subscribe(), memo_bytes),
            batches: Memory::new(shares.replies / 2),
            preemptible: Mutex::default(),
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

    /// Gets the start-up tables of one problem's goal alone. It blocks.
    pub fn warm_up_for(&self, problem: &Problem) {
        self.pool.solver.warm_up_for(problem);
    }

    pub fn is_warm(&self) -> bool {
        self.warm.load(Relaxed)
    }

    /// From now on, searches reply at once with the best that they have.
    pub fn close(&self) {
        self.closing.send_replace(true);
        self.pool.solver.shut_down();
    }

    pub async fn closed(&self) {
        let _ = self.closing.subscribe().wait_for(|&closing| closing).await;
    }

    /// For a line of a batch, whose time begins now.
    pub fn turn(&self) -> Turn<'_> {
        Turn::new(&self.pool.hard, &self.preemptible, &self.closing)
    }

    pub fn workers(&self) -> usize {
        self.pool.solver.workers().total()
    }

    pub fn is_closing(&self) -> bool {
        *self.closing.borrow()
    }
}

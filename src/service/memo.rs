//! Memoised jobs. They get what solving has: the pool, single flight and a cache.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::failure::Failure;
use super::limits::Allowance;
use super::pool::{Job, Pool};
use super::single_flight::SingleFlight;
use super::trace::Trace;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Puzzle};
use crate::solver::Solver;

const ATTEMPT_TIME: Duration = Duration::from_millis(15);

/// A remembered answer's fixed parts, its node in the LRU, and the allocator's headers.
const MEMO_OVERHEAD: usize = 512;

/// A search that gives its whole answer when it returns.
pub trait Query: Eq + Hash + Send + Sync + 'static {
    type Answer: Send + Sync + 'static;

    fn puzzle(&self) -> &Puzzle;

    fn cost(&self) -> usize {
        self.puzzle().misplaced()
    }

    fn answer(&self, solver: &Solver, budget: &Budget) -> Self::Answer;

    /// Likewise, for a search that can `post` lesser answers on its way, in case it is slow to wind up.
    fn answer_in_steps(
        &self,
        solver: &Solver,
        budget: &Budget,
        _post: &dyn Fn(Self::Answer),
    ) -> Self::Answer {
        self.answer(solver, budget)
    }

    /// Whether more time would change nothing.
    fn is_final(answer: &Self::Answer) -> bool;

    /// Ranks the answers that are not final.
    fn extent(answer: &Self::Answer) -> u64;

    /// What the query and its answer hold on the heap, the puzzle aside.
    fn bytes(&self, answer: &Self::Answer) -> usize;
}

impl<Q: Query> Job for Q {
    type Results = Mutex<Option<Arc<Q::Answer>>>;

    fn cost(&self) -> usize {
        Query::cost(self)
    }

    fn attempt(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> bool {
        self.run(solver, &budget.for_at_most(ATTEMPT_TIME), results).is_ok()
    }

    fn run(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> Result<(), Stop> {
        let post = |answer| {
            let mut best = results.lock();
            if Q::is_final(&answer) || best.as_ref().is_none_or(|best| Q::extent(best) <= Q::extent(&answer))
            {
                *best = Some(Arc::new(answer));
            }
        };
        let answer = self.answer_in_steps(solver, budget, &post);
        let is_final = Q::is_final(&answer);
        post(answer);
        // A search that gave up with time in hand lacked memory.
        if is_final { Ok(()) } else { budget.check().and(Err(Stop::Memory)) }
    }

    fn are_presentable(_: &Self::Results) -> bool {
        false
    }
}

pub struct Memoised<Q: Query> {
    pub single_flight: Arc<SingleFlight<Q>>,
    limit: usize,
    memos: Mutex<Memos<Q>>,
}

struct Memos<Q: Query> {
    answers: LruCache<Arc<Q>, Arc<Q::Answer>>,
    bytes: usize,
}

type Answered<Q> = Option<Arc<<Q as Query>::Answer>>;

impl<Q: Query> Memoised<Q> {
    /// Final answers are remembered in up to `limit` bytes.
    pub fn new(pool: &Arc<Pool>, closing: watch::Receiver<bool>, limit: usize) -> Self {
        let memos = Mutex::new(Memos { answers: LruCache::unbounded(), bytes: 0 });
        Self { single_flight: SingleFlight::new(Arc::clone(pool), closing), limit, memos }
    }

    pub fn bytes(&self) -> usize {
        self.memos.lock().bytes
    }

    /// The best answer by the deadline, if there is any, and what cut the search short.
    pub async fn ask(
        &self,
        query: Q,
        time: Allowance,
        trace: &Trace,
    ) -> Result<(Answered<Q>, Option<Stop>), Failure> {
        if time.uses_cache
            && let Some(answer) = self.memos.lock().answers.get(&query)
        {
            return Ok((Some(Arc::clone(answer)), None));
        }
        let query = Arc::new(query);
        let single_flight = self.single_flight.open_to(time);
        let waiter = single_flight.join(Arc::clone(&query), Mutex::default(), time.deadline());
        trace.measure(waiter.handle().meter());
        let status = waiter.wait().await?;
        let answer = status.handle.results().lock().clone();
        if let Some(answer) = answer.as_ref().filter(|answer| Q::is_final(answer)) {
            self.remember(query, answer);
        }
        Ok((answer, status.stop))
    }

    /// For a query that only adds to an answer in hand, which overload should not take away.
    pub async fn ask_if_possible(&self, query: Q, time: Allowance) -> Result<Answered<Q>, Failure> {
        match self.ask(query, time, &Trace::default()).await {
            Ok((answer, _)) => Ok(answer),
            Err(bug @ Failure::Bug(_)) => Err(bug),
            Err(_) => Ok(None),
        }
    }

    fn remember(&self, query: Arc<Q>, answer: &Arc<Q::Answer>) {
        let size = |query: &Q, answer: &Q::Answer| {
            MEMO_OVERHEAD + query.puzzle().cells_in_all() * size_of::<Cell>() + query.bytes(answer)
        };
        let bytes = size(&query, answer);
        let mut memos = self.memos.lock();
        if bytes > self.limit || memos.answers.contains(&query) {
            return;
        }
        memos.bytes += bytes;
        memos.answers.put(query, Arc::clone(answer));
        while memos.bytes > self.limit
            && let Some((query, answer)) = memos.answers.pop_lru()
        {
            memos.bytes -= size(&query, &answer);
        }
    }
}

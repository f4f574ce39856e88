//! Gives any other kind of search what solving has: the pool, shared flights and a cache.

use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::Failure;
use super::flights::Flights;
use super::pool::{Pool, Search, misplaced};
use crate::budget::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::search::Solver;

const ATTEMPT_TIME: Duration = Duration::from_millis(15);

/// A remembered answer's fixed parts, its node in the LRU, and the allocator's headers.
const MEMO_OVERHEAD: usize = 512;

/// A search that gives its whole answer when it returns.
pub trait Question: Eq + Hash + Send + Sync + 'static {
    type Answer: Send + Sync + 'static;

    fn puzzle(&self) -> &Puzzle;

    fn heft(&self) -> usize {
        misplaced(self.puzzle())
    }

    fn answer(&self, solver: &Solver, budget: &Budget) -> Self::Answer;

    /// Whether more time would change nothing.
    fn is_final(answer: &Self::Answer) -> bool;

    /// Ranks the answers that are not final.
    fn extent(answer: &Self::Answer) -> u64;

    /// What the question and its answer hold on the heap, the puzzle aside.
    fn bytes(&self, answer: &Self::Answer) -> usize;
}

impl<Q: Question> Search for Q {
    type Notes = Mutex<Option<Arc<Q::Answer>>>;

    fn heft(&self) -> usize {
        Question::heft(self)
    }

    fn attempt(&self, solver: &Solver, budget: &Budget, notes: &Self::Notes) -> bool {
        self.run(solver, &budget.for_at_most(ATTEMPT_TIME), notes).is_ok()
    }

    fn run(&self, solver: &Solver, budget: &Budget, notes: &Self::Notes) -> Result<(), Stop> {
        let answer = self.answer(solver, budget);
        let is_final = Q::is_final(&answer);
        let mut best = notes.lock();
        if is_final || best.as_ref().is_none_or(|best| Q::extent(best) <= Q::extent(&answer)) {
            *best = Some(Arc::new(answer));
        }
        // A search that gave up with time in hand lacked memory.
        if is_final { Ok(()) } else { budget.check().and(Err(Stop::Memory)) }
    }

    fn will_do(_: &Self::Notes) -> bool {
        false
    }
}

pub struct Desk<Q: Question> {
    pub flights: Arc<Flights<Q>>,
    limit: usize,
    memos: Mutex<Memos<Q>>,
}

struct Memos<Q: Question> {
    answers: LruCache<Arc<Q>, Arc<Q::Answer>>,
    bytes: usize,
}

type Answered<Q> = Option<Arc<<Q as Question>::Answer>>;

impl<Q: Question> Desk<Q> {
    /// Final answers are remembered in up to `limit` bytes.
    pub fn new(pool: &Arc<Pool>, closing: watch::Receiver<bool>, limit: usize) -> Self {
        let memos = Mutex::new(Memos { answers: LruCache::unbounded(), bytes: 0 });
        Self { flights: Flights::new(Arc::clone(pool), closing), limit, memos }
    }

    pub fn bytes(&self) -> usize {
        self.memos.lock().bytes
    }

    /// The best answer by the deadline, if there is any, and what cut the search short.
    pub async fn ask(&self, question: Q, deadline: Instant) -> Result<(Answered<Q>, Option<Stop>), Failure> {
        if let Some(answer) = self.memos.lock().answers.get(&question) {
            return Ok((Some(Arc::clone(answer)), None));
        }
        let question = Arc::new(question);
        let landing = self.flights.fly(Arc::clone(&question), Mutex::default(), deadline).await?;
        let answer = landing.notes().lock().clone();
        if let Some(answer) = answer.as_ref().filter(|answer| Q::is_final(answer)) {
            self.remember(question, answer);
        }
        Ok((answer, landing.stop))
    }

    /// For a question that only adds to an answer in hand, which overload should not take away.
    pub async fn ask_if_possible(&self, question: Q, deadline: Instant) -> Result<Answered<Q>, Failure> {
        match self.ask(question, deadline).await {
            Ok((answer, _)) => Ok(answer),
            Err(bug @ Failure::Bug(_)) => Err(bug),
            Err(_) => Ok(None),
        }
    }

    fn remember(&self, question: Arc<Q>, answer: &Arc<Q::Answer>) {
        let cost = |question: &Q, answer: &Q::Answer| {
            MEMO_OVERHEAD + 2 * size_of_val(question.puzzle().start()) + question.bytes(answer)
        };
        let bytes = cost(&question, answer);
        let mut memos = self.memos.lock();
        if bytes > self.limit || memos.answers.contains(&question) {
            return;
        }
        memos.bytes += bytes;
        memos.answers.put(question, Arc::clone(answer));
        while memos.bytes > self.limit
            && let Some((question, answer)) = memos.answers.pop_lru()
        {
            memos.bytes -= cost(&question, &answer);
        }
    }
}

//! Work on one iteration, by the calling thread and any workers that it can borrow.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};

use parking_lot::Mutex;

use super::tree::{Expander, Stack};
use super::work_queue::{CloseOnPanic, WorkQueue};
use crate::budget::{Budget, Stop};
use crate::puzzle::Move;

/// A shorter iteration is over before a new thread could help.
const NODES_BEFORE_HELP: u64 = 10_000;

/// What is left of an iteration, and what the rest of it has shown.
pub struct Remainder<S> {
    pub stacks: Vec<S>,
    /// The least [`Stack::next_bound`] of those that are done.
    pub next_bound: Option<u32>,
}

impl<S> Remainder<S> {
    pub fn of(root: Option<S>) -> Self {
        Self { stacks: Vec::from_iter(root), next_bound: None }
    }
}

/// Works until the iteration ends, finds a solution or runs out of budget. `nodes` counts the whole iteration.
pub fn run<S: Stack>(
    expander: impl Expander<S>,
    remainder: &mut Remainder<S>,
    nodes: &mut u64,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let shared = Shared {
        expander,
        queue: WorkQueue::new(std::mem::take(&mut remainder.stacks)),
        nodes: AtomicU64::new(*nodes),
        next_bound: Mutex::new(remainder.next_bound),
        solution: OnceLock::new(),
        lacked_memory: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        shared.work(&|| {
            shared.borrow_a_worker(scope, budget);
            budget.check().is_err()
        });
        shared.queue.close();
    });
    *remainder =
        Remainder { stacks: shared.queue.into_unfinished(), next_bound: shared.next_bound.into_inner() };
    *nodes = shared.nodes.into_inner();
    match shared.solution.into_inner() {
        Some(solution) => Ok(Some(solution)),
        None if shared.lacked_memory.into_inner() => Err(Stop::Memory),
        None => Ok(None),
    }
}

struct Shared<S, E> {
    expander: E,
    queue: WorkQueue<S>,
    nodes: AtomicU64,
    next_bound: Mutex<Option<u32>>,
    solution: OnceLock<Vec<Move>>,
    lacked_memory: AtomicBool,
}

impl<S: Stack, E: Expander<S>> Shared<S, E> {
    fn borrow_a_worker<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, budget: &Budget) {
        if S::SPLITS
            && self.nodes.load(Relaxed) >= NODES_BEFORE_HELP
            && let Some(loan) = budget.workers().borrow_idle()
        {
            // Without the thread, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(&|| loan.is_recalled()));
        }
    }

    fn work(&self, must_leave: &dyn Fn() -> bool) {
        let (queue, mut expander) = (&self.queue, self.expander.clone());
        let _guard = CloseOnPanic(queue);
        while let Some(mut stack) = queue.take(must_leave) {
            loop {
                self.advance(&mut expander, &mut stack);
                if stack.is_empty() {
                    break;
                } else if queue.is_closed() || must_leave() {
                    return queue.finish(Some(stack));
                } else if let Some(half) = queue.is_wanted().then(|| stack.split()).flatten() {
                    queue.give(half);
                }
            }
            let mut least = self.next_bound.lock();
            *least = least.iter().copied().chain(stack.next_bound()).min();
            drop(least);
            queue.finish(None);
        }
    }

    fn advance(&self, expander: &mut E, stack: &mut S) {
        let mut nodes = 0;
        let found = expander.advance(stack, &mut nodes);
        self.nodes.fetch_add(nodes, Relaxed);
        match found {
            Ok(None) => return,
            Ok(Some(solution)) => drop(self.solution.set(solution)),
            Err(_) => self.lacked_memory.store(true, Relaxed),
        }
        self.queue.close();
    }
}

//! A stretch of work on one iteration, by the calling thread and any workers that it can borrow.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};

use super::crew::{Crew, Dismissal};
use super::expander::Expander;
use super::pile::{Node, Pile, Step};
use super::transpositions::Seen;
use crate::budget::Budget;
use crate::tables::Heuristic;

/// Some 50 microseconds.
const BATCHES_BETWEEN_CHECKS: usize = 32;
/// A shorter iteration is over before a new thread could help.
const NODES_BEFORE_HELP: u64 = 10_000;

pub struct Shift<'a, const CELLS: usize, const LOOKUPS: usize> {
    heuristic: &'a Heuristic,
    seen: Option<Seen<'a>>,
    root: Node<CELLS, LOOKUPS>,
    crew: Crew<Pile<CELLS, LOOKUPS>>,
    /// In the whole iteration so far.
    nodes: AtomicU64,
    solution: OnceLock<Vec<Step>>,
}

pub struct Outcome<const CELLS: usize, const LOOKUPS: usize> {
    pub solution: Option<Vec<Step>>,
    pub unfinished: Vec<Pile<CELLS, LOOKUPS>>,
    pub nodes: u64,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> Shift<'a, CELLS, LOOKUPS> {
    pub fn new(
        heuristic: &'a Heuristic,
        seen: Option<Seen<'a>>,
        root: Node<CELLS, LOOKUPS>,
        piles: Vec<Pile<CELLS, LOOKUPS>>,
        nodes: u64,
    ) -> Self {
        Self {
            heuristic,
            seen,
            root,
            crew: Crew::new(piles),
            nodes: AtomicU64::new(nodes),
            solution: OnceLock::new(),
        }
    }

    /// Works until the iteration ends, finds a solution or runs out of budget.
    pub fn run(self, budget: &Budget) -> Outcome<CELLS, LOOKUPS> {
        thread::scope(|scope| {
            self.work(&|| {
                self.recruit(scope, budget);
                budget.check().is_err()
            });
            self.crew.dismiss();
        });
        Outcome {
            solution: self.solution.into_inner(),
            unfinished: self.crew.into_unfinished(),
            nodes: self.nodes.into_inner(),
        }
    }

    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, budget: &Budget) {
        if self.nodes.load(Relaxed) >= NODES_BEFORE_HELP
            && let Some(loan) = budget.workers().borrow_idle()
        {
            // Without the thread, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(&|| loan.is_recalled()));
        }
    }

    fn work(&self, must_leave: &dyn Fn() -> bool) {
        let crew = &self.crew;
        let _dismissal = Dismissal(crew);
        let mut expander = Expander::new(self.heuristic, self.seen, self.root);
        while let Some(mut pile) = crew.take(must_leave) {
            while !pile.nodes.is_empty() {
                if let Some(steps) = expander.advance(&mut pile, BATCHES_BETWEEN_CHECKS) {
                    self.solution.get_or_init(|| steps);
                    crew.dismiss();
                }
                self.nodes.fetch_add(std::mem::take(&mut expander.nodes), Relaxed);
                if crew.is_dismissed() || must_leave() {
                    return crew.finish(Some(pile).filter(|pile| !pile.nodes.is_empty()));
                }
                if crew.is_hungry() && pile.nodes.len() > 1 {
                    crew.give(pile.split());
                }
            }
            crew.finish(None);
        }
    }
}

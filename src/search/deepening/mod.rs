//! Iterative-deepening A* over pattern databases. It can be paused, and it borrows idle workers.

mod automaton;
mod crew;
mod expander;
mod history;
mod pile;
mod rules;
mod shift;
mod transpositions;

use std::sync::{Arc, LazyLock};

use self::history::{History, Iteration};
use self::pile::{Node, Pile, Step};
use self::shift::Shift;
use self::transpositions::{Keys, Transpositions};
use super::Progress;
use crate::budget::Budget;
use crate::puzzle::Cell;
use crate::tables::{Heuristic, MAX_LAYERS, MAX_LOOKUPS, MAX_OPEN, SMALL_BOARD, SMALL_LOOKUPS, Spot, Target};

/// Nodes count in bytes.
const DEEPEST: u32 = 250;
/// A shorter iteration does not repay clearing a transposition table.
const NODES_BEFORE_TRANSPOSITIONS: u64 = 2_000;
/// A transposition table is sized for this many times the last iteration.
const TRANSPOSITION_HEADROOM: u64 = 16;
/// With this many tiles alike, so many roads meet that a transposition table beats the automaton.
const MANY_ALIKE: usize = 6;

/// A search of one position.
pub trait Deepening {
    /// Searches until `progress` is settled, its bound passes `longest` or the budget ends. A later call resumes.
    /// Returns false if it can go no deeper.
    fn run(&mut self, budget: &Budget, progress: &Progress, longest: u32, nodes: &mut u64) -> bool;

    /// A guess at the nodes that it takes to rule out every solution of up to `length` moves.
    fn forecast(&self, length: u32) -> f64;
}

/// Learns the pruning rules now, rather than during a request.
pub fn warm_up() {
    LazyLock::force(&automaton::NO_DUPLICATES);
}

/// Raises the bound to what the tables say. `None` if they settle the problem, or put it too deep to search.
pub fn begin(heuristic: &Arc<Heuristic>, board: &[Cell], progress: &Progress) -> Option<Box<dyn Deepening>> {
    if let Some(answer) = heuristic.solve_exactly(board) {
        answer.map_or_else(
            || progress.prove_unsolvable(),
            |moves| progress.prove(crate::search::Path::uncharged(moves)),
        );
        None
    } else if heuristic.target.grid.cells() <= SMALL_BOARD && heuristic.lookups.len() <= SMALL_LOOKUPS {
        Some(Box::new(Search::<SMALL_BOARD, SMALL_LOOKUPS>::new(heuristic, board, progress)?))
    } else {
        Some(Box::new(Search::<MAX_OPEN, MAX_LOOKUPS>::new(heuristic, board, progress)?))
    }
}

struct Search<const CELLS: usize, const LOOKUPS: usize> {
    heuristic: Arc<Heuristic>,
    root: Node<CELLS, LOOKUPS>,
    /// The parity that every solution's length has, if there is one.
    parity: Option<u32>,
    /// For puzzles that gain from a transposition table.
    keys: Option<Keys>,
    transpositions: Option<Transpositions>,
    iteration: Iteration,
    /// What is left of `iteration`.
    unfinished: Vec<Pile<CELLS, LOOKUPS>>,
    history: History,
}

impl<const CELLS: usize, const LOOKUPS: usize> Search<CELLS, LOOKUPS> {
    fn new(heuristic: &Arc<Heuristic>, board: &[Cell], progress: &Progress) -> Option<Self> {
        let target = &heuristic.target;
        let codes = target.encode(board);
        let open = &codes[..target.grid.cells()];
        if target.is_goal(open) {
            progress.prove(crate::search::Path::uncharged(vec![]));
            return None;
        }
        let (mut spots, mut distances, mut sums) =
            ([Spot::default(); LOOKUPS], [0; LOOKUPS], [0; MAX_LAYERS]);
        for (index, lookup) in heuristic.lookups.iter().enumerate() {
            let Some((spot, distance)) = lookup.measure(open) else {
                progress.prove_unsolvable();
                return None;
            };
            (spots[index], distances[index]) = (spot, distance as u8);
            sums[lookup.layer] += distance;
        }
        let bound = sums.into_iter().fold(1, u32::max);
        progress.raise_bound(bound);
        let has_many_roads =
            target.blanks.count > 1 || target.kinds.iter().any(|kind| kind.count >= MANY_ALIKE);
        let keys = has_many_roads.then(|| Keys::new(target)).flatten();
        let root = Node {
            spots,
            key: keys.as_ref().map_or(0, |keys| keys.of(open)),
            board: std::array::from_fn(|cell| codes[cell]),
            distances,
            sums: sums.map(|sum| sum as u8),
            step: 0,
            state: automaton::START,
            blank: open.iter().position(|&code| code == 0)? as u8,
            left: 0,
        };
        (bound <= DEEPEST).then(|| Self {
            heuristic: Arc::clone(heuristic),
            root,
            parity: length_parity(target, open),
            keys,
            transpositions: None,
            iteration: Iteration::default(),
            unfinished: Vec::new(),
            history: History::default(),
        })
    }

    /// Entries stay true from one iteration to the next, so the table is replaced only by a far larger one.
    fn grow_transpositions(&mut self, budget: &Budget) {
        let nodes = self.history.last().nodes;
        if let Some(keys) = self.keys.as_ref().filter(|_| nodes >= NODES_BEFORE_TRANSPOSITIONS) {
            let slots = Transpositions::slots_for(keys, nodes * TRANSPOSITION_HEADROOM, budget.memory());
            if self.transpositions.as_ref().is_none_or(|table| slots >= 4 * table.slots()) {
                self.transpositions =
                    Transpositions::new(slots, budget.memory()).or(self.transpositions.take());
            }
        }
    }

    /// Works on the iteration until it ends, finds a solution or runs out of budget.
    fn work(&mut self, budget: &Budget) -> Option<Vec<Step>> {
        let seen =
            self.transpositions.as_mut().zip(self.keys.as_ref()).map(|(table, keys)| table.share(keys));
        let shift = Shift::new(
            &self.heuristic,
            seen,
            self.root,
            std::mem::take(&mut self.unfinished),
            self.iteration.nodes,
        );
        let outcome = shift.run(budget);
        (self.iteration.nodes, self.unfinished) = (outcome.nodes, outcome.unfinished);
        outcome.solution
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Deepening for Search<CELLS, LOOKUPS> {
    fn run(&mut self, budget: &Budget, progress: &Progress, longest: u32, nodes: &mut u64) -> bool {
        loop {
            let known = progress.findings().lower_bound;
            let bound = known + self.parity.map_or(0, |parity| (known ^ parity) & 1);
            progress.raise_bound(bound);
            if progress.is_settled() || bound > longest.min(DEEPEST) || budget.check().is_err() {
                return bound <= DEEPEST;
            }
            if bound != self.iteration.bound {
                self.grow_transpositions(budget);
                self.iteration = Iteration { bound, nodes: 0 };
                self.root.left = bound as u8;
                self.unfinished = vec![Pile::new(self.root)];
            }
            let before = self.iteration.nodes;
            let solution = self.work(budget);
            *nodes += self.iteration.nodes - before;
            if let Some(steps) = solution {
                let grid = &self.heuristic.target.grid;
                progress.prove(crate::search::Path::uncharged(
                    steps.iter().map(|step| grid.board_move(step.from.into(), step.blank.into())).collect(),
                ));
            } else if self.unfinished.is_empty() {
                self.history.record(self.iteration);
                progress.raise_bound(bound + 1);
            }
        }
    }

    fn forecast(&self, length: u32) -> f64 {
        self.history.forecast(self.iteration, length)
    }
}

/// Each move takes one blank to a cell of the other colour.
fn length_parity(target: &Target, codes: &[u8]) -> Option<u32> {
    let blanks: u64 = (0..codes.len()).filter(|&cell| codes[cell] == 0).map(|cell| 1 << cell).sum();
    let spare_ends: u64 =
        crate::tables::bits(target.wildcards).take(target.blanks.spare()).map(|cell| 1 << cell).sum();
    target.has_one_parity().then(|| target.grid.parity(blanks ^ target.blanks.homes ^ spare_ends))
}

//! The search tree over pattern databases, with its transposition table. Of several starts, it finds the nearest.

use std::sync::{Arc, LazyLock};

use super::expander::{LazyExpander, Settings, Spare};
use super::pruning;
use super::stack::NodeStack;
use super::start::{Start, first_bound};
use super::transpositions::{Keys, Transpositions};
use crate::budget::{Memory, Stop};
use crate::heuristic::pdb::{MAX_LOOKUPS, MAX_OPEN, PdbHeuristic, SMALL_BOARD, SMALL_LOOKUPS};
use crate::search::ida::history::Growth;
use crate::search::ida::tree::{Expander, Tree};

/// A shorter iteration does not repay clearing a transposition table.
const NODES_BEFORE_TRANSPOSITIONS: u64 = 2_000;
/// A transposition table is sized for this many times the last iteration.
const TRANSPOSITION_HEADROOM: u64 = 4;
/// The way to a solution takes a batch at each depth, which is much of a short iteration.
const SMALL_BATCH: usize = 32;
const NODES_BEFORE_FULL_BATCHES: u64 = 10_000;
/// With this many tiles alike, so many paths meet that a transposition table beats the automaton.
const MANY_ALIKE: usize = 6;

/// Nodes count in bytes.
pub const DEEPEST: u32 = 250;
pub const GROWTH: Growth = Growth { least: 1.5, most: 2.5, unmeasured: 1.5 };

/// As many as leave a node within three cache lines.
pub const MEDIUM_LOOKUPS: usize = 14;

pub type SmallTree = PdbTree<SMALL_BOARD, SMALL_LOOKUPS>;
pub type MediumTree = PdbTree<MAX_OPEN, MEDIUM_LOOKUPS>;
pub type LargeTree = PdbTree<MAX_OPEN, MAX_LOOKUPS>;

/// Learns the pruning rules now, rather than during a request.
pub fn warm_up() {
    LazyLock::force(&pruning::NO_DUPLICATES);
}

/// The most nodes in a batch, after an iteration of this size.
pub fn batch_size(last_nodes: u64) -> usize {
    if last_nodes < NODES_BEFORE_FULL_BATCHES { SMALL_BATCH } else { usize::MAX }
}

pub struct PdbTree<const CELLS: usize, const LOOKUPS: usize> {
    heuristic: Arc<PdbHeuristic>,
    starts: Vec<Start>,
    first_bound: u32,
    bound: u8,
    batch_size: usize,
    /// For puzzles that gain from a transposition table.
    keys: Option<Keys>,
    transpositions: Option<Transpositions>,
    spare: Spare<CELLS, LOOKUPS>,
}

impl<const CELLS: usize, const LOOKUPS: usize> PdbTree<CELLS, LOOKUPS> {
    pub fn holds(heuristic: &PdbHeuristic) -> bool {
        heuristic.goal.grid.cells() <= CELLS && heuristic.lookups.len() <= LOOKUPS
    }

    /// The starts were measured by this heuristic.
    pub fn new(heuristic: &Arc<PdbHeuristic>, starts: Vec<Start>) -> Self {
        let goal = &heuristic.goal;
        let has_transpositions =
            goal.blanks.count > 1 || goal.kinds.iter().any(|kind| kind.count >= MANY_ALIKE);
        let keys = if goal.grid.has_walls() {
            // Walls rule the automaton out, and a table saves three nodes in four.
            Some(Keys::exact(goal).unwrap_or_else(|| Keys::hashed(goal)))
        } else {
            has_transpositions.then(|| Keys::exact(goal)).flatten()
        };
        let first_bound = first_bound(&starts);
        let heuristic = Arc::clone(heuristic);
        Self {
            heuristic,
            starts,
            first_bound,
            bound: 0,
            batch_size: SMALL_BATCH,
            keys,
            transpositions: None,
            spare: Spare::default(),
        }
    }

    /// Entries stay true from one iteration to the next, so the table is replaced only by a far larger one.
    fn grow_transpositions(&mut self, nodes: u64, memory: &Memory) {
        if let Some(keys) = self.keys.as_ref().filter(|_| nodes >= NODES_BEFORE_TRANSPOSITIONS) {
            let slots = Transpositions::slots_for(keys, nodes * TRANSPOSITION_HEADROOM, memory);
            if self.transpositions.as_ref().is_none_or(|table| slots >= 4 * table.slots()) {
                self.transpositions = Transpositions::new(slots, memory).or(self.transpositions.take());
            }
        }
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Tree for PdbTree<CELLS, LOOKUPS> {
    type Stack = NodeStack<CELLS, LOOKUPS>;

    const DEEPEST: u32 = DEEPEST;
    const GROWTH: Growth = GROWTH;

    fn first_bound(&self) -> u32 {
        self.first_bound
    }

    fn root(&mut self, bound: u32, last_nodes: u64, memory: &Memory) -> Result<Self::Stack, Stop> {
        self.grow_transpositions(last_nodes, memory);
        self.bound = bound as u8;
        self.batch_size = batch_size(last_nodes);
        let roots = self
            .starts
            .iter()
            .filter_map(|start| start.root(&self.heuristic, self.keys.as_ref(), self.bound));
        NodeStack::new(roots, bound, memory)
    }

    fn expander(&mut self) -> impl Expander<Self::Stack> {
        let seen =
            self.transpositions.as_mut().zip(self.keys.as_ref()).map(|(table, keys)| table.share(keys));
        LazyExpander::new(
            &self.heuristic,
            Settings { seen, bound: self.bound, size: self.batch_size },
            &self.spare,
        )
    }
}

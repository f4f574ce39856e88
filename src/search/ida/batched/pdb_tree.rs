//! The search tree of one start over pattern databases, with its transposition table.

use std::sync::{Arc, LazyLock};

use super::expander::BatchExpander;
use super::pruning;
use super::stack::{Node, NodeStack};
use super::transpositions::{Keys, Transpositions};
use crate::budget::{Memory, Stop};
use crate::heuristic::pdb::{
    MAX_LOOKUPS, MAX_OPEN, MEDIUM_LOOKUPS, PdbHeuristic, SMALL_BOARD, SMALL_LOOKUPS,
};
use crate::puzzle::Cell;
use crate::search::back_pointers::ROOT;
use crate::search::ida::history::Growth;
use crate::search::ida::tree::{Expander, Tree};

/// A shorter iteration does not repay clearing a transposition table.
const NODES_BEFORE_TRANSPOSITIONS: u64 = 2_000;
/// A transposition table is sized for this many times the last iteration.
const TRANSPOSITION_HEADROOM: u64 = 16;
/// With this many tiles alike, so many paths meet that a transposition table beats the automaton.
const MANY_ALIKE: usize = 6;

pub type SmallTree = PdbTree<SMALL_BOARD, SMALL_LOOKUPS>;
pub type MediumTree = PdbTree<MAX_OPEN, MEDIUM_LOOKUPS>;
pub type LargeTree = PdbTree<MAX_OPEN, MAX_LOOKUPS>;

/// Learns the pruning rules now, rather than during a request.
pub fn warm_up() {
    LazyLock::force(&pruning::NO_DUPLICATES);
}

pub struct PdbTree<const CELLS: usize, const LOOKUPS: usize> {
    heuristic: Arc<PdbHeuristic>,
    pub(super) root: Node<CELLS, LOOKUPS>,
    first_bound: u32,
    /// For puzzles that gain from a transposition table.
    keys: Option<Keys>,
    transpositions: Option<Transpositions>,
}

impl<const CELLS: usize, const LOOKUPS: usize> PdbTree<CELLS, LOOKUPS> {
    pub fn holds(heuristic: &PdbHeuristic) -> bool {
        heuristic.goal.grid.cells() <= CELLS && heuristic.lookups.len() <= LOOKUPS
    }

    /// `None` if the tables show that the board has no solution.
    pub fn new(heuristic: &Arc<PdbHeuristic>, board: &[Cell]) -> Option<Self> {
        let (goal, readings) = (&heuristic.goal, heuristic.measure(board)?);
        let (codes, sums) = (goal.encode(board), heuristic.sums(&readings));
        let open = &codes[..goal.grid.cells()];
        let has_transpositions =
            goal.blanks.count > 1 || goal.kinds.iter().any(|kind| kind.count >= MANY_ALIKE);
        let keys = if goal.grid.has_walls() {
            // Walls rule the automaton out, and a table saves three nodes in four.
            Some(Keys::exact(goal).unwrap_or_else(|| Keys::hashed(goal)))
        } else {
            has_transpositions.then(|| Keys::exact(goal)).flatten()
        };
        let reading = |index: usize| readings.get(index).copied().unwrap_or_default();
        let root = Node {
            states: std::array::from_fn(|index| reading(index).0),
            key: keys.as_ref().map_or(0, |keys| keys.of(open)),
            board: std::array::from_fn(|cell| codes[cell]),
            distances: std::array::from_fn(|index| reading(index).1 as u8),
            sums: sums.map(|sum| sum as u8),
            step: ROOT,
            pruning: pruning::START,
            blank: open.iter().position(|&code| code == 0).expect("a puzzle has a blank") as u8,
            left: 0,
        };
        let first_bound = sums.into_iter().fold(1, u32::max);
        Some(Self { heuristic: Arc::clone(heuristic), root, first_bound, keys, transpositions: None })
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

    /// Nodes count in bytes.
    const DEEPEST: u32 = 250;
    const GROWTH: Growth = Growth { least: 1.5, most: 2.5, unmeasured: 1.5 };

    fn first_bound(&self) -> u32 {
        self.first_bound
    }

    fn root(&mut self, bound: u32, last_nodes: u64, memory: &Memory) -> Result<Self::Stack, Stop> {
        self.grow_transpositions(last_nodes, memory);
        self.root.left = bound as u8;
        NodeStack::new(self.root, memory)
    }

    fn expander(&mut self) -> impl Expander<Self::Stack> {
        let seen =
            self.transpositions.as_mut().zip(self.keys.as_ref()).map(|(table, keys)| table.share(keys));
        BatchExpander::new(&self.heuristic, seen, self.root)
    }
}

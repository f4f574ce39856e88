//! The batched search for whole goals on up to 16 cells, with nodes stored by column.
//!
//! Such a node needs no board, and the rest of it fits words of 32 bits. So a vector takes eight nodes from the stack
//! to their children and back, where the general search copies and patches each.

mod batch;
mod expander;
mod stack;

use std::sync::Arc;

use super::pdb_tree::{DEEPEST, GROWTH, batch_size};
use super::pruning;
use super::start::{Start, first_bound};
use crate::budget::{Memory, Stop};
use crate::heuristic::pdb::lanes::has_halves;
use crate::heuristic::pdb::{PdbHeuristic, SmallPartition};
use crate::search::back_pointers::ROOT;
use crate::search::ida::history::Growth;
use crate::search::ida::tree::{Expander, Tree};
use batch::{Batch, PARTITIONS};
use expander::ColumnExpander;
use stack::{ColumnStack, HEAD, Head, POSITIONS, STEP};

/// The words of a node, if this search suits the heuristic and the processor: 2, and 4 for each table of a partition.
pub fn column_words(heuristic: &PdbHeuristic) -> Option<usize> {
    let goal = &heuristic.goal;
    let suits = goal.metric.counts_steps() && !goal.grid.has_walls() && heuristic.partitions == PARTITIONS;
    let [one, other] = (suits && has_halves()).then(|| partitions(heuristic))??;
    Some(POSITIONS + 2 * PARTITIONS * one.tables().max(other.tables()))
}

fn partitions(heuristic: &PdbHeuristic) -> Option<[SmallPartition<'_>; PARTITIONS]> {
    Some([SmallPartition::new(heuristic, 0)?, SmallPartition::new(heuristic, 1)?])
}

pub struct ColumnTree<const WORDS: usize> {
    heuristic: Arc<PdbHeuristic>,
    starts: Vec<Start>,
    bound: u8,
    batch_size: usize,
}

impl<const WORDS: usize> ColumnTree<WORDS> {
    /// The heuristic measured the starts, and its [`column_words`] are no more than these.
    pub fn new(heuristic: &Arc<PdbHeuristic>, starts: Vec<Start>) -> Self {
        assert!(column_words(heuristic).is_some_and(|words| words <= WORDS));
        Self { heuristic: Arc::clone(heuristic), starts, bound: 0, batch_size: 0 }
    }

    fn partitions(&self) -> [SmallPartition<'_>; PARTITIONS] {
        partitions(&self.heuristic).expect("they suited when it was made")
    }
}

impl<const WORDS: usize> Tree for ColumnTree<WORDS> {
    type Stack = ColumnStack<WORDS>;

    const DEEPEST: u32 = DEEPEST;
    const GROWTH: Growth = GROWTH;

    fn first_bound(&self) -> u32 {
        first_bound(&self.starts)
    }

    fn root(&mut self, bound: u32, last_nodes: u64, memory: &Memory) -> Result<Self::Stack, Stop> {
        (self.bound, self.batch_size) = (bound as u8, batch_size(last_nodes));
        let partitions = self.partitions();
        let node = |start: &Start| {
            let mut node = [0; WORDS];
            let head = Head::<u64>::new(start.blank.into(), 0, bound.into(), pruning::START.into());
            (node[HEAD], node[STEP]) = (head.0 as u32, ROOT);
            let (positions, tables) = (node[POSITIONS..].as_chunks_mut().0, Batch::<WORDS>::TABLES);
            for (partition, positions) in partitions.iter().zip(positions.chunks_mut(tables)) {
                positions
                    .iter_mut()
                    .enumerate()
                    .for_each(|(nth, words)| *words = partition.position(nth, &start.readings));
            }
            node
        };
        ColumnStack::new(self.starts.iter().filter(|start| start.allows(self.bound)).map(node), bound, memory)
    }

    fn expander(&mut self) -> impl Expander<Self::Stack> {
        ColumnExpander::new(&self.heuristic.goal.grid, self.partitions(), self.bound, self.batch_size)
    }
}

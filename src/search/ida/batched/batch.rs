//! The moves of a batch of nodes, a column for each thing known of them, and the look-ups that thin them out.
//!
//! Each stage drops the moves that it rules out before the next spends anything on them.

use std::mem::offset_of;
use std::sync::Arc;

use super::column::{Column, vectors};
use super::look_up::{LookUps, Moves};
use super::moves::{Edge, MOST_PARENTS, MoveLister};
use super::stack::Node;
use crate::heuristic::pdb::lanes::{Lanes, Mask};
use crate::heuristic::pdb::{AbstractState, BitGrid, PdbHeuristic, Stage, Tally};

pub struct Batch<const CELLS: usize, const LOOKUPS: usize> {
    grid: Arc<BitGrid>,
    /// By a tile's code, unless every partition counts every tile.
    uncounted: Option<[u64; 64]>,
    parents: [Node<CELLS, LOOKUPS>; MOST_PARENTS],
    /// The moves that nothing has ruled out yet.
    count: usize,
    edges: Column,
    tallies: Tally<Column>,
    /// For each stage, the state that each move leaves its look-up there in.
    moved: Vec<Column>,
    look_ups: LookUps,
}

impl<const CELLS: usize, const LOOKUPS: usize> Batch<CELLS, LOOKUPS> {
    pub fn new(heuristic: &PdbHeuristic, stages: &[Stage]) -> Self {
        assert!(heuristic.lookups.len() <= LOOKUPS && heuristic.goal.grid.cells() <= CELLS);
        let mut uncounted = [0; _];
        (1..=heuristic.goal.kinds.len())
            .for_each(|code| uncounted[code] = Tally::uncounted(heuristic, code as u8));
        Self {
            grid: Arc::clone(&heuristic.goal.grid),
            moved: vec![Column::EMPTY; stages.len()],
            uncounted: Some(uncounted).filter(|costs| costs != &[0; _]),
            parents: [Node::zeroed(); _],
            count: 0,
            edges: Column::EMPTY,
            tallies: Tally { slack: Column::EMPTY, residues: Column::EMPTY },
            look_ups: LookUps::EMPTY,
        }
    }

    /// Lists the moves of these nodes, keeps those that every partition allows, and returns how many it tried.
    /// `RUNS` says whether a move may shift several tiles.
    ///
    /// # Safety
    /// The nodes' states are those of their boards. They, the lister and the stages are this batch's heuristic's.
    #[inline(always)]
    pub unsafe fn fill<L: Lanes, const RUNS: bool>(
        &mut self,
        lister: &MoveLister,
        stages: &[Stage],
        nodes: &[Node<CELLS, LOOKUPS>],
    ) -> usize {
        self.parents[..nodes.len()].copy_from_slice(nodes);
        let tried = lister.list::<L, _, _>(&self.grid, &self.parents[..nodes.len()], &mut self.edges);
        self.count = tried;
        self.inherit();
        for (index, stage) in stages.iter().enumerate() {
            // SAFETY: the caller vouches for the states, and the lister gives only legal moves.
            unsafe { self.look_up::<L, RUNS>(index, stage) }
        }
        tried
    }

    /// Gives each move its tile's code and its parent's tally, less what the partitions that do not count it spend.
    #[inline(always)]
    fn inherit(&mut self) {
        let Tally { slack, residues } = &mut self.tallies;
        let tallies = slack.0.iter_mut().zip(&mut residues.0);
        for (word, (slack, residues)) in self.edges.0[..self.count].iter_mut().zip(tallies) {
            let (edge, parent) = (Edge(*word), &self.parents[Edge(*word).parent() as usize]);
            *word = edge.with_code(parent.board[edge.from() as usize].into()).0;
            (*slack, *residues) = (parent.tally.slack, parent.tally.residues);
        }
        let Some(costs) = self.uncounted else { return };
        let mut kept = 0;
        for first in 0..self.count {
            let (tally, overdrawn) = self.tally::<u64>(first).spend(costs[self.edge(first).code() as usize]);
            kept += self.keep(first, kept, 1 & !overdrawn, tally, 0);
        }
        self.count = kept;
    }

    /// One stage.
    ///
    /// # Safety
    /// The parents' states are true, the edges are legal moves with their codes, and the stage is their heuristic's.
    #[inline(always)]
    unsafe fn look_up<L: Lanes, const RUNS: bool>(&mut self, index: usize, stage: &Stage) {
        let moves = Moves {
            edges: &self.edges,
            count: self.count,
            states: (self.parents.as_ptr().expose_provenance() + offset_of!(Node<CELLS, LOOKUPS>, states))
                as u64,
            stride: size_of::<Node<CELLS, LOOKUPS>>() as u64,
        };
        // SAFETY: as for this function.
        unsafe { self.look_ups.make::<L, RUNS>(stage, moves, &mut self.moved[index]) };
        let mut kept = 0;
        for (first, mask) in vectors::<L>(self.count) {
            let (selection, tally) = (self.look_ups.selection::<L>(first), self.tally(first));
            let (tally, overdrawn) = if L::COUNT == 1 && selection.mask == 0 {
                (tally, 0)
            } else {
                // SAFETY: the look-ups were just made, and a single word without one is skipped above.
                stage.read(selection, unsafe { self.look_ups.entries(first) }, tally)
            };
            kept += self.keep(first, kept, mask & !overdrawn, tally, index + 1);
        }
        self.count = kept;
    }

    /// Brings the masked moves of one vector forward, with their new tallies, and counts them.
    #[inline(always)]
    fn keep<L: Lanes>(
        &mut self,
        from: usize,
        to: usize,
        mask: Mask,
        tally: Tally<L>,
        stages: usize,
    ) -> usize {
        self.edges.set(to, self.edges.get::<L>(from).compress(mask));
        self.set_tally(
            to,
            Tally { slack: tally.slack.compress(mask), residues: tally.residues.compress(mask) },
        );
        for moved in &mut self.moved[..stages] {
            moved.set(to, moved.get::<L>(from).compress(mask));
        }
        mask.count_ones() as usize
    }

    #[inline(always)]
    fn set_tally<L: Lanes>(&mut self, first: usize, tally: Tally<L>) {
        self.tallies.slack.set(first, tally.slack);
        self.tallies.residues.set(first, tally.residues);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn edge(&self, index: usize) -> Edge {
        Edge(self.edges.get(index))
    }

    #[inline(always)]
    pub fn parent(&self, edge: Edge) -> &Node<CELLS, LOOKUPS> {
        &self.parents[edge.parent() as usize]
    }

    #[inline(always)]
    pub fn tally<L: Lanes>(&self, first: usize) -> Tally<L> {
        Tally { slack: self.tallies.slack.get(first), residues: self.tallies.residues.get(first) }
    }

    /// Turns a copy of the parent's states into those after the move with this index.
    #[inline(always)]
    pub fn move_states(&self, stages: &[Stage], index: usize, states: &mut [AbstractState; LOOKUPS]) {
        let edge = self.edge(index);
        for (stage, moved) in stages.iter().zip(&self.moved) {
            let selection = stage.select(edge.0, 1);
            if selection.mask == 1 {
                states[(stage.lookup(selection) as usize).min(LOOKUPS - 1)] =
                    AbstractState::of_word(moved.get(index));
            }
        }
    }
}

//! The moves of a batch of nodes, a column for each thing known of them, and the look-ups that thin them out.
//!
//! Tables are far larger than the processor's caches, so a plain depth-first search mostly waits for memory.
//! Here each stage first asks for the entries of all the moves, then reads them, and drops the moves that it
//! rules out before the next stage spends anything on them.

use std::mem::offset_of;
use std::sync::Arc;

use super::column::{Column, MOST_MOVES, vectors};
use super::moves::{Edge, MOST_PARENTS, MoveLister};
use super::stack::Node;
use crate::heuristic::pdb::lanes::{Lanes, Mask};
use crate::heuristic::pdb::{BitGrid, PdbHeuristic, Place, Selection, Stage, Tally, slide_number};

pub struct Batch<const CELLS: usize, const LOOKUPS: usize> {
    grid: Arc<BitGrid>,
    /// By a tile's code, unless every partition counts every tile.
    uncounted: Option<[u64; 64]>,
    parents: [Node<CELLS, LOOKUPS>; MOST_PARENTS],
    /// The moves that nothing has ruled out yet.
    count: usize,
    edges: Column,
    tallies: Tally<Column>,
    /// For each stage, what each move changes in the state of its look-up there.
    changes: Vec<Column>,
    /// Within a stage: the states after the moves, their tables' cells for the blank, and what to read next.
    states: Column,
    blanks: Column,
    places: Place<Column>,
    /// By a vector's first move: the lanes that stay.
    kept: [Mask; MOST_MOVES],
}

impl<const CELLS: usize, const LOOKUPS: usize> Batch<CELLS, LOOKUPS> {
    pub fn new(heuristic: &PdbHeuristic, stages: &[Stage]) -> Self {
        assert!(heuristic.lookups.len() <= LOOKUPS && heuristic.goal.grid.cells() <= CELLS);
        let mut uncounted = [0; _];
        (1..=heuristic.goal.kinds.len())
            .for_each(|code| uncounted[code] = Tally::uncounted(heuristic, code as u8));
        Self {
            grid: Arc::clone(&heuristic.goal.grid),
            changes: vec![Column::EMPTY; stages.len()],
            states: Column::EMPTY,
            uncounted: Some(uncounted).filter(|costs| costs != &[0; _]),
            parents: [Node::zeroed(); _],
            count: 0,
            edges: Column::EMPTY,
            tallies: Tally { slack: Column::EMPTY, residues: Column::EMPTY },
            places: Place { address: Column::EMPTY, bits: Column::EMPTY },
            blanks: Column::EMPTY,
            kept: [0; _],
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
        self.inherit::<L>();
        for (index, stage) in stages.iter().enumerate() {
            // SAFETY: the caller vouches for the states, and the lister gives only legal moves.
            unsafe {
                if L::COUNT > 1 {
                    self.look_up::<L, RUNS>(index, stage)
                } else {
                    self.look_up_singly::<RUNS>(index, stage)
                }
            }
        }
        tried
    }

    /// The address of a field of each edge's parent. It is within `parents`, whatever the edge.
    #[inline(always)]
    fn of_parent<L: Lanes>(&self, edge: Edge<L>, field: usize) -> L {
        let first = self.parents.as_ptr().expose_provenance() + field;
        edge.parent().times((size_of::<Node<CELLS, LOOKUPS>>() as u64).into()) + (first as u64).into()
    }

    /// Gives each move its tile's code and its parent's tally.
    #[inline(always)]
    fn inherit<L: Lanes>(&mut self) {
        for (first, mask) in vectors::<L>(self.count) {
            let edge = Edge::<L>(self.edges.get(first));
            // SAFETY: these are fields of a parent, and a listed move is from a cell of its board.
            let (code, tally) = unsafe {
                let code = (self.of_parent(edge, offset_of!(Node<CELLS, LOOKUPS>, board)) + edge.from())
                    .gather::<u8>(mask);
                let slack =
                    self.of_parent(edge, offset_of!(Node<CELLS, LOOKUPS>, tally.slack)).gather::<u64>(mask);
                let residues = self
                    .of_parent(edge, offset_of!(Node<CELLS, LOOKUPS>, tally.residues))
                    .gather::<u64>(mask);
                (code, Tally { slack, residues })
            };
            self.edges.set(first, edge.with_code(code).0);
            self.set_tally(first, tally);
        }
        let Some(uncounted) = self.uncounted.as_ref().map(|costs| costs.as_ptr().expose_provenance() as u64)
        else {
            return;
        };
        for (first, mask) in vectors::<L>(self.count) {
            let address = L::from(uncounted) + (Edge::<L>(self.edges.get(first)).code() << 3.into());
            // SAFETY: there is a cost for every code of six bits.
            let (tally, overdrawn) = self.tally::<L>(first).spend(unsafe { address.gather::<u64>(mask) });
            self.set_tally(first, tally);
            self.kept[first % MOST_MOVES] = mask & !overdrawn;
        }
        self.compress::<L>(0);
    }

    /// One stage. Each step waits long on its gathers, so it has a loop of its own, in which many overlap.
    ///
    /// # Safety
    /// The parents' states are true, the edges are legal moves with their codes, and the stage is their heuristic's.
    #[inline(always)]
    unsafe fn look_up<L: Lanes, const RUNS: bool>(&mut self, index: usize, stage: &Stage) {
        for (first, mask) in vectors::<L>(self.count) {
            // SAFETY: as for this function.
            let (state, blank) =
                unsafe { self.play::<L, RUNS>(first, index, stage, self.select(stage, first, mask)) };
            self.states.set(first, state);
            self.blanks.set(first, blank);
        }
        if stage.has_short_records() {
            for (first, mask) in vectors::<L>(self.count) {
                let (selection, state) = (self.select::<L>(stage, first, mask), self.states.get(first));
                // SAFETY: legal moves lead from one position of a pattern to another.
                self.ask_for(first, unsafe {
                    stage.entry_by_short_record(selection, state, self.blanks.get(first))
                });
            }
        } else {
            for (first, mask) in vectors::<L>(self.count) {
                let (selection, state) = (self.select::<L>(stage, first, mask), self.states.get(first));
                // SAFETY: likewise.
                self.ask_for(first, unsafe { stage.record(selection, state) });
            }
            for (first, mask) in vectors::<L>(self.count) {
                let selection = self.select::<L>(stage, first, mask);
                // SAFETY: the edges, and so the selections, are those of the loop above.
                self.ask_for(first, unsafe {
                    stage.entry(selection, self.place(first), self.blanks.get(first))
                });
            }
        }
        for (first, mask) in vectors::<L>(self.count) {
            let selection = self.select::<L>(stage, first, mask);
            // SAFETY: the edges, and so the selections, are those of the loops above.
            let (tally, overdrawn) = unsafe { stage.read(selection, self.place(first), self.tally(first)) };
            self.set_tally(first, tally);
            self.kept[first % MOST_MOVES] = mask & !overdrawn;
        }
        self.compress::<L>(index + 1);
    }

    /// The same steps in fewer loops, which suits single words.
    ///
    /// # Safety
    /// As for [`Batch::look_up`].
    #[inline(always)]
    unsafe fn look_up_singly<const RUNS: bool>(&mut self, index: usize, stage: &Stage) {
        let (mut selected, mut count) = ([0_u8; MOST_MOVES], 0);
        for (first, mask) in vectors::<u64>(self.count) {
            let selection = self.select::<u64>(stage, first, mask);
            if selection.mask == 0 {
                self.changes[index].set(first, 0_u64);
                continue;
            }
            // SAFETY: as for this function.
            let (state, blank) = unsafe { self.play::<u64, RUNS>(first, index, stage, selection) };
            if stage.has_short_records() {
                // SAFETY: legal moves lead from one position of a pattern to another.
                self.ask_for(first, unsafe { stage.entry_by_short_record(selection, state, blank) });
                continue;
            }
            self.blanks.set(first, blank);
            // SAFETY: likewise.
            self.ask_for(first, unsafe { stage.record(selection, state) });
            selected[count % MOST_MOVES] = first as u8;
            count += 1;
        }
        for first in selected[..count].iter().map(|&first| usize::from(first)) {
            let selection = self.select::<u64>(stage, first, 1);
            // SAFETY: the edges, and so the selections, are those of the loop above.
            self.ask_for(first, unsafe { stage.entry(selection, self.place(first), self.blanks.get(first)) });
        }
        let mut count = 0;
        for (first, mask) in vectors::<u64>(self.count) {
            let (selection, tally) = (self.select::<u64>(stage, first, mask), self.tally(first));
            // SAFETY: only earlier edges have moved since the loop above.
            let (tally, overdrawn) = if selection.mask == 0 {
                (tally, 0)
            } else {
                unsafe { stage.read(selection, self.place(first), tally) }
            };
            count += self.keep(first, count, mask & !overdrawn, tally, index + 1);
        }
        self.count = count;
    }

    #[inline(always)]
    fn select<L: Lanes>(&self, stage: &Stage, first: usize, mask: Mask) -> Selection<L> {
        stage.select(self.edges.get(first), mask)
    }

    /// Notes what the moves change in the stage with this index. Returns the states, and their cells for the blank.
    ///
    /// # Safety
    /// As for [`Batch::look_up`].
    #[inline(always)]
    unsafe fn play<L: Lanes, const RUNS: bool>(
        &mut self,
        first: usize,
        index: usize,
        stage: &Stage,
        mut selection: Selection<L>,
    ) -> (L, L) {
        let edge = Edge::<L>(self.edges.get(first));
        let states = self.of_parent(edge, offset_of!(Node<CELLS, LOOKUPS>, states));
        // SAFETY: a node has a state for each look-up.
        let before = unsafe { (states + (selection.lookup << 3.into())).gather::<u64>(selection.mask) };
        // SAFETY: the number is that of a legal slide.
        let (mut state, mut blank, mut cell) = unsafe { stage.slide(selection, before, edge.slide()) };
        loop {
            selection.mask &= (cell ^ edge.from()).meets(u64::MAX.into());
            if !RUNS || selection.mask == 0 {
                self.changes[index].set(first, state ^ before);
                return (state, blank);
            }
            // SAFETY: a run that has not reached its last tile has another slide the same way.
            let (moved, next_blank, next_cell) =
                unsafe { stage.slide(selection, state, slide_number(cell, edge.way())) };
            (state, blank, cell) = (moved, next_blank.or_else(selection.mask, blank), next_cell);
        }
    }

    #[inline(always)]
    fn ask_for<L: Lanes>(&mut self, first: usize, place: Place<L>) {
        self.places.address.set(first, place.address);
        self.places.bits.set(first, place.bits);
        self.places.address.prefetch::<L>(first);
    }

    /// Closes up the moves that are kept, which have been through so many stages.
    #[inline(always)]
    fn compress<L: Lanes>(&mut self, stages: usize) {
        let mut count = 0;
        for (first, _) in vectors::<L>(self.count) {
            count += self.keep::<L>(first, count, self.kept[first % MOST_MOVES], self.tally(first), stages);
        }
        self.count = count;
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
        for changes in &mut self.changes[..stages] {
            changes.set(to, changes.get::<L>(from).compress(mask));
        }
        mask.count_ones() as usize
    }

    #[inline(always)]
    fn place<L: Lanes>(&self, first: usize) -> Place<L> {
        Place { address: self.places.address.get(first), bits: self.places.bits.get(first) }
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

    /// Turns copies of the parents' states into those after the moves with these indices.
    #[inline(always)]
    pub fn move_states(&self, stages: &[Stage], indices: &[u8], children: &mut [Node<CELLS, LOOKUPS>]) {
        for (stage, changes) in stages.iter().zip(&self.changes) {
            for (&index, child) in indices.iter().zip(&mut *children) {
                let lookup = stage.lookups[self.edge(index.into()).code() as usize];
                let state = &mut child.states[usize::from(lookup).min(LOOKUPS - 1)];
                *state = state.changed(changes.get(index.into()));
            }
        }
    }
}

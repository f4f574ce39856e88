//! The inner loop: expands a batch of nodes at a time.
//!
//! Tables are far larger than the processor's caches, so a plain depth-first search mostly waits for memory.
//! Here each partition first asks for the entries of all the batch's moves, then reads them, and drops the moves
//! that it lister out before the next partition spends anything on them. Only the survivors become nodes.

use std::cmp::Reverse;

use super::moves::{BATCH, ByByte, Edge, Edges, MoveLister};
use super::stack::{Node, NodeStack, Step};
use super::transpositions::Seen;
use crate::budget::Stop;
use crate::heuristic::pdb::cpu::accelerated;
use crate::heuristic::pdb::{AbstractState, BitGoal, BitGrid, PdbHeuristic, Reader};
use crate::puzzle::Move;
use crate::search::back_pointers::Link;
use crate::search::ida::tree::Expander;

/// Deeper batches are too many to be worth sorting.
const SORTED_DEPTH: u8 = 14;
/// Some 50 microseconds.
const BATCHES_BETWEEN_PAUSES: usize = 32;
const NO_LOOKUP: u8 = u8::MAX;

/// What one partition says about one move.
#[derive(Clone, Copy, Default)]
struct Reading {
    state: AbstractState,
    lookup: u8,
    distance: u8,
    sum: u8,
}

#[derive(Clone)]
struct Partition {
    /// For each tile code, the look-up that counts its moves.
    counters: ByByte<u8>,
    readings: ByByte<Reading>,
}

#[derive(Clone)]
pub struct BatchExpander<'a, const CELLS: usize, const LOOKUPS: usize> {
    goal: &'a BitGoal,
    lister: MoveLister,
    seen: Option<Seen<'a>>,
    lookups: [(Reader<'a>, ByByte<u8>); LOOKUPS],
    partitions: Vec<Partition>,
    parents: [Node<CELLS, LOOKUPS>; BATCH],
    edges: Edges,
    /// The moves that nothing has ruled out yet.
    alive: ByByte<u8>,
    entries: ByByte<usize>,
    keys: ByByte<u128>,
    sorted_while_left: u8,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> BatchExpander<'a, CELLS, LOOKUPS> {
    pub fn new(heuristic: &'a PdbHeuristic, seen: Option<Seen<'a>>, root: Node<CELLS, LOOKUPS>) -> Self {
        let goal = &*heuristic.goal;
        let partition = |_| Partition { counters: [NO_LOOKUP; _], readings: [Reading::default(); _] };
        let mut partitions: Vec<_> = (0..heuristic.partitions).map(partition).collect();
        for (lookup, index) in heuristic.lookups.iter().zip(0..) {
            for code in (1..=goal.kinds.len()).filter(|&code| lookup.counts(code as u8)) {
                partitions[lookup.partition].counters[code] = index;
            }
        }
        let lookups = std::array::from_fn(|index| {
            let (lookup, mut cells) = (&heuristic.lookups[index % heuristic.lookups.len()], [0; _]);
            cells[..lookup.cells().len()].copy_from_slice(lookup.cells());
            (lookup.reader(), cells)
        });
        Self {
            goal,
            lister: MoveLister::new(goal, seen.is_some()),
            seen,
            lookups,
            partitions,
            parents: [root; _],
            edges: Edges::new(),
            alive: [0; _],
            entries: [0; _],
            keys: [0; _],
            sorted_while_left: root.left.saturating_sub(SORTED_DEPTH),
        }
    }

    /// Leaves only one node's children on the stack, and says how many moves were tried.
    pub fn expand_alone(
        &mut self,
        node: Node<CELLS, LOOKUPS>,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
    ) -> Result<u64, Stop> {
        let mut tried = 0;
        stack.nodes.truncate(0);
        stack.nodes.push(node)?;
        accelerated(
            #[inline(always)]
            || self.batches(stack, 1, &mut tried),
        )?;
        Ok(tried)
    }

    /// Expands batches from the top of the stack. Returns the link of a solution's last step.
    #[inline(always)]
    fn batches(
        &mut self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        batches: usize,
        nodes: &mut u64,
    ) -> Result<Option<u32>, Stop> {
        let most_moves = MoveLister::most_moves(self.goal);
        let size = BATCH.min(self.alive.len() / most_moves);
        for _ in 0..batches {
            if stack.nodes.is_empty() {
                break;
            }
            // Before any node leaves the stack, so that a refusal loses none.
            stack.make_room(size * most_moves)?;
            let last = match self.lister {
                MoveLister::Runs => self.batch::<true>(stack, size, nodes)?,
                MoveLister::Slides(_) | MoveLister::Blanks { .. } => {
                    self.batch::<false>(stack, size, nodes)?
                }
            };
            if last.is_some() {
                return Ok(last);
            }
        }
        Ok(None)
    }

    /// Returns the link of a solution's last step. `RUNS` says whether a move may shift several tiles.
    #[inline(always)]
    fn batch<const RUNS: bool>(
        &mut self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        size: usize,
        nodes: &mut u64,
    ) -> Result<Option<u32>, Stop> {
        let size = size.min(stack.nodes.len());
        let first = stack.nodes.len() - size;
        self.parents[..size].copy_from_slice(&stack.nodes[first..]);
        stack.nodes.truncate(first);
        let mut alive =
            self.lister.list(&self.goal.grid, &self.parents[..size], &mut self.edges, &mut self.alive);
        *nodes += alive as u64;
        for partition in 0..self.partitions.len() {
            self.locate::<RUNS>(partition, alive);
            alive = self.read(partition, alive);
        }
        if let Some(seen) = self.seen {
            alive = self.drop_seen::<RUNS>(seen, alive);
        }
        if self.parents[size - 1].left >= self.sorted_while_left {
            self.sort(alive);
        }
        self.push::<RUNS>(stack, alive)
    }

    /// Puts the most promising moves of each depth last, to be searched first. The last iteration then ends sooner.
    fn sort(&mut self, alive: usize) {
        self.alive[..alive].sort_by_key(|&index| {
            let bound =
                self.partitions.iter().map(|partition| partition.readings[usize::from(index)].sum).max();
            Reverse((self.parents[self.edges.get(index.into()).parent()].left, bound))
        });
    }

    /// Moves the pattern that each move touches in this partition, and asks for its entry.
    #[inline(always)]
    fn locate<const RUNS: bool>(&mut self, partition: usize, alive: usize) {
        let (grid, partition) = (&*self.goal.grid, &mut self.partitions[partition]);
        for index in self.alive[..alive].iter().map(|&index| usize::from(index)) {
            let (edge, reading) = (self.edges.get(index), &mut partition.readings[index]);
            let parent = &self.parents[edge.parent()];
            reading.lookup = partition.counters[usize::from(parent.board[usize::from(edge.from)])];
            let Some((reader, cells)) = self.lookups.get(usize::from(reading.lookup)) else { continue };
            let mut state = parent.states[usize::from(reading.lookup)];
            for_each_slide::<RUNS>(grid, edge, |from, to| {
                state = reader.slide(state, cells[from].into(), cells[to].into())
            });
            reading.state = state;
            self.entries[index] = reader.entry(state, cells[usize::from(edge.from)].into());
            reader.prefetch(self.entries[index]);
        }
    }

    /// Reads the entries, and keeps the moves after which this partition still allows a finish in time.
    #[inline(always)]
    fn read(&mut self, partition: usize, alive: usize) -> usize {
        let readings = &mut self.partitions[partition].readings;
        retain(&mut self.alive, alive, |index| {
            let (parent, reading) = (&self.parents[self.edges.get(index).parent()], &mut readings[index]);
            let mut sum = parent.sums[partition];
            if let Some((reader, _)) = self.lookups.get(usize::from(reading.lookup)) {
                let before = parent.distances[usize::from(reading.lookup)];
                reading.distance = reader.follow(self.entries[index], before.into()) as u8;
                sum = sum - before + reading.distance;
            }
            reading.sum = sum;
            sum < parent.left
        })
    }

    #[inline(always)]
    fn drop_seen<const RUNS: bool>(&mut self, seen: Seen, alive: usize) -> usize {
        for index in self.alive[..alive].iter().map(|&index| usize::from(index)) {
            let (edge, key) = (self.edges.get(index), &mut self.keys[index]);
            let parent = &self.parents[edge.parent()];
            *key = parent.key;
            for_each_slide::<RUNS>(&self.goal.grid, edge, |from, to| {
                *key ^= seen.keys.slide(parent.board[from], from, to)
            });
            seen.prefetch(*key);
        }
        retain(&mut self.alive, alive, |index| {
            seen.is_new(self.keys[index], self.parents[self.edges.get(index).parent()].left)
        })
    }

    /// Makes nodes of the surviving moves. Returns the link of a solution's last step.
    #[inline(always)]
    fn push<const RUNS: bool>(
        &self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        alive: usize,
    ) -> Result<Option<u32>, Stop> {
        let edges =
            self.alive[..alive].iter().map(|&index| (usize::from(index), self.edges.get(index.into())));
        let parent = |edge: Edge| &self.parents[edge.parent()];
        let link = |edge: Edge| Link {
            item: Step { from: edge.from, blank: edge.blank },
            previous: parent(edge).step,
        };
        let (first_node, first_step) =
            (stack.nodes.len(), stack.steps.extend(edges.clone().map(|(_, edge)| link(edge)))?);
        stack.nodes.extend(edges.clone().map(|(_, edge)| *parent(edge)))?;
        for (((index, edge), child), step) in edges.zip(&mut stack.nodes[first_node..]).zip(first_step..) {
            (child.step, child.pruning, child.blank, child.key) =
                (step, edge.pruning, edge.from, self.keys[index]);
            child.left -= 1;
            for_each_slide::<RUNS>(&self.goal.grid, edge, |from, to| child.board.swap(from, to));
            for (partition, sum) in self.partitions.iter().zip(&mut child.sums) {
                let reading = partition.readings[index];
                *sum = reading.sum;
                if let Some(state) = child.states.get_mut(usize::from(reading.lookup)) {
                    (*state, child.distances[usize::from(reading.lookup)]) =
                        (reading.state, reading.distance);
                }
            }
        }
        // No solution is shorter than the bound, so only its last move can reach the goal. The deepest
        // nodes are on top.
        while let Some(leaf) = stack.nodes.pop_if(|node| node.left == 0) {
            if self.goal.is_goal(&leaf.board) {
                return Ok(Some(leaf.step));
            }
        }
        Ok(None)
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Expander<NodeStack<CELLS, LOOKUPS>>
    for BatchExpander<'_, CELLS, LOOKUPS>
{
    fn advance(
        &mut self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let last = accelerated(
            #[inline(always)]
            || self.batches(stack, BATCHES_BETWEEN_PAUSES, nodes),
        )?;
        Ok(last.map(|last| {
            let real = |step: Step| self.goal.grid.board_move(step.from.into(), step.blank.into());
            let mut moves: Vec<_> = stack.steps.back_from(last).map(real).collect();
            moves.reverse();
            moves
        }))
    }
}

/// Visits the start and end of each tile that a move shifts, the one beside the blank first.
#[inline(always)]
fn for_each_slide<const RUNS: bool>(grid: &BitGrid, edge: Edge, mut visit: impl FnMut(usize, usize)) {
    let mut to = edge.blank;
    loop {
        let from = if RUNS { grid.neighbours(to.into())[usize::from(edge.way % 4)] } else { edge.from };
        visit(from.into(), to.into());
        if from == edge.from {
            return;
        }
        to = from;
    }
}

/// Moves the kept items among the first `count` to the front without branching on them, and counts them.
#[inline(always)]
fn retain(items: &mut ByByte<u8>, count: usize, mut keep: impl FnMut(usize) -> bool) -> usize {
    let mut kept = 0;
    for position in 0..count.min(items.len()) {
        let item = items[position];
        let is_kept = keep(item.into());
        items[kept % 256] = item;
        kept += usize::from(is_kept);
    }
    kept
}

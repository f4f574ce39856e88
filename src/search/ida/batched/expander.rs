//! The inner loop: takes a batch of nodes from the stack, and puts back the children that may lead to a solution.

use std::sync::Arc;

use parking_lot::Mutex;

use super::batch::Batch;
use super::column::MOST_MOVES;
use super::moves::{Edge, MoveLister};
use super::stack::{Node, NodeStack, Step};
use super::transpositions::Seen;
use crate::budget::Stop;
use crate::heuristic::pdb::lanes::{Kernel, Lanes, vectorised};
use crate::heuristic::pdb::{BitGoal, BitGrid, PdbHeuristic, Stage, stages};
use crate::puzzle::Move;
use crate::search::back_pointers::{Link, ROOT};
use crate::search::ida::tree::Expander;

/// Deeper batches are too many to be worth sorting.
pub const SORTED_DEPTH: u8 = 14;
/// Some 50 microseconds.
pub const BATCHES_BETWEEN_PAUSES: usize = 32;

/// What an iteration asks of its expanders.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub seen: Option<Seen<'a>>,
    pub bound: u8,
    /// The most nodes in a batch.
    pub size: usize,
}

/// The expander that a search's last iteration left. Most iterations are so short that making one would show.
pub type Spare<const CELLS: usize, const LOOKUPS: usize> = Mutex<Option<Box<BatchExpander<CELLS, LOOKUPS>>>>;

/// Takes the spare expander, or else makes one, on the thread that uses it.
pub struct LazyExpander<'a, const CELLS: usize, const LOOKUPS: usize> {
    heuristic: &'a Arc<PdbHeuristic>,
    settings: Settings<'a>,
    spare: &'a Spare<CELLS, LOOKUPS>,
    own: Option<Box<BatchExpander<CELLS, LOOKUPS>>>,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> LazyExpander<'a, CELLS, LOOKUPS> {
    /// Any spare one is this heuristic's.
    pub fn new(
        heuristic: &'a Arc<PdbHeuristic>,
        settings: Settings<'a>,
        spare: &'a Spare<CELLS, LOOKUPS>,
    ) -> Self {
        Self { heuristic, settings, spare, own: None }
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Clone for LazyExpander<'_, CELLS, LOOKUPS> {
    fn clone(&self) -> Self {
        Self { own: None, ..*self }
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Drop for LazyExpander<'_, CELLS, LOOKUPS> {
    fn drop(&mut self) {
        if self.own.is_some() {
            *self.spare.lock() = self.own.take();
        }
    }
}

/// The nodes that it is given must descend from a start that its heuristic measured.
pub struct BatchExpander<const CELLS: usize, const LOOKUPS: usize> {
    goal: Arc<BitGoal>,
    lister: MoveLister,
    /// What `lister` was made for.
    has_transpositions: bool,
    stages: Vec<Stage>,
    batch: Batch<CELLS, LOOKUPS>,
    /// The batch's moves that become nodes, in the order that they go on the stack.
    chosen: [u8; MOST_MOVES],
    keys: [u128; MOST_MOVES],
}

/// Expands so many batches from the top of the stack, and yields the link of a solution's last step.
struct Batches<'a, const CELLS: usize, const LOOKUPS: usize> {
    expander: &'a mut BatchExpander<CELLS, LOOKUPS>,
    settings: Settings<'a>,
    stack: &'a mut NodeStack<CELLS, LOOKUPS>,
    count: usize,
    nodes: &'a mut u64,
}

impl<const CELLS: usize, const LOOKUPS: usize> Kernel for Batches<'_, CELLS, LOOKUPS> {
    type Output = Result<Option<u32>, Stop>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { expander, mut settings, stack, count, nodes } = self;
        let has_transpositions = settings.seen.is_some();
        if std::mem::replace(&mut expander.has_transpositions, has_transpositions) != has_transpositions {
            expander.lister = MoveLister::new(&expander.goal, has_transpositions);
        }
        settings.size = settings.size.min(expander.largest_size());
        for _ in 0..count {
            if stack.nodes.is_empty() {
                break;
            }
            // Before any node leaves the stack, so that a refusal loses none.
            stack.make_room(settings.size * MoveLister::most_moves(&expander.goal))?;
            let last = match expander.lister {
                MoveLister::Runs => expander.expand::<L, true>(settings, stack, nodes)?,
                MoveLister::Slides(..) | MoveLister::Blanks { .. } => {
                    expander.expand::<L, false>(settings, stack, nodes)?
                }
            };
            if last.is_some() {
                return Ok(last);
            }
        }
        Ok(None)
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> BatchExpander<CELLS, LOOKUPS> {
    pub fn new(heuristic: &Arc<PdbHeuristic>) -> Self {
        let (goal, stages) = (Arc::clone(&heuristic.goal), stages(heuristic));
        let (lister, batch) = (MoveLister::new(&goal, false), Batch::new(heuristic, &stages));
        Self { goal, lister, stages, batch, has_transpositions: false, chosen: [0; _], keys: [0; _] }
    }

    /// The most nodes that it can expand at a time.
    pub fn largest_size(&self) -> usize {
        MOST_MOVES / MoveLister::most_moves(&self.goal)
    }

    /// Leaves only the children of one batch on the stack. Says how many moves were tried.
    pub fn expand_alone(
        &mut self,
        nodes: impl ExactSizeIterator<Item = Node<CELLS, LOOKUPS>>,
        bound: u8,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
    ) -> Result<u64, Stop> {
        let (settings, mut tried) = (Settings { seen: None, bound, size: usize::MAX }, 0);
        stack.nodes.truncate(0);
        stack.nodes.extend(nodes.map(|node| Node { step: ROOT, ..node }))?;
        vectorised(Batches { expander: self, settings, stack, count: 1, nodes: &mut tried })?;
        Ok(tried)
    }

    /// The place in the last batch of its nth child's parent.
    pub fn parent_of(&self, child: usize) -> usize {
        self.batch.edge(self.chosen[child].into()).parent() as usize
    }

    /// Returns the link of a solution's last step. `RUNS` says whether a move may shift several tiles.
    #[inline(always)]
    fn expand<L: Lanes, const RUNS: bool>(
        &mut self,
        Settings { seen, bound, size }: Settings,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        nodes: &mut u64,
    ) -> Result<Option<u32>, Stop> {
        let first = stack.nodes.len().saturating_sub(size);
        let least_left = stack.nodes.last().map_or(0, |deepest| deepest.left);
        // SAFETY: a tree's root is measured with its heuristic, and `push` keeps the states true.
        *nodes +=
            unsafe { self.batch.fill::<L, RUNS>(&self.lister, &self.stages, &stack.nodes[first..]) } as u64;
        stack.nodes.truncate(first);
        let mut count = self.batch.len();
        self.chosen = std::array::from_fn(|index| index as u8);
        if let Some(seen) = seen {
            count = self.drop_seen::<RUNS>(seen);
        }
        if least_left >= bound.saturating_sub(SORTED_DEPTH) {
            self.sort(count);
        }
        self.push::<RUNS>(stack, count)
    }

    /// Puts the most promising moves of each depth last, to be searched first. The last iteration then ends sooner.
    fn sort(&mut self, count: usize) {
        let mut keys = [0; MOST_MOVES];
        for (key, &index) in keys.iter_mut().zip(&self.chosen[..count]) {
            let left = self.batch.parent(self.batch.edge(index.into())).left;
            *key = u32::from_be_bytes([0, !left, self.batch.tally::<u64>(index.into()).least_slack(), index]);
        }
        keys[..count].sort_unstable();
        self.chosen.iter_mut().zip(&keys[..count]).for_each(|(index, &key)| *index = key as u8);
    }

    /// Chooses the moves to new positions, without branching on them, and counts them.
    #[inline(always)]
    fn drop_seen<const RUNS: bool>(&mut self, seen: Seen) -> usize {
        let (batch, mut kept) = (&self.batch, 0);
        for (index, key) in self.keys[..batch.len()].iter_mut().enumerate() {
            let (edge, parent) = (batch.edge(index), batch.parent(batch.edge(index)));
            *key = parent.key;
            for_each_slide::<RUNS>(&self.goal.grid, edge, |from, to| {
                *key ^= seen.keys.slide(parent.board[from], from, to)
            });
            seen.prefetch(*key);
        }
        for (index, &key) in self.keys[..batch.len()].iter().enumerate() {
            self.chosen[kept % MOST_MOVES] = index as u8;
            kept += usize::from(seen.is_new(key, batch.parent(batch.edge(index)).left));
        }
        kept
    }

    /// Makes nodes of the chosen moves. Returns the link of a solution's last step.
    #[inline(always)]
    fn push<const RUNS: bool>(
        &self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        count: usize,
    ) -> Result<Option<u32>, Stop> {
        let (batch, chosen) = (&self.batch, &self.chosen[..count]);
        let edges = chosen.iter().map(|&index| (usize::from(index), batch.edge(index.into())));
        let link = |edge: Edge| Link {
            item: Step { from: edge.from() as u8, blank: edge.blank() as u8 },
            previous: batch.parent(edge).step,
        };
        let (first_node, first_step) =
            (stack.nodes.len(), stack.steps.extend(edges.clone().map(|(_, edge)| link(edge)))?);
        stack.nodes.extend(edges.clone().map(|(_, edge)| *batch.parent(edge)))?;
        let children = &mut stack.nodes[first_node..];
        for (((index, edge), child), step) in edges.zip(&mut *children).zip(first_step..) {
            (child.step, child.pruning, child.blank) = (step, edge.pruning() as u16, edge.from() as u8);
            (child.tally, child.key) = (batch.tally(index), self.keys[index]);
            child.left -= 1;
            for_each_slide::<RUNS>(&self.goal.grid, edge, |from, to| child.board.swap(from, to));
            batch.move_states(&self.stages, index, &mut child.states);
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
    for LazyExpander<'_, CELLS, LOOKUPS>
{
    fn advance(
        &mut self,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let Self { heuristic, settings, spare, .. } = *self;
        let expander = self.own.get_or_insert_with(|| {
            let taken = spare.lock().take();
            taken.unwrap_or_else(|| Box::new(BatchExpander::new(heuristic)))
        });
        let last = vectorised(Batches { expander, settings, stack, count: BATCHES_BETWEEN_PAUSES, nodes })?;
        Ok(last.map(|last| {
            let real = |step: Step| heuristic.goal.grid.board_move(step.from.into(), step.blank.into());
            stack.steps.path_to(last).into_iter().map(real).collect()
        }))
    }
}

/// Visits the start and end of each tile that a move shifts, the one beside the blank first.
#[inline(always)]
fn for_each_slide<const RUNS: bool>(grid: &BitGrid, edge: Edge, mut visit: impl FnMut(usize, usize)) {
    let (mut to, last) = (edge.blank() as usize, edge.from() as usize);
    loop {
        let from = if RUNS { grid.neighbours(to)[edge.way() as usize].into() } else { last };
        visit(from, to);
        if from == last {
            return;
        }
        to = from;
    }
}

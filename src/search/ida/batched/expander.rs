//! The inner loop: takes a batch of nodes from the stack, and puts back the children that may lead to a solution.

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
const SORTED_DEPTH: u8 = 14;
/// Some 50 microseconds.
const BATCHES_BETWEEN_PAUSES: usize = 32;

/// Makes its buffers on the thread that uses them. Most iterations are so short that copying them would show.
pub struct LazyExpander<'a, const CELLS: usize, const LOOKUPS: usize> {
    heuristic: &'a PdbHeuristic,
    seen: Option<Seen<'a>>,
    bound: u8,
    size: usize,
    made: Option<Box<BatchExpander<'a, CELLS, LOOKUPS>>>,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> LazyExpander<'a, CELLS, LOOKUPS> {
    pub fn new(heuristic: &'a PdbHeuristic, seen: Option<Seen<'a>>, bound: u8, size: usize) -> Self {
        Self { heuristic, seen, bound, size, made: None }
    }
}

impl<const CELLS: usize, const LOOKUPS: usize> Clone for LazyExpander<'_, CELLS, LOOKUPS> {
    fn clone(&self) -> Self {
        Self { made: None, ..*self }
    }
}

/// The nodes that it is given must descend from a start that its heuristic measured.
pub struct BatchExpander<'a, const CELLS: usize, const LOOKUPS: usize> {
    goal: &'a BitGoal,
    lister: MoveLister,
    seen: Option<Seen<'a>>,
    stages: Vec<Stage<'a>>,
    batch: Batch<'a, CELLS, LOOKUPS>,
    /// The nodes in a batch.
    size: usize,
    /// The batch's moves that become nodes, in the order that they go on the stack.
    chosen: [u8; MOST_MOVES],
    keys: [u128; MOST_MOVES],
    sorted_while_left: u8,
}

/// Expands so many batches from the top of the stack, and yields the link of a solution's last step.
struct Batches<'b, 'a, const CELLS: usize, const LOOKUPS: usize> {
    expander: &'b mut BatchExpander<'a, CELLS, LOOKUPS>,
    stack: &'b mut NodeStack<CELLS, LOOKUPS>,
    count: usize,
    nodes: &'b mut u64,
}

impl<const CELLS: usize, const LOOKUPS: usize> Kernel for Batches<'_, '_, CELLS, LOOKUPS> {
    type Output = Result<Option<u32>, Stop>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { expander, stack, count, nodes } = self;
        for _ in 0..count {
            if stack.nodes.is_empty() {
                break;
            }
            // Before any node leaves the stack, so that a refusal loses none.
            stack.make_room(expander.size * MoveLister::most_moves(expander.goal))?;
            let last = match expander.lister {
                MoveLister::Runs => expander.expand::<L, true>(stack, nodes)?,
                MoveLister::Slides(..) | MoveLister::Blanks { .. } => {
                    expander.expand::<L, false>(stack, nodes)?
                }
            };
            if last.is_some() {
                return Ok(last);
            }
        }
        Ok(None)
    }
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> BatchExpander<'a, CELLS, LOOKUPS> {
    /// It expands up to `size` nodes at a time.
    pub fn new(heuristic: &'a PdbHeuristic, seen: Option<Seen<'a>>, bound: u8, size: usize) -> Self {
        let (goal, stages) = (&*heuristic.goal, stages(heuristic));
        Self {
            goal,
            lister: MoveLister::new(goal, seen.is_some()),
            seen,
            batch: Batch::new(heuristic, &stages),
            stages,
            size: size.min(MOST_MOVES / MoveLister::most_moves(goal)),
            chosen: [0; _],
            keys: [0; _],
            sorted_while_left: bound.saturating_sub(SORTED_DEPTH),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Leaves only the children of one batch on the stack. Says how many moves were tried.
    pub fn expand_alone(
        &mut self,
        nodes: impl ExactSizeIterator<Item = Node<CELLS, LOOKUPS>>,
        stack: &mut NodeStack<CELLS, LOOKUPS>,
    ) -> Result<u64, Stop> {
        let mut tried = 0;
        stack.nodes.truncate(0);
        stack.nodes.extend(nodes.map(|node| Node { step: ROOT, ..node }))?;
        vectorised(Batches { expander: self, stack, count: 1, nodes: &mut tried })?;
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
        stack: &mut NodeStack<CELLS, LOOKUPS>,
        nodes: &mut u64,
    ) -> Result<Option<u32>, Stop> {
        let first = stack.nodes.len().saturating_sub(self.size);
        let least_left = stack.nodes.last().map_or(0, |deepest| deepest.left);
        // SAFETY: a tree's root is measured with its heuristic, and `push` keeps the states true.
        *nodes +=
            unsafe { self.batch.fill::<L, RUNS>(&self.lister, &self.stages, &stack.nodes[first..]) } as u64;
        stack.nodes.truncate(first);
        let mut count = self.batch.len();
        self.chosen = std::array::from_fn(|index| index as u8);
        if let Some(seen) = self.seen {
            count = self.drop_seen::<RUNS>(seen);
        }
        if least_left >= self.sorted_while_left {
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
        }
        batch.move_states(&self.stages, chosen, children);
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
        let Self { heuristic, seen, bound, size, .. } = *self;
        let expander =
            self.made.get_or_insert_with(|| Box::new(BatchExpander::new(heuristic, seen, bound, size)));
        let last = vectorised(Batches { expander, stack, count: BATCHES_BETWEEN_PAUSES, nodes })?;
        Ok(last.map(|last| {
            let real = |step: Step| heuristic.goal.grid.board_move(step.from.into(), step.blank.into());
            let mut moves: Vec<_> = stack.steps.back_from(last).map(real).collect();
            moves.reverse();
            moves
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

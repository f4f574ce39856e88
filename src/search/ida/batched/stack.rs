//! The stack of the depth-first search: nodes waiting to be expanded, and the moves that led to them.

use crate::budget::{ChargedVec, Memory, Stop};
use crate::heuristic::pdb::{AbstractState, Tally};
use crate::search::back_pointers::BackPointers;
use crate::search::ida::tree::Stack;

/// Dead steps are collected once there are about this many, which still fit the second-level cache.
const DEAD_STEPS: usize = 1 << 14;
/// Growing copies the nodes, which would show in a short iteration.
const FIRST_BYTES: usize = 48 << 10;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node<const CELLS: usize, const LOOKUPS: usize> {
    pub states: [AbstractState; LOOKUPS],
    /// Meaningful only when there is a transposition table.
    pub key: u128,
    pub tally: Tally,
    pub board: [u8; CELLS],
    /// The link of the step that led here.
    pub step: u32,
    /// What move pruning remembers of the way here.
    pub pruning: u16,
    /// The blank that moved last.
    pub blank: u8,
    /// Moves that the iteration's bound still allows.
    pub left: u8,
}

impl<const CELLS: usize, const LOOKUPS: usize> Node<CELLS, LOOKUPS> {
    pub fn zeroed() -> Self {
        let (states, tally) = ([AbstractState::default(); _], Tally::default());
        Self { states, key: 0, tally, board: [0; _], step: 0, pruning: 0, blank: 0, left: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub from: u8,
    pub blank: u8,
}

pub struct NodeStack<const CELLS: usize, const LOOKUPS: usize> {
    /// The deepest nodes and the latest steps are on top.
    pub nodes: ChargedVec<Node<CELLS, LOOKUPS>>,
    pub steps: BackPointers<Step>,
    bound: u32,
}

impl<const CELLS: usize, const LOOKUPS: usize> NodeStack<CELLS, LOOKUPS> {
    pub fn new(
        mut roots: impl Iterator<Item = Node<CELLS, LOOKUPS>>,
        bound: u32,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (mut nodes, steps) = (ChargedVec::new(memory), BackPointers::new(memory)?);
        nodes.reserve(FIRST_BYTES / size_of::<Node<CELLS, LOOKUPS>>())?;
        roots.try_for_each(|root| nodes.push(root))?;
        Ok(Self { nodes, steps, bound })
    }

    /// For so many children.
    #[inline(always)]
    pub fn make_room(&mut self, children: usize) -> Result<(), Stop> {
        let Self { nodes, steps, .. } = self;
        drop_dead_steps(steps, nodes, |node| &mut node.step)?;
        nodes.reserve(children)?;
        steps.reserve(children)
    }
}

/// Drops those made after the top node's. A batch mixes depths, so others get buried, and are collected now and then.
#[inline(always)]
pub fn drop_dead_steps<S: Copy + Default, N>(
    steps: &mut BackPointers<S>,
    nodes: &mut [N],
    step: impl Fn(&mut N) -> &mut u32,
) -> Result<(), Stop> {
    nodes.last_mut().into_iter().for_each(|top| steps.truncate_after(*step(top)));
    if steps.is_overgrown(DEAD_STEPS) {
        steps.collect_garbage(|visit| nodes.iter_mut().for_each(|node| visit(step(node))))?;
    }
    Ok(())
}

impl<const CELLS: usize, const LOOKUPS: usize> Stack for NodeStack<CELLS, LOOKUPS> {
    const SPLITS: bool = true;

    fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Gives away every other node, and so about half the work at each depth.
    fn split(&mut self) -> Option<Self> {
        if self.nodes.len() < 2 {
            return None;
        }
        let (mut nodes, steps) = (ChargedVec::new(self.nodes.memory()), self.steps.try_clone().ok()?);
        nodes.extend(self.nodes.iter().copied().step_by(2)).ok()?;
        let mut is_given = false;
        self.nodes.retain(|_| {
            is_given = !is_given;
            !is_given
        });
        Some(Self { nodes, steps, bound: self.bound })
    }

    /// Keeping the least excess would cost the inner loop more than it could save.
    fn next_bound(&self) -> Option<u32> {
        Some(self.bound + 1)
    }
}

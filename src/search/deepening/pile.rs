//! A share of one iteration's work: nodes waiting to be expanded, and the moves that led to them.

use crate::tables::{MAX_LAYERS, Spot};

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node<const CELLS: usize, const LOOKUPS: usize> {
    pub spots: [Spot; LOOKUPS],
    /// Meaningful only when there is a transposition table.
    pub key: u128,
    pub board: [u8; CELLS],
    /// The distance that each look-up gives, and their sum in each layer.
    pub distances: [u8; LOOKUPS],
    pub sums: [u8; MAX_LAYERS],
    /// The step of the trail that led here.
    pub step: u32,
    /// What the move rules remember of the way here.
    pub state: u32,
    /// The blank that moved last.
    pub blank: u8,
    /// Moves that the iteration's bound still allows.
    pub left: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub previous: u32,
    pub from: u8,
    pub blank: u8,
}

pub struct Pile<const CELLS: usize, const LOOKUPS: usize> {
    /// A stack, with the deepest nodes and the latest steps on top.
    pub nodes: Vec<Node<CELLS, LOOKUPS>>,
    /// Step 0 stands for the root.
    pub trail: Vec<Step>,
}

impl<const CELLS: usize, const LOOKUPS: usize> Pile<CELLS, LOOKUPS> {
    pub fn new(root: Node<CELLS, LOOKUPS>) -> Self {
        Self { nodes: vec![root], trail: vec![Step::default()] }
    }

    /// Gives away every other node, and so about half the work at each depth.
    pub fn split(&mut self) -> Self {
        let nodes = self.nodes.iter().copied().step_by(2).collect();
        self.nodes = self.nodes.iter().copied().skip(1).step_by(2).collect();
        Self { nodes, trail: self.trail.clone() }
    }

    /// The steps from the root up to and including `last`.
    pub fn path(&self, last: Step) -> Vec<Step> {
        let earlier = |step: &Step| (step.previous != 0).then(|| self.trail[step.previous as usize]);
        let mut path: Vec<_> = std::iter::successors(Some(last), earlier).collect();
        path.reverse();
        path
    }
}

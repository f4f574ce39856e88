//! The positions of a set of tiles at each distance in turn, by whichever breadth-first search suits.
//!
//! That depends on the memory, so the order within a layer must steer no seeded choice.

use std::ops::ControlFlow;

use super::breadth_first::{Layers, Reached};
use super::pieces::PieceSet;
use super::positions::Positions;
use super::two_bit::TwoBit;
use crate::budget::{Budget, Stop};
use crate::puzzle::Metric;

/// Two-bit search reads all its memory for each layer. That pays once a layer has one in so many arrangements.
const LEAST_DENSITY: u64 = 1 << 12;
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 10;

pub(super) struct Sweep<'a> {
    search: Search<'a>,
    budget: &'a Budget,
    pub depth: u32,
}

enum Search<'a> {
    Frontier(Layers<'a>),
    TwoBit(TwoBit<'a>),
}

impl<'a> Sweep<'a> {
    /// It begins with the solved positions.
    pub fn new(set: &'a PieceSet, metric: Metric, budget: &'a Budget) -> Result<Self, Stop> {
        let mut layers = Layers::new(set, metric, budget);
        layers.reach(0, usize::MAX)?;
        Ok(Self { search: Search::Frontier(layers), budget, depth: 0 })
    }

    pub fn positions(&self) -> &Positions<'a> {
        match &self.search {
            Search::Frontier(layers) => &layers.positions,
            Search::TwoBit(two_bit) => &two_bit.positions,
        }
    }

    /// The size of the current layer.
    pub fn len(&self) -> u64 {
        match &self.search {
            Search::Frontier(layers) => layers.current.len() as u64,
            Search::TwoBit(two_bit) => two_bit.len,
        }
    }

    /// Returns false, and keeps the current layer, if that is the last.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        if let Search::Frontier(layers) = &self.search
            && self.len() >= layers.positions.set.arrangements() / LEAST_DENSITY
            && let Some(two_bit) = TwoBit::after(layers, self.budget)?
        {
            self.search = Search::TwoBit(two_bit);
        }
        let has_more = match &mut self.search {
            Search::Frontier(layers) => matches!(layers.reach(self.depth + 1, usize::MAX)?, Reached::Depth),
            Search::TwoBit(two_bit) => two_bit.advance()?,
        };
        self.depth += u32::from(has_more);
        Ok(has_more)
    }

    /// Shows the current layer.
    pub fn visit(&self, visit: impl FnMut(&[u16]) -> ControlFlow<()>) -> Result<(), Stop> {
        match &self.search {
            Search::Frontier(layers) => visit_each(layers.current.iter(), self.budget, visit),
            Search::TwoBit(two_bit) => two_bit.visit(visit),
        }
    }

    pub fn is_current(&self, position: &[u16]) -> bool {
        match &self.search {
            Search::Frontier(layers) => layers.current.contains(position),
            Search::TwoBit(two_bit) => two_bit.state(position) == (true, true),
        }
    }

    /// For a position that is one move from the current layer.
    pub fn is_previous(&self, position: &[u16]) -> bool {
        match &self.search {
            Search::Frontier(layers) => layers.previous.contains(position),
            Search::TwoBit(two_bit) => two_bit.state(position) == (true, false),
        }
    }
}

pub(super) fn visit_each<'p>(
    positions: impl Iterator<Item = &'p [u16]>,
    budget: &Budget,
    mut visit: impl FnMut(&[u16]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    for (position, count) in positions.zip(1_usize..) {
        if visit(position).is_break() {
            break;
        } else if count.is_multiple_of(POSITIONS_BETWEEN_CHECKS) {
            budget.check()?;
        }
    }
    Ok(())
}

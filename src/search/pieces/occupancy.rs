//! Which cells the pieces cover.

use std::sync::Arc;

use super::model::{Model, NOWHERE, Step};
use crate::budget::{Memory, Stop};
use crate::puzzle::{Direction, Metric, Move};

/// The move that reached a position in a breadth-first search.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub last: Move,
    /// The way that it would be undone, if it was straight.
    pub back: Direction,
    /// Whether moves that do not meet need be played in one order only.
    pub sorts: bool,
}

pub trait Occupancy: Sized {
    /// With no piece.
    fn new(model: &Arc<Model>, memory: &Memory) -> Result<Self, Stop>;

    fn clear(&mut self);

    /// Puts a piece on a place, or takes it off.
    fn flip(&mut self, place: u32);

    /// Whether a piece there has room for a step.
    fn is_open(&self, place: u32, way: usize) -> bool;

    fn is_free(&self, cell: usize) -> bool;

    /// The moves of the pieces on `places`, if it has a quicker way to list them than a piece at a time. It may
    /// leave out those to positions that the search meets as soon in another way.
    fn all_moves(&mut self, _places: &[u32], _metric: Metric, _: Option<Arrival>) -> Option<&[Step]> {
        None
    }
}

/// A byte a cell, for any board.
pub struct Mailbox {
    model: Arc<Model>,
    covered: Vec<bool>,
}

impl Occupancy for Mailbox {
    fn new(model: &Arc<Model>, _: &Memory) -> Result<Self, Stop> {
        Ok(Self { model: Arc::clone(model), covered: vec![false; model.puzzle.shape().cells()] })
    }

    fn clear(&mut self) {
        self.covered.fill(false);
    }

    #[inline]
    fn flip(&mut self, place: u32) {
        self.model.cells(place).for_each(|cell| self.covered[cell] ^= true);
    }

    #[inline]
    fn is_open(&self, place: u32, way: usize) -> bool {
        self.model.places[place as usize].next[way] != NOWHERE
            && self.model.entered(place, way).all(|cell| !self.covered[cell])
    }

    #[inline]
    fn is_free(&self, cell: usize) -> bool {
        !self.covered[cell]
    }
}

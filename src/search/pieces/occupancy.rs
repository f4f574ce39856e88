//! Which cells the pieces cover: in one word on a small board, and in a byte a cell on any.

use std::sync::Arc;

use super::model::{Model, NOWHERE};
use crate::budget::{ChargedVec, Memory, Stop};

pub trait Occupancy: Sized {
    /// With no piece.
    fn new(model: &Arc<Model>, memory: &Memory) -> Result<Self, Stop>;

    fn clear(&mut self);

    /// Puts a piece on a place, or takes it off.
    fn flip(&mut self, place: u32);

    /// Whether a piece there has room for a step.
    fn is_open(&self, place: u32, way: usize) -> bool;

    fn is_free(&self, cell: usize) -> bool;
}

pub struct Bitboard {
    covered: u64,
    /// By place.
    masks: ChargedVec<Masks>,
}

#[derive(Clone, Copy)]
struct Masks {
    cells: u64,
    /// By direction. A step that leads nowhere enters every cell.
    entered: [u64; 4],
}

impl Bitboard {
    /// Some piece must be left on the board when one is lifted, to be in the way of a step that leads nowhere.
    pub fn fits(model: &Model) -> bool {
        model.puzzle.shape().cells() <= u64::BITS as usize && model.start.len() > 1
    }
}

impl Occupancy for Bitboard {
    fn new(model: &Arc<Model>, memory: &Memory) -> Result<Self, Stop> {
        let mask = |cells: &mut dyn Iterator<Item = usize>| cells.fold(0, |mask, cell| mask | 1 << cell);
        let of_place = |place: u32| {
            let next = model.places[place as usize].next;
            let entered =
                |way| if next[way] == NOWHERE { u64::MAX } else { mask(&mut model.entered(place, way)) };
            Masks { cells: mask(&mut model.cells(place)), entered: std::array::from_fn(entered) }
        };
        let mut masks = ChargedVec::new(memory);
        masks.extend((0..model.places.len() as u32).map(of_place))?;
        Ok(Self { covered: 0, masks })
    }

    #[inline]
    fn clear(&mut self) {
        self.covered = 0;
    }

    #[inline]
    fn flip(&mut self, place: u32) {
        self.covered ^= self.masks[place as usize].cells;
    }

    #[inline]
    fn is_open(&self, place: u32, way: usize) -> bool {
        self.masks[place as usize].entered[way] & self.covered == 0
    }

    #[inline]
    fn is_free(&self, cell: usize) -> bool {
        self.covered >> cell & 1 == 0
    }
}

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

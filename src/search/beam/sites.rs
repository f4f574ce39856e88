//! What a beam needs to know of each cell and each step from it, gathered so that a move reads little.

use super::conflicts::Crossing;
use super::evaluation::{Evaluation, hash_key};
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::{Cell, Direction, Region, Shape};

pub const WAYS: usize = Direction::ALL.len();

#[derive(Clone, Copy, Default)]
pub struct Site {
    /// By way: what the tile that the blank meets there crosses.
    pub crossings: [Crossing; WAYS],
    /// A piece here adds its key times this to the hash.
    pub hash: u32,
    /// See [`Evaluation::offset`].
    pub offset: u16,
    /// Its index among the classes, which have a closed border.
    pub padded: u16,
    pub blank_cost: u16,
    /// A bit for each way that is open.
    pub open: u8,
}

/// The length of a row of classes. One border cell serves both sides.
pub fn padded_width(shape: Shape) -> usize {
    shape.width() + 1
}

pub fn padded_cells(shape: Shape) -> usize {
    (shape.height() + 2) * padded_width(shape) + 1
}

pub fn sites(region: &Region, evaluation: &Evaluation, memory: &Memory) -> Result<ChargedVec<Site>, Stop> {
    let shape = region.shape();
    let mut sites = ChargedVec::filled(memory, shape.cells(), Site::default())?;
    for cell in region.open_cells() {
        let (site, (row, column)) = (&mut sites[cell], region.place(cell));
        site.hash = hash_key(!cell);
        site.offset = evaluation.offset(cell);
        site.padded = ((row + 1) * padded_width(shape) + column + 1) as u16;
        site.blank_cost = evaluation.placement(Cell::BLANK.index(), cell).cost() as u16;
        let sides = region.grid().sides(cell).into_iter().enumerate();
        for (way, next) in sides.filter(|&(_, next)| region.is_open(next)) {
            site.open |= 1 << way;
            site.crossings[way] = Crossing::new(region, next, cell);
        }
    }
    Ok(sites)
}

//! What a beam needs to know of each cell, gathered so that a move reads little.

use super::conflicts::Place;
use super::evaluation::{Evaluation, hash_key};
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::{Cell, Direction, Region};

pub const WAYS: usize = Direction::ALL.len();

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Site {
    /// In its row, and in its column.
    pub places: [Place; 2],
    /// A piece here adds its key times this to the hash.
    pub hash: u32,
    /// See [`Evaluation::offset`].
    pub offset: u16,
    /// See [`super::board::Layout::corner`].
    pub corner: u16,
    pub blank_cost: u16,
    /// A bit for each way that is open.
    pub open: u8,
}

pub fn sites(region: &Region, evaluation: &Evaluation, memory: &Memory) -> Result<ChargedVec<Site>, Stop> {
    let shape = region.shape();
    let mut sites = ChargedVec::filled(memory, shape.cells(), Site::default())?;
    for cell in region.open_cells() {
        let (site, place) = (&mut sites[cell], region.place(cell));
        site.hash = hash_key(!cell);
        site.offset = evaluation.offset(cell);
        site.places = evaluation.conflicts.places(place);
        site.corner = evaluation.layout.corner(place);
        site.blank_cost = evaluation.placement(Cell::BLANK.index(), cell).cost() as u16;
        let sides = region.grid().sides(cell).into_iter().enumerate();
        site.open = sides.map(|(way, next)| u8::from(region.is_open(next)) << way).sum();
    }
    Ok(sites)
}

//! Every slide on a board, as a table that is looked up through a symmetry sees it.

use super::bit_grid::{BitGrid, MAX_OPEN, NO_CELL};
use super::lanes::Lanes;

pub struct Slides {
    /// The table's cell for each of the board's.
    pub cells: [u8; MAX_OPEN],
    /// By [`slide_number`], a byte each: the table's cells for the tile and the blank, and the tile's own.
    pub packed: [u32; 4 * MAX_OPEN],
}

/// For the tile that lies this way from the blank.
#[inline(always)]
pub fn slide_number<L: Lanes>(blank: L, way: L) -> L {
    blank << 2.into() | way
}

impl Slides {
    pub fn new(grid: &BitGrid, cells: [u8; MAX_OPEN]) -> Self {
        let mut packed = [0; _];
        for blank in 0..grid.cells() as u8 {
            for (from, way) in
                grid.neighbours(blank.into()).into_iter().zip(0..).filter(|&(from, _)| from != NO_CELL)
            {
                packed[slide_number(u64::from(blank), way) as usize] =
                    u32::from_le_bytes([cells[usize::from(from)], cells[usize::from(blank)], from, 0]);
            }
        }
        Self { cells, packed }
    }
}

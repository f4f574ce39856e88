//! The one board that a depth-first search changes and restores, with all that is kept about it.

use std::rc::Rc;

use super::Space;
use super::estimate::Estimate;
use super::grid::{Grid, MoveCursor, Push};
use super::stock::{BLANKS, code, things};
use crate::puzzle::Cell;

/// Stands for a position. At 128 bits, a mix-up is far less likely than a hardware fault.
pub type Fingerprint = [u64; 2];

pub struct Position<'a> {
    space: Rc<Space<'a>>,
    board: Vec<Cell>,
    /// The cells of the blanks, or of the tiles if those are fewer.
    movers: Vec<u16>,
    /// For each cell of `movers`, its index there.
    slots: Vec<u16>,
    tiles_move: bool,
    estimate: Estimate<'a>,
    /// Relative to the start's.
    fingerprint: Fingerprint,
}

impl<'a> Position<'a> {
    pub fn new(space: &Rc<Space<'a>>, estimate: Estimate<'a>) -> Self {
        let (start, tiles_move) = (space.puzzle.start(), space.stock.is_mostly_blank());
        let movers = things(start).filter(|&(_, code)| (code != BLANKS) == tiles_move);
        let movers: Vec<_> = movers.map(|(cell, _)| cell as u16).collect();
        let mut slots = vec![0; start.len()];
        movers.iter().zip(0..).for_each(|(&cell, slot)| slots[usize::from(cell)] = slot);
        let board = Grid::padded(start);
        Self { space: Rc::clone(space), board, movers, slots, tiles_move, estimate, fingerprint: [0; 2] }
    }

    pub fn board(&self) -> &[Cell] {
        &self.board[..self.space.grid.cells()]
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    pub fn is_goal(&self) -> bool {
        self.estimate.is_goal()
    }

    /// See [`Estimate::bound`].
    pub fn bound(&mut self, enough: u32) -> u32 {
        self.estimate.bound(&self.board, &self.movers, enough)
    }

    pub fn next_move(&self, cursor: &mut MoveCursor) -> Option<Push> {
        cursor.next(&self.space.grid, &self.board, &self.movers)
    }

    /// Returns the number of tiles shifted.
    pub fn play(&mut self, push: Push) -> usize {
        let mut shifted = 0;
        for (from, to) in self.space.grid.slides(push) {
            let tile = self.board[from];
            self.board.swap(from, to);
            self.estimate.slide(tile, from, to, push.axis());
            let (left, reached) = if self.tiles_move { (from, to) } else { (to, from) };
            self.slots[reached] = self.slots[left];
            self.movers[usize::from(self.slots[left])] = reached as u16;
            for (lane, print) in self.fingerprint.iter_mut().enumerate() {
                *print ^= scatter(lane, tile, from) ^ scatter(lane, tile, to);
            }
            shifted += 1;
        }
        shifted
    }
}

/// Random-looking bits for a tile on a cell, by the finaliser of SplitMix64.
fn scatter(lane: usize, tile: Cell, cell: usize) -> u64 {
    let seed = (lane as u64) << 32 | (code(tile) as u64) << 16 | cell as u64;
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

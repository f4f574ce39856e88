//! Where a pattern's tiles are, in one word that a slide updates in a few instructions.

use super::bit_grid::MAX_OPEN;

/// The bits left for the order.
pub const ORDER_BITS: u32 = 64 - MAX_OPEN as u32;

/// The set of cells that the tiles hold and, above it, their classes in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AbstractState(u64);

#[inline(always)]
fn below(bit: u32) -> u64 {
    (1 << bit) - 1
}

impl AbstractState {
    #[inline(always)]
    pub fn new(set: u64, order: u64) -> Self {
        Self(set | order << MAX_OPEN)
    }

    #[inline(always)]
    pub fn set(self) -> u64 {
        self.0 & below(MAX_OPEN as u32)
    }

    #[inline(always)]
    pub fn order(self) -> u64 {
        self.0 >> MAX_OPEN
    }

    /// After whatever is on `from` slides to the free cell `to`. `width` is the bits in a digit of the order.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize, width: u32) -> Self {
        let (set, old, new) = slide_in_set(self.set(), from, to);
        let moved = Self::new(set, reorder(self.order(), old, new, width));
        std::hint::select_unpredictable(self.0 >> from & 1 == 1, moved, self)
    }
}

/// The set after its tile on `from` slides to `to`, and that tile's place in reading order before and after.
#[inline(always)]
pub fn slide_in_set(set: u64, from: usize, to: usize) -> (u64, u32, u32) {
    let moved = set ^ (1 << from) ^ (1 << to);
    (moved, (set & below(from as u32)).count_ones(), (moved & below(to as u32)).count_ones())
}

/// Takes the digit at place `old` out of an order and puts it back at place `new`.
#[inline(always)]
pub fn reorder(order: u64, old: u32, new: u32, width: u32) -> u64 {
    let (old, new) = (old * width, new * width);
    let (digit, before_old) = (order >> old & below(width), below(old));
    let rest = order & before_old | order >> width & !before_old;
    let after_new = rest >> new << new;
    rest ^ after_new | digit << new | after_new << width
}

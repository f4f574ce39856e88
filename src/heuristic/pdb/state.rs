//! Where a pattern's tiles are, in one word that a slide updates in a few instructions.

use super::bit_grid::MAX_OPEN;
use super::lanes::{Arithmetic, Lanes};

/// The bits left for the order.
pub const ORDER_BITS: u32 = 64 - MAX_OPEN as u32;

/// The set of cells that the tiles hold and, above it, their classes in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct AbstractState(u64);

impl AbstractState {
    #[inline(always)]
    pub fn new(set: u64, order: u64) -> Self {
        Self(set | order << MAX_OPEN)
    }

    #[inline(always)]
    pub fn set(self) -> u64 {
        set_of(self.0)
    }

    #[inline(always)]
    pub fn order(self) -> u64 {
        order_of(self.0)
    }

    /// After whatever is on `from` slides to the free cell `to`. `width` is the bits in a digit of the order.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize, width: u32) -> Self {
        Self(slide(self.0, from as u64, to as u64, width.into()))
    }

    #[inline(always)]
    pub fn of_word(word: u64) -> Self {
        Self(word)
    }
}

#[inline(always)]
pub fn set_of<L: Lanes>(state: L) -> L {
    state.field(0, MAX_OPEN as u32)
}

#[inline(always)]
pub fn order_of<L: Lanes>(state: L) -> L {
    state.field(MAX_OPEN as u32, ORDER_BITS)
}

/// [`AbstractState::slide`], for the words of states.
#[inline(always)]
pub fn slide<L: Lanes>(state: L, from: L, to: L, width: L) -> L {
    let (moved, old, new) = slide_in_set(state, from, to);
    reorder_above(MAX_OPEN as u32, moved, old, new, width).or_else(state.meets(L::from(1) << from), state)
}

/// The set after its tile on `from` slides to `to`, and that tile's place in reading order before and after.
#[inline(always)]
pub fn slide_in_set<L: Arithmetic>(set: L, from: L, to: L) -> (L, L, L) {
    let one = L::from(1);
    let moved = set ^ one << from ^ one << to;
    (moved, (set & from.below()).ones(), (moved & to.below()).ones())
}

/// Takes the digit at place `old` out of an order and puts it back at place `new`.
#[inline(always)]
pub fn reorder<L: Lanes>(order: L, old: L, new: L, width: L) -> L {
    reorder_above(0, order, old, new, width)
}

/// The same for an order that begins at bit `first`. The bits below it stay.
#[inline(always)]
pub fn reorder_above<L: Arithmetic>(first: u32, word: L, old: L, new: L, width: L) -> L {
    let (old, new, order) = (old.times(width), new.times(width), L::from(u64::MAX << first));
    let (from_old, from_new) = (order << old, order << new);
    let digit = word >> old & order & !(order << width);
    let rest = word ^ (word ^ word >> width) & from_old;
    rest & !from_new | digit << new | (rest & from_new) << width
}

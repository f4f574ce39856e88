//! A pattern database: the distance from every position of a pattern to its goal.
//!
//! A move changes a distance by at most one, so only its two low bits are needed, and only the higher of those
//! when the position gives the parity away. A search follows the full value from its start, where
//! [`super::descent`] finds it.

use std::sync::Arc;

use super::context::BuildContext;
use super::layout::{Layout, RowIndex};
use super::pattern::Pattern;
use super::ranker::{Ranker, Ranks};
use super::state::AbstractState;
use super::words::Words;
use crate::budget::{Reservation, Stop};

pub struct Table {
    pub(super) pattern: Pattern,
    pub(super) layout: Arc<Layout>,
    pub(super) orders: Ranker,
    /// One or two bits a row, an order after an order.
    pub(super) words: Words,
    entry_bits: usize,
    order_bits: usize,
    memory: Reservation,
}

/// A table with what a look-up needs close at hand.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) rows: RowIndex<'a>,
    pub(super) orders: Ranks<'a>,
    pub(super) words: &'a [u64],
    pub(super) order_bits: usize,
    pub(super) entry_bits: usize,
    pub(super) digit_bits: u32,
    pub(super) changes: Changes,
}

/// By the low two bits of a distance and the two bits at a neighbour's entry, how the neighbour's differs.
type Changes = [[i8; 4]; 4];

/// The entry's own bit is the distance's second. The bit above it is the next entry's.
const ONE_BIT_CHANGES: Changes = [[1, -1, 1, -1], [-1, 1, -1, 1], [-1, 1, -1, 1], [1, -1, 1, -1]];
/// Neighbours never differ by two.
const TWO_BIT_CHANGES: Changes = [[0, 1, 0, -1], [-1, 0, 1, 0], [0, -1, 0, 1], [1, 0, -1, 0]];

impl Table {
    /// A table without words, which is yet to be built or read from a file.
    pub(super) fn blank(
        pattern: &Pattern,
        layout: Arc<Layout>,
        context: &BuildContext,
    ) -> Result<Self, Stop> {
        let memory = context.reserve(Ranker::bytes(&pattern.dimensions.counts))?;
        let orders = Ranker::new(&pattern.dimensions.counts);
        let (entry_bits, words) = (pattern.planes(), Words::zeroed(0, context.room)?);
        let order_bits = layout.rows().next_multiple_of(64) * entry_bits;
        Ok(Self { pattern: pattern.clone(), layout, orders, words, entry_bits, order_bits, memory })
    }

    /// Gives it its words, all zero.
    pub(super) fn allocate(&mut self, context: &BuildContext) -> Result<(), Stop> {
        self.words = Words::zeroed(self.orders.all().len() * self.order_bits / 64, context.room)?;
        Ok(())
    }

    /// What it is charged, its layout aside.
    pub(super) fn bytes(&self) -> usize {
        self.memory.bytes() + self.words.bytes()
    }

    pub fn reader(&self) -> Reader<'_> {
        let entry_bits = self.entry_bits;
        Reader {
            rows: self.layout.index(),
            orders: self.orders.ranks(),
            words: &self.words,
            order_bits: self.order_bits,
            entry_bits,
            digit_bits: self.pattern.dimensions.digit_bits(),
            changes: if entry_bits == 1 { ONE_BIT_CHANGES } else { TWO_BIT_CHANGES },
        }
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub fn slide(&self, state: AbstractState, from: usize, to: usize) -> AbstractState {
        state.slide(from, to, self.digit_bits)
    }

    /// The position of the entry's first bit.
    #[inline(always)]
    pub fn entry(&self, state: AbstractState, blank: usize) -> usize {
        self.orders.of(state.order()) * self.order_bits + self.rows.row(state.set(), blank) * self.entry_bits
    }

    /// The distance at `entry`, which is one counted move from a position at distance `before`.
    #[inline(always)]
    pub fn follow(&self, entry: usize, before: u32) -> u32 {
        before.wrapping_add_signed(self.change(entry, before).into())
    }

    #[inline(always)]
    pub(super) fn change(&self, entry: usize, before: u32) -> i8 {
        self.changes[before as usize % 4][self.stored(entry)]
    }

    #[inline(always)]
    pub(super) fn stored(&self, entry: usize) -> usize {
        (self.words[entry / 64] >> (entry % 64)) as usize % 4
    }
}

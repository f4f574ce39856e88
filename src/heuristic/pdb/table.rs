//! A pattern database: the distance from every position of a pattern to its goal.
//!
//! A move changes a distance by at most one, so only its two low bits are needed, and only the higher of those
//! when the position gives the parity away. A search follows the full value from its start, where
//! [`Table::descend`] finds it.

use std::sync::Arc;

use super::bit_grid::bits;
use super::context::BuildContext;
use super::cpu::accelerated;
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

    /// Walks a shortest way to the pattern's goal, telling `visit` each move's first tile and blank.
    /// Returns its length, or `None` if there is no way.
    pub fn descend(
        &self,
        state: AbstractState,
        blank: usize,
        visit: impl FnMut(usize, usize),
    ) -> Option<u32> {
        accelerated(
            #[inline(always)]
            || self.walk_down(state, blank, visit),
        )
    }

    #[inline(always)]
    fn walk_down(
        &self,
        mut state: AbstractState,
        mut blank: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> Option<u32> {
        let reader = self.reader();
        let stored = reader.stored(reader.entry(state, blank)) as u32;
        let mut residue = if reader.entry_bits == 1 {
            stored << 1 | self.pattern.parity(state.set(), blank)
        } else {
            stored
        };
        let mut distance = 0;
        loop {
            let zone = self.layout.zone(state.set(), blank);
            // Entries that cannot reach the goal all hold zero, so a walk among them ends at once too.
            let Some((next, from, into)) = self.nearer_neighbour(&reader, state, zone, residue) else {
                return self.pattern.is_goal(state, zone).then_some(distance);
            };
            visit(from, into);
            (state, blank, distance, residue) = (next, from, distance + 1, residue.wrapping_sub(1));
        }
    }

    #[inline(always)]
    fn nearer_neighbour(
        &self,
        reader: &Reader,
        state: AbstractState,
        zone: u64,
        residue: u32,
    ) -> Option<(AbstractState, usize, usize)> {
        for blank in bits(zone) {
            for way in 0..4 {
                let mut next = state;
                for slide in self.layout.slides(state.set(), blank, way, self.pattern.dimensions.metric) {
                    next = reader.slide(next, slide.from, slide.to);
                    if reader.change(reader.entry(next, slide.from), residue) < 0 {
                        return Some((next, slide.from, blank));
                    }
                }
            }
        }
        None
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
    fn change(&self, entry: usize, before: u32) -> i8 {
        self.changes[before as usize % 4][self.stored(entry)]
    }

    #[inline(always)]
    fn stored(&self, entry: usize) -> usize {
        (self.words[entry / 64] >> (entry % 64)) as usize % 4
    }
}

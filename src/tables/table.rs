//! A pattern database: the distance from every position of a pattern to its goal.
//!
//! A move changes a distance by at most one, so only its two low bits are needed, and only the higher of those
//! when the position gives the parity away. A search follows the full value from its start, where
//! [`Table::descend`] finds it.

use std::sync::Arc;

use super::cpu::prefetch;
use super::grid::bits;
use super::layout::Layout;
use super::pattern::Pattern;
use super::ranker::Ranker;
use super::spot::Spot;
use super::supply::Supply;
use super::words::Words;
use crate::budget::{Reservation, Stop};

pub struct Table {
    pub(super) pattern: Pattern,
    pub(super) layout: Arc<Layout>,
    pub(super) orders: Ranker,
    /// A bit an order, a row after a row. With two planes, their words alternate, the low bit's first.
    pub(super) words: Words,
    _memory: Reservation,
}

/// A table with what a look-up needs close at hand.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    layout: &'a Layout,
    orders: &'a Ranker,
    words: &'a [u64],
    row_bits: usize,
    /// One less than the number of planes.
    extra_plane: usize,
    digit_bits: u32,
}

impl Table {
    /// A table that is yet to be built or read from a file.
    pub(super) fn blank(pattern: &Pattern, layout: Arc<Layout>, supply: &Supply) -> Result<Self, Stop> {
        let memory = supply.reserve(Ranker::bytes(&pattern.outline.counts))?;
        let orders = Ranker::new(&pattern.outline.counts);
        let words =
            Words::zeroed(layout.rows() * orders.all().len().div_ceil(64) * pattern.planes(), supply.room)?;
        Ok(Self { pattern: pattern.clone(), layout, orders, words, _memory: memory })
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader {
            layout: &self.layout,
            orders: &self.orders,
            words: &self.words,
            row_bits: self.orders.all().len().next_multiple_of(64),
            extra_plane: self.pattern.planes() - 1,
            digit_bits: self.pattern.outline.digit_bits(),
        }
    }

    /// Walks a shortest way to the pattern's goal, telling `visit` each move's first tile and blank.
    /// Returns its length, or `None` if there is no way.
    pub fn descend(
        &self,
        mut spot: Spot,
        mut blank: usize,
        mut visit: impl FnMut(usize, usize),
    ) -> Option<u32> {
        let reader = self.reader();
        let mut residue = reader.residue(reader.entry(spot, blank), self.pattern.parity(spot.set(), blank));
        let mut distance = 0;
        loop {
            let zone = self.layout.zone(spot.set(), blank);
            residue = residue.wrapping_sub(1) & 3;
            // Entries that cannot reach the goal all hold zero, so a walk among them ends at once too.
            let Some((next, from, into)) = self.neighbour_with(reader, spot, zone, residue) else {
                return self.pattern.is_goal(spot, zone).then_some(distance);
            };
            visit(from, into);
            (spot, blank, distance) = (next, from, distance + 1);
        }
    }

    fn neighbour_with(
        &self,
        reader: Reader,
        spot: Spot,
        zone: u64,
        residue: u32,
    ) -> Option<(Spot, usize, usize)> {
        for blank in bits(zone) {
            for way in 0..4 {
                let mut next = spot;
                for slide in self.layout.slides(spot.set(), blank, way, self.pattern.outline.metric) {
                    next = reader.slide(next, slide.from, slide.to);
                    if reader.residue(reader.entry(next, slide.from), residue) == residue {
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
    pub fn slide(&self, spot: Spot, from: usize, to: usize) -> Spot {
        spot.slide(from, to, self.digit_bits)
    }

    #[inline(always)]
    pub fn entry(&self, spot: Spot, blank: usize) -> usize {
        self.layout.row(spot.set(), blank) * self.row_bits + self.orders.rank(spot.order())
    }

    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self.words, entry / 64 << self.extra_plane);
    }

    /// The distance at `entry`, which is one counted move from a position at distance `before`.
    #[inline(always)]
    pub fn follow(&self, entry: usize, before: u32) -> u32 {
        let rise = self.residue(entry, before + 1).wrapping_sub(before).wrapping_add(1) & 3;
        before + rise - 1
    }

    /// The distance modulo 4. The low bit of `parity` stands in where the table has one plane.
    #[inline(always)]
    fn residue(&self, entry: usize, parity: u32) -> u32 {
        let word = entry / 64 << self.extra_plane;
        let bit = |word: usize| (self.words[word] >> (entry % 64)) as u32 & 1;
        let low = std::hint::select_unpredictable(self.extra_plane == 0, parity & 1, bit(word));
        bit(word + self.extra_plane) << 1 | low
    }
}

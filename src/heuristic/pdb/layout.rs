//! The rows of a table: one for each set of occupied cells and each zone of the blank among them.
//!
//! Every table with the same board, number of tiles and tracking shares one layout.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::bit_grid::{BitGrid, bits};
use super::context::BuildContext;
use super::cpu::prefetch;
use super::pattern::{Pattern, Tracking};
use super::ranker::{Ranker, Ranks};
use super::short_record;
use super::state::slide_in_set;
use super::words::Words;
use crate::budget::{Reservation, Stop};
use crate::puzzle::TileMetric;

const SETS_BETWEEN_CHECKS: usize = 4096;
const SAMPLED_SETS: u64 = 256;
/// A record begins with the number of its set's first row.
pub const HEADER: usize = size_of::<u32>();
/// With more sets, records outgrow the second-level cache. They are then padded, so that none spans two lines.
const MOST_CACHED_SETS: usize = 1 << 15;
const HALF_A_CACHE_LINE: usize = 32;
const WORDS_A_CACHE_LINE: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LayoutKey {
    grid: Arc<BitGrid>,
    tiles: usize,
    tracking: Tracking,
    /// Then every cell has its own row, which takes less room than records of the zones would.
    is_identical: bool,
}

impl LayoutKey {
    pub fn of(pattern: &Pattern) -> Self {
        Self {
            grid: Arc::clone(&pattern.grid),
            tiles: pattern.dimensions.tiles(),
            tracking: pattern.dimensions.tracking,
            is_identical: pattern.dimensions.is_identical(),
        }
    }

    fn counts(&self) -> [usize; 2] {
        [self.grid.cells() - self.tiles, self.tiles]
    }

    fn sets(&self) -> usize {
        super::ranker::arrangements(self.counts()) as usize
    }

    /// Zero when one record serves every set.
    fn record_bytes(&self) -> usize {
        let least = if self.sets() > MOST_CACHED_SETS { HALF_A_CACHE_LINE } else { 0 };
        if self.is_identical { 0 } else { least.max(HEADER + self.grid.cells()) }
    }

    fn record_words(&self) -> usize {
        let bytes = (self.sets() * self.record_bytes()).max(HEADER + self.grid.cells());
        bytes.div_ceil(size_of::<u64>())
    }

    /// One for each set of all the cells but the first, which the number of tiles gives away.
    fn short_records(&self) -> usize {
        let has_few_zones = self.tracking != Tracking::Cell;
        if has_few_zones && self.grid.cells() <= short_record::MOST_CELLS {
            1 << (self.grid.cells() - 1)
        } else {
            0
        }
    }

    pub fn bytes(&self) -> usize {
        Ranker::bytes(&self.counts())
            + Words::bytes_for(self.record_words())
            + Words::bytes_for(self.short_records())
    }

    /// The mean number of rows that a set has, over a fixed sample of sets.
    pub fn rows_a_set(&self) -> f64 {
        let zones = |sample: u64| {
            let mut cells = Vec::from_iter(0..self.grid.cells() as u8);
            cells.sort_by_cached_key(|&cell| twox_hash::XxHash3_64::oneshot_with_seed(sample, &[cell]));
            self.zones(cells[..self.tiles].iter().map(|cell| 1 << cell).sum()).count()
        };
        (0..SAMPLED_SETS).map(zones).sum::<usize>() as f64 / SAMPLED_SETS as f64
    }

    /// The cells that a blank on `blank` shares a row with.
    #[inline(always)]
    fn zone(&self, set: u64, blank: usize) -> u64 {
        match self.tracking {
            Tracking::Cell => 1 << blank,
            Tracking::Region => self.grid.region(self.grid.all() & !set, 1 << blank),
            Tracking::Ignored => self.grid.all() & !set,
        }
    }

    fn zones(&self, set: u64) -> impl Iterator<Item = u64> {
        let mut free = self.grid.all() & !set;
        std::iter::from_fn(move || {
            let zone = self.zone(set, bits(free).next()?);
            free &= !zone;
            Some(zone)
        })
    }
}

pub struct Layout {
    key: LayoutKey,
    sets: Ranker,
    /// For each set, its first row and then each cell's zone, so that a look-up touches one place.
    records: Words,
    record_bytes: usize,
    /// The same again, if it fits, by the set itself. It spares a search the set's rank.
    short_records: Option<Words>,
    rows: usize,
    /// For `sets`.
    memory: Reservation,
}

/// The part of a [`Layout`] that a look-up needs, one pointer nearer.
#[derive(Clone, Copy)]
pub struct RowIndex<'a> {
    pub sets: Ranks<'a>,
    pub records: &'a [u8],
    pub record_bytes: usize,
    /// By the set without its first cell. Empty if there are none.
    pub short_records: &'a [u64],
    /// For a layout whose records do not count rows.
    pub rows_a_set: usize,
}

impl RowIndex<'_> {
    #[inline(always)]
    pub fn row(&self, set: u64, blank: usize) -> usize {
        if let Some(&record) = self.short_records.get(set as usize >> 1) {
            return short_record::row(record, blank as u64, self.rows_a_set as u64) as usize;
        }
        let rank = self.sets.of(set);
        let at = rank * self.record_bytes;
        let record = &self.records[at..at + HEADER + blank + 1];
        rank * self.rows_a_set + first_row(record) + usize::from(record[HEADER + blank])
    }
}

#[inline(always)]
fn first_row(record: &[u8]) -> usize {
    u32::from_ne_bytes(record[..HEADER].try_into().expect("four bytes")) as usize
}

/// One tile's slide within a move.
#[derive(Clone, Copy)]
pub struct Slide {
    pub from: usize,
    pub to: usize,
    /// The set afterwards.
    pub set: u64,
    /// The tile's place in reading order, before and after. Equal if the order is unchanged.
    pub places: (u32, u32),
}

impl Layout {
    pub fn new(key: LayoutKey, context: &BuildContext) -> Result<Self, Stop> {
        let memory = context.reserve(Ranker::bytes(&key.counts()))?;
        let mut records = Words::zeroed(key.record_words(), |bytes| context.reserve(bytes))?;
        let (sets, record_bytes) = (Ranker::new(&key.counts()), key.record_bytes());
        let bytes: &mut [u8] = cast_slice_mut(&mut records);
        if key.is_identical {
            (0..key.grid.cells()).for_each(|cell| bytes[HEADER + cell] = cell as u8);
            let rows = sets.all().len() * key.grid.cells();
            return Self { key, sets, records, record_bytes, short_records: None, rows, memory }
                .shortened(context);
        }
        let mut rows = 0;
        for (rank, (&set, record)) in sets.all().iter().zip(bytes.chunks_mut(record_bytes)).enumerate() {
            if rank % SETS_BETWEEN_CHECKS == 0 {
                context.check()?;
            }
            record[..HEADER].copy_from_slice(&(rows as u32).to_ne_bytes());
            for (number, zone) in key.zones(set).enumerate() {
                bits(zone).for_each(|cell| record[HEADER + cell] = number as u8);
                rows += 1;
            }
        }
        Self { key, sets, records, record_bytes, short_records: None, rows, memory }.shortened(context)
    }

    /// With short records, if they can hold it.
    fn shortened(self, context: &BuildContext) -> Result<Self, Stop> {
        let has_few_zones = |rank| self.rows_of(rank).len() <= short_record::MOST_ZONES;
        let fits = || self.rows <= short_record::MOST_ROWS && (0..self.sets().len()).all(has_few_zones);
        if self.key.short_records() == 0 || !(self.key.is_identical || fits()) {
            return Ok(self);
        }
        let mut short = Words::zeroed(self.key.short_records(), |bytes| context.reserve(bytes))?;
        let RowIndex { records, record_bytes, .. } = self.index();
        for (rank, &set) in self.sets().iter().enumerate() {
            let record = &records[rank * record_bytes..][..HEADER + self.key.grid.cells()];
            short[set as usize >> 1] = if self.key.is_identical {
                rank as u64
            } else {
                short_record::pack(first_row(record), &record[HEADER..])
            };
        }
        Ok(Self { short_records: Some(short), ..self })
    }

    /// Reading dense short records in order takes far less than a search's first misses on them would.
    pub fn prefetch(&self) {
        let records = self.index().short_records;
        if self.sets().len() * WORDS_A_CACHE_LINE >= 2 * records.len() {
            (0..records.len()).step_by(WORDS_A_CACHE_LINE).for_each(|index| prefetch(records, index));
        }
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes() + self.records.bytes() + self.short_records.as_ref().map_or(0, Words::bytes)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn sets(&self) -> &[u64] {
        self.sets.all()
    }

    pub fn set_ranks(&self) -> Ranks<'_> {
        self.sets.ranks()
    }

    /// The rows of the set with this rank.
    #[inline(always)]
    pub fn rows_of(&self, rank: usize) -> std::ops::Range<usize> {
        let end = if rank + 1 < self.sets().len() { self.first_row(rank + 1) } else { self.rows };
        self.first_row(rank)..end
    }

    /// The blank's zone in each row of the set with this rank.
    #[inline(always)]
    pub fn zones(&self, rank: usize) -> impl Iterator<Item = u64> {
        let set = self.sets()[rank];
        // The last zone is whatever the others leave, which spares most sets any flood fill.
        let (mut free, mut left) = (self.key.grid.all() & !set, self.rows_of(rank).len());
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            let zone = if left == 0 { free } else { self.zone(set, free.trailing_zeros() as usize) };
            free &= !zone;
            Some(zone)
        })
    }

    #[inline(always)]
    pub fn zone(&self, set: u64, blank: usize) -> u64 {
        self.key.zone(set, blank)
    }

    #[inline(always)]
    pub fn index(&self) -> RowIndex<'_> {
        let rows_a_set = if self.key.is_identical { self.key.grid.cells() } else { 0 };
        RowIndex {
            sets: self.sets.ranks(),
            records: cast_slice(&self.records),
            record_bytes: self.record_bytes,
            short_records: self.short_records.as_deref().unwrap_or_default(),
            rows_a_set,
        }
    }

    #[inline(always)]
    fn first_row(&self, rank: usize) -> usize {
        first_row(&cast_slice(&self.records)[rank * self.record_bytes..])
    }

    /// The slides toward `blank` from one side. Each, with those before it, is a move that the table counts.
    #[inline(always)]
    pub fn slides(
        &self,
        mut set: u64,
        blank: usize,
        way: usize,
        metric: TileMetric,
    ) -> impl Iterator<Item = Slide> {
        let mut free = blank;
        self.key.grid.ray(blank, way).take(metric.longest_run()).map_while(move |from| {
            let to = std::mem::replace(&mut free, from);
            if set >> from & 1 == 0 {
                return (self.key.tracking == Tracking::Cell).then_some(Slide {
                    from,
                    to,
                    set,
                    places: (0, 0),
                });
            }
            let (moved, old, new) = slide_in_set(set, from as u64, to as u64);
            set = moved;
            Some(Slide { from, to, set, places: (old as u32, new as u32) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Memory;
    use crate::testing::{ample_budget, puzzle};

    #[test]
    fn short_records_give_the_rows_of_long_ones_or_are_left_out() {
        let (budget, memory) = (ample_budget(), Memory::new(64 << 20));
        let context = BuildContext { budget: &budget, room: &|bytes| memory.reserve(bytes), report: &|_| {} };
        let comb = "# A # A # A # A #/A A A A A A A A ./# A # A # A # # #";
        for (board, tiles, is_identical, is_short) in [
            (". A A A/A A A A/A A A A/A A A A", 8, false, true),
            (". A A A/A A A A/A A A A/A A A A", 9, true, true),
            (". A A/A # A/A A A", 1, false, true),
            // Four tiles can cut it into twelve zones.
            (comb, 4, false, false),
        ] {
            let board = puzzle(board, board);
            let grid = Arc::new(BitGrid::new(board.shape(), board.start()).unwrap());
            let key = LayoutKey { grid: Arc::clone(&grid), tiles, tracking: Tracking::Region, is_identical };
            let layout = Layout::new(key, &context).unwrap();
            let (short, long) = (layout.index(), RowIndex { short_records: &[], ..layout.index() });
            assert_eq!(!short.short_records.is_empty(), is_short);
            for &set in layout.sets() {
                assert!(bits(grid.all() & !set).all(|blank| short.row(set, blank) == long.row(set, blank)));
            }
        }
    }
}

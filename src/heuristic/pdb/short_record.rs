//! A set's record in one word, for boards of few cells: its first row in the low bits, and then each cell's zone.
//!
//! Where every cell has a row of its own, it holds only the set's rank.

use super::lanes::{Arithmetic, Lanes};

const ROW_BITS: u32 = 16;
const ZONE_BITS: u32 = 3;
pub const MOST_ROWS: usize = 1 << ROW_BITS;
pub const MOST_ZONES: usize = 1 << ZONE_BITS;
pub const MOST_CELLS: usize = ((u64::BITS - ROW_BITS) / ZONE_BITS) as usize;

pub fn pack(first_row: usize, zones: &[u8]) -> u64 {
    zones.iter().rfold(0, |all, &zone| all << ZONE_BITS | u64::from(zone)) << ROW_BITS | first_row as u64
}

/// Where a record has the zone of this cell.
#[inline(always)]
pub fn zone_bit<A: Arithmetic>(cell: A) -> A {
    cell.times(u64::from(ZONE_BITS).into()) + u64::from(ROW_BITS).into()
}

/// The first row, and the zone at this bit.
#[inline(always)]
pub fn terms(record: u64, zone_bit: u8) -> (u32, u32) {
    (record as u32 % MOST_ROWS as u32, (record >> zone_bit) as u32 % MOST_ZONES as u32)
}

/// For a blank on this cell. `rows_a_set` is zero unless the record is a rank.
#[inline(always)]
pub fn row<L: Lanes>(record: L, blank: L, rows_a_set: L) -> L {
    let zones = record >> blank.times(u64::from(ZONE_BITS).into());
    let row = record.field(0, ROW_BITS) + zones.field(ROW_BITS, ZONE_BITS);
    (row.times(rows_a_set) + blank).or_else(rows_a_set.meets(rows_a_set), row)
}

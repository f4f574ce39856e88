//! Fills the table of a pattern of identical tiles, such as those that the goal never names.
//!
//! It has one order but up to millions of sets, so the bits that the search handles at once are the
//! blank's cells instead.

use super::bit_grid::{MAX_OPEN, NO_CELL, bits};
use super::context::BuildContext;
use super::cpu::accelerated;
use super::table::Table;
use super::words::Words;
use crate::budget::Stop;

const SETS_BETWEEN_CHECKS: usize = 1 << 12;

pub fn build_identical(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    table.allocate(context)?;
    let (pattern, sets) = (&table.pattern, table.layout.sets());
    // For each set, the cells on the frontier at even depths and at odd. A cell in both is closed.
    let mut marks = Words::zeroed(2 * sets.len(), context.room)?;
    let marks = marks.as_chunks_mut::<2>().0;
    for (&set, mark) in sets.iter().zip(&mut *marks).filter(|(set, _)| pattern.is_goal_set(**set)) {
        mark[0] = pattern.blank_homes & !set;
    }
    accelerated(
        #[inline(always)]
        || search(table, marks, context),
    )
}

#[inline(always)]
fn search(table: &mut Table, marks: &mut [[u64; 2]], context: &BuildContext) -> Result<(), Stop> {
    let (grid, sets, ranks) = (&*table.pattern.grid, table.layout.sets(), table.layout.set_ranks());
    let (words, entry_bits) = (&mut *table.words, table.pattern.planes());
    let entries = (sets.len() * (grid.cells() - table.pattern.dimensions.tiles())) as f64;
    let mut closed = 0;
    for depth in 0.. {
        let (before, this, next) = (closed, depth % 2, 1 - depth % 2);
        let stored = (depth as u64 % 4) >> (2 - entry_bits);
        for (rank, &set) in sets.iter().enumerate() {
            if rank % SETS_BETWEEN_CHECKS == 0 {
                context.check()?;
                (context.report)(closed as f64 / entries);
            }
            let frontier = marks[rank][this] & !marks[rank][next];
            if frontier == 0 {
                continue;
            }
            let zones = grid.region(grid.all() & !set, frontier);
            marks[rank] = marks[rank].map(|mark| mark | zones);
            closed += zones.count_ones() as usize;
            for blank in bits(zones) {
                let entry = (rank * grid.cells() + blank) * entry_bits;
                words[entry / 64] |= stored << (entry % 64);
                for from in grid.neighbours(blank) {
                    // Where there is no tile to slide, this marks nothing in the same set, without a branch.
                    let tile = set & 1 << (from % 64);
                    let mark = &mut marks[ranks.of(set ^ (tile | u64::from(tile != 0) << blank))];
                    mark[next] |= tile & !mark[this];
                }
            }
        }
        if closed == before {
            break;
        }
    }
    Ok(())
}

const _: () = assert!((NO_CELL % 64) as usize >= MAX_OPEN, "a missing neighbour is in no set");

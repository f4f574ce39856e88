//! Fills the table of a pattern of identical tiles, such as those that the goal never names.
//!
//! It has one order but up to millions of sets, so the bits that the search handles at once are the blank's cells
//! instead. Each step is a loop over a batch of sets, with no branch that depends on one of them.

use super::transpose::spread;
use super::word::{Word, zeroed};
use crate::budget::Stop;
use crate::heuristic::pdb::bit_grid::BitGrid;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::cpu::accelerated;
use crate::heuristic::pdb::ranker::Ranks;
use crate::heuristic::pdb::table::Table;

/// A power of two, so that a mask can stand in for a bounds check.
const BATCH: usize = 512;
/// This many sets are skipped at once if none is on the frontier, and this many are flooded side by side.
const GROUP: usize = 16;
const BATCHES_BETWEEN_CHECKS: usize = 8;
const SETS_BETWEEN_CHECKS: usize = 1 << 16;

pub fn build(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    table.allocate(context)?;
    if table.pattern.grid.cells() <= 32 {
        search::<u32>(table, context)
    } else {
        search::<u64>(table, context)
    }
}

fn search<W: Word>(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    let (pattern, sets, ranks) = (&table.pattern, table.layout.sets(), table.layout.set_ranks());
    let (grid, words, entry_bits) = (&*pattern.grid, &mut *table.words, pattern.planes());
    // For each set, the cells on the frontier at even depths and at odd. A cell in both is closed.
    let mut marks = zeroed::<[W; 2]>(sets.len(), context)?;
    let marks: &mut [[W; 2]] = bytemuck::cast_slice_mut(&mut marks);
    for (&set, mark) in sets.iter().zip(&mut *marks).filter(|(set, _)| pattern.is_goal_set(**set)) {
        mark[0] = W::of(pattern.blank_homes & !set);
    }
    let entries = (sets.len() * (grid.cells() - pattern.dimensions.tiles())) as f64;
    let mut batch = Batch { count: 0, ranks: [0; _], sets: [0; _], zones: [0; _], movable: [(0, 0); _] };
    let (mut closed, mut batches) = (0, 0);
    accelerated(
        #[inline(always)]
        || {
            for depth in 0.. {
                let (before, this, mut rank) = (closed, depth % 2, 0);
                let stored = (depth as u64 % 4) >> (2 - entry_bits);
                while rank < sets.len() {
                    let end = sets.len().min(rank + SETS_BETWEEN_CHECKS);
                    rank = batch.gather(&marks[..end], rank, this);
                    batches += 1;
                    if rank == end || batches % BATCHES_BETWEEN_CHECKS == 0 {
                        context.check()?;
                        (context.report)(closed as f64 / entries);
                    }
                    batch.flood(grid, sets, marks, this);
                    for (&rank, &zones) in batch.ranks[..batch.count].iter().zip(&batch.zones) {
                        marks[rank] = marks[rank].map(|mark| mark | W::of(zones));
                        closed += zones.count_ones() as usize;
                        if stored != 0 {
                            write(words, rank * grid.cells(), zones, entry_bits, stored);
                        }
                    }
                    batch.expand(grid, ranks, marks, this);
                }
                if closed == before {
                    break;
                }
            }
            Ok(())
        },
    )
}

/// Gives the value `stored` to the entry of each cell in `zones`, counted from entry `first`.
#[inline(always)]
fn write(words: &mut [u64], first: usize, zones: u64, entry_bits: usize, stored: u64) {
    let mut put = |at: usize, bits: u64| {
        let (wide, last) = (u128::from(bits) << (at % 64), words.len() - 1);
        words[last.min(at / 64)] |= wide as u64;
        words[last.min(at / 64 + 1)] |= (wide >> 64) as u64;
    };
    if entry_bits == 1 {
        return put(first, zones);
    }
    put(2 * first, spread(zones) * stored);
    if zones >> 32 != 0 {
        put(2 * first + 64, spread(zones >> 32) * stored);
    }
}

/// Some sets on the frontier.
struct Batch {
    count: usize,
    ranks: [usize; BATCH],
    sets: [u64; BATCH],
    /// The cells where the blank may be.
    zones: [u64; BATCH],
    /// Sets, each with its tiles that have yet to slide in the direction at hand.
    movable: [(u64, u64); BATCH],
}

impl Batch {
    /// Takes sets from rank `start` on, and returns the rank that it got to.
    #[inline(always)]
    fn gather<W: Word>(&mut self, marks: &[[W; 2]], start: usize, this: usize) -> usize {
        let (mut rank, mut count) = (start, 0);
        for group in marks[start..].chunks(GROUP) {
            if count + GROUP > BATCH {
                break;
            }
            if group.iter().fold(0, |open, &[even, odd]| open | even.into() ^ odd.into()) != 0 {
                for (index, mark) in group.iter().enumerate() {
                    self.ranks[count % BATCH] = rank + index;
                    count += usize::from((mark[this] & !mark[1 - this]).into() != 0);
                }
            }
            rank += group.len();
        }
        self.count = count;
        rank
    }

    /// Widens each frontier to the whole of its regions.
    #[inline(always)]
    fn flood<W: Word>(&mut self, grid: &BitGrid, sets: &[u64], marks: &[[W; 2]], this: usize) {
        for ((&rank, set), zones) in self.ranks[..self.count].iter().zip(&mut self.sets).zip(&mut self.zones)
        {
            (*set, *zones) = (sets[rank], (marks[rank][this] & !marks[rank][1 - this]).into());
        }
        let groups = self.sets.as_chunks::<GROUP>().0.iter().zip(self.zones.as_chunks_mut::<GROUP>().0);
        for (sets, zones) in groups.take(self.count.div_ceil(GROUP)) {
            *zones = grid.regions(sets.map(|set| !set), *zones);
        }
    }

    #[inline(always)]
    fn expand<W: Word>(&mut self, grid: &BitGrid, ranks: Ranks, marks: &mut [[W; 2]], this: usize) {
        for &(shift, lower) in grid.edges() {
            for (turn, blanks) in [(shift, lower), (64 - shift, lower << shift)] {
                let mut count = 0;
                for (&set, &zones) in self.sets[..self.count].iter().zip(&self.zones) {
                    let tiles = (zones & blanks).rotate_left(turn) & set;
                    self.movable[count % BATCH] = (set, tiles);
                    count += usize::from(tiles != 0);
                }
                // Each round slides one tile of each set that has any left.
                while count > 0 {
                    for index in 0..std::mem::take(&mut count) {
                        let (set, tiles) = self.movable[index % BATCH];
                        let tile = tiles & tiles.wrapping_neg();
                        let mark = &mut marks[ranks.of(set ^ tile ^ tile.rotate_right(turn))];
                        mark[1 - this] = mark[1 - this] | W::of(tile) & !mark[this];
                        self.movable[count % BATCH] = (set, tiles ^ tile);
                        count += usize::from(tiles != tile);
                    }
                }
            }
        }
    }
}

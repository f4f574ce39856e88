//! The moves out of each row. A row is expanded at many depths, so where memory allows they are listed only once.

use super::reorderings::{IDENTITY, Reorderings};
use crate::budget::{Reservation, Stop};
use crate::heuristic::pdb::bit_grid::bits;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::pattern::{Pattern, Tracking};
use crate::heuristic::pdb::ranker::arrangements;
use crate::heuristic::pdb::state::slide_in_set;
use crate::heuristic::pdb::table::Table;

/// More than a row can have, and a power of two so that a mask can stand in for a bounds check.
const MOST_MOVES: usize = 256;
const MOST_STORED_BYTES: usize = 64 << 20;
/// With more orders, listing a row's moves takes little time beside making them.
const MOST_ORDERS_TO_STORE: f64 = 2048.0;
const SETS_BETWEEN_CHECKS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub struct Move {
    /// The row reached.
    pub row: u32,
    pub reordering: u16,
}

pub struct Moves<'a> {
    lister: Lister<'a>,
    stored: Option<Stored>,
    /// The last row asked for and its set's rank, with the cells in that set's zones from that row on.
    cursor: (usize, usize, u64),
}

struct Stored {
    moves: Vec<Move>,
    /// Where each row's moves begin, and where the last ones end.
    starts: Vec<u32>,
    _memory: Reservation,
}

/// An upper bound: for each blank and each run of cells beside it, the sets that let it move.
fn most_moves(Pattern { grid, dimensions, .. }: &Pattern) -> usize {
    let runs =
        |cell| (0..4).map(move |way| grid.ray(cell, way).take(dimensions.metric.longest_run()).count());
    let (tiles, free) = (dimensions.tiles(), grid.cells() - dimensions.tiles());
    let others = tiles.saturating_sub(usize::from(dimensions.tracking != Tracking::Cell));
    (0..grid.cells()).flat_map(runs).sum::<usize>() * arrangements([others, free.saturating_sub(1)]) as usize
}

fn stored_bytes(pattern: &Pattern, rows: usize) -> usize {
    most_moves(pattern) * size_of::<Move>() + (rows + 1) * size_of::<u32>()
}

pub fn are_worth_storing(pattern: &Pattern, rows: usize) -> bool {
    pattern.dimensions.orders() <= MOST_ORDERS_TO_STORE && stored_bytes(pattern, rows) <= MOST_STORED_BYTES
}

impl<'a> Moves<'a> {
    #[inline(always)]
    pub fn new(table: &'a Table, are_stored: bool, context: &BuildContext) -> Result<Self, Stop> {
        let reorderings = Reorderings::new(table, context)?;
        let mut lister = Lister { table, reorderings, steps: [[0; 2]; _], listed: [Move::default(); _] };
        let stored = if are_stored { Some(Stored::new(&mut lister, context)?) } else { None };
        Ok(Self { lister, stored, cursor: (usize::MAX, 0, 0) })
    }

    fn reorderings(&self) -> &Reorderings<'a> {
        &self.lister.reorderings
    }

    /// Quick if rows are asked for in rising order.
    #[inline(always)]
    pub fn out_of(
        &mut self,
        row: usize,
        context: &BuildContext,
    ) -> Result<(&[Move], &Reorderings<'a>), Stop> {
        if self.stored.is_none() {
            let (set, zone) = self.seek(row);
            let count = self.lister.list(set, zone, context)?;
            return Ok((&self.lister.listed[..count], self.reorderings()));
        }
        let Stored { moves, starts, .. } = self.stored.as_ref().expect("the moves are stored");
        Ok((&moves[starts[row] as usize..starts[row + 1] as usize], self.reorderings()))
    }

    /// A row's set and zone.
    #[inline(always)]
    fn seek(&mut self, row: usize) -> (u64, u64) {
        let (Table { layout, pattern, .. }, (mut at, mut rank, mut free)) = (self.lister.table, self.cursor);
        if row < at || row >= layout.rows_of(rank).end {
            let first = if row < at { 0 } else { rank };
            rank = (first..).find(|&rank| row < layout.rows_of(rank).end).expect("every row has a set");
            (at, free) = (layout.rows_of(rank).start, pattern.grid.all() & !layout.sets()[rank]);
        }
        let set = layout.sets()[rank];
        for _ in at..row {
            free &= !layout.zone(set, free.trailing_zeros() as usize);
        }
        self.cursor = (row, rank, free);
        let is_last = row + 1 == layout.rows_of(rank).end;
        (set, if is_last { free } else { layout.zone(set, free.trailing_zeros() as usize) })
    }
}

impl Stored {
    #[inline(always)]
    fn new(lister: &mut Lister, context: &BuildContext) -> Result<Self, Stop> {
        let (table, layout) = (lister.table, &lister.table.layout);
        let _memory = context.reserve(stored_bytes(&table.pattern, table.layout.rows()))?;
        let mut moves = Vec::with_capacity(most_moves(&table.pattern));
        let mut starts = Vec::with_capacity(layout.rows() + 1);
        starts.push(0);
        for (rank, &set) in layout.sets().iter().enumerate() {
            if rank % SETS_BETWEEN_CHECKS == 0 {
                context.check()?;
            }
            for zone in layout.zones(rank) {
                let count = lister.list(set, zone, context)?;
                moves.extend_from_slice(&lister.listed[..count]);
                starts.push(moves.len() as u32);
            }
        }
        Ok(Self { moves, starts, _memory })
    }
}

struct Lister<'a> {
    table: &'a Table,
    reorderings: Reorderings<'a>,
    /// The cells that a tile leaves and enters.
    steps: [[u8; 2]; MOST_MOVES],
    listed: [Move; MOST_MOVES],
}

impl Lister<'_> {
    /// Lists the moves out of a row, and returns how many they are.
    #[inline(always)]
    fn list(&mut self, set: u64, zone: u64, context: &BuildContext) -> Result<usize, Stop> {
        let Table { pattern, layout, .. } = self.table;
        let (metric, mut count) = (pattern.dimensions.metric, 0);
        if metric.counts_steps() && pattern.dimensions.tracking != Tracking::Cell {
            return self.list_steps(set, zone, context);
        }
        for blank in bits(zone) {
            for way in 0..4 {
                let mut reordering = IDENTITY;
                for slide in layout.slides(set, blank, way, metric) {
                    if slide.places.0 != slide.places.1 {
                        reordering = self.reorderings.then(reordering, slide.places, context)?;
                    }
                    self.listed[count] =
                        Move { row: layout.index().row(slide.set, slide.from) as u32, reordering };
                    count += 1;
                }
            }
        }
        Ok(count)
    }

    /// The same where a move is one step of one of the pattern's tiles. Most tables are of this sort, so it avoids
    /// the branches that would be mispredicted.
    #[inline(always)]
    fn list_steps(&mut self, set: u64, zone: u64, context: &BuildContext) -> Result<usize, Stop> {
        let (grid, index, mut count) = (&*self.table.pattern.grid, self.table.layout.index(), 0);
        for from in bits(set) {
            for to in grid.neighbours(from) {
                self.steps[count % MOST_MOVES] = [from as u8, to];
                // No zone has the last bit, which `NO_CELL` comes to.
                count += (zone >> (to % 64) & 1) as usize;
            }
        }
        // Moves that keep the order go to the front, and the others to the back.
        let (mut front, mut back) = (0, count);
        for &[from, to] in &self.steps[..count] {
            let (moved, old, new) = slide_in_set(set, from.into(), to.into());
            let reordering = self.reorderings.then(IDENTITY, (old as u32, new as u32), context)?;
            let found = Move { row: index.row(moved, from.into()) as u32, reordering };
            (self.listed[front % MOST_MOVES], self.listed[(back - 1) % MOST_MOVES]) = (found, found);
            front += usize::from(old == new);
            back -= usize::from(old != new);
        }
        Ok(count)
    }
}

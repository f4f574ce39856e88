//! Fills a table by breadth-first search from the goal, a whole row of bits at a time.
//!
//! Most slides keep the tiles' reading order, and carry a row's frontier to another row with one OR a word.
//! The rest permute it through a look-up list. Until an entry is closed, its bits in the table say whether it
//! is on an even or an odd frontier, so the search needs only one more bit an entry.

use super::bit_grid::bits;
use super::build_identical::build_identical;
use super::context::BuildContext;
use super::cpu::accelerated;
use super::layout::Layout;
use super::pattern::Pattern;
use super::ranker::Ranker;
use super::state::reorder;
use super::table::Table;
use super::transpose::transpose;
use super::words::Words;
use crate::budget::Stop;

/// About a quarter of a millisecond, counted in entries closed and rows passed.
const WORK_BETWEEN_CHECKS: usize = 1 << 16;
const WORK_PER_ROW: usize = 32;

pub fn build(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    match table.pattern.planes() {
        _ if table.pattern.dimensions.is_identical() => build_identical(table, context),
        1 => build_planes::<1>(table, context),
        _ => build_planes::<2>(table, context),
    }
}

fn build_planes<const PLANES: usize>(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    let row_words = table.orders.all().len().div_ceil(64);
    let mut by_row = Words::zeroed(table.layout.rows() * row_words * PLANES, context.room)?;
    search::<PLANES>(table, &mut by_row, row_words, context)?;
    table.allocate(context)?;
    transpose::<PLANES>(by_row.as_chunks().0, row_words, table.words.as_chunks_mut().0, context)
}

fn search<const PLANES: usize>(
    table: &Table,
    words: &mut [u64],
    row_words: usize,
    context: &BuildContext,
) -> Result<(), Stop> {
    let Table { pattern, layout, orders, .. } = table;
    let tiles = pattern.dimensions.tiles();
    let mut closed = Words::zeroed(words.len() / PLANES, context.room)?;
    let _scratch =
        context.reserve(layout.rows() + (tiles * tiles + 4) * orders.all().len() * size_of::<u16>())?;
    let mut builder = Builder {
        pattern,
        layout,
        orders,
        rows: Rows::<PLANES> {
            cells: words.as_chunks_mut().0,
            closed: &mut closed,
            waiting: vec![0; layout.rows()],
            row_words,
        },
        reorderings: vec![Vec::new(); tiles * tiles],
        frontier: vec![0; row_words],
        permuted: vec![0; row_words],
        listed: Vec::new(),
        carried: Vec::new(),
    };
    builder.seed(context)?;
    accelerated(
        #[inline(always)]
        || builder.run(context),
    )
}

struct Rows<'a, const PLANES: usize> {
    cells: &'a mut [[u64; PLANES]],
    closed: &'a mut [u64],
    /// For each row, a bit for even depths and one for odd: whether it has a frontier there.
    waiting: Vec<u8>,
    row_words: usize,
}

impl<const PLANES: usize> Rows<'_, PLANES> {
    /// Puts those of `reached` that are still open on the frontier at `depth`.
    #[inline(always)]
    fn reach(&mut self, row: usize, reached: &[u64], depth: usize) {
        let span = row * self.row_words..(row + 1) * self.row_words;
        let mut any = 0;
        for ((cell, closed), reached) in
            self.cells[span.clone()].iter_mut().zip(&self.closed[span]).zip(reached)
        {
            let open = reached & !closed;
            cell[depth % PLANES] |= open;
            any |= open;
        }
        self.waiting[row] |= u8::from(any != 0) << (depth % 2);
    }

    /// Moves a row's frontier into `frontier`, and writes its distance. Returns its size.
    #[inline(always)]
    fn close(&mut self, row: usize, frontier: &mut [u64], depth: usize) -> usize {
        let span = row * self.row_words..(row + 1) * self.row_words;
        let fills: [u64; PLANES] =
            std::array::from_fn(|plane| (depth as u64 >> (plane + 2 - PLANES) & 1).wrapping_neg());
        let mut size = 0;
        for ((cell, closed), found) in
            self.cells[span.clone()].iter_mut().zip(&mut self.closed[span]).zip(frontier)
        {
            *found = cell[depth % PLANES] & !*closed;
            *closed |= *found;
            *cell = std::array::from_fn(|plane| cell[plane] & !*found | fills[plane] & *found);
            size += found.count_ones() as usize;
        }
        self.waiting[row] &= !(1 << (depth % 2));
        size
    }
}

struct Builder<'a, const PLANES: usize> {
    pattern: &'a Pattern,
    layout: &'a Layout,
    orders: &'a Ranker,
    rows: Rows<'a, PLANES>,
    /// For a tile's old and new place, what becomes of each order. Made when first needed.
    reorderings: Vec<Vec<u16>>,
    frontier: Vec<u64>,
    permuted: Vec<u64>,
    /// The frontier as a list of orders, and the same part of the way through a move of several tiles.
    listed: Vec<u16>,
    carried: Vec<u16>,
}

impl<const PLANES: usize> Builder<'_, PLANES> {
    fn seed(&mut self, context: &BuildContext) -> Result<(), Stop> {
        let pattern = self.pattern;
        for (rank, &set) in
            self.layout.sets().iter().enumerate().filter(|(_, set)| pattern.is_goal_set(**set))
        {
            context.check()?;
            let (cared, wanted) = pattern.goal_digits(set);
            for (word, orders) in self.frontier.iter_mut().zip(self.orders.all().chunks(64)) {
                *word =
                    orders.iter().rev().fold(0, |word, order| word << 1 | u64::from(order & cared == wanted));
            }
            for (row, zone) in self.layout.rows_of(rank).zip(self.layout.zones(set)) {
                if pattern.is_goal_zone(zone) {
                    self.rows.reach(row, &self.frontier, 0);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, context: &BuildContext) -> Result<(), Stop> {
        let layout = self.layout;
        let entries = (layout.rows() * self.orders.all().len()) as f64;
        let (mut closed, mut work) = (0, 0);
        for depth in 0.. {
            let (before, due) = (closed, 1 << (depth % 2));
            for (rank, &set) in layout.sets().iter().enumerate() {
                work += 1;
                if work >= WORK_BETWEEN_CHECKS {
                    context.check()?;
                    (context.report)(closed as f64 / entries);
                    work = 0;
                }
                if self.rows.waiting[layout.rows_of(rank)].iter().all(|waiting| waiting & due == 0) {
                    continue;
                }
                for (row, zone) in layout.rows_of(rank).zip(layout.zones(set)) {
                    if self.rows.waiting[row] & due != 0 {
                        let size = self.rows.close(row, &mut self.frontier, depth);
                        if size > 0 {
                            self.expand(set, zone, size, depth + 1);
                        }
                        closed += size;
                        work += size + WORK_PER_ROW + self.rows.row_words;
                    }
                }
            }
            if closed == before {
                break;
            }
        }
        Ok(())
    }

    /// Carries the frontier, which has `size` entries, along every move out of its row.
    #[inline(always)]
    fn expand(&mut self, set: u64, zone: u64, size: usize, depth: usize) {
        let (layout, metric) = (self.layout, self.pattern.dimensions.metric);
        let reorders = self.orders.all().len() > 1;
        self.listed.clear();
        for blank in bits(zone) {
            for way in 0..4 {
                let mut earlier = None;
                let mut is_carried = false;
                for slide in layout.slides(set, blank, way, metric) {
                    if reorders && slide.places.0 != slide.places.1 {
                        if self.listed.is_empty() {
                            list_bits(&self.frontier, size, &mut self.listed);
                        }
                        let reordering = self.reordering(slide.places);
                        if let Some(earlier) = earlier.replace(reordering) {
                            self.carry(earlier, is_carried);
                            is_carried = true;
                        }
                        let source = if is_carried { &self.carried } else { &self.listed };
                        scatter(source, &self.reorderings[reordering], &mut self.permuted);
                    }
                    let reached = if earlier.is_some() { &self.permuted } else { &self.frontier };
                    self.rows.reach(layout.index().row(slide.set, slide.from), reached, depth);
                }
            }
        }
    }

    /// Applies an earlier slide of the same move to the list.
    fn carry(&mut self, reordering: usize, is_carried: bool) {
        if !is_carried {
            self.carried.clone_from(&self.listed);
        }
        let reordering = &self.reorderings[reordering];
        self.carried.iter_mut().for_each(|order| *order = reordering[usize::from(*order)]);
    }

    #[inline(always)]
    fn reordering(&mut self, (old, new): (u32, u32)) -> usize {
        let index = old as usize * self.reorderings.len().isqrt() + new as usize;
        if self.reorderings[index].is_empty() {
            let (orders, width) = (self.orders, self.pattern.dimensions.digit_bits());
            let moved =
                orders.all().iter().map(|&order| orders.ranks().of(reorder(order, old, new, width)) as u16);
            self.reorderings[index] = moved.collect();
        }
        index
    }
}

/// Lists the positions of the `size` set bits. It writes eight at a time, to spare a branch on each.
#[inline(always)]
fn list_bits(words: &[u64], size: usize, list: &mut Vec<u16>) {
    const STRIDE: usize = 8;
    list.resize(size + STRIDE, 0);
    let mut listed = 0;
    for (index, &word) in words.iter().enumerate() {
        let (mut rest, mut next) = (word, listed);
        listed += word.count_ones() as usize;
        while next < listed {
            for slot in &mut list[next..next + STRIDE] {
                *slot = (index * 64 + rest.trailing_zeros() as usize) as u16;
                rest &= rest.wrapping_sub(1);
            }
            next += STRIDE;
        }
    }
    list.truncate(size);
}

/// Sets the bit of each listed order's image. Neighbours in the list often share a word, and would
/// wait on each other's stores, so it walks four parts of the list abreast.
#[inline(always)]
fn scatter(list: &[u16], reordering: &[u16], words: &mut [u64]) {
    words.fill(0);
    let mut set = |order: u16| {
        let image = usize::from(reordering[usize::from(order)]);
        words[image / 64] |= 1 << (image % 64);
    };
    let part = list.len() / 4;
    for index in 0..part {
        (0..4).for_each(|lane| set(list[lane * part + index]));
    }
    list[4 * part..].iter().for_each(|&order| set(order));
}

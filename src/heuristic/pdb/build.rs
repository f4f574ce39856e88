//! Fills a table by breadth-first search from the goal, a whole row of bits at a time.
//!
//! Most slides keep the tiles' reading order, and carry a row's frontier to another row with one OR a word.
//! The rest permute it. Until an entry is closed, its bits in the table say whether it
//! is on an even or an odd frontier, so the search needs only one more bit an entry.

use super::bit_grid::bits;
use super::build_identical::build_identical;
use super::context::BuildContext;
use super::cpu::accelerated;
use super::frontier::{ANY_LENGTH, Frontier};
use super::layout::Layout;
use super::pattern::{Pattern, Tracking};
use super::ranker::Ranker;
use super::state::slide_in_set;
use super::table::Table;
use super::transpose::transpose;
use super::words::Words;
use crate::budget::Stop;

/// About a quarter of a millisecond, counted in entries closed and rows passed.
const WORK_BETWEEN_CHECKS: usize = 1 << 16;
const WORK_PER_ROW: usize = 32;
/// More than four for each tile, and a power of two so that a mask can stand in for a bounds check.
const MOST_STEPS: usize = 256;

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
    let search = match row_words {
        1 => search::<PLANES, 1>,
        2 => search::<PLANES, 2>,
        _ => search::<PLANES, ANY_LENGTH>,
    };
    search(table, &mut by_row, row_words, context)?;
    table.allocate(context)?;
    transpose::<PLANES>(by_row.as_chunks().0, row_words, table.words.as_chunks_mut().0, context)
}

/// `WORDS` repeats `row_words` for short rows, so that their loops unroll.
fn search<const PLANES: usize, const WORDS: usize>(
    table: &Table,
    words: &mut [u64],
    row_words: usize,
    context: &BuildContext,
) -> Result<(), Stop> {
    let Table { pattern, layout, orders, .. } = table;
    let mut closed = Words::zeroed(words.len() / PLANES, context.room)?;
    let _scratch = context.reserve(layout.rows() + Frontier::bytes(&pattern.dimensions))?;
    let mut builder = Builder {
        pattern,
        layout,
        orders,
        rows: Rows::<PLANES, WORDS> {
            cells: words.as_chunks_mut().0,
            closed: &mut closed,
            waiting: vec![0; layout.rows()],
            row_words,
        },
        frontier: Frontier::new(&pattern.dimensions, orders),
        moves: Moves { steps: [[0; 2]; _], targets: [(0, (0, 0)); _] },
    };
    builder.seed(context)?;
    accelerated(
        #[inline(always)]
        || builder.run(context),
    )
}

struct Rows<'a, const PLANES: usize, const WORDS: usize> {
    cells: &'a mut [[u64; PLANES]],
    closed: &'a mut [u64],
    /// For each row, a bit for even depths and one for odd: whether it has a frontier there.
    waiting: Vec<u8>,
    row_words: usize,
}

impl<const PLANES: usize, const WORDS: usize> Rows<'_, PLANES, WORDS> {
    #[inline(always)]
    fn length(&self) -> usize {
        if WORDS == ANY_LENGTH { self.row_words } else { WORDS }
    }

    /// Puts those of `reached` that are still open on the frontier at `depth`.
    #[inline(always)]
    fn reach(&mut self, row: usize, reached: &[u64], depth: usize) {
        let (span, reached) = (row * self.length()..(row + 1) * self.length(), &reached[..self.length()]);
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
        let (span, frontier) =
            (row * self.length()..(row + 1) * self.length(), &mut frontier[..self.length()]);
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

struct Builder<'a, const PLANES: usize, const WORDS: usize> {
    pattern: &'a Pattern,
    layout: &'a Layout,
    orders: &'a Ranker,
    rows: Rows<'a, PLANES, WORDS>,
    frontier: Frontier<'a>,
    moves: Moves,
}

/// Room to list the moves out of one row.
struct Moves {
    /// The cells that a tile leaves and enters.
    steps: [[u8; 2]; MOST_STEPS],
    /// The row reached, and the tile's place in reading order before and after.
    targets: [(usize, (u32, u32)); MOST_STEPS],
}

impl<const PLANES: usize, const WORDS: usize> Builder<'_, PLANES, WORDS> {
    fn seed(&mut self, context: &BuildContext) -> Result<(), Stop> {
        let pattern = self.pattern;
        for (rank, &set) in
            self.layout.sets().iter().enumerate().filter(|(_, set)| pattern.is_goal_set(**set))
        {
            context.check()?;
            let (cared, wanted) = pattern.goal_digits(set);
            for (word, orders) in self.frontier.words.iter_mut().zip(self.orders.all().chunks(64)) {
                *word =
                    orders.iter().rev().fold(0, |word, order| word << 1 | u64::from(order & cared == wanted));
            }
            for (row, zone) in self.layout.rows_of(rank).zip(self.layout.zones(rank)) {
                if pattern.is_goal_zone(zone) {
                    self.rows.reach(row, &self.frontier.words, 0);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, context: &BuildContext) -> Result<(), Stop> {
        let layout = self.layout;
        let entries = (layout.rows() * self.orders.all().len()) as f64;
        let dimensions = &self.pattern.dimensions;
        let moves_are_steps = dimensions.metric.counts_steps() && dimensions.tracking != Tracking::Cell;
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
                for (row, zone) in layout.rows_of(rank).zip(layout.zones(rank)) {
                    if self.rows.waiting[row] & due != 0 {
                        let size = self.rows.close(row, &mut self.frontier.words, depth);
                        self.frontier.renew(size);
                        match size {
                            0 => {}
                            _ if moves_are_steps => self.expand_steps(set, zone, depth + 1),
                            _ => self.expand(set, zone, depth + 1),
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

    /// Carries the frontier along every move out of its row.
    #[inline(always)]
    fn expand(&mut self, set: u64, zone: u64, depth: usize) {
        let (layout, metric) = (self.layout, self.pattern.dimensions.metric);
        for blank in bits(zone) {
            for way in 0..4 {
                let mut is_reordered = false;
                for slide in layout.slides(set, blank, way, metric) {
                    if self.frontier.has_orders() && slide.places.0 != slide.places.1 {
                        self.frontier.reorder::<WORDS>(slide.places, is_reordered);
                        is_reordered = true;
                    }
                    let reached = if is_reordered { &self.frontier.reordered } else { &self.frontier.words };
                    self.rows.reach(layout.index().row(slide.set, slide.from), reached, depth);
                }
            }
        }
    }

    /// The same where a move is one step of one of the pattern's tiles. Most tables are of this sort, and with
    /// short rows their time would go on mispredicted branches, so the moves are first listed without any.
    #[inline(always)]
    fn expand_steps(&mut self, set: u64, zone: u64, depth: usize) {
        let (grid, index, Moves { steps, targets }) =
            (&*self.pattern.grid, self.layout.index(), &mut self.moves);
        let mut count = 0;
        for from in bits(set) {
            for to in grid.neighbours(from) {
                steps[count % MOST_STEPS] = [from as u8, to];
                // No zone has the last bit, which `NO_CELL` comes to.
                count += (zone >> (to % 64) & 1) as usize;
            }
        }
        // Moves that keep the order go to the front, and the others to the back.
        let (mut front, mut back) = (0, count);
        for &[from, to] in &steps[..count] {
            let (moved, old, new) = slide_in_set(set, from.into(), to.into());
            let target = (index.row(moved, from.into()), (old, new));
            (targets[front % MOST_STEPS], targets[(back - 1) % MOST_STEPS]) = (target, target);
            front += usize::from(old == new);
            back -= usize::from(old != new);
        }
        for &(row, _) in &targets[..front] {
            self.rows.reach(row, &self.frontier.words, depth);
        }
        for &(row, places) in &targets[front..count] {
            self.frontier.reorder::<WORDS>(places, false);
            self.rows.reach(row, &self.frontier.reordered, depth);
        }
    }
}

//! Bottom-up search, for long rows: each row that is not yet full takes in what its neighbours have closed.
//!
//! Moves are reversible, so this finds what a top-down search would, but it only reads the rows that it goes to at
//! random. Rows are permuted by bit slicing: moves wait in a queue for each reordering until 64 rows can be
//! transposed, so that each order is a word. Moving the words permutes them all, and they are transposed back.

use std::hint::select_unpredictable;

use super::goals::for_each_goal;
use super::moves::{Move, Moves};
use super::reorderings::{IDENTITY, Reorderings};
use super::transpose::{BLOCK, by_order, flip, word_of};
use crate::budget::{Reservation, Stop};
use crate::heuristic::pdb::bit_grid::bits;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::cpu::accelerated;
use crate::heuristic::pdb::table::Table;
use crate::heuristic::pdb::words::Words;

/// In place of a row's length in words, where that is not known when compiling.
pub const ANY_LENGTH: usize = 0;
/// About a quarter of a millisecond.
const WORDS_BETWEEN_CHECKS: usize = 1 << 14;

pub fn fill<const WORDS: usize>(
    table: &mut Table,
    stores_moves: bool,
    context: &BuildContext,
) -> Result<(), Stop> {
    let words = table.layout.rows() * table.orders.all().len().div_ceil(64);
    let mut planes = Words::zeroed(words * table.pattern.planes(), context.room)?;
    accelerated(
        #[inline(always)]
        || search::<WORDS>(table, &mut planes, stores_moves, context),
    )?;
    by_order::<u64>(&planes, table, context)
}

#[inline(always)]
fn search<const WORDS: usize>(
    table: &Table,
    planes: &mut [u64],
    stores_moves: bool,
    context: &BuildContext,
) -> Result<(), Stop> {
    let (count, orders) = (table.layout.rows(), table.orders.all().len());
    let (length, flag_words) = (orders.div_ceil(64), count.div_ceil(64));
    let mut closed = Words::zeroed(count * length, context.room)?;
    let mut flags = Words::zeroed(3 * flag_words, context.room)?;
    // A bit for each row that has been reached, that is due at this depth, and that is due at the next.
    let (begun, flags) = flags.split_at_mut(flag_words);
    let (mut due, mut next) = flags.split_at_mut(flag_words);
    let (first, second) = planes.split_at_mut(count * length);
    let mut rows = Rows::<WORDS> { first, second, closed: &mut closed, orders, depth: 0, has_grown: false };
    let mut expander = Expander::new(length, context)?;
    for_each_goal(table, context, |row, goals| {
        expander.blocks[..length].copy_from_slice(goals);
        rows.reach(row, &mut expander.blocks);
        due[row / 64] |= 1 << (row % 64);
    })?;
    let mut moves = Moves::new(table, stores_moves, context)?;
    let (mut halves_done, mut work) = (0, 0);
    loop {
        for (word, due) in due.iter_mut().enumerate() {
            for bit in bits(*due) {
                let (row, is_new) = (word * 64 + bit, begun[word] >> bit & 1 == 0);
                if !is_new && rows.is_full(row) {
                    (*due, next[word]) = (*due & !(1 << bit), next[word] & !(1 << bit));
                    halves_done += 1;
                    continue;
                }
                let (moves, reorderings) = moves.out_of(row, context)?;
                if is_new {
                    begun[word] |= 1 << bit;
                    halves_done += 1;
                    // With one plane, a row has entries at depths of only one parity.
                    next[word] |= u64::from(!rows.second.is_empty()) << bit;
                    for row in moves.iter().map(|found| found.row as usize) {
                        next[row / 64] |= !begun[row / 64] & 1 << (row % 64);
                    }
                }
                expander.pull(&mut rows, row, moves, reorderings, context)?;
                work += length;
                if work >= WORDS_BETWEEN_CHECKS {
                    context.check()?;
                    (context.report)(halves_done as f64 / (2 * count) as f64);
                    work = 0;
                }
            }
        }
        expander.flush_all(&mut rows, context)?;
        if !rows.second.is_empty() {
            for (word, &due) in due.iter().enumerate().filter(|(_, due)| **due != 0) {
                if word % WORDS_BETWEEN_CHECKS.div_ceil(16 * length) == 0 {
                    context.check()?;
                }
                for bit in bits(due) {
                    rows.close(word * 64 + bit);
                }
            }
        }
        if !std::mem::take(&mut rows.has_grown) {
            return Ok(());
        }
        rows.depth += 1;
        std::mem::swap(&mut due, &mut next);
    }
}

struct Rows<'a, const WORDS: usize> {
    /// The table's planes. The second is empty if it has only one.
    first: &'a mut [u64],
    second: &'a mut [u64],
    closed: &'a mut [u64],
    orders: usize,
    depth: u64,
    /// Whether any entry has been reached at this depth.
    has_grown: bool,
}

impl<const WORDS: usize> Rows<'_, WORDS> {
    #[inline(always)]
    fn length(&self) -> usize {
        if WORDS == ANY_LENGTH { self.orders.div_ceil(64) } else { WORDS }
    }

    #[inline(always)]
    fn closed(&self, row: usize) -> &[u64] {
        &self.closed[row * self.length()..][..self.length()]
    }

    #[inline(always)]
    fn is_full(&self, row: usize) -> bool {
        let (last, rest) = self.closed(row).split_last().expect("a row has a word");
        last.count_ones() as usize + 64 * rest.len() == self.orders
            && rest.iter().all(|&word| word == u64::MAX)
    }

    /// Gives this depth to the entries of `reached` that are open, and spoils `reached`.
    ///
    /// With one plane, no row that is read at this depth is also written, so the entries are closed at once. With
    /// two, they are marked in the first until [`Rows::close`].
    #[inline(always)]
    fn reach(&mut self, row: usize, reached: &mut [u64]) {
        let (start, length) = (row * self.length(), self.length());
        let (closed, reached) = (&mut self.closed[start..][..length], &mut reached[..length]);
        join(reached, closed, |reached, closed| reached & !closed);
        if !self.has_grown {
            self.has_grown = reached.iter().fold(0, |any, word| any | word) != 0;
        }
        if self.second.is_empty() {
            join(closed, reached, |closed, reached| closed | reached);
        }
        if !self.second.is_empty() || self.depth & 2 != 0 {
            join(&mut self.first[start..][..length], reached, |first, reached| first | reached);
        }
    }

    #[inline(always)]
    fn close(&mut self, row: usize) {
        let (start, length) = (row * self.length(), self.length());
        let [low, high] = [0, 1].map(|bit| (self.depth >> bit & 1).wrapping_neg());
        let planes = self.first[start..][..length].iter_mut().zip(&mut self.second[start..][..length]);
        for ((first, second), closed) in planes.zip(&mut self.closed[start..][..length]) {
            let found = *first & !*closed;
            (*first, *second, *closed) = (*first ^ found & !low, *second | found & high, *closed | found);
        }
    }
}

#[inline(always)]
fn join(words: &mut [u64], others: &[u64], join: impl Fn(u64, u64) -> u64) {
    for (word, &other) in words.iter_mut().zip(others) {
        *word = join(*word, other);
    }
}

struct Expander {
    /// By reordering.
    queues: Vec<Queue>,
    /// Room for a block of rows before it is permuted, and after.
    blocks: Words,
    sum: Words,
    memory: Vec<Reservation>,
}

struct Queue {
    /// A row, and two that it takes in with this reordering, which share one permutation. They may be the same.
    pulls: [(u32, [u32; 2]); BLOCK],
    count: usize,
    /// The row of the last pull, if that has room for another source.
    open_row: usize,
    /// For each word of a transposed block, the word that moves there.
    origins: Vec<u16>,
}

impl Queue {
    fn new(images: &[u16]) -> Self {
        let length = images.len().div_ceil(64);
        // The words that pad a row are all zero.
        let mut origins = vec![(BLOCK * length - 1) as u16; BLOCK * length];
        for (order, &image) in images.iter().enumerate() {
            origins[word_of(order, length)] = word_of(image.into(), length) as u16;
        }
        Self { pulls: [(0, [0; 2]); _], count: 0, open_row: usize::MAX, origins }
    }
}

impl Expander {
    fn new(length: usize, context: &BuildContext) -> Result<Self, Stop> {
        let (blocks, sum) =
            (Words::zeroed(2 * BLOCK * length, context.room)?, Words::zeroed(length, context.room)?);
        Ok(Self { queues: Vec::new(), blocks, sum, memory: Vec::new() })
    }

    #[inline(always)]
    fn pull<const WORDS: usize>(
        &mut self,
        rows: &mut Rows<WORDS>,
        row: usize,
        moves: &[Move],
        reorderings: &Reorderings,
        context: &BuildContext,
    ) -> Result<(), Stop> {
        if self.queues.len() < reorderings.count() {
            let bytes = size_of::<Queue>() + BLOCK * rows.length() * size_of::<u16>();
            self.memory.push(context.reserve((reorderings.count() - self.queues.len()) * bytes)?);
            reorderings.extend(&mut self.queues, Queue::new);
        }
        let mut registers = [0; WORDS];
        let sum = if WORDS == ANY_LENGTH { &mut *self.sum } else { &mut registers };
        sum.fill(0);
        for &Move { row: source, reordering } in moves {
            if reordering == IDENTITY {
                join(sum, rows.closed(source as usize), |sum, closed| sum | closed);
                continue;
            }
            let queue = &mut self.queues[usize::from(reordering)];
            let is_second = queue.open_row == row;
            queue.count += usize::from(!is_second);
            queue.open_row = select_unpredictable(is_second, usize::MAX, row);
            let pull = &mut queue.pulls[(queue.count - 1) % BLOCK];
            *pull = (row as u32, [select_unpredictable(is_second, pull.1[0], source), source]);
            if queue.count == BLOCK {
                flush(queue, &mut self.blocks, rows);
            }
        }
        rows.reach(row, sum);
        Ok(())
    }

    fn flush_all<const WORDS: usize>(
        &mut self,
        rows: &mut Rows<WORDS>,
        context: &BuildContext,
    ) -> Result<(), Stop> {
        for queue in self.queues.iter_mut().filter(|queue| queue.count > 0) {
            context.check()?;
            flush(queue, &mut self.blocks, rows);
        }
        Ok(())
    }
}

#[inline(never)]
fn flush<const WORDS: usize>(queue: &mut Queue, blocks: &mut [u64], rows: &mut Rows<WORDS>) {
    accelerated(
        #[inline(always)]
        || {
            let (pulls, length) = (&queue.pulls[..queue.count], rows.length());
            let (before, after) = blocks[..2 * BLOCK * length].split_at_mut(BLOCK * length);
            for ((_, [one, other]), sum) in pulls.iter().zip(before.chunks_exact_mut(length)) {
                let sources = rows.closed(*one as usize).iter().zip(rows.closed(*other as usize));
                through_registers::<WORDS>(sum, |sum| {
                    sum.iter_mut().zip(sources).for_each(|(sum, (one, other))| *sum = one | other)
                });
            }
            before[pulls.len() * length..].fill(0);
            flip(before, length);
            for (word, &origin) in after.iter_mut().zip(&queue.origins[..BLOCK * length]) {
                *word = before[usize::from(origin)];
            }
            flip(after, length);
            for (&(row, _), reached) in pulls.iter().zip(after.chunks_exact_mut(length)) {
                through_registers::<WORDS>(
                    reached,
                    #[inline(always)]
                    |reached| rows.reach(row as usize, reached),
                );
            }
        },
    );
    (queue.count, queue.open_row) = (0, usize::MAX);
}

/// Works on a copy of a row of known length. The compiler sees that it overlaps nothing, and uses vectors.
#[inline(always)]
fn through_registers<const WORDS: usize>(row: &mut [u64], work: impl FnOnce(&mut [u64])) {
    if WORDS == ANY_LENGTH {
        return work(row);
    }
    let mut copy = [0; WORDS];
    copy.copy_from_slice(row);
    work(&mut copy);
    row.copy_from_slice(&copy);
}

//! The children of a batch of nodes: they are listed, thinned out by each partition in turn, and stacked.

use super::stack::{ColumnStack, HEAD, Head, POSITIONS, STEP};
use crate::budget::Stop;
use crate::heuristic::pdb::lanes::{HALVES, Halves};
use crate::heuristic::pdb::{NO_CELL, Probes, SMALL_BOARD, SmallPartition};
use crate::search::back_pointers::Link;
use crate::search::ida::batched::pruning::{Automaton, PRUNED};

pub const PARTITIONS: usize = 2;
pub const MOST_PARENTS: usize = 64;
pub const MOST_MOVES: usize = 4 * MOST_PARENTS;
/// The entries of so many vectors are asked for together, as misses of the TLB overlap only in a tight loop.
const VECTORS_AT_ONCE: usize = 4;

/// For each way, the cell beside each.
pub type Neighbours = [[u8; SMALL_BOARD]; 4];

/// A word for each child, with room for a whole vector after the last.
type Column = [u32; MOST_MOVES + HALVES];

#[repr(C, align(32))]
pub struct Batch<'a, const WORDS: usize> {
    columns: [Column; WORDS],
    probes: [Probes<'a>; MOST_MOVES / HALVES],
    /// The children that nothing has ruled out yet.
    count: usize,
}

impl<'a, const WORDS: usize> Batch<'a, WORDS> {
    /// In each partition.
    pub const TABLES: usize = (WORDS - POSITIONS) / 2 / PARTITIONS;

    #[inline(always)]
    pub fn new() -> Self {
        Self { columns: [[0; _]; _], probes: [Probes::EMPTY; _], count: 0 }
    }

    /// Takes up to `size` nodes off the stack, and counts their children. Each gets its own head, and its parent's
    /// other words.
    #[inline(always)]
    pub fn list<H: Halves>(
        &mut self,
        stack: &mut ColumnStack<WORDS>,
        size: usize,
        automaton: &Automaton,
        neighbours: &Neighbours,
    ) -> usize {
        let (size, mut count) = (size.min(stack.len), 0);
        stack.len -= size;
        let parents = stack.columns(stack.len);
        for (first, is_used) in vectors::<H>(size) {
            let mut node = load::<H, WORDS>(&parents, first);
            let (head, mut states) = (Head(node[HEAD]), [[0; HALVES]; 2]);
            let [vertical, horizontal] = &mut states;
            (head.pruning() & is_used).store(vertical);
            for (vertical, horizontal) in vertical.iter_mut().zip(horizontal) {
                [*vertical, *horizontal] = bytemuck::cast(automaton.next(*vertical as u16));
            }
            for (way, beside) in neighbours.iter().enumerate() {
                let from = head.blank().shuffle(beside).field(0, 8);
                let pruning = H::load(&states[way / 2]).field(16 * (way as u32 % 2), 16);
                let is_barred =
                    from.equals(u64::from(NO_CELL).into()) | pruning.equals(u64::from(PRUNED).into());
                node[HEAD] = Head::new(from, head.blank(), head.left() - 1.into(), pruning).0;
                count += self.keep(count, is_used & !is_barred, &node);
            }
        }
        self.count = count;
        count
    }

    /// Plays each child's move in the nth partition's tables, and drops those whose sum exceeds the moves left.
    /// The entries of all are asked for before any is read, so that the waits for memory overlap.
    #[inline(always)]
    pub fn thin_out<H: Halves, const NTH: usize>(&mut self, partition: &SmallPartition<'a>) {
        let own = POSITIONS + 2 * Self::TABLES * NTH..POSITIONS + 2 * Self::TABLES * (NTH + 1);
        let count = self.count.min(MOST_MOVES);
        for ((first, is_used), probes) in vectors::<H>(count).zip(&mut self.probes) {
            let mut node = load::<H, WORDS>(&self.columns, first);
            let (head, (positions, _)) = (Head(node[HEAD]), node[own.clone()].as_chunks_mut());
            partition.slide(positions, [head.blank(), head.before()], is_used, probes);
            for word in own.clone() {
                node[word].store(&mut self.columns[word][first..]);
            }
        }
        for chunk in self.probes[..count.div_ceil(HALVES)].chunks_mut(VECTORS_AT_ONCE) {
            for probes in &mut *chunk {
                partition.locate(probes);
            }
            chunk.iter().for_each(Probes::prefetch);
        }
        let mut kept = 0;
        for (first, is_used) in vectors::<H>(count) {
            let mut node = load::<H, WORDS>(&self.columns, first);
            let (left, (positions, _)) = (Head(node[HEAD]).left(), node[own.clone()].as_chunks_mut());
            self.probes[first / HALVES].read(positions);
            let is_too_far = SmallPartition::sum(positions).exceeds(left);
            kept += self.keep(kept, is_used & !is_too_far, &node);
        }
        self.count = kept;
    }

    /// Puts the most promising children of each depth last, to be searched first. The last iteration then ends sooner.
    #[inline(always)]
    pub fn sort<H: Halves>(&mut self) {
        let mut keys: Column = [0; _];
        for (first, _) in vectors::<H>(self.count) {
            let node = load::<H, WORDS>(&self.columns, first);
            let (left, (positions, _)) = (Head(node[HEAD]).left(), node[POSITIONS..].as_chunks());
            let (one, other) = positions.split_at(Self::TABLES);
            let (one, other) = (SmallPartition::sum(one), SmallPartition::sum(other));
            let slack = left - one.or_else(one.exceeds(other), other);
            (!left << 24.into() | slack << 16.into() | numbers(first)).store(&mut keys[first..]);
        }
        let (keys, mut unsorted) = (&mut keys[..self.count], [0; MOST_MOVES]);
        keys.sort_unstable();
        for column in &mut self.columns {
            unsorted[..keys.len()].copy_from_slice(&column[..keys.len()]);
            column
                .iter_mut()
                .zip(&*keys)
                .for_each(|(word, &key)| *word = unsorted[key as usize % MOST_MOVES]);
        }
    }

    /// Returns the link of a solution's last step. The stack has room for the children.
    #[inline(always)]
    pub fn push<H: Halves>(&mut self, stack: &mut ColumnStack<WORDS>) -> Result<Option<u32>, Stop> {
        let count = self.count.min(MOST_MOVES);
        let steps = self.columns[HEAD][..count].iter().zip(&self.columns[STEP]);
        let first_step =
            stack.steps.extend(steps.map(|(&head, &previous)| Link { item: head as u8, previous }))?;
        let mut top = stack.columns(stack.len);
        for (first, is_used) in vectors::<H>(count) {
            let mut node = load::<H, WORDS>(&self.columns, first);
            // No sum exceeds the moves left, and one of zero is the goal.
            let goals = (Head(node[HEAD]).left().equals(0.into()) & is_used).mask();
            if goals != 0 {
                return Ok(Some(first_step + first as u32 + goals.trailing_zeros()));
            }
            node[STEP] = numbers(first_step as usize + first);
            for (column, word) in top.iter_mut().zip(node) {
                word.store(&mut column[first..]);
            }
        }
        stack.len += count;
        Ok(None)
    }

    /// Writes the lanes in which the test holds from this place on, and counts them.
    #[inline(always)]
    fn keep<H: Halves>(&mut self, place: usize, test: H, node: &[H; WORDS]) -> usize {
        let mask = test.mask();
        for (column, word) in self.columns.iter_mut().zip(node) {
            word.compress(mask).store(&mut column[place.min(MOST_MOVES)..]);
        }
        mask.count_ones() as usize
    }
}

/// A vector of nodes.
#[inline(always)]
fn load<H: Halves, const WORDS: usize>(columns: &[impl AsRef<[u32]>; WORDS], first: usize) -> [H; WORDS] {
    let mut node = [H::from(0); WORDS];
    for (word, column) in node.iter_mut().zip(columns) {
        *word = H::load(&column.as_ref()[first..]);
    }
    node
}

/// This number and the next seven.
#[inline(always)]
fn numbers<H: Halves>(first: usize) -> H {
    H::load(&[0, 1, 2, 3, 4, 5, 6, 7]) + (first as u64).into()
}

/// The first word of each vector in a column of so many, and a test for the lanes that it uses.
#[inline(always)]
fn vectors<H: Halves>(words: usize) -> impl Iterator<Item = (usize, H)> {
    (0..words.div_ceil(HALVES)).map(
        #[inline(always)]
        move |vector| (vector * HALVES, H::from(words as u64).exceeds(numbers(vector * HALVES))),
    )
}

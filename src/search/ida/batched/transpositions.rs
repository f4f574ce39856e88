//! Remembers positions already searched, for puzzles where many paths lead to one position.
//!
//! An entry is one word, so threads share the table without locks. It holds the moves that the position had
//! left, and as much of its key as its place in the table does not tell. With exact keys, a match is never a mere
//! collision.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::Memory;
use crate::heuristic::pdb::cpu::prefetch;
use crate::heuristic::pdb::{BitGoal, MAX_OPEN, Words};
use crate::puzzle::Cell;
use crate::search::hash::zobrist;

const STORED_BITS: u32 = 56;
const FEWEST_SLOTS: usize = 1 << 14;
const MOST_SLOTS: usize = 1 << 23;
/// Longer keys would need a table too large to be worth clearing.
const LONGEST_KEY: u32 = STORED_BITS + 21;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Packs a position as the XOR of a mark for each tile.
pub struct Keys {
    /// By the tile's code, then its cell.
    marks: Vec<[u128; MAX_OPEN]>,
    bits: u32,
}

impl Keys {
    /// `None` if positions do not fit.
    pub fn exact(goal: &BitGoal) -> Option<Self> {
        let mut keys = [Self::by_cell(goal), Self::by_kind(goal)];
        keys.sort_by_key(|keys| keys.bits);
        keys.into_iter().next().filter(|keys| keys.bits <= LONGEST_KEY)
    }

    /// Zobrist's random marks. A position is mistaken for another once in 2^56 look-ups, so a shortest path of
    /// 250 moves is lost once in 10^14 searches, which is rarer than a hardware fault.
    pub fn hashed(goal: &BitGoal) -> Self {
        let mark =
            |code, cell| u128::from(zobrist(1, code, cell)) << u64::BITS | u128::from(zobrist(0, code, cell));
        let bits = STORED_BITS + FEWEST_SLOTS.ilog2();
        let marks = |code| std::array::from_fn(|cell| mark(Cell::from_index(code), cell) & ((1 << bits) - 1));
        Self { marks: (0..=goal.kinds.len()).map(marks).collect(), bits }
    }

    /// A field for each cell, holding its code.
    fn by_cell(goal: &BitGoal) -> Self {
        let width = goal.kinds.len().max(1).ilog2() + 1;
        let marks =
            |code: usize| std::array::from_fn(|cell| (code as u128).unbounded_shl(cell as u32 * width));
        Self { marks: (0..=goal.kinds.len()).map(marks).collect(), bits: width * goal.grid.cells() as u32 }
    }

    /// A field for each sort of thing but the commonest: its cell if there is one of it, else its set of cells.
    fn by_kind(goal: &BitGoal) -> Self {
        let counts: Vec<_> =
            std::iter::once(&goal.blanks).chain(&goal.kinds).map(|kind| kind.count).collect();
        let commonest = (0..counts.len()).max_by_key(|&code| counts[code]);
        let (cells, mut bits) = (goal.grid.cells() as u32, 0);
        let mut field = |code: usize| -> [u128; MAX_OPEN] {
            let (offset, is_lone) = (bits, counts[code] == 1);
            if Some(code) == commonest {
                return [0; MAX_OPEN];
            }
            bits += if is_lone { cells.next_power_of_two().ilog2() } else { cells };
            std::array::from_fn(|cell| (if is_lone { cell as u128 } else { 1 << cell }).unbounded_shl(offset))
        };
        let marks = (0..counts.len()).map(&mut field).collect();
        Self { marks, bits }
    }

    pub fn of(&self, codes: &[u8]) -> u128 {
        codes.iter().enumerate().fold(0, |key, (cell, &code)| key ^ self.marks[usize::from(code)][cell])
    }

    /// What changes in the key when the tile with this code and a blank trade cells.
    #[inline(always)]
    pub fn slide(&self, code: u8, from: usize, to: usize) -> u128 {
        let (tile, blank) = (&self.marks[usize::from(code)], &self.marks[0]);
        tile[from] ^ tile[to] ^ blank[from] ^ blank[to]
    }
}

pub struct Transpositions(Words);

/// The table as the threads of one iteration share it.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub keys: &'a Keys,
    slots: &'a [AtomicU64],
}

impl Transpositions {
    /// How many slots suit a search of about this many nodes, within half the memory that is left.
    pub fn slots_for(keys: &Keys, nodes: u64, memory: &Memory) -> usize {
        let affordable = (memory.available() / 2 / size_of::<u64>()).max(1);
        let wanted = (nodes as usize).clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two();
        wanted.min(1 << affordable.ilog2()).max(FEWEST_SLOTS).max(1 << keys.bits.saturating_sub(STORED_BITS))
    }

    /// `slots` is from [`Transpositions::slots_for`].
    pub fn new(slots: usize, memory: &Memory) -> Option<Self> {
        Words::zeroed(slots, |bytes| memory.reserve_spare(bytes)).ok().map(Self)
    }

    pub fn slots(&self) -> usize {
        self.0.len()
    }

    pub fn share<'a>(&'a mut self, keys: &'a Keys) -> Seen<'a> {
        Seen { keys, slots: self.0.as_atomics() }
    }
}

impl Seen<'_> {
    #[inline(always)]
    fn index(&self, key: u128) -> usize {
        let stored = key as u64 & ((1 << STORED_BITS) - 1);
        let mixed = (stored ^ stored >> 29).wrapping_mul(GOLDEN_RATIO);
        (mixed >> (64 - self.slots.len().ilog2())) as usize ^ (key >> STORED_BITS) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u128) {
        prefetch(self.slots, self.index(key));
    }

    /// Records a visit from a node with `left` moves to go, at least 1. False if an earlier one had as many.
    #[inline(always)]
    pub fn is_new(&self, key: u128, left: u8) -> bool {
        let (slot, visit) = (&self.slots[self.index(key)], (key as u64) << 8 | u64::from(left));
        let earlier = slot.load(Relaxed);
        let is_new = (earlier >> 8 != visit >> 8) | (earlier < visit);
        slot.store(std::hint::select_unpredictable(is_new, visit, earlier), Relaxed);
        is_new
    }
}

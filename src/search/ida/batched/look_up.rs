//! One stage's look-ups for all the moves of a batch.
//!
//! Tables are far larger than the processor's caches, so the entries of all the moves are asked for before any is read.
//! Vectors only work out addresses, and plain loads follow them. A gather instruction takes three times as long
//! on a processor that is patched against Downfall.

use super::column::{Column, MOST_MOVES, load, loads_ahead, vectors};
use super::moves::Edge;
use crate::heuristic::pdb::lanes::Lanes;
use crate::heuristic::pdb::{Selection, Stage};

/// The moves to look up.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub edges: &'a Column,
    pub count: usize,
    /// The address of the first parent's states, and the bytes from one parent's to the next's.
    pub states: u64,
    pub stride: u64,
}

/// What is known of each move so far. Most columns hold an address, which loading ahead replaces by what lies there.
pub struct LookUps {
    slots: Column,
    /// The table's cell for the blank.
    blanks: Column,
    /// The order's rank, or its terms.
    orders: [Column; 2],
    /// The short record, or the terms of the set's rank and then of the row.
    rows: [Column; 3],
    /// The word that holds the entry, and the entry's first bit in it.
    words: Column,
    bits: Column,
}

impl Moves<'_> {
    /// Where the state is that each move changes.
    #[inline(always)]
    fn state<L: Lanes>(&self, edge: Edge<L>, lookup: L) -> L {
        edge.parent().times(self.stride.into()) + self.states.into() + (lookup << 3.into())
    }
}

impl LookUps {
    pub const EMPTY: Self = Self {
        slots: Column::EMPTY,
        blanks: Column::EMPTY,
        orders: [Column::EMPTY; _],
        rows: [Column::EMPTY; _],
        words: Column::EMPTY,
        bits: Column::EMPTY,
    };

    /// Finds each move's entry, and puts the state that it leads to in `states`. `RUNS` says whether a move may shift
    /// several tiles.
    ///
    /// # Safety
    /// The edges are legal moves with their codes. Any parent's states can be read, and those of these edges' parents
    /// are true, and of the stage's heuristic.
    #[inline(always)]
    pub unsafe fn make<L: Lanes, const RUNS: bool>(
        &mut self,
        stage: &Stage,
        moves: Moves,
        states: &mut Column,
    ) {
        // SAFETY: legal moves lead from one position of a pattern to another, so every address is within its table.
        unsafe {
            if L::COUNT == 1 {
                return self.make_singly::<RUNS>(stage, moves, states);
            }
            for (first, mask) in vectors::<L>(moves.count) {
                let edge = Edge::<L>(moves.edges.get(first));
                let selection = stage.select(edge.0, mask);
                self.slots.set(first, selection.slot);
                states.set(first, moves.state(edge, stage.lookup(selection)));
            }
            states.load_ahead::<L, u64>(moves.count);

            let (is_short, computes_orders) = (stage.has_short_records(), stage.computes_orders::<L>());
            for (first, _) in vectors::<L>(moves.count) {
                let (edge, selection) = (Edge::<L>(moves.edges.get(first)), self.selection(first));
                let (state, blank) = play::<L, RUNS>(stage, selection, edge, states.loaded::<L, u64>(first));
                states.set(first, state);
                self.blanks.set(first, blank);
                match stage.order_rank(selection, state) {
                    Some(rank) => self.orders[0].set(first, rank),
                    None => set_each(&mut self.orders, first, stage.order_terms(selection, state)),
                }
                if is_short {
                    self.rows[0].set(first, stage.short_record(selection, state));
                } else {
                    set_each(&mut self.rows, first, stage.set_terms(selection, state));
                }
            }
            if is_short {
                self.rows[0].load_ahead::<L, u64>(moves.count);
            } else {
                self.load_long_records::<L>(stage, moves);
            }
            if !computes_orders {
                self.orders[0].load_ahead::<L, u32>(moves.count);
                self.orders[1].load_ahead::<L, u32>(moves.count);
            }

            for (first, _) in vectors::<L>(moves.count) {
                let selection = self.selection::<L>(first);
                let order =
                    if computes_orders { self.orders[0].get(first) } else { sum(&self.orders, first) };
                let row = if is_short {
                    stage.short_row(selection, self.rows[0].loaded::<L, u64>(first), self.blanks.get(first))
                } else {
                    let [header, zone, rest] = &self.rows;
                    header.loaded::<L, u32>(first) + zone.loaded::<L, u8>(first) + rest.get(first)
                };
                self.ask_for(first, stage.entry(selection, order, row));
            }
            self.words.load_ahead::<L, u64>(moves.count);
        }
    }

    /// # Safety
    /// `rows` has the addresses of the terms of true sets, and `blanks` is filled in.
    #[inline(always)]
    unsafe fn load_long_records<L: Lanes>(&mut self, stage: &Stage, moves: Moves) {
        // SAFETY: a set's terms add up to its rank, and its record has a zone for each cell.
        unsafe {
            self.rows[0].load_ahead::<L, u32>(moves.count);
            self.rows[1].load_ahead::<L, u32>(moves.count);
            for (first, _) in vectors::<L>(moves.count) {
                let selection = self.selection::<L>(first);
                let terms = stage.row_terms(selection, sum(&self.rows, first), self.blanks.get(first));
                set_each(&mut self.rows, first, terms);
                if !loads_ahead::<L>() {
                    self.rows[0].prefetch::<L>(first);
                }
            }
            self.rows[0].load_ahead::<L, u32>(moves.count);
            self.rows[1].load_ahead::<L, u8>(moves.count);
        }
    }

    /// The same steps in fewer loops, which suits single words.
    ///
    /// # Safety
    /// As for [`LookUps::make`].
    #[inline(always)]
    unsafe fn make_singly<const RUNS: bool>(&mut self, stage: &Stage, moves: Moves, states: &mut Column) {
        let (mut waiting, mut count) = ([0_u8; MOST_MOVES], 0);
        // SAFETY: as there.
        unsafe {
            for (first, mask) in vectors::<u64>(moves.count) {
                let edge = Edge(moves.edges.get(first));
                let selection = stage.select::<u64>(edge.0, mask);
                self.slots.set(first, selection.slot);
                if selection.mask == 0 {
                    continue;
                }
                let before = load::<u64>(moves.state(edge, stage.lookup(selection)));
                let (state, blank) = play::<u64, RUNS>(stage, selection, edge, before);
                states.set(first, state);
                let [low, high] = stage.order_terms(selection, state);
                let order = load::<u32>(low) + load::<u32>(high);
                if stage.has_short_records() {
                    let record = load::<u64>(stage.short_record(selection, state));
                    self.ask_for(
                        first,
                        stage.entry(selection, order, stage.short_row(selection, record, blank)),
                    );
                    continue;
                }
                let [low, high] = stage.set_terms(selection, state);
                let terms = stage.row_terms(selection, load::<u32>(low) + load::<u32>(high), blank);
                set_each(&mut self.rows, first, terms);
                self.rows[0].prefetch::<u64>(first);
                self.orders[0].set(first, order);
                waiting[count % MOST_MOVES] = first as u8;
                count += 1;
            }
            for first in waiting[..count].iter().map(|&first| usize::from(first)) {
                let selection = Selection { slot: self.slots.get::<u64>(first), mask: 1 };
                let [header, zone, rest] = &self.rows;
                let row =
                    load::<u32>(header.get(first)) + load::<u8>(zone.get(first)) + rest.get::<u64>(first);
                self.ask_for(first, stage.entry(selection, self.orders[0].get(first), row));
            }
        }
    }

    #[inline(always)]
    pub fn selection<L: Lanes>(&self, first: usize) -> Selection<L> {
        Selection::of(self.slots.get(first))
    }

    #[inline(always)]
    fn ask_for<L: Lanes>(&mut self, first: usize, (word, bit): (L, L)) {
        self.words.set(first, word);
        self.bits.set(first, bit);
        self.words.prefetch::<L>(first);
    }

    /// Words that begin with the entries of one vector's moves.
    ///
    /// # Safety
    /// They were in the last call of [`LookUps::make`], and a single word had a look-up there.
    #[inline(always)]
    pub unsafe fn entries<L: Lanes>(&self, first: usize) -> L {
        // SAFETY: that call left the addresses of their words.
        let words = unsafe { self.words.loaded::<L, u64>(first) };
        words >> self.bits.get(first)
    }
}

/// The states after the moves, and their tables' cells for the blank.
#[inline(always)]
fn play<L: Lanes, const RUNS: bool>(
    stage: &Stage,
    selection: Selection<L>,
    edge: Edge<L>,
    state: L,
) -> (L, L) {
    if RUNS {
        stage.push(selection, state, edge.cells(), edge.way())
    } else {
        stage.slide(selection, state, edge.cells())
    }
}

#[inline(always)]
fn set_each<L: Lanes, const N: usize>(columns: &mut [Column], first: usize, words: [L; N]) {
    for index in 0..N {
        columns[index].set(first, words[index]);
    }
}

/// A rank, from the two columns of its terms.
///
/// # Safety
/// As for [`Column::loaded`].
#[inline(always)]
unsafe fn sum<L: Lanes>(terms: &[Column], first: usize) -> L {
    // SAFETY: the caller vouches for both.
    unsafe { terms[0].loaded::<L, u32>(first) + terms[1].loaded::<L, u32>(first) }
}

//! Look-ups for several moves at once, a move to a lane.
//!
//! A stage has at most one look-up for each tile. Each lane picks the constants of its own, and works out addresses in
//! that table. No bounds are checked, so the addresses are good only for the states of real boards.

use std::marker::PhantomData;
use std::sync::Arc;

use super::bit_grid::MAX_OPEN;
use super::lanes::{Lanes, Mask};
use super::layout::HEADER;
use super::lookup::{Lookup, PdbHeuristic};
use super::permutations::Permutations;
use super::ranker::Ranks;
use super::short_record;
use super::state::{order_of, set_of, slide};
use super::tally::{self, Tally};

/// As many look-ups as [`Lanes::pick`] can choose among.
const SLOTS: usize = 8;
const NO_SLOT: u8 = SLOTS as u8;

/// What a lane without a look-up reads.
static NOTHING: u64 = 0;

type BySlot<T = u32> = [T; SLOTS];

#[repr(align(64))]
pub struct Stage {
    /// Keeps every address here valid.
    _heuristic: Arc<PdbHeuristic>,
    /// By a tile's code.
    slots: [u8; 64],
    /// Indices in [`PdbHeuristic::lookups`].
    lookups: BySlot,
    /// The tables' cells for the board's, each mapping once, and each slot's index among them.
    images: Vec<[u8; 64]>,
    image: BySlot,
    /// For each way, the board's cell beside each.
    neighbours: [[u8; 64]; 4],
    digit_bits: BySlot,
    sets: Rankers,
    records: Slices<u8>,
    record_bytes: BySlot,
    rows_a_set: BySlot,
    /// If every table has them.
    short_records: Option<Slices<u64>>,
    orders: Rankers,
    permutations: Option<Permutations>,
    order_bits: BySlot,
    entry_shift: BySlot,
    words: Slices<u64>,
    /// By the low bits of a distance and the bits at the next entry, two bits that hold the change plus one.
    changes: BySlot,
    partitions: BySlot<u64>,
}

/// The look-ups of some moves in one stage.
#[derive(Clone, Copy)]
pub struct Selection<L> {
    pub slot: L,
    /// The lanes that have one.
    pub mask: Mask,
}

impl<L: Lanes> Selection<L> {
    /// The slots are from another selection.
    #[inline(always)]
    pub fn of(slot: L) -> Self {
        Self { slot, mask: (!slot).meets(u64::from(NO_SLOT).into()) }
    }
}

/// Each tile's look-ups, in the order of their partitions.
pub fn stages(heuristic: &Arc<PdbHeuristic>) -> Vec<Stage> {
    let lookups = &heuristic.lookups;
    let counting = |code: usize| (0..lookups.len()).filter(move |&index| lookups[index].counts(code as u8));
    let mut waiting: Vec<_> =
        (1..=heuristic.goal.kinds.len()).map(|code| (code, counting(code).peekable())).collect();
    let next_stage = || {
        let (mut chosen, mut slots) = (Vec::new(), [NO_SLOT; _]);
        for (code, queue) in &mut waiting {
            if let Some(index) = queue.next_if(|index| chosen.len() < SLOTS || chosen.contains(index)) {
                chosen.extend((!chosen.contains(&index)).then_some(index));
                slots[*code] = chosen.iter().take_while(|&&other| other != index).count() as u8;
            }
        }
        (!chosen.is_empty()).then(|| Stage::new(heuristic, &chosen, slots))
    };
    std::iter::from_fn(next_stage).collect()
}

impl Stage {
    fn new(heuristic: &Arc<PdbHeuristic>, chosen: &[usize], slots: [u8; 64]) -> Self {
        let lookups: [&Lookup; SLOTS] =
            std::array::from_fn(|slot| &heuristic.lookups[chosen[slot % chosen.len()]]);
        let readers = lookups.map(Lookup::reader);
        let mut images = Vec::new();
        let image = lookups.map(|lookup| {
            let mut cells = [0; _];
            cells[..MAX_OPEN].copy_from_slice(lookup.cells());
            images.extend((!images.contains(&cells)).then_some(cells));
            images.iter().take_while(|&&other| other != cells).count() as u32
        });
        let packed =
            |changes: &[i8]| changes.iter().rfold(0, |packed, change| packed << 2 | (change + 1) as u32);
        let short_records = readers.map(|reader| reader.rows.short_records);
        Self {
            _heuristic: Arc::clone(heuristic),
            slots,
            lookups: std::array::from_fn(|slot| chosen[slot % chosen.len()] as u32),
            images,
            image,
            neighbours: heuristic.goal.grid.neighbours_by_way(),
            digit_bits: readers.map(|reader| reader.digit_bits),
            sets: Rankers::new(readers.map(|reader| reader.rows.sets)),
            records: Slices::new(readers.map(|reader| reader.rows.records)),
            record_bytes: readers.map(|reader| reader.rows.record_bytes as u32),
            rows_a_set: readers.map(|reader| reader.rows.rows_a_set as u32),
            short_records: short_records
                .iter()
                .all(|records| !records.is_empty())
                .then(|| Slices::new(short_records)),
            orders: Rankers::new(readers.map(|reader| reader.orders)),
            permutations: Permutations::new(lookups.map(|lookup| &*lookup.table.pattern.dimensions.counts)),
            order_bits: readers.map(|reader| reader.order_bits as u32),
            entry_shift: readers.map(|reader| reader.entry_bits.ilog2()),
            words: Slices::new(readers.map(|reader| reader.words)),
            changes: readers.map(|reader| packed(reader.changes.as_flattened())),
            partitions: lookups.map(|lookup| tally::one_in_each(lookup.partitions)),
        }
    }

    /// For moves of the tiles whose codes are in the low six bits.
    #[inline(always)]
    pub fn select<L: Lanes>(&self, code: L, mask: Mask) -> Selection<L> {
        Selection::of(code.pick_byte(&self.slots).or_else(mask, u64::from(NO_SLOT).into()))
    }

    /// An index in [`PdbHeuristic::lookups`], even for a lane without a look-up.
    #[inline(always)]
    pub fn lookup<L: Lanes>(&self, selection: Selection<L>) -> L {
        selection.slot.pick_half(&self.lookups)
    }

    /// The state after a slide, and the table's cell for the blank. The low bytes of `cells` are the board's cells for
    /// the tile and the blank.
    #[inline(always)]
    pub fn slide<L: Lanes>(&self, selection: Selection<L>, state: L, cells: L) -> (L, L) {
        let [from, to] = cells.translate(selection.slot.pick_half(&self.image), &self.images);
        (slide(state, from, to, selection.slot.pick_half(&self.digit_bits)), from)
    }

    /// The same after a move of every tile from the blank up to that cell, which lies this way.
    #[inline(always)]
    pub fn push<L: Lanes>(&self, selection: Selection<L>, mut state: L, cells: L, way: L) -> (L, L) {
        let (last, mut free, mut blank, mut mask) =
            (cells.field(0, 8), cells.field(8, 8), L::from(0), selection.mask);
        while mask != 0 {
            let [next, _] = free.translate(way, &self.neighbours);
            let (moved, from) = self.slide(selection, state, next.or_else(mask, last) | free << 8.into());
            (state, blank, free) =
                (moved.or_else(mask, state), from.or_else(mask, blank), next.or_else(mask, free));
            mask &= (next ^ last).meets(u64::MAX.into());
        }
        (state, blank)
    }

    /// Whether [`Stage::order_rank`] has an answer.
    pub fn computes_orders<L: Lanes>(&self) -> bool {
        L::RANKS_PERMUTATIONS && self.permutations.is_some()
    }

    #[inline(always)]
    pub fn order_rank<L: Lanes>(&self, selection: Selection<L>, state: L) -> Option<L> {
        self.permutations.as_ref()?.rank(selection.slot, order_of(state))
    }

    /// Where two `u32`s are that add up to the rank of each state's order.
    #[inline(always)]
    pub fn order_terms<L: Lanes>(&self, selection: Selection<L>, state: L) -> [L; 2] {
        self.orders.terms(selection, order_of(state))
    }

    /// The same for its set.
    #[inline(always)]
    pub fn set_terms<L: Lanes>(&self, selection: Selection<L>, state: L) -> [L; 2] {
        self.sets.terms(selection, set_of(state))
    }

    /// Where a `u32` and a `u8` of the set's record are, and a third term. The three add up to the row.
    #[inline(always)]
    pub fn row_terms<L: Lanes>(&self, selection: Selection<L>, set_rank: L, blank: L) -> [L; 3] {
        let slot = selection.slot;
        let record = self.records.address(selection, set_rank.times(slot.pick_half(&self.record_bytes)));
        let zone = record + (blank + (HEADER as u64).into()).or_else(selection.mask, 0.into());
        [record, zone, set_rank.times(slot.pick_half(&self.rows_a_set))]
    }

    pub fn has_short_records(&self) -> bool {
        self.short_records.is_some()
    }

    /// Where each state's short record is, in a stage that has them.
    #[inline(always)]
    pub fn short_record<L: Lanes>(&self, selection: Selection<L>, state: L) -> L {
        let records = self.short_records.as_ref().expect("it has short records");
        records.address(selection, state.field(1, MAX_OPEN as u32 - 1))
    }

    #[inline(always)]
    pub fn short_row<L: Lanes>(&self, selection: Selection<L>, record: L, blank: L) -> L {
        short_record::row(record, blank, selection.slot.pick_half(&self.rows_a_set))
    }

    /// Where the word that holds each entry is, and the entry's first bit in it.
    #[inline(always)]
    pub fn entry<L: Lanes>(&self, selection: Selection<L>, order_rank: L, row: L) -> (L, L) {
        let slot = selection.slot;
        let bit =
            order_rank.times(slot.pick_half(&self.order_bits)) + (row << slot.pick_half(&self.entry_shift));
        (self.words.address(selection, bit >> 6.into()), bit.field(0, 6))
    }

    /// Counts the moves in their tallies, given words that begin with their entries. Returns those too that leave
    /// some partition no slack.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, selection: Selection<L>, entry: L, tally: Tally<L>) -> (Tally<L>, Mask) {
        let (Selection { slot, mask }, lookup, three) = (selection, self.lookup(selection), L::from(3));
        let place = (tally.residue(lookup) << 2.into() | entry & three) << 1.into();
        let (after, overdrawn) =
            tally.follow(lookup, slot.pick(&self.partitions), slot.pick_half(&self.changes) >> place & three);
        (after.or_else(mask, tally), overdrawn & mask)
    }
}

/// A slice of the stage's heuristic for each slot, as addresses.
struct Slices<T> {
    starts: BySlot<u64>,
    #[cfg(debug_assertions)]
    lengths: BySlot<u64>,
    items: PhantomData<T>,
}

impl<T> Slices<T> {
    fn new(slices: [&[T]; SLOTS]) -> Self {
        Self {
            starts: slices.map(|slice| slice.as_ptr().expose_provenance() as u64),
            #[cfg(debug_assertions)]
            lengths: slices.map(|slice| slice.len() as u64),
            items: PhantomData,
        }
    }

    #[inline(always)]
    fn address<L: Lanes>(&self, selection: Selection<L>, index: L) -> L {
        #[cfg(debug_assertions)]
        assert_eq!(
            selection.mask & !index.wrapping_sub(selection.slot.pick(&self.lengths)).meets((1 << 63).into()),
            0
        );
        let address = selection.slot.pick(&self.starts) + (index << u64::from(size_of::<T>().ilog2()).into());
        address.or_else(selection.mask, ((&raw const NOTHING).expose_provenance() as u64).into())
    }
}

/// [`Ranks`] for each slot.
struct Rankers {
    low: Slices<u32>,
    high: Slices<u32>,
    low_bits: BySlot,
}

impl Rankers {
    fn new(ranks: [Ranks; SLOTS]) -> Self {
        Self {
            low: Slices::new(ranks.map(|ranks| ranks.low)),
            high: Slices::new(ranks.map(|ranks| ranks.high)),
            low_bits: ranks.map(|ranks| ranks.low_bits),
        }
    }

    #[inline(always)]
    fn terms<L: Lanes>(&self, selection: Selection<L>, packed: L) -> [L; 2] {
        let low_bits = selection.slot.pick_half(&self.low_bits);
        [
            self.low.address(selection, packed & low_bits.below()),
            self.high.address(selection, packed >> low_bits),
        ]
    }
}

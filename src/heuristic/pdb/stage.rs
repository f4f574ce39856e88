//! Look-ups for several moves at once, a move to a lane.
//!
//! A stage has at most one look-up for each tile. Each lane picks the constants of its own, and gathers from
//! that table. Gathers check no bounds, so the indices rest on the states being those of real boards.

use std::marker::PhantomData;
use std::sync::Arc;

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

type BySlot = [u64; SLOTS];

#[repr(align(64))]
pub struct Stage {
    /// Keeps every address here valid.
    _heuristic: Arc<PdbHeuristic>,
    /// By a tile's code.
    slots: [u8; 64],
    /// The same as an index in [`PdbHeuristic::lookups`], or else zero.
    pub lookups: [u8; 64],
    slides: Slices<u32>,
    digit_bits: BySlot,
    sets: Rankers,
    records: Slices<u8>,
    record_bytes: BySlot,
    rows_a_set: BySlot,
    bits_a_set: BySlot,
    /// If every table has them.
    short_records: Option<Slices<u64>>,
    orders: Rankers,
    permutations: Option<Permutations>,
    order_bits: BySlot,
    entry_shift: BySlot,
    words: Slices<u64>,
    /// By the low bits of a distance and the bits at the next entry, two bits that hold the change plus one.
    changes: BySlot,
    partitions: BySlot,
}

/// The look-ups of some moves in one stage.
#[derive(Clone, Copy)]
pub struct Selection<L> {
    slot: L,
    pub lookup: L,
    /// The lanes that have one.
    pub mask: Mask,
}

/// What the next step of a look-up reads, and the bits that lie before its entry beyond what that tells.
pub struct Place<L> {
    pub address: L,
    pub bits: L,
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
        let slides = lookups.map(|lookup| {
            let slides = heuristic.slides.iter().find(|slides| slides.cells == *lookup.cells());
            &slides.expect("slides for each symmetry").packed[..]
        });
        let packed =
            |changes: &[i8]| changes.iter().rfold(0, |packed, change| packed << 2 | (change + 1) as u64);
        let short_records = readers.map(|reader| reader.rows.short_records);
        Self {
            _heuristic: Arc::clone(heuristic),
            slots,
            lookups: slots.map(|slot| chosen.get(usize::from(slot)).map_or(0, |&index| index as u8)),
            slides: Slices::new(slides),
            digit_bits: readers.map(|reader| reader.digit_bits.into()),
            sets: Rankers::new(readers.map(|reader| reader.rows.sets)),
            records: Slices::new(readers.map(|reader| reader.rows.records)),
            record_bytes: readers.map(|reader| reader.rows.record_bytes as u64),
            rows_a_set: readers.map(|reader| reader.rows.rows_a_set as u64),
            bits_a_set: readers.map(|reader| (reader.rows.rows_a_set * reader.entry_bits) as u64),
            short_records: short_records
                .iter()
                .all(|records| !records.is_empty())
                .then(|| Slices::new(short_records)),
            orders: Rankers::new(readers.map(|reader| reader.orders)),
            permutations: Permutations::new(lookups.map(|lookup| &*lookup.table.pattern.dimensions.counts)),
            order_bits: readers.map(|reader| reader.order_bits as u64),
            entry_shift: readers.map(|reader| reader.entry_bits.ilog2().into()),
            words: Slices::new(readers.map(|reader| reader.words)),
            changes: readers.map(|reader| packed(reader.changes.as_flattened())),
            partitions: lookups.map(|lookup| tally::one_in_each(lookup.partitions)),
        }
    }

    /// For moves of the tiles whose codes are in the low six bits.
    #[inline(always)]
    pub fn select<L: Lanes>(&self, code: L, mask: Mask) -> Selection<L> {
        let slot = code.pick_byte(&self.slots);
        let mask = mask & !slot.meets(u64::from(NO_SLOT).into());
        Selection { slot, lookup: code.pick_byte(&self.lookups), mask }
    }

    /// The state after the slide with this number, the table's cell for the blank, and the board's.
    ///
    /// # Safety
    /// The number is from [`super::slide_number`].
    #[inline(always)]
    pub unsafe fn slide<L: Lanes>(&self, selection: Selection<L>, state: L, number: L) -> (L, L, L) {
        // SAFETY: there is an item for every such number.
        let packed: L = unsafe { self.slides.get::<L, u32>(selection, number) };
        let (from, to) = (packed.field(0, 8), packed.field(8, 8));
        let moved = slide(state, from, to, selection.slot.pick(&self.digit_bits));
        (moved.or_else(selection.mask, state), from, packed.field(16, 8))
    }

    /// The first half of [`super::table::Reader::entry`]: where the record of each state's set is.
    ///
    /// # Safety
    /// Each state is a position of its look-up's pattern.
    #[inline(always)]
    pub unsafe fn record<L: Lanes>(&self, selection: Selection<L>, state: L) -> Place<L> {
        let slot = selection.slot;
        // SAFETY: such a state has as many cells and digits as the rankers.
        let (set, order_bits) =
            unsafe { (self.sets.rank(selection, set_of(state)), self.bits_before_order(selection, state)) };
        Place {
            address: self.records.address(selection, set.times(slot.pick(&self.record_bytes))),
            bits: order_bits + set.times(slot.pick(&self.bits_a_set)),
        }
    }

    /// The second half: the word that holds each entry.
    ///
    /// # Safety
    /// The records are from [`Stage::record`] for the same selection, and the blank is on a cell of the board.
    #[inline(always)]
    pub unsafe fn entry<L: Lanes>(&self, selection: Selection<L>, record: Place<L>, blank: L) -> Place<L> {
        let zone = record.address + blank + (HEADER as u64).into();
        // SAFETY: a record has its header and a zone for each cell, and padding follows the last.
        let row = unsafe { record.address.gather::<u32>(selection.mask) + zone.gather::<u8>(selection.mask) };
        self.place(selection, record.bits, row)
    }

    pub fn has_short_records(&self) -> bool {
        self.short_records.is_some()
    }

    /// Both halves at once, for a stage that has short records.
    ///
    /// # Safety
    /// Each state is a position of its look-up's pattern.
    #[inline(always)]
    pub unsafe fn entry_by_short_record<L: Lanes>(
        &self,
        selection: Selection<L>,
        state: L,
        blank: L,
    ) -> Place<L> {
        let records = self.short_records.as_ref().expect("it has short records");
        // SAFETY: there is one for any set of the board's cells, and the caller vouches for the orders.
        let (record, order_bits): (L, L) = unsafe {
            (
                records.get::<L, u64>(selection, set_of(state) >> 1.into()),
                self.bits_before_order(selection, state),
            )
        };
        self.place(
            selection,
            order_bits,
            short_record::row(record, blank, selection.slot.pick(&self.rows_a_set)),
        )
    }

    /// # Safety
    /// Each state is a position of its look-up's pattern.
    #[inline(always)]
    unsafe fn bits_before_order<L: Lanes>(&self, selection: Selection<L>, state: L) -> L {
        let (slot, order) = (selection.slot, order_of(state));
        let rank = if let Some(permutations) = &self.permutations
            && let Some(rank) = permutations.rank(slot, order)
        {
            rank
        } else {
            // SAFETY: such a state has as many digits as the ranker.
            unsafe { self.orders.rank(selection, order) }
        };
        rank.times(slot.pick(&self.order_bits))
    }

    /// Of the entry that is `row` rows past so many bits.
    #[inline(always)]
    fn place<L: Lanes>(&self, selection: Selection<L>, bits: L, row: L) -> Place<L> {
        let bit = bits + (row << selection.slot.pick(&self.entry_shift));
        Place { address: self.words.address(selection, bit.field(6, 58)), bits: bit.field(0, 6) }
    }

    /// Counts the moves in their tallies. Returns those too that leave some partition no slack.
    ///
    /// # Safety
    /// The entries are this stage's, for the same selection.
    #[inline(always)]
    pub unsafe fn read<L: Lanes>(
        &self,
        selection: Selection<L>,
        entry: Place<L>,
        tally: Tally<L>,
    ) -> (Tally<L>, Mask) {
        let (Selection { slot, lookup, mask }, three) = (selection, L::from(3));
        // SAFETY: the table has an entry for every row and order.
        let stored = unsafe { entry.address.gather::<u64>(mask) } >> entry.bits & three;
        let place = (tally.residue(lookup) << 2.into() | stored) << 1.into();
        let (after, overdrawn) =
            tally.follow(lookup, slot.pick(&self.partitions), slot.pick(&self.changes) >> place & three);
        (after.or_else(mask, tally), overdrawn & mask)
    }
}

/// A slice of the stage's heuristic for each slot, as addresses.
struct Slices<T> {
    starts: BySlot,
    #[cfg(debug_assertions)]
    lengths: BySlot,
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
        selection.slot.pick(&self.starts) + (index << u64::from(size_of::<T>().ilog2()).into())
    }

    /// The `U` that begins at each index.
    ///
    /// # Safety
    /// It lies within the slice, and so do the first four bytes from there.
    #[inline(always)]
    unsafe fn get<L: Lanes, U: Copy + Into<u64>>(&self, selection: Selection<L>, index: L) -> L {
        // SAFETY: the stage keeps the slices' owner, and the caller vouches for the index.
        unsafe { self.address(selection, index).gather::<U>(selection.mask) }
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
            low_bits: ranks.map(|ranks| ranks.low_bits.into()),
        }
    }

    /// # Safety
    /// `packed` has no more digits than the ranker's arrangements.
    #[inline(always)]
    unsafe fn rank<L: Lanes>(&self, selection: Selection<L>, packed: L) -> L {
        let low_bits = selection.slot.pick(&self.low_bits);
        // SAFETY: each half has an item for any value of its digits.
        unsafe {
            self.low.get::<L, u32>(selection, packed & low_bits.below())
                + self.high.get::<L, u32>(selection, packed >> low_bits)
        }
    }
}

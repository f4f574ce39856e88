//! A partition of a whole goal on a small board, looked up for eight moves at once in lanes of 32 bits.
//!
//! A table's position takes two such words: its set, and its order above a byte that holds its distance.

use bytemuck::cast_ref;

use super::cpu::prefetch_at;
use super::lanes::{HALVES, Halves};
use super::lookup::{Lookup, PdbHeuristic};
use super::pattern::Tracking;
use super::select::SMALL_BOARD;
use super::short_record;
use super::state::{AbstractState, reorder_above, slide_in_set};

const MOST_TABLES: usize = 4;
const DISTANCE_BITS: u32 = 8;

#[derive(Clone, Copy)]
pub struct SmallPartition<'a> {
    /// The last is repeated to fill it up, and the repeats get no tiles.
    tables: [SmallTable<'a>; MOST_TABLES],
    count: usize,
}

#[derive(Clone, Copy)]
#[repr(align(128))]
struct SmallTable<'a> {
    /// In [`PdbHeuristic::lookups`].
    index: usize,
    /// The table's cell for each of the board's.
    cells: [u8; SMALL_BOARD],
    /// The bits in a digit and in an order's low half, a mask for the blank's own term of the row, and its place here.
    constants: [u8; 4],
    records: &'a [u64],
    /// What a record's first row is multiplied by.
    stride: u32,
    low: &'a [u32],
    high: &'a [u32],
    order_bits: usize,
    bytes: &'a [u8],
}

/// The look-ups of eight moves, while they are under way.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Probes<'a> {
    /// The set's place among the short records in two bytes, the first bit of the blank's zone there, and the table.
    records: [u32; HALVES],
    /// The two halves of the order.
    orders: [u32; HALVES],
    /// First the blank's own term of the row, and then the row.
    rows: [u32; HALVES],
    /// The bytes that hold the entries.
    entries: [&'a u8; HALVES],
}

impl Probes<'_> {
    pub const EMPTY: Self = Self { records: [0; _], orders: [0; _], rows: [0; _], entries: [&0; _] };

    #[inline(always)]
    pub fn prefetch(&self) {
        self.entries.iter().for_each(|&entry| prefetch_at(entry));
    }

    /// Gives the tables that counted the moves their new distances.
    #[inline(always)]
    pub fn read<H: Halves>(&self, positions: &mut [[H; 2]]) {
        let mut bytes = [0; HALVES];
        bytes.iter_mut().zip(self.entries).for_each(|(byte, &entry)| *byte = entry.into());
        // A distance changes by one, and the entry is its second bit.
        let second_bit = H::load(&bytes) << 1.into() >> H::load(&self.rows).field(0, 3);
        let table = H::load(&self.records).field(24, 8);
        for ([_, order], nth) in positions.iter_mut().zip(0..) {
            let farther = *order + 1.into();
            *order =
                (farther - ((farther ^ second_bit) & 2.into())).or_else(table.equals(nth.into()), *order);
        }
    }
}

impl<'a> SmallTable<'a> {
    /// `None` unless it tells its tiles apart, and its positions fit the words.
    fn new(index: usize, nth: usize, lookup: &'a Lookup) -> Option<Self> {
        let (reader, dimensions) = (lookup.reader(), &lookup.table.pattern.dimensions);
        let suits = dimensions.tracking == Tracking::Region
            && dimensions.counts.len() == dimensions.tiles()
            && reader.digit_bits * dimensions.tiles() as u32 + DISTANCE_BITS <= u32::BITS
            && reader.entry_bits == 1
            && !reader.rows.short_records.is_empty();
        let blank_mask = if reader.rows.rows_a_set > 0 { u8::MAX } else { 0 };
        suits.then(|| Self {
            index,
            cells: std::array::from_fn(|cell| lookup.cells()[cell]),
            constants: [reader.digit_bits as u8, reader.orders.low_bits as u8, blank_mask, nth as u8],
            records: reader.rows.short_records,
            stride: reader.rows.rows_a_set.max(1) as u32,
            low: reader.orders.low,
            high: reader.orders.high,
            order_bits: reader.order_bits,
            bytes: bytemuck::cast_slice(reader.words),
        })
    }
}

impl<'a> SmallPartition<'a> {
    /// `None` unless it has few tables, and their sum is zero only at the goal.
    pub fn new(heuristic: &'a PdbHeuristic, partition: usize) -> Option<Self> {
        let (mut tables, mut count, mut tiles) = (None, 0, 0);
        for (index, lookup) in heuristic.lookups.iter().enumerate() {
            if lookup.partitions >> partition & 1 == 1 {
                let table = SmallTable::new(index, count, lookup).filter(|_| count < MOST_TABLES)?;
                tables.get_or_insert([table; _])[count..].fill(table);
                (count, tiles) = (count + 1, tiles + lookup.table.pattern.dimensions.tiles());
            }
        }
        let is_complete = heuristic.goal.is_whole() && tiles == heuristic.goal.kinds.len();
        is_complete.then_some(Self { tables: tables?, count })
    }

    pub fn tables(&self) -> usize {
        self.count
    }

    /// The words of its nth table, given what each of the heuristic's look-ups reads. Zero if it has none.
    pub fn position(&self, nth: usize, readings: &[(AbstractState, u32)]) -> [u32; 2] {
        let (state, distance) = readings[self.tables[nth].index];
        if nth < self.count {
            [state.set() as u32, (state.order() as u32) << DISTANCE_BITS | distance]
        } else {
            [0; 2]
        }
    }

    /// Slides the tiles on `from` to `to`, in the tables that have them. Lanes that are not used may hold anything.
    #[inline(always)]
    pub fn slide<H: Halves>(
        &self,
        positions: &mut [[H; 2]],
        [from, to]: [H; 2],
        is_used: H,
        probes: &mut Probes,
    ) {
        let (real, zero) = (from | to << 8.into(), H::from(0));
        let (mut set, mut order, mut cells, mut constants) = (zero, zero, zero, zero);
        let mut owners = [zero; MOST_TABLES];
        for (nth, (table, &[own_set, own_order])) in self.tables.iter().zip(&*positions).enumerate() {
            let image = real.shuffle(&table.cells);
            let is_own = (own_set >> image & 1.into()).equals(1.into());
            let choose = |own: H, other: H| if nth == 0 { own } else { own.or_else(is_own, other) };
            (set, order, cells) = (choose(own_set, set), choose(own_order, order), choose(image, cells));
            constants = choose(u64::from(u32::from_le_bytes(table.constants)).into(), constants);
            owners[nth] = is_own;
        }
        let (from, to) = (cells.field(0, 4), cells.field(8, 4));
        let (set, old, new) = slide_in_set(set, from, to);
        let order = reorder_above(DISTANCE_BITS, order, old, new, constants.field(0, 2));
        for ([own_set, own_order], is_own) in positions.iter_mut().zip(owners) {
            (*own_set, *own_order) = (set.or_else(is_own, *own_set), order.or_else(is_own, *own_order));
        }
        let (digits, low_bits) = (order >> u64::from(DISTANCE_BITS).into(), constants.field(8, 4));
        let record =
            set >> 1.into() | short_record::zone_bit(from) << 16.into() | constants & 0xff00_0000.into();
        (record & is_used).store(&mut probes.records);
        ((digits & low_bits.below() | digits >> low_bits << 16.into()) & is_used).store(&mut probes.orders);
        (from & constants >> 16.into() & is_used).store(&mut probes.rows);
    }

    /// Finds the entries, after [`SmallPartition::slide`].
    #[inline(always)]
    pub fn locate(&self, probes: &mut Probes<'a>) {
        for lane in 0..HALVES {
            let &[_, _, zone_bit, table] = cast_ref::<_, [u8; 4]>(&probes.records[lane]);
            let &[set, _] = cast_ref::<_, [u16; 2]>(&probes.records[lane]);
            let &[low, high] = cast_ref::<_, [u16; 2]>(&probes.orders[lane]);
            let table = &self.tables[usize::from(table) % MOST_TABLES];
            let (first_row, zone) = short_record::terms(table.records[usize::from(set)], zone_bit);
            probes.rows[lane] += first_row * table.stride + zone;
            let order = table.low[usize::from(low)] + table.high[usize::from(high)];
            probes.entries[lane] =
                &table.bytes[(order as usize * table.order_bits + probes.rows[lane] as usize) / 8];
        }
    }

    #[inline(always)]
    pub fn sum<H: Halves>(positions: &[[H; 2]]) -> H {
        let mut sum = H::from(0);
        for &[_, order] in positions {
            sum = sum + order;
        }
        sum.field(0, DISTANCE_BITS)
    }
}

//! A cost for each two tiles that are in their home line, in the wrong order.
//!
//! A board has a byte for each cell of each row and each column. It holds the rank of the tile's home along
//! that line, or zero if its home is elsewhere, so one word compares a tile with eight others.

use std::hint::select_unpredictable;

use super::weights::{STEP, Weights};
use crate::puzzle::{MAX_SIDE, Region, Shape};

const WORD: usize = size_of::<u64>();
const LOW_BITS: u64 = u64::MAX / 0xFF;
/// Adding to a rank must carry into its byte's top bit, and no farther.
const GREATEST_RANK: u64 = 0x7F;
const _: () = assert!(MAX_SIDE as u64 <= GREATEST_RANK);
/// The ranks begin with a byte that is in no line.
const SPARE: u16 = 0;

/// A cell, as part of its row or of its column.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Where the line's ranks begin.
    line: u16,
    /// That of a conflict in the line.
    cost: u16,
    /// The cell's first entry in [`Conflicts::masks`].
    mask: u16,
    along: u8,
}

/// A kind's only home, as part of its row or of its column.
#[derive(Clone, Copy)]
pub struct Home {
    line: u16,
    rank: u8,
}

impl Home {
    /// For a kind with several homes, or none.
    pub const NONE: Self = Self { line: SPARE, rank: 0 };

    pub fn at(place: Place) -> Self {
        Self { line: place.line, rank: place.along + 1 }
    }
}

impl Place {
    /// Notes that a tile has come to the cell, which was blank.
    #[inline(always)]
    pub fn enter(&self, ranks: &mut [u8], home: &Home) {
        // A write that does not count goes to the spare byte, which spares a branch.
        ranks[select_unpredictable(home.line == self.line, self.index(), SPARE.into())] = home.rank;
    }

    #[inline(always)]
    pub fn leave(&self, ranks: &mut [u8]) {
        ranks[self.index()] = 0;
    }

    #[inline(always)]
    fn index(&self) -> usize {
        usize::from(self.line) + usize::from(self.along)
    }
}

/// The bytes that a board's ranks take: the spare one, the lines, and what the last word overhangs.
pub fn rank_bytes(shape: Shape) -> usize {
    2 * shape.cells() + WORD
}

/// Its arrays are by axis: rows, then columns.
pub struct Conflicts {
    shape: Shape,
    /// The words that cover a line.
    words: [usize; 2],
    /// By line.
    costs: [Vec<u16>; 2],
    /// For each place along a line and each word: the top bits of the bytes before it, and of those after it.
    masks: Vec<[u64; 2]>,
}

impl Conflicts {
    pub fn new(region: &Region, weights: &Weights) -> Self {
        let (shape, sides) = (region.shape(), region.shape().lines());
        let costs = [0, 1].map(|axis| {
            let lines = || region.open_cells().map(|cell| region.grid().line(cell, axis));
            let outermost = [lines().min(), lines().max()];
            // Tiles can only pass each other on one side of the outermost lines.
            let cost =
                |line| if outermost.contains(&Some(line)) { weights.rim_conflict } else { weights.conflict };
            (0..sides[axis]).map(|line| (STEP * cost(line)) as u16).collect()
        });
        let (lengths, mut masks) = ([shape.width(), shape.height()], Vec::new());
        for length in lengths {
            for along in 0..length {
                masks.extend((0..length).step_by(WORD).map(|first| {
                    let below = |end: usize| {
                        let bits = 8 * end.saturating_sub(first) as u32;
                        !u64::MAX.unbounded_shl(bits) & LOW_BITS << 7
                    };
                    [below(along), below(length) & !below(along + 1)]
                }));
            }
        }
        Self { shape, words: lengths.map(|length| length.div_ceil(WORD)), costs, masks }
    }

    pub fn places(&self, (row, column): (usize, usize)) -> [Place; 2] {
        let (shape, [row_words, column_words]) = (self.shape, self.words);
        let place = |line: usize, cost, mask: usize, along: usize| Place {
            line: SPARE + 1 + line as u16,
            cost,
            mask: mask as u16,
            along: along as u8,
        };
        let column_mask = shape.width() * row_words + row * column_words;
        [
            place(row * shape.width(), self.costs[0][row], column * row_words, column),
            place(shape.cells() + column * shape.height(), self.costs[1][column], column_mask, row),
        ]
    }

    /// The change when a tile crosses from one line to the next.
    #[inline(always)]
    pub fn change(&self, ranks: &[u8], axis: usize, home: &Home, from: &Place, to: &Place) -> i32 {
        let cost_in = |place: &Place| select_unpredictable(place.line == home.line, place.cost.into(), 0);
        let cost: i32 = cost_in(to) - cost_in(from);
        if self.words[axis] == 1 {
            // Counting anyway is cheaper than a branch that cannot be predicted.
            cost * self.count(ranks, home, to, 1)
        } else if cost == 0 {
            0
        } else {
            cost * self.count(ranks, home, to, self.words[axis])
        }
    }

    /// The cost of the conflicts that a tile has on its cell.
    pub fn cost(&self, ranks: &[u8], axis: usize, home: &Home, place: &Place) -> i32 {
        if place.line != home.line {
            return 0;
        }
        i32::from(place.cost) * self.count(ranks, home, place, self.words[axis])
    }

    /// The tiles in a home line that rank higher and lie before a place, or rank lower and lie after it.
    #[inline(always)]
    fn count(&self, ranks: &[u8], home: &Home, place: &Place, words: usize) -> i32 {
        let (first, mask) = (usize::from(home.line), usize::from(place.mask));
        let (line, _) = ranks[first..first + words * WORD].as_chunks::<WORD>();
        let mut counts = 0;
        for (&word, [before, after]) in line.iter().zip(&self.masks[mask..mask + words]) {
            let above = |rank: u8| u64::from_le_bytes(word) + (GREATEST_RANK - u64::from(rank)) * LOW_BITS;
            let higher = above(home.rank);
            counts += (higher & before | above(0) & !higher & after) >> 7;
        }
        // The product sums the bytes into the top one.
        (counts.wrapping_mul(LOW_BITS) >> 56) as i32
    }
}

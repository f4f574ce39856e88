//! What lanes can do, and how a single word does it.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// No [`Lanes`] has more.
pub const MOST_LANES: usize = 8;

/// A bit for each lane.
pub type Mask = u8;

/// Operators work lane by lane. A shift counts modulo the lane's width, but in a plain `u64` it must be below 64, and
/// sums must not overflow.
pub trait Arithmetic:
    Copy
    + From<u64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// The product of the low 32 bits.
    fn times(self, other: Self) -> Self;

    fn ones(self) -> Self;

    /// The `width` bits from bit `first` up.
    #[inline(always)]
    fn field(self, first: u32, width: u32) -> Self {
        self >> u64::from(first).into() & ((1 << width) - 1).into()
    }

    /// The bits below this one.
    #[inline(always)]
    fn below(self) -> Self {
        !(Self::from(u64::MAX) << self)
    }
}

/// Words of 64 bits.
pub trait Lanes: Arithmetic {
    const COUNT: usize;
    /// Whether [`Lanes::permutation_rank`] has an answer.
    const RANKS_PERMUTATIONS: bool = false;

    /// From the first [`Lanes::COUNT`] words.
    fn load(words: &[u64]) -> Self;

    fn store(self, words: &mut [u64]);

    /// Moves the masked lanes to the front. The rest are left with any values.
    fn compress(self, mask: Mask) -> Self;

    fn wrapping_sub(self, other: Self) -> Self;

    /// The lanes in which the two have a bit in common.
    fn meets(self, other: Self) -> Mask;

    /// `self` in the masked lanes, and `other` in the rest.
    fn or_else(self, mask: Mask, other: Self) -> Self;

    /// The word that each lane's low three bits name.
    fn pick(self, words: &[u64; 8]) -> Self;

    /// The same among half words, which takes fewer instructions.
    fn pick_half(self, halves: &[u32; 8]) -> Self;

    /// The byte that each lane's low six bits name.
    fn pick_byte(self, bytes: &[u8; 64]) -> Self;

    /// The same for each of a lane's two low bytes, from the table with the lane's index.
    fn translate(self, table: Self, tables: &[[u8; 64]]) -> [Self; 2];

    /// The rank of each permutation of up to eight digits, the last digit the most significant. `starts` has each
    /// digit's first bit in a byte, and `mask` has a digit's bits in every byte. `None` where a table is quicker.
    #[inline(always)]
    fn permutation_rank(self, _starts: Self, _mask: Self) -> Option<Self> {
        None
    }

    /// The lanes in use when so many words are left.
    #[inline(always)]
    fn first(words: usize) -> Mask {
        if Self::COUNT == 1 { 1 } else { ((1_u32 << words.min(Self::COUNT)) - 1) as Mask }
    }
}

impl Arithmetic for u64 {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        u64::from(self as u32) * u64::from(other as u32)
    }

    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones().into()
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn compress(self, _: Mask) -> Self {
        self
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        u64::wrapping_sub(self, other)
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Mask {
        (self & other != 0).into()
    }

    #[inline(always)]
    fn or_else(self, mask: Mask, other: Self) -> Self {
        std::hint::select_unpredictable(mask & 1 == 1, self, other)
    }

    #[inline(always)]
    fn pick(self, words: &[u64; 8]) -> Self {
        words[self as usize % 8]
    }

    #[inline(always)]
    fn pick_half(self, halves: &[u32; 8]) -> Self {
        halves[self as usize % 8].into()
    }

    #[inline(always)]
    fn pick_byte(self, bytes: &[u8; 64]) -> Self {
        bytes[self as usize % 64].into()
    }

    #[inline(always)]
    fn translate(self, table: Self, tables: &[[u8; 64]]) -> [Self; 2] {
        [self.pick_byte(&tables[table as usize]), (self >> 8).pick_byte(&tables[table as usize])]
    }
}

/// Work that is written once for any lanes. Only what is `#[inline(always)]` gets the processor's features.
pub trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

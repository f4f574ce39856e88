//! Positions as short keys, in which a move changes only two terms of an exclusive or.
//!
//! A lone piece is the number of its place. A class of several is a bit for each place, which makes them alike.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitXor};

use super::model::Model;

/// The longest key, in words of 32 bits.
pub const MOST_WORDS: usize = 16;
const WORD_BITS: usize = u32::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);

    fn with(bits: u32, at: usize) -> Self {
        Self(std::array::from_fn(|word| if word == at / WORD_BITS { bits << (at % WORD_BITS) } else { 0 }))
    }

    /// The derived order, without branches if the key is short.
    #[inline]
    pub fn precedes(self, other: Self) -> bool {
        let number = |key: Self| key.0.iter().fold(0, |high, &word| high << WORD_BITS | u128::from(word));
        if WORDS <= 4 { number(self) < number(other) } else { self < other }
    }
}

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for pair in self.0.chunks(2) {
            state.write_u64(u64::from(pair[0]) | u64::from(pair.get(1).copied().unwrap_or(0)) << WORD_BITS);
        }
    }
}

impl<const WORDS: usize> BitXor for Key<WORDS> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Key<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// Where each piece lies in a key.
pub struct Layout {
    /// By piece.
    fields: Vec<Field>,
    /// The pieces with numbers, and those with bits, in the order of their bits.
    numbered: Vec<usize>,
    merged: Vec<usize>,
    /// The place of each bit that stands for one. They come first.
    bit_places: Vec<u32>,
    bits: usize,
}

#[derive(Clone, Copy, Default)]
struct Field {
    first_bit: usize,
    first_place: u32,
    /// Of a number. `None` if there is a bit for each place.
    mask: Option<u32>,
}

impl Layout {
    /// `None` if positions are too large to store. On a large board, a few like pieces may be kept apart to fit.
    pub fn new(model: &Model) -> Option<Self> {
        let number_bits = |class| model.places_of(class).len().next_power_of_two().ilog2() as usize;
        let mut is_merged: Vec<_> = model.classes.iter().map(|class| class.pieces.len() > 1).collect();
        loop {
            let layout = Self::with(model, &is_merged, number_bits);
            if layout.words() <= MOST_WORDS {
                return Some(layout);
            }
            let saving = |&class: &usize| {
                model
                    .places_of(class)
                    .len()
                    .saturating_sub(model.classes[class].pieces.len() * number_bits(class))
            };
            let merged = || (0..is_merged.len()).filter(|&class| is_merged[class]);
            if layout.bits.saturating_sub(merged().map(|class| saving(&class)).sum()) > MOST_WORDS * WORD_BITS
            {
                return None;
            }
            let costliest = merged().max_by_key(saving).filter(|class| saving(class) > 0)?;
            is_merged[costliest] = false;
        }
    }

    fn with(model: &Model, is_merged: &[bool], number_bits: impl Fn(usize) -> usize) -> Self {
        let (fields, [numbered, merged]) =
            (vec![Field::default(); model.start.len()], [Vec::new(), Vec::new()]);
        let mut layout = Self { fields, numbered, merged, bit_places: Vec::new(), bits: 0 };
        let classes = |wanted| (0..is_merged.len()).filter(move |&class| is_merged[class] == wanted);
        for class in classes(true) {
            let (places, pieces) = (model.places_of(class), model.classes[class].pieces.clone());
            let field = Field { first_bit: layout.bits, first_place: places.start, mask: None };
            layout.fields[pieces.clone()].fill(field);
            layout.merged.extend(pieces);
            layout.bits += places.len();
            layout.bit_places.extend(places.take((MOST_WORDS * WORD_BITS).saturating_sub(field.first_bit)));
        }
        for class in classes(false) {
            let (bits, first_place) = (number_bits(class), model.places_of(class).start);
            for piece in model.classes[class].pieces.clone() {
                if layout.bits % WORD_BITS + bits > WORD_BITS {
                    layout.bits = layout.bits.next_multiple_of(WORD_BITS);
                }
                let first_bit = if bits == 0 { 0 } else { layout.bits };
                layout.fields[piece] = Field { first_bit, first_place, mask: Some((1 << bits) - 1) };
                layout.numbered.push(piece);
                layout.bits += bits;
            }
        }
        layout
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(WORD_BITS)
    }

    /// Whether swapping two pieces of this class leaves a key as it was.
    pub fn merges(&self, model: &Model, class: usize) -> bool {
        let pieces = &model.classes[class].pieces;
        pieces.len() == 1 || self.fields[pieces.start].mask.is_none()
    }

    /// A key is the exclusive or of these, over the pieces.
    pub fn term<const WORDS: usize>(&self, piece: usize, place: u32) -> Key<WORDS> {
        let Field { first_bit, first_place, mask } = self.fields[piece];
        match mask {
            Some(_) => Key::with(place - first_place, first_bit),
            None => Key::with(1, first_bit + (place - first_place) as usize),
        }
    }

    /// The bits that tell whether a piece of this one's class is on a place.
    pub fn mask<const WORDS: usize>(&self, piece: usize, place: u32) -> Key<WORDS> {
        let Field { first_bit, mask, .. } = self.fields[piece];
        mask.map_or_else(|| self.term(piece, place), |mask| Key::with(mask, first_bit))
    }

    #[inline(always)]
    pub fn unpack<const WORDS: usize>(&self, key: Key<WORDS>, places: &mut [u32]) {
        for &piece in &self.numbered {
            let Field { first_bit, first_place, mask } = self.fields[piece];
            let word = key.0[first_bit / WORD_BITS % WORDS];
            places[piece] = first_place + (word >> (first_bit % WORD_BITS) & mask.unwrap_or(0));
        }
        // Two words at a time, so that the usual key takes no branch that depends on the position.
        let pair = |first: usize| {
            let word = |at: usize| u64::from(key.0.get(at).copied().unwrap_or(0));
            word(first) | word(first + 1) << WORD_BITS
        };
        let (mut first, mut bits) = (0, pair(0));
        for &piece in &self.merged {
            while WORDS > 2 && bits == 0 {
                first += 2;
                bits = pair(first);
            }
            places[piece] = self.bit_places[first * WORD_BITS + bits.trailing_zeros() as usize];
            bits &= bits - 1;
        }
    }
}

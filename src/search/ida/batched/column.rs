//! One word for each move of a batch, read and written a vector at a time.

use crate::heuristic::pdb::cpu::prefetch_at;
use crate::heuristic::pdb::lanes::{Lanes, MOST_LANES, Mask};

/// Enough moves to cover the wait for memory, and few enough to stay in the first-level cache.
pub const MOST_MOVES: usize = 256;

/// It has room for a whole vector after any of them.
#[derive(Clone)]
#[repr(align(64))]
pub struct Column(pub [u64; MOST_MOVES + MOST_LANES]);

impl Column {
    pub const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub fn get<L: Lanes>(&self, first: usize) -> L {
        L::load(&self.0[first % MOST_MOVES..])
    }

    #[inline(always)]
    pub fn set<L: Lanes>(&mut self, first: usize, words: L) {
        words.store(&mut self.0[first % MOST_MOVES..]);
    }

    /// Replaces the addresses in the vectors of so many moves by what lies there, if these lanes [load ahead](loads_ahead).
    ///
    /// # Safety
    /// As for [`load`], with every word of those vectors.
    #[inline(always)]
    pub unsafe fn load_ahead<L: Lanes, T: Copy + Into<u64>>(&mut self, moves: usize) {
        if !loads_ahead::<L>() {
            return;
        }
        for (first, _) in vectors::<L>(moves) {
            for word in &mut self.0[first % MOST_MOVES..][..L::COUNT] {
                // SAFETY: the caller vouches for the address. A volatile write keeps the compiler from gathering.
                unsafe { std::ptr::write_volatile(word, load::<T>(*word)) };
            }
        }
    }

    /// What lies at one vector's addresses.
    ///
    /// # Safety
    /// They have been through [`Column::load_ahead`] for this type, and are still good.
    #[inline(always)]
    pub unsafe fn loaded<L: Lanes, T: Copy + Into<u64>>(&self, first: usize) -> L {
        if loads_ahead::<L>() {
            return self.get(first);
        }
        let mut words = [0; MOST_LANES];
        for (word, address) in words.iter_mut().zip(&self.0[first % MOST_MOVES..][..L::COUNT]) {
            // SAFETY: the caller vouches for the address. A volatile read keeps the compiler from gathering.
            *word = unsafe { load::<T>(std::ptr::read_volatile(address)) };
        }
        L::load(&words)
    }

    /// For a column of addresses.
    #[inline(always)]
    pub fn prefetch<L: Lanes>(&self, first: usize) {
        for &address in &self.0[first % MOST_MOVES..][..L::COUNT] {
            prefetch_at(std::ptr::without_provenance::<u64>(address as usize));
        }
    }
}

/// Whether loads take a loop of their own. Narrower vectors are quick to put together, so their loads overlap the
/// arithmetic instead.
pub const fn loads_ahead<L: Lanes>() -> bool {
    L::COUNT > 4
}

/// # Safety
/// The address is from `expose_provenance`, and has a `T` to be read.
#[inline(always)]
pub unsafe fn load<T: Copy + Into<u64>>(address: u64) -> u64 {
    // SAFETY: the caller vouches for it.
    unsafe { std::ptr::with_exposed_provenance::<T>(address as usize).read_unaligned() }.into()
}

/// The first word of each vector in a column of so many, and the lanes that it uses.
#[inline(always)]
pub fn vectors<L: Lanes>(words: usize) -> impl Iterator<Item = (usize, Mask)> {
    (0..words.min(MOST_MOVES).div_ceil(L::COUNT))
        .map(move |vector| (vector * L::COUNT, L::first(words - vector * L::COUNT)))
}

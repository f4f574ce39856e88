//! Puzzles of one-cell tiles, as state spaces for the exact searches.

mod packing;
mod position;

use super::bidirectional::{Bidirectional, Meet};
use crate::budget::{Memory, Stop};
use crate::puzzle::Domain;
use packing::Packing;

pub use position::Position;

/// The longest key, in words of 32 bits.
const MOST_WORDS: usize = 16;

/// Whether positions are small enough to store.
pub fn can_pack(domain: &Domain) -> bool {
    packing::words(domain) <= MOST_WORDS
}

/// Bidirectional search with the shortest keys that hold a position, for a domain that [`can_pack`].
pub fn bidirectional<'a>(domain: &'a Domain, memory: &Memory) -> Result<Box<dyn Meet + 'a>, Stop> {
    fn boxed<'a, const WORDS: usize>(
        domain: &'a Domain,
        memory: &Memory,
    ) -> Result<Box<dyn Meet + 'a>, Stop> {
        Ok(Box::new(Bidirectional::new(domain.parity, Packing::<WORDS>::new(domain), memory)?))
    }
    match packing::words(domain) {
        0..=1 => boxed::<1>(domain, memory),
        2 => boxed::<2>(domain, memory),
        3..=4 => boxed::<4>(domain, memory),
        5..=8 => boxed::<8>(domain, memory),
        _ => boxed::<MOST_WORDS>(domain, memory),
    }
}

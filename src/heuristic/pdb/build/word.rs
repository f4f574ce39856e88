//! Words of either width, so that a few bits need not take 64.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Pod;

use crate::budget::Stop;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::words::Words;

pub trait Word: Pod + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// The low bits.
    fn of(bits: u64) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn of(bits: u64) -> Self {
        bits as u32
    }
}

impl Word for u64 {
    #[inline(always)]
    fn of(bits: u64) -> Self {
        bits
    }
}

/// Room for so many items, all zero.
pub fn zeroed<T>(items: usize, context: &BuildContext) -> Result<Words, Stop> {
    Words::zeroed((items * size_of::<T>()).div_ceil(size_of::<u64>()), context.room)
}

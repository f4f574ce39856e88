//! Large zeroed arrays, on huge pages where the system has them: searches read them at random.

use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapOptions};

use crate::budget::{Reservation, Stop};

const HUGE_PAGE: usize = 2 << 20;
/// From this size, the allocator would map fresh pages too.
const LEAST_MAPPED: usize = 512 << 10;
/// A virtual machine can take tens of milliseconds to back a huge page, which a small array never repays.
const LEAST_ON_HUGE_PAGES: usize = 5 << 20;

pub struct Words {
    storage: Storage,
    memory: Reservation,
}

enum Storage {
    Heap(Vec<u64>),
    Mapped(MmapMut, Range<usize>),
}

impl Words {
    /// What so many are charged.
    pub fn bytes_for(words: usize) -> usize {
        let bytes = words * size_of::<u64>();
        if bytes < LEAST_ON_HUGE_PAGES { bytes } else { bytes.next_multiple_of(HUGE_PAGE) }
    }

    pub fn zeroed(
        words: usize,
        reserve: impl FnOnce(usize) -> Result<Reservation, Stop>,
    ) -> Result<Self, Stop> {
        let (bytes, resident) = (words * size_of::<u64>(), Self::bytes_for(words));
        let memory = reserve(resident)?;
        if bytes < LEAST_MAPPED {
            return Ok(Self { storage: Storage::Heap(vec![0; words]), memory });
        } else if bytes < LEAST_ON_HUGE_PAGES {
            // A page that is read before it is written would fault twice, and interrupt every other core.
            let map = MmapOptions::new().len(bytes).populate().map_anon().map_err(|_| Stop::Memory)?;
            return Ok(Self { storage: Storage::Mapped(map, 0..bytes), memory });
        }
        let map = MmapMut::map_anon(resident + HUGE_PAGE).map_err(|_| Stop::Memory)?;
        // Ordinary pages work too, only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self { storage: Storage::Mapped(map, start..start + bytes), memory })
    }

    /// What it is charged.
    pub fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    pub fn as_atomics(&mut self) -> &[AtomicU64] {
        let words: &mut [u64] = self;
        let start = words.as_mut_ptr().cast::<AtomicU64>();
        assert!(start.is_aligned());
        // SAFETY: an `AtomicU64` has the size and valid values of a `u64`, the alignment was just checked, and the
        // result holds the exclusive borrow, so nothing else touches the words while it lives.
        unsafe { std::slice::from_raw_parts(start, words.len()) }
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        match &self.storage {
            Storage::Heap(words) => words,
            Storage::Mapped(map, range) => bytemuck::cast_slice(&map[range.clone()]),
        }
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        match &mut self.storage {
            Storage::Heap(words) => words,
            Storage::Mapped(map, range) => bytemuck::cast_slice_mut(&mut map[range.clone()]),
        }
    }
}

//! The binary's allocator: the system's, behind a small cache of free blocks for each thread.
//!
//! An easy request takes and frees a great many small blocks, and glibc's own cache holds seven of a size. Every block
//! is still the system's, so what `--memory` counts is given back as before.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// Size classes are this far apart, and a word over its multiples, where glibc pads them no further.
const STEP: usize = 2 * WORD;
const WORD: usize = size_of::<usize>();
const CLASSES: usize = 32;

/// So a thread keeps 48 KiB at most.
const BYTES_PER_CLASS: usize = 1536;

thread_local! {
    static FREE: FreeLists = const { FreeLists([const { FreeList::new() }; CLASSES]) };
}

/// It is no part of the library's promise.
pub struct Allocator;

struct FreeLists([FreeList; CLASSES]);

/// Blocks of one class, each of which begins with the address of the next.
struct FreeList {
    first: Cell<*mut u8>,
    bytes: Cell<usize>,
}

/// The class of a small block.
#[inline]
fn class(layout: Layout) -> Option<usize> {
    Some((layout.size() + WORD - 1) / STEP).filter(|&class| class < CLASSES && layout.align() <= WORD)
}

#[inline]
fn class_layout(class: usize) -> Layout {
    Layout::from_size_align(class * STEP + WORD, WORD).expect("a class is small")
}

/// What the system is asked for.
#[inline]
fn padded(layout: Layout) -> Layout {
    class(layout).map_or(layout, class_layout)
}

impl FreeList {
    const fn new() -> Self {
        Self { first: Cell::new(ptr::null_mut()), bytes: Cell::new(0) }
    }

    #[inline]
    fn pop(&self, class: usize) -> Option<*mut u8> {
        let block = Some(self.first.get()).filter(|block| !block.is_null())?;
        // SAFETY: `push` wrote this word, and nothing else has the block.
        self.first.set(unsafe { block.cast::<*mut u8>().read() });
        self.bytes.set(self.bytes.get() - class_layout(class).size());
        Some(block)
    }

    /// Returns whether there was room.
    ///
    /// # Safety
    /// The block must be the system's, of this list's class, and no longer in use.
    #[inline]
    unsafe fn push(&self, block: *mut u8, class: usize) -> bool {
        let bytes = self.bytes.get() + class_layout(class).size();
        if bytes <= BYTES_PER_CLASS {
            // SAFETY: every class holds an aligned word.
            unsafe { block.cast::<*mut u8>().write(self.first.replace(block)) };
            self.bytes.set(bytes);
        }
        bytes <= BYTES_PER_CLASS
    }
}

impl Drop for FreeLists {
    fn drop(&mut self) {
        for (class, list) in self.0.iter().enumerate() {
            while let Some(block) = list.pop(class) {
                // SAFETY: the system gave it, with this layout.
                unsafe { System.dealloc(block, class_layout(class)) };
            }
        }
    }
}

// SAFETY: each block comes from the system with its `padded` layout, which is at least as large and as aligned as
// the one asked for, and goes back with the same. In between it has one owner: a caller, or one thread's list.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let cached = class(layout).and_then(|class| FREE.try_with(|free| free.0[class].pop(class)).ok()?);
        cached.unwrap_or_else(|| unsafe { System.alloc(padded(layout)) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let keep = |class: usize| FREE.try_with(|free| unsafe { free.0[class].push(block, class) });
        if class(layout).map(keep) != Some(Ok(true)) {
            unsafe { System.dealloc(block, padded(layout)) };
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // The system leaves a large block's pages untouched.
        if class(layout).is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        if class(layout).or(class(wanted)).is_none() {
            return unsafe { System.realloc(block, layout, size) };
        }
        let moved = unsafe { self.alloc(wanted) };
        if !moved.is_null() {
            unsafe { moved.copy_from_nonoverlapping(block, layout.size().min(size)) };
            unsafe { self.dealloc(block, layout) };
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_aligned_apart_and_keep_their_bytes_and_the_cache_stays_small() {
        let (mut random, mut held) = (fastrand::Rng::with_seed(0), Vec::<(*mut u8, Layout, u8)>::new());
        // SAFETY: each block is used within its layout, and freed once.
        let holds =
            |block, size, byte| unsafe { std::slice::from_raw_parts(block, size) == vec![byte; size] };
        for turn in 0..60_000 {
            let (size, byte) = (random.usize(1..=2 * CLASSES * STEP), random.u8(1..));
            let layout = |align| Layout::from_size_align(size, align).unwrap();
            let (block, layout) = if turn < 2000 || (turn < 30_000 && random.bool()) {
                let layout = layout(1 << random.u8(0..6));
                let block = unsafe { Allocator.alloc_zeroed(layout) };
                assert!(holds(block, size, 0));
                (block, layout)
            } else if !held.is_empty() {
                let (block, old, byte) = held.swap_remove(random.usize(..held.len()));
                assert!(holds(block, old.size(), byte));
                if random.bool() {
                    unsafe { Allocator.dealloc(block, old) };
                    continue;
                }
                let block = unsafe { Allocator.realloc(block, old, size) };
                assert!(holds(block, size.min(old.size()), byte));
                (block, layout(old.align()))
            } else {
                break;
            };
            assert!(block.addr().is_multiple_of(layout.align()));
            unsafe { block.write_bytes(byte, size) };
            held.push((block, layout, byte));
        }
        let cached: usize = FREE.with(|free| free.0.iter().map(|list| list.bytes.get()).sum());
        assert!(held.is_empty() && (1..=CLASSES * BYTES_PER_CLASS).contains(&cached));
    }
}

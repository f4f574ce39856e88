//! A counting allocator, which sees memory that work takes without reserving it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::budget::Memory;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Clone, Copy)]
struct Count {
    memory: &'static Memory,
    live: isize,
    most_uncharged: isize,
}

thread_local! {
    static COUNT: Cell<Option<Count>> = const { Cell::new(None) };
}

/// The most that this thread held on the heap during `work`, beyond what was then reserved from `memory`.
pub fn most_uncharged(memory: &Memory, work: impl FnOnce()) -> usize {
    COUNT.set(Some(Count { memory: Box::leak(Box::new(memory.clone())), live: 0, most_uncharged: 0 }));
    work();
    COUNT.take().map_or(0, |count| count.most_uncharged as usize)
}

fn note(change: isize) {
    if let Some(Count { memory, live, most_uncharged }) = COUNT.get() {
        let uncharged = if change > 0 { live + change - memory.used() as isize } else { 0 };
        COUNT.set(Some(Count { memory, live: live + change, most_uncharged: most_uncharged.max(uncharged) }));
    }
}

// SAFETY: every call goes on to the system's allocator unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}

#[test]
fn only_unreserved_bytes_are_counted() {
    let memory = Memory::new(1 << 20);
    let uncharged = most_uncharged(&memory, || {
        let _reserved = memory.reserve(3000).unwrap();
        drop(std::hint::black_box(vec![0_u8; 5000]));
    });
    assert_eq!(uncharged, 2000);
}

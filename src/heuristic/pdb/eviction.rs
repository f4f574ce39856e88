//! Works out which goals must go to free some memory, before any does.

use std::sync::Arc;

use foldhash::HashMap;

use super::lookup::PdbHeuristic;

/// How many of these heuristics, from the first, must be dropped to free `bytes`. `None` if all would not do.
pub fn victims(heuristics: impl Iterator<Item = Option<Arc<PdbHeuristic>>>, bytes: usize) -> Option<usize> {
    let (mut dropped, mut freed) = (Dropped::default(), 0);
    for (index, heuristic) in heuristics.enumerate() {
        // The goal holds it and so does this loop. A third holder would keep it alive.
        for table in
            heuristic.iter().filter(|held| Arc::strong_count(held) == 2).flat_map(|held| held.tables())
        {
            if dropped.is_last(table) {
                freed +=
                    table.bytes() + if dropped.is_last(&table.layout) { table.layout.bytes() } else { 0 };
            }
        }
        if freed >= bytes {
            return Some(index + 1);
        }
    }
    None
}

/// Goals share tables and tables share layouts, so memory comes back only with the last reference.
#[derive(Default)]
struct Dropped(HashMap<usize, usize>);

impl Dropped {
    fn is_last<T>(&mut self, shared: &Arc<T>) -> bool {
        let references = self.0.entry(Arc::as_ptr(shared).addr()).or_default();
        *references += 1;
        *references == Arc::strong_count(shared)
    }
}

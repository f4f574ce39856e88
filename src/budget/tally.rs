//! What the searches under one budget have done.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

#[derive(Debug, Default)]
pub struct Tally {
    nodes: AtomicU64,
    method: Mutex<Option<&'static str>>,
}

impl Tally {
    /// `method` is given if it shortened the solution or settled the problem.
    pub fn add(&self, nodes: u64, method: Option<&'static str>) {
        self.nodes.fetch_add(nodes, Relaxed);
        if method.is_some() {
            *self.method.lock() = method;
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The last that was given.
    pub fn method(&self) -> Option<&'static str> {
        *self.method.lock()
    }
}

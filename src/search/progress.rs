//! What is known about a problem so far. Searches add to it, and callers read it when their time is up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::path::Path;
use crate::budget::Stop;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The shortest solution found.
    pub best: Option<Path>,
    /// No solution is shorter.
    pub lower_bound: u32,
    /// A search proved that there is no solution.
    pub unsolvable: bool,
}

impl Findings {
    /// A proven shortest solution, or the proof that there is none.
    pub fn settled(shortest: Option<Path>) -> Self {
        let lower_bound = shortest.as_ref().map_or(0, |moves| moves.len() as u32);
        Self { lower_bound, unsolvable: shortest.is_none(), best: shortest }
    }

    pub fn is_coherent(&self) -> bool {
        self.length().is_none_or(|length| !self.unsolvable && self.lower_bound <= length)
    }

    pub fn length(&self) -> Option<u32> {
        self.best.as_ref().map(|moves| moves.len() as u32)
    }

    pub fn is_optimal(&self) -> bool {
        self.length() == Some(self.lower_bound)
    }

    /// Nothing is left to find.
    pub fn is_settled(&self) -> bool {
        self.unsolvable || self.is_optimal()
    }
}

/// Findings that only ever improve, shared between threads.
#[derive(Debug, Default)]
pub struct Progress {
    findings: Mutex<Findings>,
    lacks_memory: AtomicBool,
}

impl Progress {
    pub fn new(known: Findings) -> Self {
        Self { findings: Mutex::new(known), lacks_memory: AtomicBool::new(false) }
    }

    pub fn findings(&self) -> Findings {
        self.findings.lock().clone()
    }

    pub fn is_settled(&self) -> bool {
        self.findings.lock().is_settled()
    }

    /// The length of the best solution.
    pub fn length(&self) -> Option<u32> {
        self.findings.lock().length()
    }

    pub fn lower_bound(&self) -> u32 {
        self.findings.lock().lower_bound
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&self, moves: Path) {
        let mut findings = self.findings.lock();
        if findings.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            findings.best = Some(moves);
        }
    }

    /// Keeps a solution that is proven shortest.
    pub fn prove(&self, moves: Path) {
        let length = moves.len() as u32;
        self.offer(moves);
        self.raise_bound(length);
    }

    /// Keeps a proven shortest solution, or the proof that there is none.
    pub fn settle(&self, shortest: Option<Path>) {
        shortest.map_or_else(|| self.prove_unsolvable(), |moves| self.prove(moves));
    }

    pub fn raise_bound(&self, bound: u32) {
        let mut findings = self.findings.lock();
        findings.lower_bound = findings.lower_bound.max(bound);
    }

    /// What to tell a caller who gets no solution. If memory kept one from being written down, more time
    /// would not help.
    pub fn blame(&self, stop: Stop) -> Stop {
        if stop == Stop::Time && self.lacks_memory.load(Relaxed) { Stop::Memory } else { stop }
    }

    pub fn set_lacks_memory(&self, lacks_memory: bool) {
        self.lacks_memory.store(lacks_memory, Relaxed);
    }

    pub fn prove_unsolvable(&self) {
        self.findings.lock().unsolvable = true;
    }
}

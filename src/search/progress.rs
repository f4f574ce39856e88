//! What is known about a problem so far. Searches add to it, and callers read it when their time is up.

use parking_lot::Mutex;

use super::path::Path;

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
pub struct Progress(Mutex<Findings>);

impl Progress {
    pub fn new(known: Findings) -> Self {
        Self(Mutex::new(known))
    }

    pub fn findings(&self) -> Findings {
        self.0.lock().clone()
    }

    pub fn is_settled(&self) -> bool {
        self.0.lock().is_settled()
    }

    /// The length of the best solution.
    pub fn length(&self) -> Option<u32> {
        self.0.lock().length()
    }

    pub fn lower_bound(&self) -> u32 {
        self.0.lock().lower_bound
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&self, moves: Path) {
        let mut findings = self.0.lock();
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

    pub fn raise_bound(&self, bound: u32) {
        let mut findings = self.0.lock();
        findings.lower_bound = findings.lower_bound.max(bound);
    }

    pub fn prove_unsolvable(&self) {
        self.0.lock().unsolvable = true;
    }
}

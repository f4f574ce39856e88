//! Counts busy workers, so that a search can borrow the idle ones and give them back.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Clones share the count. It starts no threads: a borrower runs its own.
#[derive(Clone, Debug)]
pub struct Workers {
    total: usize,
    busy: Arc<AtomicUsize>,
}

/// A worker in use by a request's own search, until dropped.
#[derive(Debug)]
pub struct Claim(Workers);

/// A borrowed worker. Its thread polls [`Loan::is_recalled`] and ends soon after.
#[derive(Debug)]
pub struct Loan(Claim);

impl Workers {
    pub fn new(total: usize) -> Self {
        Self { total, busy: Arc::default() }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn busy(&self) -> usize {
        self.busy.load(Relaxed)
    }

    /// Never waits: admission is the caller's job, and any loan in the way is recalled.
    pub fn occupy(&self) -> Claim {
        self.busy.fetch_add(1, Relaxed);
        Claim(self.clone())
    }

    pub fn borrow_idle(&self) -> Option<Loan> {
        let taken = self.busy.fetch_update(Relaxed, Relaxed, |busy| (busy < self.total).then_some(busy + 1));
        taken.ok().map(|_| Loan(Claim(self.clone())))
    }
}

impl Loan {
    pub fn is_recalled(&self) -> bool {
        let Claim(workers) = &self.0;
        workers.busy.load(Relaxed) > workers.total
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_request_recalls_a_loan() {
        let workers = Workers::new(2);
        let _first = workers.occupy();
        let loan = workers.borrow_idle().unwrap();
        assert!(workers.borrow_idle().is_none() && !loan.is_recalled());
        let _second = workers.occupy();
        assert!(loan.is_recalled());
    }
}

//! A bounded number of turns at the CPU, with a bounded queue for them.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Failure;

pub struct Lane {
    threads: usize,
    turns: Arc<Semaphore>,
    queue_length: usize,
    places: Semaphore,
}

/// Passes to the next in the queue when dropped.
pub type Turn = OwnedSemaphorePermit;

impl Lane {
    pub fn new(threads: usize, queue_length: usize) -> Self {
        let turns = Arc::new(Semaphore::new(threads));
        Self { threads, turns, queue_length, places: Semaphore::new(queue_length) }
    }

    /// A turn, if nobody is waiting and a thread is free.
    pub fn try_enter(&self) -> Option<Turn> {
        Arc::clone(&self.turns).try_acquire_owned().ok()
    }

    /// First come, first served. Dropping the future gives up the place in the queue.
    pub async fn enter(&self) -> Result<Turn, Failure> {
        if let Some(turn) = self.try_enter() {
            return Ok(turn);
        }
        let _place = self.places.try_acquire().map_err(|_| Failure::QueueFull)?;
        Ok(Arc::clone(&self.turns).acquire_owned().await.expect("the semaphore is never closed"))
    }

    /// Runs short work that borrows from its caller: at once, or in its turn and off the async
    /// threads when it is `bulky`.
    pub async fn run<T>(&self, bulky: bool, work: impl FnOnce() -> T) -> Result<T, Failure> {
        if !bulky {
            return Ok(work());
        }
        let _turn = self.enter().await?;
        Ok(tokio::task::block_in_place(work))
    }

    pub fn running(&self) -> usize {
        self.threads - self.turns.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue_length - self.places.available_permits()
    }
}

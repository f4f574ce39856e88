//! A bounded queue for a bounded number of threads.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::failure::Failure;

pub struct Queue {
    threads: usize,
    permits: Arc<Semaphore>,
    queue_length: usize,
    places: Semaphore,
}

/// Passes to the next in the queue when dropped.
pub type Permit = OwnedSemaphorePermit;

impl Queue {
    pub fn new(threads: usize, queue_length: usize) -> Self {
        let permits = Arc::new(Semaphore::new(threads));
        Self { threads, permits, queue_length, places: Semaphore::new(queue_length) }
    }

    /// A permit, if nobody is waiting and a thread is free.
    pub fn try_enter(&self) -> Option<Permit> {
        Arc::clone(&self.permits).try_acquire_owned().ok()
    }

    /// First come, first served. Dropping the future gives up the place in the queue.
    pub async fn enter(&self) -> Result<Permit, Failure> {
        if let Some(permit) = self.try_enter() {
            return Ok(permit);
        }
        let _place = self.places.try_acquire().map_err(|_| Failure::QueueFull)?;
        Ok(Arc::clone(&self.permits).acquire_owned().await.expect("the semaphore is never closed"))
    }

    /// Runs short work that borrows from its caller: at once, or in its turn and off the async
    /// threads when it is `bulky`.
    pub async fn run<T>(&self, bulky: bool, work: impl FnOnce() -> T) -> Result<T, Failure> {
        if !bulky {
            return Ok(work());
        }
        let _permit = self.enter().await?;
        Ok(tokio::task::block_in_place(work))
    }

    pub fn has_room(&self) -> bool {
        self.permits.available_permits() > 0
    }

    pub fn running(&self) -> usize {
        self.threads - self.permits.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue_length - self.places.available_permits()
    }
}

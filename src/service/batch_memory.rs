//! What a batch holds for as long as it runs.

use super::failure::Failure;
use super::state::Service;
use crate::budget::{Memory, Reservation};

/// Batches leave half the memory for replies to other requests.
pub struct BatchMemory {
    _reservations: [Reservation; 2],
}

impl BatchMemory {
    /// The most that one could get.
    pub fn limit(service: &Service) -> usize {
        service.batches.limit()
    }

    pub fn reserve(service: &Service, bytes: usize) -> Result<Self, Failure> {
        let reserve = |pool: &Memory| pool.reserve(bytes).map_err(|_| Failure::NoMemory);
        Ok(Self { _reservations: [reserve(&service.batches)?, reserve(&service.replies)?] })
    }
}

//! What the making of a table draws on.

use crate::budget::{Budget, Reservation, Stop};

pub struct BuildContext<'a> {
    pub budget: &'a Budget,
    /// Takes bytes from the cache's memory, making room if it can.
    pub room: &'a (dyn Fn(usize) -> Result<Reservation, Stop> + Sync),
    /// Hears what share of a table has been filled.
    pub report: &'a (dyn Fn(f64) + Sync),
}

impl BuildContext<'_> {
    pub fn check(&self) -> Result<(), Stop> {
        self.budget.check()
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        (self.room)(bytes)
    }
}

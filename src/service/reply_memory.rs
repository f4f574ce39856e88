//! What one request holds of the memory for large boards and replies, from its reading to its last byte.

use super::failure::Failure;
use super::limits::most_moves;
use crate::budget::{Memory, Reservation};
use crate::puzzle::{Move, Shape};

/// A board up to this size fits in its connection's share of memory, and is never refused for it.
const MOST_SMALL_CELLS: usize = 49;
const MOST_SMALL_BYTES: usize = 8 << 10;

pub struct ReplyMemory {
    reservation: Reservation,
    /// For the boards and for writing, whatever the solution.
    fixed: usize,
    /// For the boards of stages.
    extra: usize,
}

impl ReplyMemory {
    /// Refuses a large board now rather than after its search. The larger it is, the more memory it must
    /// leave to smaller ones, but it is never refused when it is alone.
    pub fn admit(pool: &Memory, shape: Shape, fixed: usize, has_large_body: bool) -> Result<Self, Failure> {
        if !has_large_body && shape.cells() <= MOST_SMALL_CELLS {
            return Ok(Self { reservation: pool.nothing(), fixed, extra: 0 });
        }
        let bytes = (fixed + most_moves(shape) * size_of::<Move>()).min(pool.limit());
        let reservation = pool.reserve(bytes).map_err(|_| Failure::NoMemory)?;
        let to_leave = pool.limit() / 8 + bytes.min(pool.limit() / 8);
        let is_fair = pool.available() >= to_leave || pool.used() == bytes;
        is_fair.then_some(Self { reservation, fixed, extra: 0 }).ok_or(Failure::NoMemory)
    }

    /// Charges more boards than the request was admitted with, unless they fit in its connection's share.
    pub fn set_extra(&mut self, bytes: usize) -> Result<(), Failure> {
        let more = bytes.saturating_sub(self.extra);
        let total = self.reservation.bytes() + if more > MOST_SMALL_BYTES { more } else { 0 };
        self.extra += more;
        self.reservation.resize(total).map_err(|_| Failure::NoMemory)
    }

    /// Whether a reply of so many moves would fit if it were the only one.
    pub fn could_hold(&self, moves: usize) -> bool {
        self.bytes_for(moves) <= self.reservation.pool().limit()
    }

    pub fn hold(&mut self, moves: usize) -> Result<(), Failure> {
        self.reservation.resize(self.bytes_for(moves)).map_err(|_| Failure::NoMemory)
    }

    fn bytes_for(&self, moves: usize) -> usize {
        self.fixed + self.extra + moves * size_of::<Move>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_other_requests_make_a_large_board_wait() {
        let (pool, shape) = (Memory::new(2 << 20), Shape::new(50, 50).unwrap());
        let alone = ReplyMemory::admit(&pool, shape, 500_000, true).unwrap();
        assert!(alone.could_hold(390_000) && !alone.could_hold(400_000));
        assert_eq!(ReplyMemory::admit(&pool, shape, 500_000, true).err(), Some(Failure::NoMemory));
        assert!(ReplyMemory::admit(&pool, Shape::new(7, 7).unwrap(), 500_000, false).is_ok());
    }
}

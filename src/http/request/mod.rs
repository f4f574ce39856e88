//! From a request's bytes to its fields and its puzzle.

mod body;
mod fields;
mod parse;
mod shared;

use std::time::{Duration, Instant};

use axum::body::Body;
use tokio::time::timeout;

use super::problem::Problem;
use crate::budget::Reservation;
use crate::notation::Reading;
use crate::puzzle::Move;
use crate::service::{Failure, Service, most_moves};
use parse::Room;

pub use fields::{Fields, refusal};
pub use shared::{Boards, GOAL_ADVICE, Metric, Rules, TimeLimit};

/// Up to these sizes a request fits in its connection's share of memory, and is never refused for it.
const MOST_SMALL_BYTES: u64 = 4 << 10;
const MOST_SMALL_CELLS: usize = 49;

/// The largest boards, as they are usually written, are shorter than this.
const LONG_BODY_BYTES: usize = 64 << 10;

/// The longest wait for a turn at reading, before which a request's own time limit is not known.
const READING_PATIENCE: Duration = Duration::from_secs(1);

/// A cell's labels in both boards, and its copies in the puzzle's several forms.
const BYTES_PER_CELL: usize = 200;

/// A request that has been read, and has the memory that it needs to go on.
pub struct Admitted<T> {
    pub options: T,
    pub reading: Reading,
    pub arrived: Instant,
    pub room: Reservation,
}

pub fn is_large(body_bytes: u64) -> bool {
    body_bytes > MOST_SMALL_BYTES
}

/// `read` takes the route's fields, whose names are `known`.
pub async fn admit<T>(
    service: &Service,
    body: Body,
    known: &'static [String],
    read: impl FnOnce(&mut Fields) -> Result<(T, Reading), Problem>,
) -> Result<Admitted<T>, Problem> {
    let arrived = Instant::now();
    let mut reservation = service.bodies.reserve(0).map_err(|_| Failure::NoMemory)?;
    let bytes = body::receive(body, &mut reservation).await?;
    let is_large = is_large(bytes.len() as u64);
    let room = is_large.then_some(Room { reservation: &mut reservation, limit: service.bodies.limit() });
    let lane = if bytes.len() > LONG_BODY_BYTES { &service.long_reading } else { &service.reading };
    let parsed = lane.run(is_large, || read(&mut parse::parse(&bytes, known, room)?));
    let (options, reading) = timeout(READING_PATIENCE, parsed).await.map_err(|_| Failure::QueueFull)???;
    let room = reserve_for(service, &reading, is_large)?;
    Ok(Admitted { options, reading, arrived, room })
}

/// Refuses a large board now rather than after its search, and the larger it is, the more
/// memory it must leave to smaller ones.
fn reserve_for(service: &Service, reading: &Reading, is_large: bool) -> Result<Reservation, Failure> {
    let (shape, pool) = (reading.puzzle.shape(), &service.replies);
    let is_small = !is_large && shape.cells() <= MOST_SMALL_CELLS;
    let bytes = if is_small { 0 } else { footprint(reading) + most_moves(shape) * size_of::<Move>() };
    let to_leave = if is_small { 0 } else { pool.limit() / 8 + bytes.min(pool.limit() / 8) };
    let room = pool.reserve(bytes).ok().filter(|_| pool.available() >= to_leave);
    room.ok_or(Failure::NoMemory)
}

/// The memory that a request holds for its boards.
pub fn footprint(reading: &Reading) -> usize {
    let labels = reading.labels.start.iter().chain(&reading.labels.goal);
    let text: usize = labels.filter_map(|label| label.as_str()).map(str::len).sum();
    // The reply holds the labels once more, as JSON.
    reading.labels.start.len() * BYTES_PER_CELL + 2 * text
}

//! From a request's bytes to its fields and its puzzle.

mod body;
mod fields;
mod parse;
mod shared;
mod stages;

use std::time::{Duration, Instant};

use axum::body::Body;
use tokio::time::timeout;

use super::error::ApiError;
use super::reply::STREAM_BYTES;
use crate::notation::{GoalLabels, Reading};
use crate::service::{Failure, ReplyMemory, Service};
use parse::Room;

pub use body::is_large;
pub use fields::{Fields, refusal};
pub use shared::{Boards, GOAL_ADVICE, Rules, TimeLimit};
pub use stages::{StageGoal, Stages};

/// The largest boards, as they are usually written, are shorter than this.
const LONG_BODY_BYTES: usize = 64 << 10;

/// A body this short lists too few boards to take long over.
const SHORT_LIST_BYTES: usize = 512;

/// The longest wait for a turn at reading, before which a request's own time limit is not known.
const READING_PATIENCE: Duration = Duration::from_secs(1);

/// A cell's labels in both boards, and its copies in the puzzle's several forms.
const BYTES_PER_CELL: usize = 200;
/// Only the copies, for the goals after the first.
const BYTES_PER_GOAL_CELL: usize = 8;

/// A request that has been read, and has the memory that it needs to go on.
pub struct Admitted<T> {
    pub options: T,
    pub reading: Reading,
    pub arrived: Instant,
    pub memory: ReplyMemory,
}

/// `read` takes the route's fields, whose names are `known`.
pub async fn admit<T>(
    service: &Service,
    body: Body,
    known: &'static [String],
    read: impl FnOnce(&mut Fields) -> Result<(T, Reading), ApiError>,
) -> Result<Admitted<T>, ApiError> {
    let arrived = Instant::now();
    let mut reservation = service.bodies.nothing();
    let bytes = body::receive(body, &mut reservation).await?;
    let is_large = is_large(bytes.len() as u64) || may_list_many_boards(&bytes);
    let room = is_large.then_some(Room { reservation: &mut reservation, limit: service.bodies.limit() });
    let queue = if bytes.len() > LONG_BODY_BYTES { &service.long_reading } else { &service.reading };
    let parsed = queue.run(is_large, || read(&mut parse::parse(&bytes, known, room)?));
    let (options, reading) = timeout(READING_PATIENCE, parsed).await.map_err(|_| Failure::QueueFull)???;
    let fixed = footprint(&reading) + STREAM_BYTES;
    let memory = ReplyMemory::admit(&service.replies, reading.puzzle.shape(), fixed, is_large)?;
    Ok(Admitted { options, reading, arrived, memory })
}

/// A list of names is short, however many cells it stands for.
fn may_list_many_boards(body: &[u8]) -> bool {
    let mentions = |name: &&str| body.windows(name.len()).any(|window| window == name.as_bytes());
    body.len() > SHORT_LIST_BYTES && parse::LIST_FIELDS.iter().any(mentions)
}

/// The memory that a request holds for its boards.
fn footprint(reading: &Reading) -> usize {
    let text: usize = reading.labels.start.iter().filter_map(|label| label.as_str()).map(str::len).sum();
    let goals: usize = reading.labels.goals.iter().map(GoalLabels::bytes).sum();
    let others = reading.puzzle.other_goals().len() * BYTES_PER_GOAL_CELL;
    // The reply holds the labels once more, as JSON.
    reading.labels.start.len() * BYTES_PER_CELL + 2 * text + goals + others
}

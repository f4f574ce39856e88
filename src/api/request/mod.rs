//! From a request's bytes to its fields and its puzzle.

mod dealing;
mod fields;
mod known;
mod parse;
mod quick;
mod shared;
mod stages;

use std::borrow::Cow;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::error::ApiError;
use super::reply::STREAM_BYTES;
use crate::budget::Reservation;
use crate::notation::{GoalLabels, Reading};
use crate::service::{Failure, ReplyMemory, Service};
use parse::Room;

pub use dealing::{Supply, take_distance};
pub use fields::{Defaults, Fields, refusal};
pub use known::KnownSolution;
pub use shared::{Boards, Measuring, Rules, TimeLimit};
pub use stages::{StageGoal, Stages};

pub const MOST_BODY_BYTES: usize = 1 << 20;

/// Up to this size a body fits in its connection's share of memory, and is never refused for it.
const MOST_SMALL_BYTES: u64 = 4 << 10;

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

/// A request that is yet to be read.
pub struct Received<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub defaults: &'a Defaults,
    pub arrived: Instant,
    /// Of the memory for bodies.
    pub room: Reservation,
}

impl<'a> Received<'a> {
    /// For bytes that are paid for already, and whose time begins now.
    pub fn new(service: &Service, bytes: &'a [u8], defaults: &'a Defaults) -> Self {
        Self { bytes: bytes.into(), defaults, arrived: Instant::now(), room: service.bodies.nothing() }
    }
}

pub fn is_large(body_bytes: u64) -> bool {
    body_bytes > MOST_SMALL_BYTES
}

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
    Received { bytes, defaults, arrived, room: mut reservation }: Received<'_>,
    known: &'static [String],
    read: impl FnOnce(&mut Fields) -> Result<(T, Reading), ApiError>,
) -> Result<Admitted<T>, ApiError> {
    let is_large = is_large(bytes.len() as u64) || may_list_many_boards(&bytes) || defaults.are_large();
    let room = is_large.then_some(Room { reservation: &mut reservation, limit: service.bodies.limit() });
    let queue = if bytes.len() > LONG_BODY_BYTES { &service.long_reading } else { &service.reading };
    let parse = || read(parse::parse(&bytes, known, room)?.or(defaults));
    let (options, reading) = match is_large {
        true => Box::pin(timeout(READING_PATIENCE, queue.run(true, parse)))
            .await
            .map_err(|_| Failure::QueueFull)???,
        false => parse()?,
    };
    let fixed = footprint(&reading) + STREAM_BYTES;
    let memory = ReplyMemory::admit(&service.replies, reading.puzzle.shape(), fixed, is_large)?;
    Ok(Admitted { options, reading, arrived, memory })
}

/// A list of names is short, however many cells it stands for.
fn may_list_many_boards(body: &[u8]) -> bool {
    let mentions = |name: &&str| body.windows(name.len()).any(|window| window == name.as_bytes());
    body.len() > SHORT_LIST_BYTES && fields::LIST_FIELDS.iter().any(mentions)
}

/// The memory that a request holds for its boards.
fn footprint(reading: &Reading) -> usize {
    let text: usize = reading.labels.start.iter().filter_map(|label| label.as_str()).map(str::len).sum();
    let goals: usize = reading.labels.goals.iter().map(GoalLabels::bytes).sum();
    let others = reading.puzzle.other_goals().len() * BYTES_PER_GOAL_CELL;
    // The reply holds the labels twice more, as JSON: each by itself, and in the board being written.
    reading.labels.start.len() * BYTES_PER_CELL + 3 * text + goals + others
}

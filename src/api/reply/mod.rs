//! Writes replies: a small one at once, a large one piece by piece as its reader takes it.

mod csv;
pub mod json;
mod listing;
mod move_view;
mod outcomes;
mod sink;
mod stats;
mod steps;
mod text;
mod views;

use std::io::{self, Write};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, future, stream};

use super::ending::Ending;
use super::error::ApiError;
use crate::notation::Reading;
use crate::service::{ReplyMemory, is_bulky};
use json::Members;

pub use csv::{CSV_HEADER, Row};
pub(crate) use json::json_object;
pub use json::{Streamed, Tag, write_line};
pub use move_view::MoveView;
pub use outcomes::{Common, Facts, SolvedStatus, Timeout, TimeoutStatus, Unsolvable, Unsolved, elapsed_ms};
pub use sink::{PIECE_BYTES, STREAM_BYTES, Sink};
pub use stats::Stats;
pub use text::{Shown, ShownStage, write_solution, write_unsolved, write_warnings};
pub use views::{BoardView, Encoded, GoalView, Played, Positions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
    Svg,
    /// One row, for a batch.
    Csv,
}

pub trait Reply: Send + 'static {
    fn reading(&self) -> &Reading;

    /// How many moves it holds.
    fn moves(&self) -> usize {
        0
    }

    fn ending(&self) -> Ending;

    /// May be called twice, since only writing shows that a reply is too large to write at once.
    fn write(&self, sink: &mut Sink) -> io::Result<()>;
}

/// A reply that is ready to go out.
pub struct Outgoing {
    pub ending: Ending,
    /// For a caller who has room for them beside a picture or a bare board.
    pub warnings: Vec<String>,
    pub content: Content,
}

pub enum Content {
    Whole(Vec<u8>),
    /// Yet to be written, with the memory that pays for it.
    Large(Box<dyn Reply>, ReplyMemory),
}

impl Outgoing {
    pub fn new(reply: impl Reply, mut memory: ReplyMemory) -> Result<Self, ApiError> {
        let (ending, is_small) = (reply.ending(), !is_bulky(&reply.reading().puzzle, reply.moves()));
        let warnings = reply.reading().warnings.clone();
        let content = match is_small.then(|| sink::at_once(|sink| reply.write(sink))).flatten() {
            Some(bytes) => Content::Whole(bytes),
            None => {
                memory.hold(reply.moves())?;
                Content::Large(Box::new(reply), memory)
            }
        };
        Ok(Self { ending, warnings, content })
    }

    /// An error as a line of a batch, or as an event.
    pub fn refusal(error: &ApiError, format: Format, tag: Option<&Tag>) -> Self {
        let write = |sink: &mut Sink| match format {
            Format::Csv => Row::refusal(error).write(sink, tag),
            Format::Json | Format::Text | Format::Svg => write_line(sink, tag, error),
        };
        Self { ending: error.ending(), warnings: Vec::new(), content: Content::Whole(sink::unbounded(write)) }
    }
}

impl Members for ApiError {
    fn write_members(&self, sink: &mut Sink) -> io::Result<()> {
        let object = serde_json::to_vec(self)?;
        sink.write_all(&object[1..object.len() - 1])
    }
}

impl Content {
    /// An error means that the reply broke off.
    pub fn into_stream(self) -> impl Stream<Item = io::Result<Bytes>> + Send + Unpin {
        match self {
            Self::Whole(bytes) => stream::once(future::ok(bytes.into())).left_stream(),
            Self::Large(reply, memory) => sink::stream(move |sink| {
                let _memory = memory;
                reply.write(sink)
            })
            .right_stream(),
        }
    }
}

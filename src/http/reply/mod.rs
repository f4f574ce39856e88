//! Writes replies: a small one at once, a large one piece by piece as its client reads.

mod outcomes;
mod sink;
mod text;
mod views;

use std::io;

use axum::body::Body;
use axum::http::{HeaderValue, header};
use axum::response::Response;

use super::error::ApiError;
use super::observe::Ending;
use crate::notation::Reading;
use crate::service::{ReplyMemory, is_bulky};

pub use outcomes::{Common, SolvedStatus, Timeout, TimeoutStatus, Unsolvable, Unsolved, elapsed_ms};
pub use sink::{STREAM_BYTES, Sink};
pub use text::{Shown, ShownStage, TEXT, prefers_text, write_solution, write_unsolved};
pub use views::{BoardView, Encoded, GoalView, MoveView, Played, Positions, Streamed};

pub const JSON: &str = "application/json";

pub trait Reply: Send + 'static {
    fn reading(&self) -> &Reading;

    /// How many moves it holds.
    fn moves(&self) -> usize {
        0
    }

    fn media_type(&self) -> &'static str {
        JSON
    }

    fn ending(&self) -> Ending;

    /// May be called twice, since only writing shows that a reply is too large to write at once.
    fn write(&self, sink: &mut Sink) -> io::Result<()>;
}

pub fn send(reply: impl Reply, mut memory: ReplyMemory) -> Result<Response, ApiError> {
    let (media_type, ending) = (HeaderValue::from_static(reply.media_type()), reply.ending());
    let is_small = !is_bulky(&reply.reading().puzzle, reply.moves());
    let body = match is_small.then(|| sink::at_once(|sink| reply.write(sink))).flatten() {
        Some(bytes) => Body::from(bytes),
        None => {
            memory.hold(reply.moves())?;
            sink::stream(move |sink| {
                let _memory = memory;
                reply.write(sink)
            })
        }
    };
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, media_type);
    response.extensions_mut().insert(ending);
    Ok(response)
}

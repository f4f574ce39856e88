//! Replies and errors as HTTP responses.

use std::any::Any;
use std::io;

use axum::body::Body;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{Stream, StreamExt};

use super::media::{PROBLEM_JSON, SVG};
use crate::api::ending::Ending;
use crate::api::error::{ApiError, Code};
use crate::api::reply::{Content, Outgoing};
use crate::service::Failure;

const RETRY_AFTER_SECONDS: &str = "1";

/// nginx, and the proxies that follow it, pass such a response on as it comes.
const ACCEL_BUFFERING: HeaderName = HeaderName::from_static("x-accel-buffering");

pub fn send(Outgoing { ending, content, .. }: Outgoing, media_type: &'static str) -> Response {
    let body = match content {
        Content::Whole(bytes) => Body::from(bytes),
        large => streamed(large.into_stream()),
    };
    let mut response = response(body, media_type, ending);
    if media_type == SVG {
        response
            .headers_mut()
            .insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static("default-src 'none'"));
    }
    response
}

/// For a reply whose parts come over time.
pub fn send_live(
    pieces: impl Stream<Item = io::Result<Bytes>> + Send + 'static,
    media_type: &'static str,
) -> Response {
    let mut response = response(streamed(pieces), media_type, Ending::new("streamed"));
    for (name, value) in [(ACCEL_BUFFERING, "no"), (header::CACHE_CONTROL, "no-store, no-transform")] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// An error breaks the connection, which tells the client that the reply is not whole.
fn streamed(pieces: impl Stream<Item = io::Result<Bytes>> + Send + 'static) -> Body {
    // The compressor asks once more after the end, for trailers.
    Body::from_stream(pieces.fuse())
}

fn response(body: Body, media_type: &'static str, ending: Ending) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response.extensions_mut().insert(ending);
    response
}

pub fn panicked(_: Box<dyn Any + Send>) -> Response {
    ApiError::from(Failure::Bug("a handler panicked")).into_response()
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let body = serde_json::to_string(&self).expect("a problem is plain data") + "\n";
        let mut response = response(body.into(), PROBLEM_JSON, self.ending());
        *response.status_mut() = self.status.try_into().expect("each code has a valid status");
        let mut set = |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        match self.code {
            Code::Overloaded => set(header::RETRY_AFTER, RETRY_AFTER_SECONDS),
            Code::Unauthorized => set(header::WWW_AUTHENTICATE, "Bearer"),
            Code::UnsupportedEncoding => set(header::ACCEPT_ENCODING, "identity"),
            _ => None,
        };
        response
    }
}

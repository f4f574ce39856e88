//! Gives each request an id, one line in the log and its place in the metrics.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use axum::http::{HeaderName, HeaderValue, Method, Request, Uri};
use axum::response::Response;

use super::metrics::Metrics;
use crate::api::ending::Ending;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const LONGEST_ID: usize = 128;
const LONGEST_LOGGED_TEXT: usize = 100;

/// What nginx logs for a client that left before its reply.
const CLIENT_LEFT: u16 = 499;

/// Reports when dropped, so that a request whose client leaves is reported too.
pub struct Observation<'a> {
    metrics: &'a Metrics,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    arrived: Instant,
    status: u16,
    ending: Ending,
}

impl<'a> Observation<'a> {
    pub fn begin<B>(metrics: &'a Metrics, request: &Request<B>) -> Self {
        let id = request.headers().get(REQUEST_ID).filter(|id| is_plain(id.as_bytes())).cloned();
        Self {
            metrics,
            id: id.unwrap_or_else(fresh_id),
            method: request.method().clone(),
            uri: request.uri().clone(),
            arrived: Instant::now(),
            status: CLIENT_LEFT,
            ending: Ending::new("disconnected"),
        }
    }

    pub fn end(mut self, response: &mut Response) {
        self.status = response.status().as_u16();
        self.ending = response.extensions_mut().remove().unwrap_or(Ending::new("ok"));
        response.headers_mut().insert(REQUEST_ID, self.id.clone());
    }
}

impl Drop for Observation<'_> {
    fn drop(&mut self) {
        let (elapsed, Ending { outcome, cached, bug }) = (self.arrived.elapsed(), &self.ending);
        self.metrics.record(self.uri.path(), outcome, elapsed);
        // The query is left out, since a caller may have put a key there.
        let (id, path) = (self.id.to_str().unwrap_or_default(), clipped(self.uri.path()));
        let (method, status, ms) =
            (clipped(self.method.as_str()), self.status, elapsed.as_micros() as f64 / 1e3);
        match bug {
            None => tracing::info!(id, method, path, status, outcome, cached, ms, "request"),
            Some(bug) => tracing::error!(id, method, path, status, outcome, bug, ms, "request"),
        }
    }
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_LOGGED_TEXT)]
}

fn is_plain(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte);
    (1..=LONGEST_ID).contains(&id.len()) && id.iter().all(is_plain)
}

/// Counts up from a random number, so that replicas and restarts do not repeat each other.
fn fresh_id() -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| getrandom::u64().unwrap_or_default().into());
    HeaderValue::try_from(format!("{:016x}", NEXT.fetch_add(1, Relaxed))).expect("hex digits")
}

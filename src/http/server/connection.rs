//! The life of one connection.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::body::HttpBody;
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::io::InspectReader;

use super::idle::{HEADER_PATIENCE, IdleTimer};
use super::paced::Paced;
use crate::api::request::is_large;
use crate::http::app::App;
use crate::http::observe::Observation;
use crate::http::router::Routes;

/// Bounds the headers, and what is read or waits to be written at a time.
const BUFFER_BYTES: usize = 16 << 10;

/// Closing a socket with unread input resets it, and the client may lose the refusal that it was sent.
const DRAIN_PATIENCE: Duration = Duration::from_secs(2);

/// With fewer, a puzzle seldom waits behind another, and looking for one costs a twelfth of an easy request.
const CONNECTIONS_WORTH_BATCHING: i64 = 8;

/// What the server asks of every connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// Close if long idle.
    Full,
    /// Close after the next reply, or now if nothing has happened since the last notice.
    MakeRoom,
    /// Close after any reply under way.
    Close,
}

pub async fn serve(
    mut socket: TcpStream,
    app: Arc<App>,
    routes: Arc<Routes>,
    idle_timeout: Duration,
    mut notices: watch::Receiver<Notice>,
) {
    let _ = socket.set_nodelay(true);
    // Counts each request's beginning and end, so it is odd during one.
    let events = AtomicU64::new(0);
    let is_last = AtomicBool::new(false);
    let timer = IdleTimer::new(idle_timeout);
    let service = service_fn(|request| async {
        timer.end_idling();
        events.fetch_add(1, Relaxed);
        let mut response = respond(&app, &routes, request).await;
        if is_last.load(Relaxed) || app.service.is_closing() {
            close_after(&mut response);
        }
        events.fetch_add(1, Relaxed);
        Ok::<_, Infallible>(response)
    });
    let should_drain = {
        let on_read = |bytes: &[u8]| {
            if !bytes.is_empty() {
                timer.end_idling();
            }
        };
        let mut connection = pin!(
            http1::Builder::new()
                .timer(timer.clone())
                .header_read_timeout(HEADER_PATIENCE)
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(
                    TokioIo::new(InspectReader::new(Paced::new(&mut socket), on_read)),
                    service
                )
        );
        let (mut events_at_notice, mut is_dismissed) = (None, false);
        loop {
            tokio::select! {
                biased;
                end = connection.as_mut() => break !is_dismissed && end.err().is_none_or(|error| error.is_parse()),
                Ok(()) = notices.changed() => {}
            }
            let notice = *notices.borrow();
            if notice == Notice::Full && !timer.is_long_idle() {
                continue;
            }
            is_last.store(true, Relaxed);
            let events = events.load(Relaxed);
            let is_idle = events_at_notice.replace(events) == Some(events) && events.is_multiple_of(2);
            if is_idle || notice != Notice::MakeRoom {
                // Hyper would wait for the rest of a first request's headers.
                if events == 0 {
                    break false;
                }
                is_dismissed = true;
                connection.as_mut().graceful_shutdown();
            }
        }
    };
    if should_drain {
        let _ = timeout(DRAIN_PATIENCE, tokio::io::copy(&mut socket, &mut tokio::io::sink())).await;
    }
}

async fn respond(app: &App, routes: &Routes, request: Request<Incoming>) -> Response {
    let observation = Observation::begin(&app.metrics, &request);
    let body_bytes = request.body().size_hint().exact();
    let is_post = request.method() == Method::POST;
    let mut response = routes.respond(request).await;
    // A body that was left unread ends the connection, and the client should not be surprised by that.
    let may_be_unread = match response.status() {
        StatusCode::OK | StatusCode::BAD_REQUEST => false,
        StatusCode::SERVICE_UNAVAILABLE => body_bytes.is_none_or(is_large),
        _ => body_bytes != Some(0),
    };
    if may_be_unread {
        close_after(&mut response);
    }
    observation.end(&mut response);
    // Waking a client between two puzzles slows the second. So a busy thread solves all that wait, and then writes.
    if is_post && app.metrics.connections.get() >= CONNECTIONS_WORTH_BATCHING {
        tokio::task::yield_now().await;
    }
    response
}

fn close_after(response: &mut Response) {
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
}

//! Receives a request's body, within limits of size, time and memory.

use std::pin::pin;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header;
use futures_util::future::poll_immediate;
use http_body_util::BodyExt;
use tokio::time::timeout;

use crate::api::error::{ApiError, Code, excerpt};
use crate::api::request::{Defaults, MOST_BODY_BYTES, Received, is_large};
use crate::budget::Reservation;
use crate::service::{Failure, Service};

const PATIENCE: Duration = Duration::from_secs(10);

const COMPRESSIONS: [&str; 5] = ["gzip", "deflate", "br", "zstd", "compress"];

/// One request, for `admit` to read.
pub async fn request(service: &Service, request: Request) -> Result<Received<'static>, ApiError> {
    let (arrived, mut room) = (Instant::now(), service.bodies.nothing());
    let bytes = receive(request, MOST_BODY_BYTES, &mut room).await?.into();
    Ok(Received { bytes, defaults: Defaults::NONE, arrived, room })
}

/// `room` grows with what arrives, and not with what is announced, so a silent client holds nothing.
pub async fn receive(
    request: Request,
    most_bytes: usize,
    room: &mut Reservation,
) -> Result<Vec<u8>, ApiError> {
    let encoding = request.headers().get(header::CONTENT_ENCODING).cloned();
    let body = request.into_body();
    if body.size_hint().lower() > most_bytes as u64 {
        return Err(too_large(most_bytes));
    }
    // Most bodies come with their headers, and need no timer.
    let mut collecting = pin!(collect(body, most_bytes, room));
    let arrived = match poll_immediate(&mut collecting).await {
        Some(bytes) => Ok(bytes),
        None => timeout(PATIENCE, collecting).await,
    };
    let bytes = arrived.unwrap_or_else(|_| {
        let detail = format!("The body did not arrive within {} seconds. Send it whole.", PATIENCE.as_secs());
        Err(ApiError::new(Code::RequestTimeout, detail))
    })?;
    // Clients put "utf-8" in this header, and proxies leave it on a body that they have decompressed.
    let is_compressed =
        |name: &&str| COMPRESSIONS.iter().any(|known| name.to_ascii_lowercase().contains(known));
    match encoding.as_ref().and_then(|name| name.to_str().ok()).filter(is_compressed) {
        Some(name) if str::from_utf8(&bytes).is_err() => Err(ApiError::new(
            Code::UnsupportedEncoding,
            format!("The body has `Content-Encoding: {}`. Send it uncompressed.", excerpt(name)),
        )),
        _ => Ok(bytes),
    }
}

async fn collect(mut body: Body, most_bytes: usize, room: &mut Reservation) -> Result<Vec<u8>, ApiError> {
    let mut bytes = Vec::new();
    while !body.is_end_stream()
        && let Some(frame) = body.frame().await
    {
        let broken =
            |_| ApiError::new(Code::MalformedJson, "The body broke off, or its chunks are malformed.");
        let Ok(data) = frame.map_err(broken)?.into_data() else { continue };
        let length = bytes.len() + data.len();
        if length > most_bytes {
            return Err(too_large(most_bytes));
        }
        if is_large(length as u64) && length > bytes.capacity() {
            room.resize(length.next_power_of_two()).map_err(|_| Failure::NoMemory)?;
            bytes.reserve_exact(room.bytes() - bytes.len());
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

fn too_large(most_bytes: usize) -> ApiError {
    let detail = format!(
        "The body is over {} MiB. Send at most {most_bytes} bytes, which holds the largest board.",
        most_bytes >> 20
    );
    ApiError::new(Code::BodyTooLarge, detail)
}

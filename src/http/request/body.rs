//! Receives a request's body, within limits of size, time and memory.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::timeout;

use crate::budget::Reservation;
use crate::http::error::{ApiError, Code};
use crate::service::Failure;

/// Up to this size a body fits in its connection's share of memory, and is never refused for it.
const MOST_SMALL_BYTES: u64 = 4 << 10;
const MOST_BYTES: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

pub fn is_large(body_bytes: u64) -> bool {
    body_bytes > MOST_SMALL_BYTES
}

/// `room` grows with what arrives, and not with what is announced, so a silent client holds nothing.
pub async fn receive(body: Body, room: &mut Reservation) -> Result<Vec<u8>, ApiError> {
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    timeout(PATIENCE, collect(body, room)).await.unwrap_or_else(|_| {
        let detail = format!("The body did not arrive within {} seconds. Send it whole.", PATIENCE.as_secs());
        Err(ApiError::new(Code::RequestTimeout, detail))
    })
}

async fn collect(mut body: Body, room: &mut Reservation) -> Result<Vec<u8>, ApiError> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let broken =
            |_| ApiError::new(Code::MalformedJson, "The body broke off, or its chunks are malformed.");
        let Ok(data) = frame.map_err(broken)?.into_data() else { continue };
        let length = bytes.len() + data.len();
        if length > MOST_BYTES {
            return Err(too_large());
        }
        if is_large(length as u64) && length > bytes.capacity() {
            room.resize(length.next_power_of_two()).map_err(|_| Failure::NoMemory)?;
            bytes.reserve_exact(room.bytes() - bytes.len());
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

fn too_large() -> ApiError {
    let detail =
        format!("The body is over 1 MiB. Send at most {MOST_BYTES} bytes, which holds the largest board.");
    ApiError::new(Code::BodyTooLarge, detail)
}

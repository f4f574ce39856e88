//! Receives a request's body, within limits of size, time and memory.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::timeout;

use super::is_large;
use crate::budget::Reservation;
use crate::http::problem::{Code, Problem};
use crate::service::Failure;

const MOST_BYTES: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

/// `room` grows with what arrives, and not with what is announced, so a silent client holds nothing.
pub async fn receive(body: Body, room: &mut Reservation) -> Result<Vec<u8>, Problem> {
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    timeout(PATIENCE, collect(body, room)).await.unwrap_or_else(|_| {
        let detail = format!("The body did not arrive within {} seconds. Send it whole.", PATIENCE.as_secs());
        Err(Problem::new(Code::RequestTimeout, detail))
    })
}

async fn collect(mut body: Body, room: &mut Reservation) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let broken =
            |_| Problem::new(Code::MalformedJson, "The body broke off, or its chunks are malformed.");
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

fn too_large() -> Problem {
    let detail =
        format!("The body is over 1 MiB. Send at most {MOST_BYTES} bytes, which holds the largest board.");
    Problem::new(Code::BodyTooLarge, detail)
}

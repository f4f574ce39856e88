//! Answers one request of a batch.

use std::panic::AssertUnwindSafe;
use std::sync::LazyLock;

use bytes::Bytes;
use futures_util::FutureExt;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::error::{ApiError, Code};
use crate::api::reply::{Format, Outgoing, Tag};
use crate::api::request::{Defaults, MOST_BODY_BYTES, Received};
use crate::api::schemas::field_names;
use crate::api::solve::{SolveRequest, Task};
use crate::puzzle::Problem;
use crate::service::{Allowance, Failure, Service, Trace};

/// Each reply repeats it.
const LONGEST_ID_BYTES: usize = 4096;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<BatchRequest>);

/// A request to `/solve`, with an optional `id`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only names the fields")]
pub struct BatchRequest {
    /// Any JSON value of up to 4,096 bytes. The reply repeats it.
    #[schema(required = false)]
    id: Value,
    #[serde(flatten)]
    #[schema(inline)]
    request: SolveRequest,
}

/// What holds for every line.
pub struct Terms {
    pub format: Format,
    pub most_ms: u64,
    pub defaults: Defaults,
}

/// What a line asks, if it can be read.
pub async fn problem(service: &Service, terms: &Terms, line: &[u8]) -> Option<Problem> {
    let received = Received::new(service, line, &terms.defaults);
    Some(Task::admit(service, received, &FIELDS, terms.most_ms).await.ok()?.problem())
}

/// It never fails, nor panics: an error is the line's reply.
pub(super) async fn answer(service: &Service, terms: &Terms, index: usize, line: Bytes) -> Outgoing {
    let mut tag = Tag { index, id: None };
    let solving = async {
        tag.id = id(&line)?;
        solve(service, terms, &tag, &line).await
    };
    let solved = AssertUnwindSafe(solving).catch_unwind().await;
    (solved.unwrap_or_else(|_| Err(Failure::Bug("a line of a batch panicked").into())))
        .unwrap_or_else(|error| Outgoing::refusal(&error, terms.format, Some(&tag)))
}

/// It is read apart, so that a line with any other fault still gets it back.
fn id(line: &[u8]) -> Result<Option<Box<RawValue>>, ApiError> {
    #[derive(Deserialize)]
    struct Identified<'a> {
        #[serde(borrow)]
        id: Option<&'a RawValue>,
    }
    if line.len() > MOST_BODY_BYTES {
        return Err(ApiError::new(
            Code::BodyTooLarge,
            "The request is over 1 MiB, which holds the largest board.",
        ));
    }
    let id = line.starts_with(b"{").then(|| serde_json::from_slice::<Identified>(line).ok()?.id).flatten();
    let Some(id) = id.map(RawValue::get) else { return Ok(None) };
    if id.len() > LONGEST_ID_BYTES {
        return Err(ApiError::invalid(format!("`id` is over {LONGEST_ID_BYTES} bytes. Send a shorter one.")));
    }
    Ok(RawValue::from_string(id.replace(['\r', '\n'], "")).ok())
}

/// Where a single request would be refused as overloaded, a line waits and tries again.
async fn solve(service: &Service, terms: &Terms, tag: &Tag, line: &[u8]) -> Result<Outgoing, ApiError> {
    if service.is_closing() {
        return Err(ApiError::new(Code::Overloaded, "The solver is shutting down. Send this request again."));
    }
    let (mut turn, trace) = (service.turn(), Trace::default());
    let mut task = loop {
        let received = Received::new(service, line, &terms.defaults);
        match Task::admit(service, received, &FIELDS, terms.most_ms).await {
            Err(error) if error.code == Code::Overloaded && turn.can_wait() => turn.wait(None).await,
            admitted => break admitted?,
        }
    };
    loop {
        let time = Allowance { arrived: turn.began(), ..task.time() };
        let searched = tokio::select! {
            biased;
            searched = task.search(service, time, &trace) => Some(searched),
            () = turn.preempted() => None,
        };
        match searched {
            None => {}
            Some(Err(error)) if error.code == Code::Overloaded && turn.can_wait() => {}
            Some(searched) => return task.reply(searched?, terms.format, Some(tag.clone())),
        }
        turn.wait(Some(time.limit)).await;
    }
}

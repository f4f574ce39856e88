//! A search's progress, and then its reply, as server-sent events.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::Response;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use tokio::time::timeout;
use utoipa::ToSchema;

use super::app::App;
use super::{media, respond};
use crate::api::error::ApiError;
use crate::api::reply::{Format, Outgoing, elapsed_ms};
use crate::api::solve::Task;
use crate::service::{Bounds, Trace};

/// By now there is a first bound, and a refusal can still have its own status.
const FIRST_WAIT: Duration = Duration::from_millis(15);
const BETWEEN_EVENTS: Duration = Duration::from_millis(100);
/// Proxies close a connection that is silent for long.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

/// The data of a `progress` event.
#[derive(Serialize, ToSchema)]
pub struct Progress {
    /// Of the best solution so far. It never rises.
    length: Option<u32>,
    /// No solution is shorter. It never falls.
    lower_bound: u32,
    /// The time since the request's arrival.
    elapsed_ms: f64,
}

type Solved = Result<Outgoing, ApiError>;

/// The stream owns the search, so the search ends with it.
struct Watcher {
    solving: Pin<Box<dyn Future<Output = Solved> + Send>>,
    trace: Arc<Trace>,
    arrived: Instant,
    told: Bounds,
    last_written: Instant,
}

pub async fn respond(app: Arc<App>, task: Task) -> Result<Response, ApiError> {
    task.check_stages(&app.service).await?;
    let (trace, arrived) = (Arc::<Trace>::default(), task.time().arrived);
    let (service, followed) = (Arc::clone(&app.service), Arc::clone(&trace));
    let solving = Box::pin(async move { task.run(&service, &followed, Format::Json).await });
    let mut watcher = Watcher { solving, trace, arrived, told: Bounds::default(), last_written: arrived };
    if let Ok(solved) = timeout(FIRST_WAIT, &mut watcher.solving).await {
        watcher.solving = Box::pin(std::future::ready(Ok(solved?)));
    }
    let first = watcher.progress();
    let rest = stream::unfold(Some(watcher), |watcher| async {
        let mut watcher = watcher?;
        let next = watcher.next().await;
        let is_last = next.is_err();
        Some((next, (!is_last).then_some(watcher)))
    });
    let rest = rest.flat_map(move |next| match next {
        Ok(event) => stream::iter([Ok(event)]).left_stream(),
        Err(solved) => last_event(&app, solved).right_stream(),
    });
    Ok(respond::send_live(stream::iter([Ok(first)]).chain(rest), media::EVENTS))
}

impl Watcher {
    /// What to write next, or else how the search ended.
    async fn next(&mut self) -> Result<Bytes, Solved> {
        loop {
            if let Ok(solved) = timeout(BETWEEN_EVENTS, &mut self.solving).await {
                return Err(solved);
            } else if self.trace.bounds() != self.told {
                return Ok(self.progress());
            } else if self.last_written.elapsed() >= LONGEST_SILENCE {
                self.last_written = Instant::now();
                return Ok(Bytes::from_static(b": searching\n\n"));
            }
        }
    }

    fn progress(&mut self) -> Bytes {
        (self.told, self.last_written) = (self.trace.bounds(), Instant::now());
        let Bounds { length, lower_bound } = self.told;
        let data =
            serde_json::to_string(&Progress { length, lower_bound, elapsed_ms: elapsed_ms(self.arrived) });
        format!("event: progress\ndata: {}\n\n", data.expect("progress is plain data")).into()
    }
}

fn last_event(app: &App, solved: Solved) -> impl Stream<Item = io::Result<Bytes>> + use<> {
    let (head, reply) = match solved {
        Ok(reply) => ("event: result\ndata: ", reply),
        Err(error) => ("event: error\ndata: ", Outgoing::refusal(&error, Format::Json, None)),
    };
    app.metrics.record_streamed("/solve", &reply.ending);
    let text = |text: &'static str| stream::iter([Ok(text.into())]);
    // The reply is one line, which it ends itself.
    text(head).chain(reply.content.into_stream()).chain(text("\n"))
}

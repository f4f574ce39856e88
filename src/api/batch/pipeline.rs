//! Answers as many lines at once as there are workers, and puts the replies in order.
//!
//! A line is begun only when there is room for its reply, so a slow line or a slow reader holds the rest back.

use std::io;
use std::pin::Pin;
use std::sync::Arc;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, future, stream};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::task::JoinSet;

use super::line::{self, Terms};
use crate::api::ending::Ending;
use crate::api::reply::{CSV_HEADER, Content, Format, Outgoing, PIECE_BYTES};
use crate::service::Service;

/// For replies that wait for earlier ones, or for the reader.
const WINDOW_BYTES: usize = 12 * PIECE_BYTES;

/// More would gain nothing on easy lines, and hard ones borrow the other workers.
const MOST_AT_ONCE: usize = 32;

/// Easy lines never wait, so other requests get the thread after this many. As many are sent together.
const LINES_A_RUN: usize = 16;

/// A reply, with its room in the window.
type Answer = (Outgoing, OwnedSemaphorePermit);

struct Shared {
    service: Arc<Service>,
    terms: Terms,
    window: Arc<Semaphore>,
    source: Mutex<Source>,
}

struct Source {
    lines: Pin<Box<dyn Stream<Item = (usize, Bytes)> + Send>>,
    /// Takes a promise of each line's answer, in order.
    answers: mpsc::UnboundedSender<oneshot::Receiver<Answer>>,
}

fn at_once(service: &Service) -> usize {
    service.workers().min(MOST_AT_ONCE)
}

fn window_bytes(service: &Service) -> usize {
    WINDOW_BYTES + at_once(service) * PIECE_BYTES
}

/// What answering takes, beside the lines themselves and any large boards.
pub fn working_bytes(service: &Service) -> usize {
    window_bytes(service) + LINES_A_RUN * PIECE_BYTES
}

/// The replies, end to end. Dropping the stream stops the work. `observe` hears of each as it goes out.
pub fn answer(
    service: Arc<Service>,
    lines: impl Stream<Item = Bytes> + Send + 'static,
    terms: Terms,
    mut observe: impl FnMut(&Ending) + Send + 'static,
) -> impl Stream<Item = io::Result<Bytes>> + Send + 'static {
    let header = (terms.format == Format::Csv).then(|| Ok(Bytes::from_static(CSV_HEADER.as_bytes())));
    let (answers, mut promised) = mpsc::unbounded_channel();
    let source = Mutex::new(Source { lines: Box::pin(lines.enumerate().fuse()), answers });
    let (window, at_once) = (Arc::new(Semaphore::new(window_bytes(&service))), at_once(&service));
    let shared = Arc::new(Shared { service, terms, window, source });
    let tasks: JoinSet<_> = (0..at_once).map(|_| work(Arc::clone(&shared))).collect();
    let promised = stream::poll_fn(move |context| {
        let _aborted_with_the_stream = &tasks;
        promised.poll_recv(context)
    });
    let pieces = promised.then(|answer| answer).flat_map(move |answer| match answer {
        Ok((Outgoing { ending, content, .. }, _room)) => {
            observe(&ending);
            content.into_stream().left_stream()
        }
        Err(_) => stream::once(future::err(io::ErrorKind::UnexpectedEof.into())).right_stream(),
    });
    stream::iter(header)
        .chain(pieces)
        .ready_chunks(LINES_A_RUN)
        .map(|pieces| Ok(pieces.into_iter().collect::<io::Result<Vec<_>>>()?.concat().into()))
}

async fn work(shared: Arc<Shared>) {
    let Shared { service, terms, window, source } = &*shared;
    for answered in 1.. {
        let Ok(mut room) = Arc::clone(window).acquire_many_owned(PIECE_BYTES as u32).await else { return };
        let (answer, promise) = oneshot::channel();
        let (index, line) = {
            let mut source = source.lock().await;
            let Some(next) = source.lines.next().await else { return };
            let _ = source.answers.send(promise);
            next
        };
        let reply = line::answer(service, terms, index, line).await;
        if let Content::Whole(bytes) = &reply.content {
            drop(room.split(PIECE_BYTES.saturating_sub(bytes.capacity())));
        }
        let _ = answer.send((reply, room));
        if answered % LINES_A_RUN == 0 {
            tokio::task::yield_now().await;
        }
    }
}

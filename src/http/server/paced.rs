//! A socket that gives up on a client who does not read, or reads only a trickle.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep, sleep};

/// Waiting for the client uses up patience, and never more than this is in hand.
const MOST_PATIENCE: Duration = Duration::from_secs(15);

/// Each byte that the client takes earns this much back, so 64 KiB a second keeps a connection for good.
const EARNED_PER_BYTE: Duration = Duration::from_micros(15);

pub struct Paced<S> {
    socket: S,
    patience: Duration,
    /// While a write is blocked, the end of patience.
    stall: Option<Pin<Box<Sleep>>>,
}

impl<S: Unpin> Paced<S> {
    pub fn new(socket: S) -> Self {
        Self { socket, patience: MOST_PATIENCE, stall: None }
    }

    fn pace(&mut self, context: &mut Context, write: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        let Poll::Ready(written) = write? else {
            let patience = self.patience;
            ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(patience))).as_mut().poll(context));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        };
        if let Some(stall) = self.stall.take() {
            self.patience = stall.deadline().saturating_duration_since(Instant::now());
        }
        self.patience = MOST_PATIENCE.min(self.patience + EARNED_PER_BYTE * written as u32);
        Poll::Ready(Ok(written))
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Paced<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        into: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(context, into)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Paced<S> {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.socket).poll_write_vectored(context, slices);
        self.pace(context, write)
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

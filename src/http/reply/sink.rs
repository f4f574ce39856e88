//! Where a reply's bytes go: into one piece, or through a channel as the client reads.

use std::io::{self, Write};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use axum::body::{Body, HttpBody};
use bytes::Bytes;
use hyper::body::Frame;
use serde::Serialize;
use tokio::sync::mpsc;

use super::views;

/// The most that is written on an async thread, and the size of a streamed reply's pieces.
const PIECE_BYTES: usize = 32 << 10;
const FIRST_BYTES: usize = 4 << 10;

/// The pieces being written, passed on and sent, and the writing thread's stack.
pub const STREAM_BYTES: usize = 5 * PIECE_BYTES;

/// `None` if it does not fit in one piece.
pub fn at_once(write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Option<Vec<u8>> {
    let mut sink = Sink { piece: Vec::with_capacity(FIRST_BYTES), pieces: None };
    write(&mut sink).ok().map(|()| sink.piece)
}

pub fn stream(write: impl FnOnce(&mut Sink) -> io::Result<()> + Send + 'static) -> Body {
    let (sender, pieces) = mpsc::channel(1);
    tokio::task::spawn_blocking(move || {
        let mut sink = Sink { piece: Vec::with_capacity(PIECE_BYTES), pieces: Some(sender.clone()) };
        if write(&mut sink).and_then(|()| sink.pass_on()).is_ok() {
            let _ = sender.blocking_send(Piece::End);
        }
    });
    Body::new(Pieces { pieces, should_yield: false, is_whole: false })
}

enum Piece {
    Data(Bytes),
    End,
}

/// Where a reply is written. With nowhere to pass pieces on to, it fails when the first is full.
pub struct Sink {
    piece: Vec<u8>,
    pieces: Option<mpsc::Sender<Piece>>,
}

impl Sink {
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *self, views::PassingThrough))?;
        self.write_all(b"\n")
    }

    #[cold]
    fn pass_on(&mut self) -> io::Result<()> {
        let pieces = self.pieces.as_ref().ok_or(io::ErrorKind::StorageFull)?;
        let piece = std::mem::replace(&mut self.piece, Vec::with_capacity(PIECE_BYTES));
        pieces.blocking_send(Piece::Data(piece.into())).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    #[cold]
    fn write_across_pieces(&mut self, bytes: &[u8]) -> io::Result<()> {
        for part in bytes.chunks(PIECE_BYTES) {
            if self.piece.len() + part.len() > PIECE_BYTES {
                self.pass_on()?;
            }
            self.piece.extend_from_slice(part);
        }
        Ok(())
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.piece.len() + bytes.len() > PIECE_BYTES {
            return self.write_across_pieces(bytes);
        }
        self.piece.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Pieces {
    pieces: mpsc::Receiver<Piece>,
    should_yield: bool,
    is_whole: bool,
}

impl HttpBody for Pieces {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        // Compressing a piece takes a while, so other requests get the thread between pieces.
        if std::mem::take(&mut self.should_yield) {
            ready!(pin!(tokio::task::yield_now()).poll(context));
        }
        let piece = ready!(self.pieces.poll_recv(context));
        self.should_yield = true;
        Poll::Ready(match piece {
            Some(Piece::Data(bytes)) => Some(Ok(Frame::data(bytes))),
            Some(Piece::End) => {
                self.is_whole = true;
                None
            }
            // The compressor asks once more, for trailers.
            None if self.is_whole => None,
            // The writer panicked. Breaking the connection tells the client that the reply is not whole.
            None => Some(Err(io::ErrorKind::UnexpectedEof.into())),
        })
    }
}

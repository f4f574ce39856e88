//! Where a reply's bytes go: into one piece, or through a channel as the reader takes them.

use std::io::{self, Write};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::Stream;
use serde::Serialize;
use tokio::sync::mpsc;

/// The most that is written on an async thread, and the size of a streamed reply's pieces.
pub const PIECE_BYTES: usize = 32 << 10;
const FIRST_BYTES: usize = 4 << 10;

/// The pieces being written, passed on and sent, and the writing thread's stack.
pub const STREAM_BYTES: usize = 5 * PIECE_BYTES;

/// `None` if it does not fit in one piece.
pub fn at_once(write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Option<Vec<u8>> {
    let mut sink = Sink { piece: Vec::with_capacity(FIRST_BYTES), overflow: Overflow::Fail };
    write(&mut sink).ok().map(|()| sink.piece)
}

/// For what is known to be short.
pub fn unbounded(write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Vec<u8> {
    let mut sink = Sink { piece: Vec::new(), overflow: Overflow::Grow };
    write(&mut sink).expect("a vector takes any bytes");
    sink.piece
}

/// An error means that the writer panicked.
pub fn stream(write: impl FnOnce(&mut Sink) -> io::Result<()> + Send + 'static) -> Pieces {
    let (sender, pieces) = mpsc::channel(1);
    tokio::task::spawn_blocking(move || {
        let mut sink =
            Sink { piece: Vec::with_capacity(PIECE_BYTES), overflow: Overflow::Send(sender.clone()) };
        if write(&mut sink).and_then(|()| sink.pass_on()).is_ok() {
            let _ = sender.blocking_send(Piece::End);
        }
    });
    Pieces { pieces, should_yield: false }
}

enum Piece {
    Data(Bytes),
    End,
}

/// What is done with a piece that is full.
enum Overflow {
    Fail,
    Grow,
    Send(mpsc::Sender<Piece>),
}

/// Where a reply is written.
pub struct Sink {
    piece: Vec<u8>,
    overflow: Overflow,
}

impl Sink {
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Many small writes, of `N` bytes at most in all, for the price of one.
    #[inline]
    pub fn write_parts<const N: usize>(&mut self, write: impl FnOnce(&mut Parts<N>)) -> io::Result<()> {
        if self.piece.len() + N > PIECE_BYTES {
            self.pass_on()?;
        }
        let before = self.piece.len();
        self.piece.extend_from_slice(&[0; N]);
        let mut parts = Parts::new(self.piece.last_chunk_mut().expect("it was just added"));
        write(&mut parts);
        let length = before + parts.used;
        self.piece.truncate(length);
        Ok(())
    }

    #[cold]
    fn pass_on(&mut self) -> io::Result<()> {
        let pieces = match &self.overflow {
            Overflow::Fail => return Err(io::ErrorKind::StorageFull.into()),
            Overflow::Grow => return Ok(()),
            Overflow::Send(pieces) => pieces,
        };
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

    #[inline(always)]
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

pub struct Parts<'a, const N: usize> {
    room: &'a mut [u8; N],
    used: usize,
}

impl<'a, const N: usize> Parts<'a, N> {
    pub fn new(room: &'a mut [u8; N]) -> Self {
        Self { room, used: 0 }
    }

    pub fn take_back(&mut self, length: usize) {
        self.used -= length;
    }

    pub fn used(&self) -> usize {
        self.used
    }

    #[inline]
    pub fn add<const LENGTH: usize>(&mut self, part: &[u8; LENGTH]) {
        self.add_first(LENGTH, part);
    }

    /// Copying a fixed length takes neither a call nor a branch. It needs room for all of `part`.
    #[inline]
    pub fn add_first<const LENGTH: usize>(&mut self, length: usize, part: &[u8; LENGTH]) {
        self.room[self.used..][..LENGTH].copy_from_slice(part);
        self.used += length;
    }
}

pub struct Pieces {
    pieces: mpsc::Receiver<Piece>,
    should_yield: bool,
}

impl Stream for Pieces {
    type Item = io::Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        // Compressing a piece takes a while, so other requests get the thread between pieces.
        if std::mem::take(&mut self.should_yield) {
            ready!(pin!(tokio::task::yield_now()).poll(context));
        }
        let piece = ready!(self.pieces.poll_recv(context));
        self.should_yield = true;
        Poll::Ready(match piece {
            Some(Piece::Data(bytes)) => Some(Ok(bytes)),
            Some(Piece::End) => None,
            None => Some(Err(io::ErrorKind::UnexpectedEof.into())),
        })
    }
}

//! Logs go to standard error: as text on a terminal, and as JSON lines elsewhere.
//!
//! A thread of its own writes them, so a slow or stuck reader costs lines and never stalls a request.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use super::json_lines::JsonLines;

/// Lines are dropped while this much is waiting.
const MOST_WAITING_BYTES: usize = 1 << 20;

/// Lines gather for this long after each write, so that a busy server makes few system calls.
const GATHER: Duration = Duration::from_millis(5);

const FLUSH_PATIENCE: Duration = Duration::from_millis(500);

static WAITING: Mutex<Waiting> = Mutex::new(Waiting { lines: Vec::new(), dropped: 0, is_writing: false });
static CHANGED: Condvar = Condvar::new();

struct Waiting {
    lines: Vec<u8>,
    dropped: u64,
    is_writing: bool,
}

/// Takes one whole line at each write.
struct Spool;

impl Write for Spool {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = WAITING.lock();
        if waiting.lines.len() < MOST_WAITING_BYTES {
            waiting.lines.extend_from_slice(line);
            CHANGED.notify_all();
        } else {
            waiting.dropped += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn start() {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::registry().with(filter);
    if io::stderr().is_terminal() {
        logs.with(fmt::layer().with_target(false).with_writer(|| Spool)).init();
    } else {
        logs.with(JsonLines(|| Spool)).init();
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panic")));
    std::thread::spawn(write_forever);
}

/// A command that prints an answer logs only under `RUST_LOG`.
pub fn start_if_asked() {
    if std::env::var_os(EnvFilter::DEFAULT_ENV).is_some_and(|filter| !filter.is_empty()) {
        start();
    }
}

/// Waits briefly for the last lines to be written.
pub fn finish() {
    let is_busy = |waiting: &mut Waiting| waiting.is_writing || !waiting.lines.is_empty();
    CHANGED.wait_while_for(&mut WAITING.lock(), is_busy, FLUSH_PATIENCE);
}

fn write_forever() {
    let mut lines = Vec::new();
    loop {
        let mut waiting = WAITING.lock();
        waiting.is_writing = false;
        CHANGED.notify_all();
        CHANGED.wait_while(&mut waiting, |waiting| waiting.lines.is_empty());
        std::mem::swap(&mut lines, &mut waiting.lines);
        waiting.is_writing = true;
        let dropped = std::mem::take(&mut waiting.dropped);
        drop(waiting);

        let _ = io::stderr().write_all(&lines);
        lines.clear();
        if dropped > 0 {
            tracing::warn!(dropped, "log lines were dropped, as standard error was not read in time");
        }
        std::thread::sleep(GATHER);
    }
}

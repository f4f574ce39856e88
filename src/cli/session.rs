//! What the commands on puzzles run in: the server's solver and queues without the server, Ctrl-C, and the output.

use std::io::{self, IsTerminal, Write};
use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tokio::signal::ctrl_c;
use tokio::time::timeout;

use super::config::Config;
use super::logging;
use crate::api::ending::Ending;
use crate::api::error::{ApiError, Code};
use crate::api::reply::{Format, Outgoing};
use crate::api::solve::FIELDS;
use crate::service::Service;

/// A year, which keeps deadlines far from overflow.
pub const MOST_TIME_MS: u64 = 365 * 24 * 3600 * 1000;

const UNSOLVABLE: u8 = 1;
const BAD_INPUT: u8 = 2;
const TIMEOUT: u8 = 3;
const FAILED: u8 = 4;
/// What a shell reports for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

/// Quick work shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(300);
const BETWEEN_DRAWS: Duration = Duration::from_millis(100);

/// Why a command gave no answer.
pub struct Fault {
    status: u8,
    message: String,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { status: BAD_INPUT, message }
    }
}

impl From<ApiError> for Fault {
    /// The fields that it names are flags here.
    fn from(error: ApiError) -> Self {
        let fields = FIELDS.iter().map(String::as_str).filter(|&field| field != "start");
        let message = fields
            .chain(["tiles", "height", "seed", "distance", "deal", "unique"])
            .fold(error.detail, |detail, field| {
                detail.replace(&format!("`{field}`"), &format!("--{}", field.replace('_', "-")))
            });
        Self {
            status: if matches!(error.code, Code::Internal | Code::Overloaded) { FAILED } else { BAD_INPUT },
            message,
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self { status: FAILED, message: format!("cannot write the answer: {error}") }
    }
}

/// `work` returns the exit status.
pub fn run(config: &Config, work: impl AsyncFnOnce(&Arc<Service>) -> Result<u8, Fault>) -> ExitCode {
    let start = || {
        let (shares, runtime) = (config.shares()?, config.runtime()?);
        logging::start_if_asked();
        let service = Arc::new(Service::new(config.solver()?, shares, None));
        let status = runtime.block_on(work(&service));
        service.close();
        runtime.shutdown_background();
        // The process is about to end, and freeing a large cache would only delay that.
        std::mem::forget(service);
        status
    };
    let status = start().unwrap_or_else(|Fault { status, message }| {
        let _ = writeln!(io::stderr(), "error: {message}");
        status
    });
    logging::finish();
    status.into()
}

/// From now on, the first Ctrl-C has searches finish with what they have, and the second ends the process.
/// Until then it ends it at once, as someone who is typing a board expects.
pub fn catch_ctrl_c(service: &Arc<Service>) {
    let service = Arc::clone(service);
    tokio::spawn(async move {
        if ctrl_c().await.is_ok() {
            service.close();
            let _ = ctrl_c().await;
            std::process::exit(INTERRUPTED.into());
        }
    });
}

/// Writes one reply, and returns its exit status. In JSON, an error is written as the server would send it too.
/// If the reply `lacks_warnings`, they go to standard error.
pub async fn answer(
    reply: Result<Outgoing, ApiError>,
    format: Format,
    lacks_warnings: bool,
) -> Result<u8, Fault> {
    if let (Err(error), Format::Json) = (&reply, format) {
        print(Outgoing::refusal(error, format, None).content.into_stream(), &ProgressBar::hidden()).await?;
    }
    let Outgoing { ending, warnings, content } = reply?;
    for warning in warnings.iter().filter(|_| lacks_warnings) {
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    print(content.into_stream(), &ProgressBar::hidden()).await?;
    Ok(match ending.outcome {
        Ending::UNSOLVABLE => UNSOLVABLE,
        Ending::TIMEOUT => TIMEOUT,
        _ => 0,
    })
}

/// A reader that has seen enough, as `head` has, is no fault.
pub async fn print(pieces: impl Stream<Item = io::Result<Bytes>>, bar: &ProgressBar) -> io::Result<()> {
    let (mut pieces, shares_screen) = (pin!(pieces), io::stdout().is_terminal());
    while let Some(piece) = pieces.next().await.transpose()? {
        let write = || io::stdout().write_all(&piece).and_then(|()| io::stdout().flush());
        match if shares_screen { bar.suspend(write) } else { write() } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}

/// Hidden until [`with_bar`] shows it.
pub fn bar(template: &str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style)
}

/// Shows the bar on standard error while long work runs, if that is a terminal.
pub async fn with_bar<T>(bar: &ProgressBar, mut update: impl FnMut(), work: impl Future<Output = T>) -> T {
    let (mut work, mut wait) = (pin!(work), BAR_AFTER);
    if !io::stderr().is_terminal() {
        return work.await;
    }
    loop {
        if let Ok(done) = timeout(wait, &mut work).await {
            bar.finish_and_clear();
            return done;
        } else if std::mem::replace(&mut wait, BETWEEN_DRAWS) == BAR_AFTER {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        update();
        bar.tick();
    }
}

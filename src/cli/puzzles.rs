//! The commands `solve`, `scramble` and `analyze`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use super::arguments::{Design, Scramble, Solve};
use super::batch_file::{self, Requests};
use super::session::{self, Fault, INTERRUPTED, MOST_TIME_MS, with_bar};
use super::{input, warm_up};
use crate::api::analyze;
use crate::api::batch::{self, Terms};
use crate::api::error::Code;
use crate::api::reply::Format;
use crate::api::request::{Defaults, Received};
use crate::api::scramble::{deal, random_seed};
use crate::api::solve::{FIELDS, Task};
use crate::notation::count;
use crate::service::{Bounds, Service, Trace};

/// Lines that have been read and wait for their turn. Each may be as long as a request.
const READ_AHEAD: usize = 16;

pub async fn solve(service: &Arc<Service>, arguments: &Solve) -> Result<u8, Fault> {
    let (format, defaults) = (arguments.format()?, arguments.fields()?);
    if let Some(path) = &arguments.batch {
        let requests = batch_file::read(path, &arguments.rules, &defaults, service.bodies.limit())?;
        return solve_batch(service, path, requests, Terms { format, most_ms: MOST_TIME_MS, defaults }).await;
    }
    let text = input::board(arguments.start.as_deref().unwrap_or_default())?;
    let request = if batch::is_json(&text) { text.clone() } else { json!({"start": text}).to_string() };
    session::catch_ctrl_c(service);
    let solving = async {
        let received = Received::new(service, request.as_bytes(), &defaults);
        let task = Task::admit(service, received, &FIELDS, MOST_TIME_MS).await.map_err(|mut error| {
            error.detail += advice(arguments, &text, &defaults, error.code).unwrap_or_default();
            error
        })?;
        let (time, trace) = (task.time(), Trace::default());
        let bar = session::bar("{wide_bar} {elapsed_precise}  {msg}", Some(time.limit.as_millis() as u64));
        let update = || {
            bar.set_position(time.arrived.elapsed().as_millis() as u64);
            bar.set_message(describe(trace.bounds()));
        };
        with_bar(&bar, update, task.run(service, &trace, format)).await
    };
    session::answer(solving.await, format, format == Format::Svg).await
}

/// For a start that was refused, and may not have been meant as one board.
fn advice(arguments: &Solve, text: &str, defaults: &Defaults, code: Code) -> Option<&'static str> {
    let is_several = match code {
        Code::MalformedJson => text.lines().filter(|line| batch::is_json(line)).count() > 1,
        Code::InvalidBoard | Code::GoalMismatch | Code::BoardTooLarge => {
            arguments.rules.split(text, defaults.get("goal")).is_ok_and(|boards| boards.len() > 1)
        }
        _ => false,
    };
    let may_be_path = arguments.start.as_deref() == Some(text) && !text.contains(char::is_whitespace);
    if is_several {
        Some(" For several puzzles, use --batch.")
    } else {
        (may_be_path && code == Code::InvalidBoard)
            .then_some(" If it was meant as a file's name, there is no such file.")
    }
}

fn describe(Bounds { length, lower_bound }: Bounds) -> String {
    let best = length
        .map_or("no solution yet".to_owned(), |length| format!("best {}", count(length as usize, "move")));
    format!("{best}, lower bound {lower_bound}")
}

async fn solve_batch(
    service: &Arc<Service>,
    path: &Path,
    requests: Requests,
    terms: Terms,
) -> Result<u8, Fault> {
    session::catch_ctrl_c(service);
    let (sender, mut receiver) = mpsc::channel(READ_AHEAD);
    let (report_fault, mut fault) = oneshot::channel();
    std::thread::spawn(move || {
        for line in requests.lines {
            match line.map(|line| sender.blocking_send(line)) {
                Ok(Ok(())) => {}
                Ok(Err(_)) => return,
                Err(error) => return drop(report_fault.send(error)),
            }
        }
    });
    let closing = Arc::clone(service);
    let lines = stream::iter(warm_up::if_worthwhile(service, &terms, &mut receiver).await)
        .chain(stream::poll_fn(move |context| receiver.poll_recv(context)))
        .take_until(async move { closing.closed().await });
    let bar = match requests.count {
        Some(count) => {
            session::bar("{wide_bar} {elapsed_precise}  {pos} of {len} answered", Some(count as u64))
        }
        None => session::bar("{spinner} {elapsed_precise}  {pos} answered", None),
    };
    let counter = bar.clone();
    let replies = batch::answer(Arc::clone(service), lines, terms, move |_| counter.inc(1));
    with_bar(&bar, || {}, session::print(replies, &bar)).await?;
    if service.is_closing() {
        return Ok(INTERRUPTED);
    }
    fault.try_recv().map_or(Ok(0), |error| Err(input::unreadable(path, &error).into()))
}

pub async fn scramble(service: &Arc<Service>, arguments: &Scramble) -> Result<u8, Fault> {
    let (format, Defaults(mut fields)) = (arguments.design.format(), arguments.fields()?);
    // Only JSON has room for the seed, without which a start could not be dealt again.
    let seed = (arguments.seed.is_none() && format != Format::Json).then(random_seed).transpose()?;
    fields.extend(seed.as_deref().map(|seed| ("seed", seed.into())));
    let (defaults, bar) = (Defaults(fields), session::bar("{spinner} {elapsed_precise}  dealing", None));
    session::catch_ctrl_c(service);
    let dealing = deal(service, Received::new(service, b"{}", &defaults), MOST_TIME_MS, format);
    let status =
        session::answer(with_bar(&bar, || {}, dealing).await, format, format != Format::Json).await?;
    if let Some(seed) = seed {
        let _ = writeln!(io::stderr(), "Seed: {seed}");
    }
    Ok(status)
}

pub async fn analyze(service: &Arc<Service>, arguments: &Design) -> Result<u8, Fault> {
    let (format, defaults) = (arguments.format(), arguments.fields()?);
    let bar = session::bar("{spinner} {elapsed_precise}  counting", None);
    session::catch_ctrl_c(service);
    let counting = analyze::analyze(service, Received::new(service, b"{}", &defaults), MOST_TIME_MS, format);
    session::answer(with_bar(&bar, || {}, counting).await, format, format == Format::Svg).await
}

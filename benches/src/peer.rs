//! Times an outside solver of blocks and cars. The README gives the lines that it reads and writes.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::json;

use crate::case::{Case, Truth};

const MOST_POSITIONS: usize = 100_000_000;

/// Returns the CPU time of one process that solves them all, and checks each length.
pub fn solve(program: &Path, cases: &[Case]) -> Result<Duration> {
    let mut input = tempfile::tempfile()?;
    for case in cases {
        let rules = json!([case.pieces, case.metric, if case.by_shape { "shape" } else { "label" }]);
        let rules = serde_json::from_value::<Vec<String>>(rules)?.join(" ");
        let [start, goal] = [&case.start, &case.goal].map(|board| board.join(" "));
        writeln!(input, "{rules} {MOST_POSITIONS} {} {} {start} {goal}", case.width, case.height())?;
    }
    input.rewind()?;
    let before = cpu_of_ended_children()?;
    let output =
        Command::new(program).stdin(input).output().with_context(|| program.display().to_string())?;
    let cpu = cpu_of_ended_children()? - before;
    ensure!(output.status.success(), "the peer ended with {}", output.status);
    let text = String::from_utf8(output.stdout)?;
    ensure!(text.lines().count() == cases.len(), "the peer must write a line for each case");
    for (case, line) in cases.iter().zip(text.lines()) {
        let found = match line.split_whitespace().next().map(str::parse::<isize>) {
            Some(Ok(-1)) => Truth::Unsolvable,
            Some(Ok(length @ 0..)) => Truth::Shortest(length as usize),
            _ => bail!("the peer answers `{line}` for {}", case.id),
        };
        ensure!(case.truth.allows(found), "the peer finds {found:?} for {}", case.id);
    }
    Ok(cpu)
}

fn cpu_of_ended_children() -> Result<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds().try_into()?))
}

//! Sends a set of cases one after another, and takes its measure.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use crate::case::{Case, Reply};
use crate::server::Server;

pub const DEFAULT_LIMIT: Duration = Duration::from_secs(2);
pub const LONGEST_LIMIT: Duration = Duration::from_secs(60);

pub struct Answer {
    pub length: Option<usize>,
    pub proven: bool,
    pub clock: Duration,
}

pub struct Run {
    pub answers: Vec<Answer>,
    /// The server's, up to the last answer.
    pub cpu: Duration,
    pub nodes: u64,
    cpu_before: Duration,
}

pub fn request(case: &Case, limit: Duration) -> String {
    let [start, goal] = [&case.start, &case.goal].map(|board| board.chunks(case.width).collect::<Vec<_>>());
    let mut body = json!({"start": start, "goal": goal, "boards": false});
    if case.multi {
        body["metric"] = "multi".into();
    }
    if limit != DEFAULT_LIMIT {
        body["time_limit_ms"] = json!(limit.as_millis());
    }
    body.to_string()
}

impl Run {
    /// Fails on a wrong answer.
    pub fn new(server: &Server, cases: &[Case], limit: Duration) -> Result<Self> {
        let cpu_before = server.cpu_time()?;
        let nodes_before = server.nodes()?;
        let answers =
            cases.iter().map(|case| ask(server, case, limit).with_context(|| format!("case {}", case.id)));
        let answers = answers.collect::<Result<_>>()?;
        let cpu = server.cpu_time()? - cpu_before;
        Ok(Self { answers, cpu, nodes: server.nodes()? - nodes_before, cpu_before })
    }

    /// The server's CPU time once the tables that the run set off are built too.
    pub fn settled_cpu(&self, server: &Server) -> Result<Duration> {
        server.settle()?;
        Ok(server.cpu_time()? - self.cpu_before)
    }

    pub fn proven(&self) -> String {
        format!("{}/{}", self.answers.iter().filter(|answer| answer.proven).count(), self.answers.len())
    }

    pub fn clock(&self) -> Duration {
        self.answers.iter().map(|answer| answer.clock).sum()
    }

    pub fn slowest(&self) -> Duration {
        self.answers.iter().map(|answer| answer.clock).max().unwrap_or_default()
    }

    /// `None` unless every case got a solution.
    pub fn total_length(&self) -> Option<usize> {
        self.answers.iter().map(|answer| answer.length).sum()
    }
}

pub fn ask(server: &Server, case: &Case, limit: Duration) -> Result<Answer> {
    let (body, began) = (request(case, limit), Instant::now());
    let text = server.solve(&body)?;
    let clock = began.elapsed();
    let reply: Reply = serde_json::from_str(&text)?;
    case.check(&reply)?;
    Ok(Answer { length: reply.length, proven: reply.is_proven(), clock })
}

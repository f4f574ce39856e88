//! Sends a set of cases one after another, and takes its measure.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use crate::case::{Case, Metric, Pieces};
use crate::referee::{self, Reply};
use crate::server::Server;

pub const DEFAULT_LIMIT: Duration = Duration::from_secs(2);
pub const LONGEST_LIMIT: Duration = Duration::from_secs(60);

pub struct Answer {
    pub length: Option<usize>,
    pub bound: usize,
    pub proven: bool,
    pub clock: Duration,
}

pub struct Run {
    pub answers: Vec<Answer>,
    /// The server's, up to the last answer.
    pub cpu: Duration,
    pub nodes: u64,
    pub tables_built: u64,
    cpu_before: Duration,
}

pub fn request(case: &Case, limit: Duration) -> String {
    let rows = |board: &Vec<String>| json!(board.chunks(case.width).collect::<Vec<_>>());
    let mut body = json!({"start": rows(&case.start), "boards": false});
    if case.other_goals.is_empty() {
        body["goal"] = rows(&case.goal);
    } else {
        body["goals"] = case.goals().map(rows).collect();
    }
    if case.pieces != Pieces::Tiles {
        body["pieces"] = json!(case.pieces);
    }
    if case.pieces != Pieces::Tiles || case.metric != Metric::Single {
        body["metric"] = json!(case.metric);
    }
    if case.by_shape {
        body["match"] = "shape".into();
    }
    if limit != DEFAULT_LIMIT {
        body["time_limit_ms"] = json!(limit.as_millis());
    }
    body.to_string()
}

impl Run {
    /// Fails on a wrong answer.
    pub fn new(server: &Server, cases: &[Case], limit: Duration) -> Result<Self> {
        let (nodes_before, tables_before) = (server.nodes()?, server.tables_built()?);
        let cpu_before = server.cpu_time()?;
        let answers =
            cases.iter().map(|case| ask(server, case, limit).with_context(|| format!("case {}", case.id)));
        let answers = answers.collect::<Result<_>>()?;
        let cpu = server.cpu_time()? - cpu_before;
        let (nodes, tables_built) = (server.nodes()? - nodes_before, server.tables_built()? - tables_before);
        Ok(Self { answers, cpu, nodes, tables_built, cpu_before })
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
    referee::check(case, &reply)?;
    Ok(Answer {
        length: reply.length,
        bound: reply.lower_bound.unwrap_or(0),
        proven: reply.is_proven(),
        clock,
    })
}

//! A batch's answers as CSV (RFC 4180), in which a spreadsheet finds no formula.
//!
//! Fields are quoted as they are written, since a solution may be too long to hold as text.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::Value;

use super::json::Tag;
use super::outcomes::Facts;
use super::sink::Sink;
use super::views::{BoardView, GoalView};
use crate::api::error::ApiError;
use crate::notation::{Reading, harmless};

pub const CSV_HEADER: &str = "index,id,status,length,optimal,lower_bound,solution,solutions,goal_index,pieces,metric,\
    start,goal,nodes,method,manhattan,cached,elapsed_ms,code,detail,warnings\r\n";

/// What is absent is left empty.
#[derive(Default)]
pub struct Row<'a> {
    pub status: &'a str,
    pub length: Option<usize>,
    pub lower_bound: Option<u32>,
    pub solution: Option<&'a dyn Display>,
    pub solutions: Option<u64>,
    pub goal_index: Option<usize>,
    pub puzzle: Option<(&'a Reading, Facts)>,
    /// An error's, or the reason why there is no solution.
    pub code: Option<&'a str>,
    pub detail: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub fn refusal(error: &'a ApiError) -> Self {
        Self {
            status: "error",
            code: Some(error.code.name()),
            detail: Some(&error.detail),
            ..Self::default()
        }
    }

    pub fn write(&self, sink: &mut Sink, tag: Option<&Tag>) -> io::Result<()> {
        let (reading, facts) = self.puzzle.unzip();
        let stats = facts.and_then(|facts| facts.stats);
        let mut row = Fields { sink, is_first: true };
        row.plain(tag.map(|tag| tag.index))?;
        match tag.and_then(|tag| tag.id.as_deref()).map(|id| id.get()) {
            Some(number) if number.parse::<f64>().is_ok() => row.plain(Some(number))?,
            id => row.text(id.map(|id| harmless(&id_text(id))))?,
        }
        row.plain(Some(self.status))?;
        row.plain(self.length)?;
        row.plain(self.length.zip(self.lower_bound).map(|(length, bound)| length == bound as usize))?;
        row.plain(self.lower_bound)?;
        row.text(self.solution)?;
        row.plain(self.solutions)?;
        row.plain(self.goal_index)?;
        row.plain(reading.map(|reading| reading.puzzle.pieces().name()))?;
        row.plain(facts.map(|facts| facts.metric.name()))?;
        // As JSON, a board is neither a formula nor a date, whatever its labels.
        row.json(reading.map(|reading| BoardView(reading.puzzle.shape(), &reading.labels.start)))?;
        row.json(
            reading.map(|reading| GoalView(reading, &reading.labels.goals[self.goal_index.unwrap_or(0)])),
        )?;
        row.plain(stats.map(|stats| stats.nodes))?;
        row.text(stats.and_then(|stats| stats.method))?;
        row.plain(stats.and_then(|stats| stats.manhattan))?;
        row.plain(facts.map(|facts| facts.cached))?;
        row.plain(facts.map(|facts| facts.elapsed_ms))?;
        row.plain(self.code)?;
        row.text(self.detail)?;
        row.text(reading.map(|reading| reading.warnings.join(" ")).filter(|text| !text.is_empty()))?;
        row.sink.write_all(b"\r\n")
    }
}

/// A string without its quotes, and any other JSON as it is.
fn id_text(json: &str) -> String {
    match json.starts_with('"').then(|| serde_json::from_str(json)) {
        Some(Ok(Value::String(text))) => text,
        _ => json.to_owned(),
    }
}

struct Fields<'a> {
    sink: &'a mut Sink,
    is_first: bool,
}

impl Fields<'_> {
    /// A number or a word of our own.
    fn plain(&mut self, value: Option<impl Display>) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            self.sink.write_all(b",")?;
        }
        value.map_or(Ok(()), |value| write!(self.sink, "{value}"))
    }

    fn text(&mut self, text: Option<impl Display>) -> io::Result<()> {
        self.quoted(text, |field, text| write!(field, "{text}"))
    }

    fn json(&mut self, value: Option<impl serde::Serialize>) -> io::Result<()> {
        self.quoted(value, |field, value| Ok(serde_json::to_writer(field, &value)?))
    }

    fn quoted<T>(
        &mut self,
        value: Option<T>,
        write: impl Fn(&mut Quoted, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.plain(value.as_ref().map(|_| '"'))?;
        let Some(value) = value else { return Ok(()) };
        write(&mut Quoted { sink: self.sink, is_empty: true }, value)?;
        self.sink.write_all(b"\"")
    }
}

/// The inside of a quoted field.
struct Quoted<'a> {
    sink: &'a mut Sink,
    is_empty: bool,
}

impl Write for Quoted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A spreadsheet may trim spaces before it looks for a formula. An apostrophe marks the cell as text.
        let is_first = !bytes.is_empty() && std::mem::take(&mut self.is_empty);
        let begins_with = |mark: &&str| bytes.starts_with(mark.as_bytes());
        if is_first && ["=", "+", "-", "@", "＝", "＋", "－", "＠", " ", "'"].iter().any(begins_with) {
            self.sink.write_all(b"'")?;
        }
        for part in bytes.split_inclusive(|&byte| byte == b'"') {
            self.sink.write_all(part)?;
            if part.ends_with(b"\"") {
                self.sink.write_all(b"\"")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

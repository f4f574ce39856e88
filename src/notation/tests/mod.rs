//! Boards and moves as people write them, read without a server.

mod any_form;
mod manual;
mod moves;
mod neighbours;
mod pasted;
mod plain;
mod refusals;
mod typed;

use crate::notation::{ErrorKind, Overrides, ReadError, Reading, read_puzzle};
use crate::puzzle::Cell;
use serde_json::Value;

fn overrides(request: &Value) -> Overrides<'_> {
    let width = request["width"].as_u64().map(|width| width as usize);
    Overrides {
        width,
        blank: request.get("blank"),
        wildcard: request.get("wildcard"),
        wall: request.get("wall"),
        ..Overrides::default()
    }
}

fn read(request: &Value) -> Result<Reading, ReadError> {
    read_puzzle(&request["start"], &request["goal"], &overrides(request))
}

/// The start and the goal, with rows split by `/`, cells by spaces, and `.` for a blank.
fn spelled(reading: &Reading) -> (String, String) {
    let spell = |cells: &[Cell], labels: &[Value]| {
        let label = |(&cell, label): (&Cell, &Value)| match label {
            _ if cell == Cell::BLANK => ".".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let labels: Vec<_> = cells.iter().zip(labels).map(label).collect();
        labels.chunks(reading.puzzle.shape().width()).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    };
    (
        spell(reading.puzzle.start(), &reading.labels.start),
        spell(reading.puzzle.goal(), &goal_labels(reading)),
    )
}

fn goal_labels(reading: &Reading) -> Vec<Value> {
    reading.labels.spell(&reading.labels.goals[0]).into_iter().cloned().collect()
}

fn code(error: &ReadError) -> &'static str {
    match error.kind {
        ErrorKind::InvalidRequest => "invalid_request",
        ErrorKind::InvalidBoard => "invalid_board",
        ErrorKind::GoalMismatch => "goal_mismatch",
        ErrorKind::BoardTooLarge => "board_too_large",
    }
}

/// Lists every fault at once, as a change to one rule tends to move several cases.
#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(25)].join("\n"));
}

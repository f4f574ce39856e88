//! Runs the examples of `docs/boards.md`.

use serde_json::{Value, json};

use super::{assert_none, code, read, spelled};

const MANUAL: &str = include_str!("../../../docs/boards.md");
/// What every drawn example shows.
const DRAWN: &str = "7 2 4/5 . 6/8 3 1";

/// The cells of each table row whose second cell is code, without their backticks.
fn rows() -> impl Iterator<Item = Vec<String>> {
    let cells = |line: &str| {
        line.split(" | ").map(|cell| cell.trim_matches(['|', ' ']).replace("\\|", "|")).collect()
    };
    let rows = MANUAL.lines().filter(|line| line.starts_with("| ")).map(cells);
    rows.filter(|cells: &Vec<String>| {
        cells[1].starts_with('`') && cells[1].contains('"') | cells[1].contains('[')
    })
    .map(|cells| cells[1..].iter().map(|cell| cell.trim_matches('`').to_owned()).collect())
}

/// A row gives a start or a whole request, and then a start, a goal or an error's code.
fn fault(cells: &[String]) -> Option<String> {
    let request = match serde_json::from_str(&cells[0]).unwrap() {
        request @ Value::Object(_) => request,
        start => json!({"start": start, "goal": "ordered"}),
    };
    let outcome = match read(&request) {
        Ok(reading) if cells[0].starts_with('{') => spelled(&reading).1,
        Ok(reading) => spelled(&reading).0,
        Err(error) => code(&error).to_owned(),
    };
    (outcome != cells[1]).then(|| format!("{request}: {outcome}"))
}

#[test]
fn every_row_of_the_tables_is_true() {
    assert!(rows().count() > 30);
    assert_none(rows().filter_map(|cells| fault(&cells)));
}

#[test]
fn every_drawing_is_the_same_board() {
    let drawings: Vec<_> =
        MANUAL.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(drawings.len() >= 4);
    assert_none(drawings.iter().filter_map(|drawing| fault(&[json!(drawing).to_string(), DRAWN.to_owned()])));
}

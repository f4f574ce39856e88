//! A puzzle to measure.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const BLANK: &str = ".";
pub const WALL: &str = "#";
pub const WILDCARD: &str = "*";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Truth {
    #[default]
    Solvable,
    Shortest(usize),
    Unsolvable,
}

impl Truth {
    /// Whether a solver that has searched to the end may find this.
    pub fn allows(self, found: Self) -> bool {
        self == found || (self == Self::Solvable && found != Self::Unsolvable)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    #[default]
    Tiles,
    Blocks,
    Cars,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    #[default]
    Single,
    Multi,
    Straight,
    Piece,
}

/// Rows and columns.
pub type Heading = [isize; 2];

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub id: String,
    pub width: usize,
    pub start: Vec<String>,
    pub goal: Vec<String>,
    /// Goals that will do as well.
    pub other_goals: Vec<Vec<String>>,
    pub pieces: Pieces,
    pub metric: Metric,
    /// Whether any piece of the right shape may fill a place in the goal.
    pub by_shape: bool,
    pub truth: Truth,
    /// A length that someone has reached.
    pub best: Option<usize>,
    /// A length that nobody can beat.
    pub floor: Option<usize>,
}

impl Case {
    /// Up, down, left and right.
    pub const HEADINGS: [Heading; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

    /// Rows are split by `/`, and cells by spaces.
    pub fn new(id: &str, start: &str, goal: &str, truth: Truth) -> Self {
        let width = cells(start).len() / start.split('/').count();
        Self { id: id.to_owned(), width, start: cells(start), goal: cells(goal), truth, ..Self::default() }
    }

    /// Reads one JSON object a line. Those that have a `request` of their own, or no `start`, are skipped.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for line in std::fs::read_to_string(path)?.lines().filter(|line| !line.trim().is_empty()) {
            let fields: Value = serde_json::from_str(line)?;
            if fields.get("request").is_some() || fields.get("start").is_none() {
                continue;
            }
            let text = |key: &str| fields[key].as_str().with_context(|| format!("a case has no `{key}`"));
            let truth = match fields.get("length") {
                None => Truth::Solvable,
                Some(Value::Null) => Truth::Unsolvable,
                Some(length) => Truth::Shortest(length.as_u64().context("a `length` is no number")? as usize),
            };
            let goals: Vec<String> = optional(&fields, "goals")?;
            let goal = goals.first().map_or_else(|| text("goal"), |first| Ok(first))?;
            cases.push(Self {
                other_goals: goals.iter().skip(1).map(|goal| cells(goal)).collect(),
                pieces: optional(&fields, "pieces")?,
                metric: optional(&fields, "metric")?,
                by_shape: fields["match"] == "shape",
                best: optional(&fields, "best")?,
                floor: optional(&fields, "floor")?,
                ..Self::new(text("id")?, text("start")?, goal, truth)
            });
        }
        Ok(cases)
    }

    pub fn height(&self) -> usize {
        self.start.len() / self.width
    }

    pub fn distance(&self, a: usize, b: usize) -> usize {
        (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width)
    }

    /// The goal cell of what each cell holds, if the goal gives everything one home.
    pub fn homes(&self) -> Option<Vec<usize>> {
        let homes: HashMap<_, _> = self.goal.iter().zip(0..).collect();
        self.start
            .iter()
            .map(|held| homes.get(held).copied().filter(|_| homes.len() == self.goal.len()))
            .collect()
    }

    pub fn manhattan(&self) -> Option<usize> {
        let tiles = self.homes()?.into_iter().enumerate().filter(|&(cell, _)| self.start[cell] != BLANK);
        Some(tiles.map(|(cell, home)| self.distance(cell, home)).sum())
    }

    pub fn goals(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.goal).chain(&self.other_goals)
    }

    /// The cells of the piece that covers a cell, in reading order. A blank or a wall has none.
    pub fn piece_at(&self, board: &[impl AsRef<str>], cell: usize) -> Vec<usize> {
        match board[cell].as_ref() {
            BLANK | WALL => Vec::new(),
            _ if self.pieces == Pieces::Tiles => vec![cell],
            label => (0..board.len()).filter(|&other| board[other].as_ref() == label).collect(),
        }
    }

    /// `None` past the edge.
    pub fn step(&self, cell: usize, [rows, columns]: Heading) -> Option<usize> {
        let row = (cell / self.width).checked_add_signed(rows)?;
        let column = (cell % self.width).checked_add_signed(columns)?;
        (row < self.height() && column < self.width).then(|| row * self.width + column)
    }

    /// Whether a heading runs along a bar.
    pub fn is_along(&self, bar: &[usize], heading: Heading) -> bool {
        bar.iter().any(|&cell| self.step(cell, heading).is_some_and(|next| bar.contains(&next)))
    }
}

fn cells(board: &str) -> Vec<String> {
    board.split([' ', '/']).map(str::to_owned).collect()
}

/// A field that may be left out.
fn optional<T: DeserializeOwned + Default>(fields: &Value, key: &str) -> Result<T> {
    let given =
        Option::<T>::deserialize(&fields[key]).with_context(|| format!("a case has a bad `{key}`"))?;
    Ok(given.unwrap_or_default())
}

//! A puzzle as it was sent.

use std::sync::LazyLock;

use serde_json::Value;

use super::{advice, draw};
use crate::puzzle::solvability::Obstacle;
use crate::puzzle::{Pieces, Puzzle};

/// What a request says in place of what would be detected or assumed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides<'a> {
    pub width: Option<usize>,
    pub blank: Option<&'a Value>,
    pub wildcard: Option<&'a Value>,
    pub wall: Option<&'a Value>,
    pub pieces: Pieces,
    pub matching: Match,
    /// The label of the piece that must exit.
    pub target: Option<&'a Value>,
}

/// What fills a place in the goal: the piece with that `label`, or any piece of that `shape`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(rename_all = "snake_case"))]
pub enum Match {
    #[default]
    Label,
    Shape,
}

/// A puzzle, and how its sender spelled it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub puzzle: Puzzle,
    pub labels: Labels,
    /// Sentences on what is valid, but probably not meant.
    pub warnings: Vec<String>,
}

impl Reading {
    /// Why it is unsolvable, in its sender's labels.
    pub fn explain(&self, obstacle: &Obstacle) -> String {
        let proof = obstacle.explain(&self.puzzle, &|cell| self.labels.text(cell));
        proof + advice::on_pieces(&self.puzzle).unwrap_or_default()
    }
}

/// The spellings to send back, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    /// Every blank here is spelled as `blank`.
    pub start: Vec<Value>,
    pub goals: Vec<GoalLabels>,
    pub blank: Value,
}

impl Labels {
    /// What starts on a cell, fit for a message or a terminal.
    pub fn text(&self, cell: usize) -> String {
        draw::label(&self.start[cell])
    }

    pub fn spell<'a>(&'a self, goal: &'a GoalLabels) -> Vec<&'a Value> {
        static WILDCARD: LazyLock<Value> = LazyLock::new(|| "*".into());
        static WALL: LazyLock<Value> = LazyLock::new(|| "#".into());
        let spell = |label: &Label| match *label {
            Label::Start(cell) => &self.start[usize::from(cell)],
            Label::Own(index) => &goal.own[usize::from(index)],
            Label::Wildcard => &*WILDCARD,
            Label::Wall => &*WALL,
        };
        goal.cells.iter().map(spell).collect()
    }
}

/// A goal's spellings, in few bytes, as there may be thousands of goals.
#[derive(Clone, Debug, PartialEq)]
pub struct GoalLabels {
    pub(super) cells: Vec<Label>,
    /// The labels that the start lacks, which only draw shapes.
    pub(super) own: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    /// That of a cell of the start.
    Start(u16),
    Own(u16),
    Wildcard,
    Wall,
}

impl GoalLabels {
    /// With wildcards on all cells but those that are kept.
    pub fn masked(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mask = |(cell, &label)| if is_kept(cell) { label } else { Label::Wildcard };
        Self { cells: self.cells.iter().enumerate().map(mask).collect(), own: self.own.clone() }
    }

    /// What it holds on the heap, at most.
    pub fn bytes(&self) -> usize {
        let own = self.own.iter().map(|label| 2 * size_of::<Value>() + label.as_str().map_or(0, str::len));
        size_of::<Self>() + size_of_val(&*self.cells) + own.sum::<usize>()
    }
}

//! A puzzle as it was sent.

use serde_json::Value;

use super::draw;
use crate::puzzle::Puzzle;
use crate::puzzle::solvability::Obstacle;

/// What a request says in place of what would be detected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides<'a> {
    pub width: Option<usize>,
    pub blank: Option<&'a Value>,
    pub wildcard: Option<&'a Value>,
}

/// A puzzle, and how its sender spelled it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub puzzle: Puzzle,
    pub labels: Labels,
}

impl Reading {
    /// Why it is unsolvable, in its sender's labels.
    pub fn explain(&self, obstacle: &Obstacle) -> String {
        obstacle.explain(&self.puzzle, &|cell| self.labels.text(cell))
    }
}

/// The spellings to send back, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    /// Every blank here is spelled as `blank`.
    pub start: Vec<Value>,
    pub goal: Vec<Value>,
    pub blank: Value,
}

impl Labels {
    /// What starts on a cell, fit for a message or a terminal.
    pub fn text(&self, cell: usize) -> String {
        draw::label(&self.start[cell])
    }
}

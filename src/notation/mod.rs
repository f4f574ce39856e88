//! Boards and moves from text and JSON, and back.
//!
//! A board is read in three steps. `forms` and `text` list the ways in which it could be cut into
//! cells, `meaning` tells what the cells of a start and a goal stand for, and `read` keeps the one
//! pair of ways that makes a puzzle. Two such pairs are an error, never a guess.

mod draft;
mod draw;
mod error;
mod forms;
mod game;
mod kinds;
mod marks;
mod meaning;
mod named;
mod paste;
mod read;
mod script;
mod spell;
mod text;
mod token;
mod verify;

use serde_json::Value;

use crate::puzzle::Puzzle;

pub use draw::draw;
pub use error::{ErrorKind, ReadError};
pub use read::{read_puzzle, read_scramble};
pub use spell::{Notation, spell_moves};
pub use verify::{Directions, Illegal, Verification, verify};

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

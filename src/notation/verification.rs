//! What replaying a player's moves shows.

use serde_json::Value;

use super::reading::Reading;
use crate::puzzle::Move;

/// Is shown each legal move with its index. The indices begin again if the moves are read in another way.
pub type Observer<'a> = &'a mut dyn FnMut(usize, Move);

/// Whose directions a string of `UDLR` spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Directions {
    #[default]
    Tiles,
    Blank,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verification {
    pub legal: bool,
    pub solved: bool,
    /// The first goal that the last board meets, if it is solved.
    pub goal_index: Option<usize>,
    /// The legal moves, counted in the metric.
    pub length: usize,
    /// The labels after the last legal move, row by row.
    pub board: Vec<Value>,
    pub illegal: Option<Illegal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    /// Counts moves from 0.
    pub index: usize,
    pub detail: String,
}

impl Illegal {
    pub(super) fn new(index: usize, why: &str) -> Self {
        Self { index, detail: format!("The move at index {index} is illegal: {why}.") }
    }
}

impl Verification {
    /// `origins` holds, for each cell, the cell of the start whose content ends there.
    pub(super) fn new(reading: &Reading, origins: &[usize], length: usize, illegal: Option<Illegal>) -> Self {
        let cells: Vec<_> = origins.iter().map(|&origin| reading.puzzle.start()[origin]).collect();
        let board = origins.iter().map(|&origin| reading.labels.start[origin].clone()).collect();
        let legal = illegal.is_none();
        let goal_index = reading.puzzle.goal_met(&cells).filter(|_| legal);
        Self { legal, solved: goal_index.is_some(), goal_index, length, board, illegal }
    }
}

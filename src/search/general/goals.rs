//! Lists every position that meets a goal.

use super::Space;
use super::stock::{log2_arrangements, thing};
use crate::puzzle::Cell;

pub struct Goals {
    /// About how many there are.
    pub count: f64,
    board: Vec<Cell>,
    wildcards: Vec<usize>,
    /// What the wildcards hold next; `None` after the last order.
    filling: Option<Vec<Cell>>,
}

impl Goals {
    pub fn new(space: &Space) -> Self {
        let (board, spare) = (space.puzzle.goal().to_vec(), &space.stock.spare);
        let filling = (0..spare.len()).flat_map(|code| std::iter::repeat_n(thing(code), spare[code]));
        Self {
            count: log2_arrangements(spare).exp2(),
            wildcards: (0..board.len()).filter(|&cell| board[cell] == Cell::ANY).collect(),
            filling: Some(filling.collect()),
            board,
        }
    }

    pub fn next_board(&mut self) -> Option<&[Cell]> {
        let filling = self.filling.take()?;
        self.wildcards.iter().zip(&filling).for_each(|(&cell, &held)| self.board[cell] = held);
        self.filling = next_order(filling);
        Some(&self.board)
    }
}

/// The next distinct order of the same things, as in a dictionary.
fn next_order(mut things: Vec<Cell>) -> Option<Vec<Cell>> {
    let pivot = things.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = things.iter().rposition(|&thing| thing > things[pivot])?;
    things.swap(pivot, larger);
    things[pivot + 1..].reverse();
    Some(things)
}

//! What a puzzle holds, what its goal asks for, and what follows from the counts alone.

use crate::puzzle::{Cell, Puzzle};

/// A thing is the blank or a kind of tile, and is numbered by its [`Cell::code`].
pub struct Stock {
    pub held: Vec<usize>,
    /// How many of each thing end on wildcards.
    pub spare: Vec<usize>,
    /// The goal cell of each tile that is named, and alone of its kind.
    pub homes: Vec<Option<u16>>,
}

pub const BLANKS: usize = code(Cell::BLANK);

pub const fn code(cell: Cell) -> usize {
    cell.code() as usize
}

pub fn thing(code: usize) -> Cell {
    code.checked_sub(1).map_or(Cell::BLANK, Cell::tile)
}

/// The cells that hold or name a thing, each with its code.
pub fn things(board: &[Cell]) -> impl Iterator<Item = (usize, usize)> {
    board.iter().enumerate().filter(|&(_, &held)| held < Cell::WALL).map(|(cell, &held)| (cell, code(held)))
}

/// The number of distinct orders of things that come in these counts, as a power of two.
pub fn log2_arrangements(counts: &[usize]) -> f64 {
    let copies = counts.iter().flat_map(|&count| 1..=count);
    copies.zip(1..).map(|(copy, placed)| (f64::from(placed) / copy as f64).log2()).sum()
}

impl Stock {
    pub fn new(puzzle: &Puzzle) -> Self {
        let held = puzzle.census();
        let (mut spare, mut homes) = (held.clone(), vec![None; held.len()]);
        for (cell, code) in things(puzzle.goal()) {
            spare[code] -= 1;
            homes[code] = (code != BLANKS && held[code] == 1).then_some(cell as u16);
        }
        Self { held, spare, homes }
    }

    pub fn has_one_blank(&self) -> bool {
        self.held[BLANKS] == 1
    }

    pub fn is_mostly_blank(&self) -> bool {
        2 * self.held[BLANKS] > self.held.iter().sum()
    }

    /// Whether short detours lead to the same position, as they do once any two things are alike.
    pub fn has_twins(&self) -> bool {
        self.held.iter().any(|&count| count > 1)
    }
}

/// The parity of every solution's length in single slides, if they share one.
/// Each slide takes one blank to the other chessboard colour.
pub fn length_parity(puzzle: &Puzzle, stock: &Stock) -> Option<u32> {
    let colours = |board: &[Cell], of: Cell| -> Vec<usize> {
        let cells = (0..board.len()).filter(|&cell| board[cell] == of);
        cells.map(|cell| puzzle.shape().distance(0, cell) % 2).collect()
    };
    let mut ends = colours(puzzle.goal(), Cell::BLANK);
    if stock.spare[BLANKS] > 0 {
        let open = colours(puzzle.goal(), Cell::ANY);
        if open.len() > stock.spare[BLANKS] && open.iter().any(|&colour| colour != open[0]) {
            return None;
        }
        ends.extend(&open[..stock.spare[BLANKS]]);
    }
    Some(colours(puzzle.start(), Cell::BLANK).iter().chain(&ends).sum::<usize>() as u32 % 2)
}

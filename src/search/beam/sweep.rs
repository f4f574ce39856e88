//! Steers a beam through a list of cells to fill, while the score pulls all other tiles toward home.

use super::rules::Piece;
use super::weights::{STEP, Weights};
use crate::puzzle::Cell;
use crate::puzzle::Region;
use crate::search::construction::builder::code;

/// How far one position has come.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    done: u16,
    /// Where the tile for the next task is.
    tile: u16,
}

impl Focus {
    /// Notes that a tile slid from one cell to another.
    #[inline]
    pub fn follow(&mut self, from: usize, to: usize) {
        self.tile = if usize::from(self.tile) == from { to as u16 } else { self.tile };
    }
}

/// Brings a piece of some kind to a cell, which is then locked.
#[derive(Clone, Copy)]
pub struct Task {
    pub piece: Cell,
    pub cell: usize,
}

pub struct Sweep<'a> {
    grid: &'a Region,
    tasks: &'a [Task],
    /// By cell: it is locked once more tasks than this are done.
    turns: Vec<u16>,
    drag: i32,
    fetch: i32,
    prize: i32,
}

impl<'a> Sweep<'a> {
    pub fn new(grid: &'a Region, tasks: &'a [Task], weights: &Weights) -> Self {
        let mut turns = vec![u16::MAX; grid.shape().cells()];
        tasks.iter().enumerate().for_each(|(turn, task)| turns[task.cell] = turn as u16);
        let [drag, fetch, prize] =
            [weights.drag, weights.fetch, weights.prize].map(|steps| (steps * STEP) as i32);
        Self { grid, tasks, turns, drag, fetch, prize }
    }

    pub fn is_finished(&self, focus: Focus) -> bool {
        usize::from(focus.done) == self.tasks.len()
    }

    #[inline]
    pub fn is_locked(&self, focus: Focus, cell: usize) -> bool {
        self.turns[cell] < focus.done
    }

    /// The part of the score that draws the blank to the next tile, and that tile to its cell.
    #[inline]
    pub fn guidance(&self, focus: Focus, blank: usize) -> i32 {
        let Some(task) = self.tasks.get(usize::from(focus.done)) else { return 0 };
        let from_tile = |cell: usize| self.grid.distance(focus.tile.into(), cell) as i32;
        self.drag * from_tile(task.cell) + self.fetch * from_tile(blank)
    }

    /// Sets the first focus, and gives the sweep's part of the score.
    pub fn begin<P: Piece>(&self, focus: &mut Focus, board: &[P], blank: usize) -> i32 {
        self.aim(focus, board, blank);
        self.guidance(*focus, blank) + self.move_on(focus, board, blank)
    }

    /// Passes the tasks that are done, and gives the change in score.
    #[inline]
    pub fn move_on<P: Piece>(&self, focus: &mut Focus, board: &[P], blank: usize) -> i32 {
        let is_done = |focus: Focus| {
            let task = self.tasks.get(usize::from(focus.done));
            task.is_some_and(|task| board[task.cell].into() == code(task.piece) && task.cell != blank)
        };
        if !is_done(*focus) {
            return 0;
        }
        let (guidance, done) = (self.guidance(*focus, blank), focus.done);
        while is_done(*focus) {
            focus.done += 1;
        }
        self.aim(focus, board, blank);
        self.guidance(*focus, blank) - guidance - self.prize * i32::from(focus.done - done)
    }

    /// Finds the nearest piece for the next task, looking through ever more distant rows.
    fn aim<P: Piece>(&self, focus: &mut Focus, board: &[P], blank: usize) {
        let Some(task) = self.tasks.get(usize::from(focus.done)) else { return };
        let Ok(piece) = P::try_from(code(task.piece)) else { return };
        let (shape, home_row) = (self.grid.shape(), self.grid.place(task.cell).0);
        let mut nearest = (usize::MAX, task.cell);
        for away in 0..shape.height() {
            if away >= nearest.0 {
                break;
            }
            let rows = [home_row.wrapping_sub(away), home_row + away];
            for first in rows.into_iter().filter(|&row| row < shape.height()).map(|row| shape.index(row, 0)) {
                let row = &board[first..first + shape.width()];
                if row.iter().fold(false, |found, &held| found | (held == piece)) {
                    let is_free = |cell: usize| {
                        cell != blank && self.grid.is_open(cell) && !self.is_locked(*focus, cell)
                    };
                    let cells =
                        (first..first + shape.width()).filter(|&cell| board[cell] == piece && is_free(cell));
                    nearest =
                        cells.map(|cell| (self.grid.distance(cell, task.cell), cell)).fold(nearest, Ord::min);
                }
            }
        }
        focus.tile = nearest.1 as u16;
    }
}

//! Steers a beam through a list of cells to fill, while the score pulls all other tiles toward home.

use super::space::Piece;
use super::weights::{STEP, Weights};
use crate::puzzle::{Cell, Region};

/// How far one position has come.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    done: u16,
    /// Where the tile for the next subgoal is.
    tile: u16,
}

impl Cursor {
    /// Notes that a tile slid from one cell to another.
    #[inline]
    pub fn follow(&mut self, from: usize, to: usize) {
        self.tile = if usize::from(self.tile) == from { to as u16 } else { self.tile };
    }
}

/// Brings a piece of some kind to a cell, which is then locked.
#[derive(Clone, Copy)]
pub struct Subgoal {
    pub piece: Cell,
    pub cell: usize,
}

pub struct Subgoals<'a> {
    region: &'a Region,
    list: &'a [Subgoal],
    /// By cell: it is locked once more subgoals than this are done.
    turns: Vec<u16>,
    tile_distance: i32,
    blank_distance: i32,
    reward: i32,
}

impl<'a> Subgoals<'a> {
    pub fn new(region: &'a Region, subgoals: &'a [Subgoal], weights: &Weights) -> Self {
        let mut turns = vec![u16::MAX; region.shape().cells()];
        subgoals.iter().enumerate().for_each(|(turn, subgoal)| turns[subgoal.cell] = turn as u16);
        let [tile_distance, blank_distance, reward] =
            [weights.tile_distance, weights.blank_distance, weights.reward]
                .map(|steps| (steps * STEP) as i32);
        Self { region, list: subgoals, turns, tile_distance, blank_distance, reward }
    }

    pub fn are_met(&self, cursor: Cursor) -> bool {
        usize::from(cursor.done) == self.list.len()
    }

    #[inline]
    pub fn is_locked(&self, cursor: Cursor, cell: usize) -> bool {
        self.turns[cell] < cursor.done
    }

    /// The part of the score that draws the blank to the next tile, and that tile to its cell.
    #[inline]
    pub fn guidance(&self, cursor: Cursor, blank: usize) -> i32 {
        let Some(subgoal) = self.list.get(usize::from(cursor.done)) else { return 0 };
        let from_tile = |cell: usize| self.region.distance(cursor.tile.into(), cell) as i32;
        self.tile_distance * from_tile(subgoal.cell) + self.blank_distance * from_tile(blank)
    }

    /// Sets the first cursor, and gives the subgoals' part of the score.
    pub fn begin<P: Piece>(&self, cursor: &mut Cursor, board: &[P], blank: usize) -> i32 {
        self.find_tile(cursor, board, blank);
        self.guidance(*cursor, blank) + self.advance(cursor, board, blank)
    }

    /// Passes the subgoals that are done, and gives the change in score.
    #[inline]
    pub fn advance<P: Piece>(&self, cursor: &mut Cursor, board: &[P], blank: usize) -> i32 {
        let is_done = |cursor: Cursor| {
            let subgoal = self.list.get(usize::from(cursor.done));
            subgoal.is_some_and(|subgoal| {
                board[subgoal.cell].into() == subgoal.piece.index() && subgoal.cell != blank
            })
        };
        if !is_done(*cursor) {
            return 0;
        }
        let (guidance, done) = (self.guidance(*cursor, blank), cursor.done);
        while is_done(*cursor) {
            cursor.done += 1;
        }
        self.find_tile(cursor, board, blank);
        self.guidance(*cursor, blank) - guidance - self.reward * i32::from(cursor.done - done)
    }

    /// Finds the nearest piece for the next subgoal, looking through ever more distant rows.
    fn find_tile<P: Piece>(&self, cursor: &mut Cursor, board: &[P], blank: usize) {
        let Some(subgoal) = self.list.get(usize::from(cursor.done)) else { return };
        let Ok(piece) = P::try_from(subgoal.piece.index()) else { return };
        let (shape, home_row) = (self.region.shape(), self.region.place(subgoal.cell).0);
        let mut nearest = (usize::MAX, subgoal.cell);
        for away in 0..shape.height() {
            if away >= nearest.0 {
                break;
            }
            let rows = [home_row.wrapping_sub(away), home_row + away];
            for first in rows.into_iter().filter(|&row| row < shape.height()).map(|row| shape.index(row, 0)) {
                let row = &board[first..first + shape.width()];
                if row.iter().fold(false, |found, &held| found | (held == piece)) {
                    let is_free = |cell: usize| {
                        cell != blank && self.region.is_open(cell) && !self.is_locked(*cursor, cell)
                    };
                    let cells =
                        (first..first + shape.width()).filter(|&cell| board[cell] == piece && is_free(cell));
                    nearest = cells
                        .map(|cell| (self.region.distance(cell, subgoal.cell), cell))
                        .fold(nearest, Ord::min);
                }
            }
        }
        cursor.tile = nearest.1 as u16;
    }
}

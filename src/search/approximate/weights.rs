//! The numbers that shape a beam's score, fitted on seeded random boards.

use crate::search::Problem;

/// The score of one step of one tile.
pub const STEP: f32 = 32.0;
/// How far weights stray between passes, as a share.
const VARIATION: f32 = 0.25;

/// Scores are in steps.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For a tile's squared distance from home, so that far tiles go first and none is left behind.
    pub square: f32,
    /// For the product of its two offsets.
    pub diagonal: f32,
    /// Taken off for each tile that is not at home. One that arrives early is in the blank's way.
    pub early: f32,
    /// A tile counts this much more for each side of its home that is closed.
    pub rim: f32,
    /// For each pair of tiles in the wrong order in their home line.
    pub conflict: f32,
    /// The strength of [`super::lure::Lure`].
    pub lure: f32,
    /// In a sweep: for the next tile's distance from its cell, the blank's from that tile, and a cell filled.
    pub drag: f32,
    pub fetch: f32,
    pub prize: f32,
    pub blur: f32,
    pub patience: f32,
    pub gain: f32,
    pub free: f32,
    pub every: f32,
    pub rounds: f32,
}

impl Weights {
    pub fn new(_problem: &Problem) -> Self {
        Self {
            square: 0.45,
            diagonal: 0.0,
            early: 0.75,
            rim: 0.25,
            conflict: 4.2,
            lure: 1.4,
            drag: 5.0,
            fetch: 2.0,
            prize: 10.0,
            blur: 2.0,
            patience: 0.3,
            gain: 0.0,
            free: 50.0,
            every: 2.0,
            rounds: 10.0,
        }
    }

    /// Slightly different weights for each number above zero, so that passes of one width differ.
    pub fn varied(self, number: usize) -> Self {
        let factor = |salt: usize| {
            let unit = super::score::scatter(number * 4 + salt) as f32 / u32::MAX as f32;
            if number == 0 { 1.0 } else { 1.0 + VARIATION * (2.0 * unit - 1.0) }
        };
        Self {
            square: self.square * factor(0),
            conflict: self.conflict * factor(1),
            rim: self.rim * factor(2),
            ..self
        }
    }

    /// The cost of a tile that is so many rows and columns from home.
    pub fn of(&self, rows: usize, columns: usize) -> f32 {
        let (rows, columns) = (rows as f32, columns as f32);
        let squares = rows * rows + columns * columns;
        let steps = rows + columns + self.square * squares + self.diagonal * rows * columns;
        STEP * (steps - self.early).max(0.0)
    }
}

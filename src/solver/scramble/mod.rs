//! Seeded starts for a goal.
//!
//! Sites depend on a seed giving the same start for good. So only the seed, true facts (whether a
//! board without walls is solvable, and exact distances) and the code of this module may steer a
//! choice: never the clock, the tables, or which solution a search returns. Every constant here, and
//! the order of every draw, is part of that promise.

mod breadth_first;
mod error;
mod line;
mod pieces;
mod random;
mod reachable;
mod request;
mod shuffle;
#[cfg(test)]
mod tests;
mod walks;

use super::engine::Solver;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric, Puzzle, TileMetric};
use breadth_first::{Layers, Reached};
use pieces::PieceSet;
use random::Random;
use request::Request;
use walks::RandomWalks;

pub use error::ScrambleError;

/// The work, in cells of positions, of a first look at the positions near the goal.
const FIRST_SURVEY: usize = 1 << 13;
/// The work that listing every position may take.
const SURVEY: usize = 1 << 26;
/// With no more arrangements than this, the survey comes before any walks.
const FEW_ARRANGEMENTS: u64 = 1 << 22;
/// On boards up to this size, measuring a few shuffles is quicker than the survey.
const QUICK_CELLS: usize = 10;
const QUICK_SHUFFLES: usize = 48;
/// The sides of a board, and the most moves that it needs with its blank in a corner (OEIS A151944).
const DIAMETERS: [([usize; 2], usize); 6] =
    [([2, 6], 80), ([2, 7], 108), ([2, 8], 140), ([3, 4], 53), ([3, 5], 84), ([4, 4], 80)];

/// For each cell, the cell of the puzzle's start whose content lies there. A start of tiles only supplies
/// them, and need not be able to reach the goal. One of blocks or cars can reach whatever is dealt.
pub fn scramble(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    seed: &str,
    distance: Option<u32>,
    budget: &Budget,
) -> Result<Vec<usize>, ScrambleError> {
    let mut random = Random::new(seed);
    if !puzzle.has_loose_tiles() {
        return reachable::deal(solver, (puzzle, metric), distance, &mut random, budget);
    }
    let set = PieceSet::new(puzzle);
    // With one blank, a tile goes one cell however moves are counted.
    let tile_metric = metric.of_tiles().or((set.goal.blanks() == 1).then_some(TileMetric::Single));
    let board = match distance {
        None | Some(0) if set.is_always_solved() => set.solved(&mut random),
        None => shuffle::unsolved(&set, &mut random, budget)?,
        Some(0) => set.solved(&mut random),
        Some(distance) if let Some(metric) = tile_metric => {
            Request { solver, set: &set, metric, distance, budget }.deal(&mut random)?
        }
        Some(distance) if set.is_always_solved() => {
            return Err(ScrambleError::NoSuchDistance { distance, most: 0 });
        }
        Some(_) => {
            let solved = set.solved_near_exit(&mut random);
            let origins =
                reachable::deal(solver, (&set.puzzle(&solved), metric), distance, &mut random, budget)?;
            origins.into_iter().map(|origin| solved[origin]).collect()
        }
    };
    Ok(set.origins(&board, &mut random))
}

impl Request<'_> {
    fn deal(&self, random: &mut Random) -> Result<Vec<Cell>, ScrambleError> {
        let set = self.set;
        if let Some(most) = self.known_limit().filter(|&most| most < self.distance) {
            return Err(self.too_far(most));
        }
        let mut layers = Layers::new(set, self.metric, self.budget);
        let mut survey = |work, random: &mut Random| match layers.reach(self.distance, work)? {
            Reached::Depth => Ok(Some(layers.pick(random))),
            Reached::End(farthest) => Err(self.too_far(farthest)),
            Reached::WorkLimit => Ok(None),
        };
        if let Some(board) = survey(FIRST_SURVEY, random)? {
            return Ok(board);
        }
        if let Some(board) = self.among_shuffles(random)? {
            return Ok(board);
        }
        if set.arrangements() <= FEW_ARRANGEMENTS
            && let Some(board) = survey(SURVEY, random)?
        {
            return Ok(board);
        }
        let walks = RandomWalks::new(self)?;
        if let Some(board) = walks.straight(random)? {
            return Ok(board);
        }
        loop {
            if let Some(board) = walks.attempt(random)? {
                return Ok(board);
            }
            // Walls and lines may leave few of the arrangements within reach.
            if (set.has_walls() || set.shape.is_line())
                && let Some(board) = survey(SURVEY, random)?
            {
                return Ok(board);
            }
        }
    }

    fn among_shuffles(&self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        if self.set.shape.cells() <= QUICK_CELLS && !self.set.has_walls() {
            for _ in 0..QUICK_SHUFFLES {
                let board = shuffle::unsolved(self.set, random, self.budget)?;
                if self.measure(&board)? == self.distance {
                    return Ok(Some(board));
                }
            }
        }
        Ok(None)
    }

    /// A distance that no start exceeds, where one is known without search.
    fn known_limit(&self) -> Option<u32> {
        let (shape, goal) = (self.set.shape, self.set.goal.cells());
        if self.set.is_always_solved() {
            return Some(0);
        }
        let (width, height) = (shape.width(), shape.height());
        let (_, diameter) =
            DIAMETERS.iter().find(|(sides, _)| *sides == [width.min(height), width.max(height)])?;
        // Any solved board is a few moves from one with its blank in a corner.
        let to_corner = |cell: usize| {
            let (row, column) = shape.locate(cell);
            row.min(height - 1 - row) + column.min(width - 1 - column)
        };
        let named = goal.iter().position(|&cell| cell == Cell::BLANK);
        let detour =
            named.map_or_else(|| (0..shape.cells()).map(to_corner).max(), |cell| Some(to_corner(cell)))?;
        (self.set.goal.blanks() == 1 && !self.set.has_walls()).then_some((diameter + detour) as u32)
    }

    fn too_far(&self, most: u32) -> ScrambleError {
        ScrambleError::NoSuchDistance { distance: self.distance, most }
    }
}

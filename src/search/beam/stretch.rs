//! A stretch of a solution as a small puzzle of its own: the cells that its moves touch, and those round them.

use super::corridors::Corridors;
use super::crop::Crop;
use super::pass::{self, with_boards};
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::{ChargedVec, Stop};
use crate::puzzle::{Cell, Move, Puzzle, TileProblem};

pub struct Stretch {
    problem: TileProblem,
    /// The board that the old moves end on.
    ending: Vec<Cell>,
    crop: Crop,
    length: usize,
}

impl Stretch {
    /// `moves` are played from `board`. If they end the solution, any board that meets the goal will do.
    pub fn new(whole: &TileProblem, board: &[Cell], moves: &[Move], is_last: bool) -> Self {
        let (shape, mut after) = (whole.puzzle.shape(), board.to_vec());
        let mut is_touched = vec![false; shape.cells()];
        for step in moves.iter().flat_map(|next| next.steps(shape)) {
            after.swap(step.from(), step.blank());
            (is_touched[step.from()], is_touched[step.blank()]) = (true, true);
        }
        let around = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
        let mut is_inside = vec![false; shape.cells()];
        for (row, column) in
            (0..shape.cells()).filter(|&cell| is_touched[cell]).map(|cell| shape.locate(cell))
        {
            let columns = around(column, shape.width());
            around(row, shape.height())
                .for_each(|row| is_inside[shape.index(row, 0)..][columns.clone()].fill(true));
        }
        let crop = Crop::new(shape, &is_inside);
        let [start, ending, goal] =
            crop.boards([board, &after, if is_last { whole.puzzle.goal() } else { &after }]);
        let puzzle = Puzzle::derived(crop.shape, start, goal);
        Self { problem: TileProblem { puzzle, metric: whole.metric }, ending, crop, length: moves.len() }
    }

    /// Fewer moves on the whole board that do the same, if one beam finds any.
    pub fn shorten(
        &self,
        weights: &Weights,
        is_backward: bool,
        control: &mut WidthControl,
    ) -> Result<Option<ChargedVec<Move>>, Stop> {
        let puzzle = &self.problem.puzzle;
        let puzzle =
            if is_backward { with_boards(puzzle, &self.ending, puzzle.start()) } else { puzzle.clone() };
        let corridors = weights
            .follows_walls
            .then(|| Corridors::new(&puzzle, control.expected_time() / 2, control.budget()));
        let problem = TileProblem { puzzle, ..self.problem };
        let found =
            pass::run_free_beam(&problem, weights, corridors.flatten().as_ref(), self.length - 1, control)?;
        let Some(steps) = found else { return Ok(None) };
        let mut moves = if is_backward { steps.reversed() } else { steps }.into_moves(&self.problem)?;
        moves.iter_mut().for_each(|next| *next = self.crop.to_whole(*next));
        Ok((moves.len() < self.length).then_some(moves))
    }
}

//! A stretch of a solution as a small puzzle of its own: the cells that its moves touch, and those round them.

use super::corridors::Corridors;
use super::pass::{self, with_boards};
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::{ChargedVec, Stop};
use crate::puzzle::{Cell, Move, Problem, Puzzle, Shape, pieces};

pub struct Stretch {
    problem: Problem,
    /// The board that the old moves end on.
    ending: Vec<Cell>,
    /// By cell: the same cell of the whole board.
    cells: Vec<usize>,
    length: usize,
}

impl Stretch {
    /// `moves` are played from `board`. If they end the solution, any board that meets the goal will do.
    pub fn new(whole: &Problem, board: &[Cell], moves: &[Move], is_last: bool) -> Self {
        let (shape, mut after) = (whole.puzzle.shape(), board.to_vec());
        let mut is_touched = vec![false; shape.cells()];
        for step in moves.iter().flat_map(|next| next.steps(shape)) {
            after.swap(step.from(), step.blank());
            (is_touched[step.from()], is_touched[step.blank()]) = (true, true);
        }
        let around = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
        let mut is_inside = vec![false; shape.cells()];
        let (mut rows, mut columns) = (shape.height()..0, shape.width()..0);
        for (row, column) in
            (0..shape.cells()).filter(|&cell| is_touched[cell]).map(|cell| shape.locate(cell))
        {
            let (near_rows, near_columns) = (around(row, shape.height()), around(column, shape.width()));
            rows = rows.start.min(near_rows.start)..rows.end.max(near_rows.end);
            columns = columns.start.min(near_columns.start)..columns.end.max(near_columns.end);
            near_rows.for_each(|row| is_inside[shape.index(row, 0)..][near_columns.clone()].fill(true));
        }
        let part = Shape::new(columns.len(), rows.len()).expect("a part of a board that holds a move");
        let cells: Vec<_> =
            rows.flat_map(|row| columns.clone().map(move |column| shape.index(row, column))).collect();

        // Few kinds make for small boards and tables.
        let kinds = pieces(board).map(|(_, kind)| kind + 1).max().unwrap_or(0);
        let (mut names, mut named) = (vec![Cell::ANY; kinds], 0);
        let mut crop = |board: &[Cell]| -> Vec<Cell> {
            let rename = |&cell: &usize| match board[cell] {
                _ if !is_inside[cell] => Cell::WALL,
                held if held.is_tile() => {
                    if names[held.index()] == Cell::ANY {
                        (names[held.index()], named) = (Cell::tile(named), named + 1);
                    }
                    names[held.index()]
                }
                other => other,
            };
            cells.iter().map(rename).collect()
        };
        let (start, ending) = (crop(board), crop(&after));
        let goal = if is_last { crop(whole.puzzle.goal()) } else { ending.clone() };
        let puzzle = Puzzle::derived(part, start, goal);
        Self { problem: Problem { puzzle, metric: whole.metric }, ending, cells, length: moves.len() }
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
        let problem = Problem { puzzle, ..self.problem };
        let found =
            pass::run_free_beam(&problem, weights, corridors.flatten().as_ref(), self.length - 1, control)?;
        let Some(steps) = found else { return Ok(None) };
        let mut moves = if is_backward { steps.reversed() } else { steps }.into_moves(&self.problem)?;
        moves
            .iter_mut()
            .for_each(|next| *next = Move::new(self.cells[next.from()], self.cells[next.blank()]));
        Ok((moves.len() < self.length).then_some(moves))
    }
}

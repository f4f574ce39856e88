//! A stretch of a solution as a puzzle of its own. It is shorter than the whole, so a beam errs less on it.

use std::ops::Range;
use std::sync::Arc;

use super::pass::with_boards;
use super::view::named_only;
use crate::puzzle::{Move, Shape};
use crate::search::{Problem, Progress};

pub struct Stretch {
    pub problem: Problem,
    solution: Arc<[Move]>,
    range: Range<usize>,
}

impl Stretch {
    pub fn new(whole: &Problem, solution: Arc<[Move]>, range: Range<usize>) -> Self {
        let first = whole.puzzle.after(&solution[..range.start]);
        let puzzle = if range.end == solution.len() {
            first
        } else {
            let goal = named_only(&first, first.after(&solution[range.clone()]).start());
            with_boards(&first, first.start(), &goal)
        };
        Self { problem: Problem { puzzle, metric: whole.metric }, solution, range }
    }

    /// What is known of the stretch's own problem.
    pub fn progress(&self) -> Progress {
        let progress = Progress::default();
        progress.offer(&self.solution[self.range.clone()]);
        progress
    }

    /// The steps of the whole solution, with other steps for this stretch.
    pub fn replaced_by(&self, steps: &[Move]) -> Vec<Move> {
        let shape = self.problem.puzzle.shape();
        let (before, after) = (&self.solution[..self.range.start], &self.solution[self.range.end..]);
        steps_of(before, shape).chain(steps.iter().copied()).chain(steps_of(after, shape)).collect()
    }
}

fn steps_of(moves: &[Move], shape: Shape) -> impl Iterator<Item = Move> {
    moves.iter().flat_map(move |next| next.steps(shape))
}

//! A stretch of a solution as a puzzle of its own. It is shorter than the whole, so a beam errs less on it.

use std::ops::Range;

use super::pass::with_boards;
use super::view::named_only;
use crate::puzzle::Problem;
use crate::puzzle::{Move, Shape};
use crate::search::steps::Steps;
use crate::search::{Path, Progress};

pub struct Stretch {
    pub problem: Problem,
    solution: Path,
    range: Range<usize>,
}

impl Stretch {
    pub fn new(whole: &Problem, solution: Path, range: Range<usize>) -> Self {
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
        progress.offer(Path::uncharged(self.solution[self.range.clone()].to_vec()));
        progress
    }

    /// The steps of the whole solution, with other steps for this stretch.
    pub fn replaced_by(&self, steps: Steps) -> Steps {
        let shape = self.problem.puzzle.shape();
        let (before, after) = (&self.solution[..self.range.start], &self.solution[self.range.end..]);
        let mut whole = Steps::new(steps.memory());
        whole.extend(steps_of(before, shape));
        whole.append(steps);
        whole.extend(steps_of(after, shape));
        whole
    }
}

fn steps_of(moves: &[Move], shape: Shape) -> impl Iterator<Item = Move> {
    moves.iter().flat_map(move |next| next.steps(shape))
}

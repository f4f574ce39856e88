//! A stretch of a solution as a puzzle of its own. It is shorter than the whole, so a beam errs less on it.

use std::ops::Range;

use super::formulation::named_only;
use super::pass::with_boards;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::Problem;
use crate::search::path::Path;
use crate::search::progress::Progress;
use crate::search::steps::{Steps, in_batches, replay};

pub struct Stretch {
    pub problem: Problem,
    solution: Path,
    range: Range<usize>,
}

impl Stretch {
    pub fn new(whole: &Problem, solution: Path, range: Range<usize>, budget: &Budget) -> Result<Self, Stop> {
        let first = replay(&whole.puzzle, &solution[..range.start], budget)?;
        let puzzle = if range.end == solution.len() {
            first
        } else {
            let goal = named_only(&first, replay(&first, &solution[range.clone()], budget)?.start());
            with_boards(&first, first.start(), &goal)
        };
        Ok(Self { problem: Problem { puzzle, metric: whole.metric }, solution, range })
    }

    /// What is known of the stretch's own problem.
    pub fn progress(&self, budget: &Budget) -> Result<Progress, Stop> {
        let (progress, mut moves) = (Progress::default(), ChargedVec::new(budget.memory()));
        moves.extend(self.solution[self.range.clone()].iter().copied())?;
        progress.offer(moves.into());
        Ok(progress)
    }

    /// The steps of the whole solution, with other steps for this stretch.
    pub fn replaced_by(&self, steps: Steps, budget: &Budget) -> Result<Steps, Stop> {
        let (shape, mut whole) = (self.problem.puzzle.shape(), Steps::new(budget.memory()));
        steps.check()?;
        for part in [&self.solution[..self.range.start], &steps, &self.solution[self.range.end..]] {
            in_batches(part, budget, |moves| whole.extend(moves.iter().flat_map(|next| next.steps(shape))))?;
        }
        Ok(whole)
    }
}

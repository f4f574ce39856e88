//! The forms of a problem that a pass can work on. A solution of any of them solves the problem.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pace::Pace;
use super::weights::Weights;
use super::{answer, construction, labels, pass};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Move};
use crate::search::{Problem, Progress};

pub struct View {
    forward: Problem,
    /// From the goal to the start. Its solutions are as long, and a beam errs elsewhere on it.
    backward: Option<Problem>,
    /// A board that meets the goal and can be reached.
    ending: Option<Vec<Cell>>,
    /// How many layers the latest pass took.
    pub layers: AtomicUsize,
    /// The length of the best solution that passes on this view have found.
    pub shortest: AtomicUsize,
}

impl View {
    /// The views of a problem, the most promising first. Constructs a solution on the way, if it needs one.
    pub fn all(problem: &Problem, budget: &Budget, progress: &Progress) -> Vec<Self> {
        let (puzzle, shape) = (&problem.puzzle, problem.puzzle.shape());
        let is_plain =
            !puzzle.goal().contains(&Cell::ANY) && puzzle.census()[1..].iter().all(|&held| held < 2);
        let steps = if is_plain && progress.findings().best.is_some() {
            None
        } else {
            construction::solve(puzzle, budget)
        };
        if let Some(steps) = &steps {
            answer::offer(problem, steps, progress);
        }
        let best = progress.findings().best;
        // A beam's solution is usually under half as long as a constructed one.
        let layers =
            best.as_ref().map_or(shape.cells() * (shape.width() + shape.height()), |best| best.len() / 2);
        let ending = match &steps {
            Some(steps) => Some(puzzle.after(steps).start().to_vec()),
            None if is_plain => best.map(|_| puzzle.goal().to_vec()),
            None => best.map(|best| puzzle.after(&best).start().to_vec()),
        };
        let labelled = steps.and_then(|steps| labels::apply(puzzle, &steps, budget));
        let labelled =
            labelled.map(|(puzzle, ending)| Self::new(Problem { puzzle, ..*problem }, Some(ending), layers));
        labelled.into_iter().chain([Self::new(problem.clone(), ending, layers)]).collect()
    }

    pub fn new(forward: Problem, ending: Option<Vec<Cell>>, layers: usize) -> Self {
        let puzzle = &forward.puzzle;
        let backward = (!puzzle.goal().contains(&Cell::ANY))
            .then(|| Problem { puzzle: pass::with_boards(puzzle, puzzle.goal(), puzzle.start()), ..forward });
        Self { forward, backward, ending, layers: layers.into(), shortest: usize::MAX.into() }
    }

    /// Runs one pass. Each `style` takes its own way, and odd ones go backward where they can.
    pub fn solve(&self, style: usize, pace: &mut Pace) -> Result<Option<Vec<Move>>, Stop> {
        let weights =
            Weights::new(&self.forward).varied(if self.backward.is_some() { style / 2 } else { style });
        let steps = match self.backward.as_ref().filter(|_| style % 2 == 1) {
            Some(backward) => {
                let ending = self.ending.as_ref().map(|_| backward.puzzle.goal());
                let reverse = |steps: Vec<Move>| steps.into_iter().rev().map(Move::reversed).collect();
                pass::run(backward, ending, &weights, pace)?.map(reverse)
            }
            None => pass::run(&self.forward, self.ending.as_deref(), &weights, pace)?,
        };
        if !pace.is_spent() {
            self.layers.store(pace.layers, Relaxed);
        }
        Ok(steps)
    }
}

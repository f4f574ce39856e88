//! The forms of a problem that a pass can work on. A solution of any of them solves the problem.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::labels;
use super::pass;
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Problem, Puzzle, pieces};
use crate::search::construction;
use crate::search::progress::Progress;
use crate::search::steps::{Steps, replay};

pub struct Formulation {
    forward: Problem,
    /// From the goal to the start. Its solutions are as long, and a beam errs elsewhere on it.
    backward: Option<Problem>,
    /// A board that meets the goal and can be reached.
    ending: Option<Vec<Cell>>,
    /// How many layers the latest pass took.
    pub layers: AtomicUsize,
    /// The length of the best solution that passes on this formulation have found.
    pub shortest: AtomicUsize,
}

impl Formulation {
    /// The formulations of a problem, the most promising first. Constructs a solution on the way, if it needs one.
    pub fn all(problem: &Problem, budget: &Budget, progress: &Progress) -> Vec<Self> {
        let puzzle = &problem.puzzle;
        let is_plain =
            !puzzle.goal().contains(&Cell::ANY) && puzzle.census()[1..].iter().all(|&held| held < 2);
        let steps = if is_plain && progress.findings().best.is_some() {
            None
        } else {
            construction::solve(puzzle, budget).ok().flatten()
        };
        let best = progress.findings().best;
        // A beam's solution is about half as long as a constructed one, or twice the tiles' distances.
        let guess = steps.as_ref().map_or_else(|| 2 * total_distance(puzzle), |steps| steps.len() / 2);
        let layers = best.as_ref().map_or(guess, |best| guess.min(best.len()));
        let ending = match &steps {
            Some(steps) => replay(puzzle, steps, budget).ok().map(|end| end.start().to_vec()),
            None if is_plain => best.map(|_| puzzle.goal().to_vec()),
            None => best.and_then(|best| Some(replay(puzzle, &best, budget).ok()?.start().to_vec())),
        };
        let labelled = steps.as_ref().and_then(|steps| labels::apply(puzzle, steps, budget));
        steps.map(|steps| steps.offer_within(problem, budget, progress));
        let labelled =
            labelled.map(|(puzzle, ending)| Self::new(Problem { puzzle, ..*problem }, Some(ending), layers));
        labelled.into_iter().chain([Self::new(problem.clone(), ending, layers)]).collect()
    }

    fn new(forward: Problem, ending: Option<Vec<Cell>>, layers: usize) -> Self {
        let puzzle = &forward.puzzle;
        let first = if puzzle.goal().contains(&Cell::ANY) { ending.as_deref() } else { Some(puzzle.goal()) };
        let backward = first.map(|first| Problem {
            puzzle: pass::with_boards(puzzle, first, &named_only(puzzle, puzzle.start())),
            ..forward
        });
        Self { forward, backward, ending, layers: layers.into(), shortest: usize::MAX.into() }
    }

    /// Runs one pass. Each `variant` takes its own way, and odd ones go backward where they can.
    pub fn solve(&self, variant: usize, control: &mut WidthControl) -> Result<Option<Steps>, Stop> {
        let weights =
            Weights::new(&self.forward).varied(if self.backward.is_some() { variant / 2 } else { variant });
        let steps = match self.backward.as_ref().filter(|_| variant % 2 == 1) {
            Some(backward) => {
                let ending = self.ending.as_ref().map(|_| self.forward.puzzle.start());
                pass::run(backward, ending, &weights, control)?.map(Steps::reversed)
            }
            None => pass::run(&self.forward, self.ending.as_deref(), &weights, control)?,
        };
        // A pass that was cut short would have taken more.
        let at_least =
            if control.is_out_of_time() { self.layers.load(Relaxed).max(control.layers * 3 / 2) } else { 0 };
        self.layers.store(control.layers.max(at_least), Relaxed);
        Ok(steps)
    }
}

/// The sum of the tiles' distances to some goal cell of their kind.
fn total_distance(puzzle: &Puzzle) -> usize {
    let (goal, shape) = (puzzle.goal_model(), puzzle.shape());
    let tiles = pieces(puzzle.start()).filter(|&(_, kind)| kind != Cell::BLANK.index());
    tiles.filter_map(|(cell, kind)| Some(shape.distance(cell, goal.homes(kind).next()?))).sum()
}

/// A board as a goal, with wildcards for the tiles that the puzzle's goal never names.
pub fn named_only(puzzle: &Puzzle, board: &[Cell]) -> Vec<Cell> {
    let goal = puzzle.goal_model();
    let is_unnamed = |held: Cell| held.is_tile() && goal.homes(held.index()).len() == 0;
    board.iter().map(|&held| if is_unnamed(held) { Cell::ANY } else { held }).collect()
}

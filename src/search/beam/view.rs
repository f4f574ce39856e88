//! The forms of a problem that a pass can work on. A solution of any of them solves the problem.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pace::Pace;
use super::weights::Weights;
use super::{labels, pass};
use crate::budget::{Budget, Stop};
use crate::puzzle::Problem;
use crate::puzzle::{Cell, Puzzle};
use crate::search::Progress;
use crate::search::construction;
use crate::search::steps::Steps;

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
            Some(steps) => Some(puzzle.after(steps).start().to_vec()),
            None if is_plain => best.map(|_| puzzle.goal().to_vec()),
            None => best.map(|best| puzzle.after(&best).start().to_vec()),
        };
        let labelled = steps.as_ref().and_then(|steps| labels::apply(puzzle, steps, budget));
        steps.map(|steps| steps.offer(problem, progress));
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

    /// Runs one pass. Each `style` takes its own way, and odd ones go backward where they can.
    pub fn solve(&self, style: usize, pace: &mut Pace) -> Result<Option<Steps>, Stop> {
        let weights =
            Weights::new(&self.forward).varied(if self.backward.is_some() { style / 2 } else { style });
        let steps = match self.backward.as_ref().filter(|_| style % 2 == 1) {
            Some(backward) => {
                let ending = self.ending.as_ref().map(|_| self.forward.puzzle.start());
                pass::run(backward, ending, &weights, pace)?.map(Steps::reversed)
            }
            None => pass::run(&self.forward, self.ending.as_deref(), &weights, pace)?,
        };
        // A pass that was cut short would have taken more.
        let at_least = if pace.is_spent() { self.layers.load(Relaxed).max(pace.layers * 3 / 2) } else { 0 };
        self.layers.store(pace.layers.max(at_least), Relaxed);
        Ok(steps)
    }
}

/// The sum of the tiles' distances to some goal cell of their kind.
fn total_distance(puzzle: &Puzzle) -> usize {
    let homes: HashMap<_, _> = puzzle.goal().iter().zip(0..).collect();
    let tiles = puzzle.start().iter().enumerate().filter(|(_, held)| held.is_tile());
    tiles.filter_map(|(cell, held)| Some(puzzle.shape().distance(cell, *homes.get(held)?))).sum()
}

/// A board as a goal, with wildcards for the tiles that the puzzle's goal never names.
pub fn named_only(puzzle: &Puzzle, board: &[Cell]) -> Vec<Cell> {
    let named: HashSet<_> = puzzle.goal().iter().collect();
    board.iter().map(|held| if held.is_tile() && !named.contains(held) { Cell::ANY } else { *held }).collect()
}

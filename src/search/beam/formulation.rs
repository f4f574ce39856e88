//! The forms of a problem that a pass can work on: as it is or with like tiles labelled, and forward or
//! backward. A solution of any of them solves the problem, and a beam errs differently on each.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::corridors::Corridors;
use super::labels;
use super::pass::{self, with_boards};
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Move, Puzzle, TileProblem, pieces};
use crate::search::steps::{Steps, replay};

/// Labelling, and building tables, may each take this fraction of the time left.
const PREPARING_FRACTION: u32 = 2;
/// Where labels seldom help, they get only this fraction.
const LABELLING_FRACTION: u32 = 30;
/// In a mosaic, less than this fraction of the goal's neighbouring tiles are alike.
const MOSAIC_FRACTION: usize = 3;

pub struct Formulation {
    problem: TileProblem,
    is_backward: bool,
    /// Whether its shortest solutions are those of the problem.
    pub is_exact: bool,
    /// A board that meets the goal and can be reached.
    ending: Vec<Cell>,
    corridors: OnceLock<Corridors>,
    /// How many layers the latest pass took.
    pub layers: AtomicUsize,
    /// The length of the best solution that its passes have found.
    pub shortest: AtomicUsize,
}

impl Formulation {
    /// The most promising first.
    pub fn all(problem: &TileProblem, solution: &[Move], budget: &Budget) -> Result<Vec<Self>, Stop> {
        let puzzle = &problem.puzzle;
        let has_wildcards = puzzle.goal().contains(&Cell::ANY);
        let ending = if has_wildcards {
            replay(puzzle, solution, budget)?.start().to_vec()
        } else {
            puzzle.goal().to_vec()
        };
        let is_mosaic = is_mosaic(puzzle);
        let fraction = if is_mosaic { PREPARING_FRACTION } else { LABELLING_FRACTION };
        let labelled = labels::apply(puzzle, solution, &budget.for_at_most(budget.remaining() / fraction));
        let mut forms: Vec<_> = [(puzzle.clone(), ending)].into_iter().chain(labelled).collect();
        if is_mosaic {
            forms.reverse();
        }
        let layers = expected_length(puzzle, solution.len());
        let new = |puzzle, is_backward, is_exact, ending| Self {
            is_exact,
            problem: TileProblem { puzzle, ..*problem },
            is_backward,
            ending,
            corridors: OnceLock::new(),
            layers: layers.into(),
            shortest: usize::MAX.into(),
        };
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for (puzzle, ending) in forms {
            let reversed = with_boards(&puzzle, &ending, &named_only(&puzzle, puzzle.start()));
            backward.push(new(reversed, true, false, puzzle.start().to_vec()));
            let is_exact = puzzle == problem.puzzle;
            forward.push(new(puzzle, false, is_exact, ending));
        }
        forward.append(&mut backward);
        Ok(forward)
    }

    /// Runs one pass. Each `variant` takes its own way.
    pub fn solve(&self, variant: usize, control: &mut WidthControl) -> Result<Option<Steps>, Stop> {
        let (puzzle, budget) = (&self.problem.puzzle, control.budget());
        if self.corridors.get().is_none()
            && let Some(built) = Corridors::new(puzzle, budget.remaining() / PREPARING_FRACTION, budget)
        {
            self.corridors.get_or_init(|| built);
        }
        let weights = Weights::new(&self.problem).varied(variant);
        let steps = pass::run(&self.problem, &self.ending, &weights, self.corridors.get(), control)?;
        // A pass that was cut short would have taken more.
        let at_least = if control.is_out_of_time() {
            self.layers.load(Relaxed).max(control.layers() * 3 / 2)
        } else {
            0
        };
        self.layers.store(control.layers().max(at_least), Relaxed);
        Ok(if self.is_backward { steps.map(Steps::reversed) } else { steps })
    }
}

/// Whether like tiles end scattered. Their nearest homes then mislead a beam, and labels do better.
fn is_mosaic(puzzle: &Puzzle) -> bool {
    let (grid, goal) = (puzzle.grid(), puzzle.goal());
    let pairs =
        (0..goal.len()).flat_map(|cell| grid.neighbours(cell).map(move |next| (goal[cell], goal[next])));
    let named = pairs.filter(|(a, b)| a.is_tile() && b.is_tile());
    let (alike, all) = named.fold((0, 0), |(alike, all), (a, b)| (alike + usize::from(a == b), all + 1));
    MOSAIC_FRACTION * alike < all
}

/// A beam's solution is about twice the tiles' distances, where those tell, or else a part of the one known.
fn expected_length(puzzle: &Puzzle, known: usize) -> usize {
    let (goal, shape) = (puzzle.goal_model(), puzzle.shape());
    let tiles = pieces(puzzle.start()).filter(|&(_, kind)| kind != Cell::BLANK.index());
    let distances = tiles.filter_map(|(cell, kind)| Some(shape.distance(cell, goal.only_home(kind)?)));
    let least = known / if labels::has_like_tiles(puzzle) { 2 } else { 3 };
    (2 * distances.sum::<usize>()).clamp(least, known)
}

/// A board as a goal, with wildcards for the tiles that the puzzle's goal never names.
fn named_only(puzzle: &Puzzle, board: &[Cell]) -> Vec<Cell> {
    let goal = puzzle.goal_model();
    let is_unnamed = |held: Cell| held.is_tile() && goal.homes(held.index()).len() == 0;
    board.iter().map(|&held| if is_unnamed(held) { Cell::ANY } else { held }).collect()
}

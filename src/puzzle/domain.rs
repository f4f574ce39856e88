//! What searches and heuristics share about one problem, worked out once.

use super::goal::Goal;
use super::grid::Grid;
use super::metric::TileMetric;
use super::setup::{Puzzle, TileProblem};

pub struct Domain<'a> {
    pub problem: &'a TileProblem,
    pub puzzle: &'a Puzzle,
    pub metric: TileMetric,
    pub grid: Grid,
    pub goal: Goal,
    /// By kind: [`Goal::only_home`], for inner loops.
    pub only_homes: Vec<Option<u16>>,
    pub parity: Parity,
}

/// That of every solution's length, if they all have the same.
#[derive(Clone, Copy)]
pub struct Parity(Option<u32>);

impl Parity {
    pub const UNKNOWN: Self = Self(None);

    /// The least length from `bound` on that a solution can have.
    pub fn round_up(self, bound: u32) -> u32 {
        bound + self.0.map_or(0, |parity| (bound + parity) % 2)
    }
}

impl<'a> Domain<'a> {
    pub fn new(problem: &'a TileProblem) -> Self {
        let (puzzle, metric, goal) = (&problem.puzzle, problem.metric, problem.puzzle.goal_model());
        let only_home = |kind| goal.only_home(kind).map(|home| home as u16);
        Self {
            problem,
            puzzle,
            metric,
            grid: puzzle.grid(),
            only_homes: (0..goal.counts().len()).map(only_home).collect(),
            parity: Parity(
                goal.step_parity(puzzle.shape(), puzzle.start()).filter(|_| metric.counts_steps()),
            ),
            goal,
        }
    }

    pub fn has_one_blank(&self) -> bool {
        self.goal.blanks() == 1
    }

    /// Whether moves are steps, and the one blank and each tile have one home.
    pub fn is_whole_in_steps(&self) -> bool {
        let has_no_repeats = self.goal.counts().iter().all(|&count| count == 1);
        self.metric.counts_steps() && self.goal.wildcards().len() == 0 && has_no_repeats
    }

    pub fn is_mostly_blank(&self) -> bool {
        2 * self.goal.blanks() > self.goal.counts().iter().sum()
    }
}

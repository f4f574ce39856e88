//! The documented interface, which is a promise. It wraps the inside, so that the inside is free to change.

mod input;
mod outcome;

use std::num::NonZero;
use std::time::{Duration, Instant};

use crate::solver::Solver;

pub use input::{Options, ParseError, Puzzle};
pub use outcome::{Move, Outcome, Solution};

const DEFAULT_MEMORY: usize = 768 << 20;
/// An [`Instant`] cannot lie just any time ahead.
const FOREVER: Duration = Duration::from_secs(100 * 365 * 86_400);

impl Default for Solver {
    /// A solver that takes up to 768 MiB, as it needs them.
    fn default() -> Self {
        Self::with_memory(DEFAULT_MEMORY)
    }
}

impl Solver {
    /// A solver whose tables and searches together stay within `bytes`. With less, it proves less.
    ///
    /// ```
    /// use slide_solver::{Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse("724/5.6/831", "ordered")?;
    /// let outcome = Solver::with_memory(16 << 20).solve(&puzzle, &Options::default());
    /// assert_eq!(outcome.solution().unwrap().length(), 20);
    /// # Ok::<(), slide_solver::ParseError>(())
    /// ```
    pub fn with_memory(bytes: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self::new(bytes - bytes / 4, bytes / 4, cores, None)
    }

    /// Blocks until the puzzle is settled or the time limit passes, and returns the best that it has found.
    ///
    /// # Panics
    /// Rather than give a wrong answer, if its own replay of a solution fails. That is a bug.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Outcome {
        let budget = self.budget(Instant::now() + options.time_limit.min(FOREVER));
        let _worker = self.workers().occupy();
        let metric = options.metric.unwrap_or(puzzle.0.puzzle.pieces().default_metric());
        let answer = self.answer(&puzzle.0.puzzle, metric, &budget);
        Outcome::new(answer.expect("the solver checks its own work"), puzzle)
    }
}

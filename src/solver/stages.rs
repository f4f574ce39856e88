//! A solution that meets some goals on its way, each as soon as it can.

use super::answer::Bug;
use super::canonical::Canonical;
use super::engine::Solver;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, Playback, Problem};
use crate::search::{Findings, Path, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub length: usize,
    /// Whether nothing shorter gets there from the board that the last stage left.
    pub optimal: bool,
}

#[derive(Clone, Debug)]
pub enum Staged {
    /// The moves are on the real board. The last stage is to the puzzle's own goal.
    Solved {
        moves: Path,
        stages: Vec<Stage>,
    },
    /// The stage with this index cannot be met. Moves can be undone, so that holds from the start too.
    Unmet(usize),
    Stopped(Stop),
    Bug(Bug),
}

impl From<Stop> for Staged {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Solver {
    /// `problem` is as it was sent, and `goals` fit its start.
    pub(crate) fn solve_in_stages(&self, problem: &Problem, goals: &[Vec<Cell>], budget: &Budget) -> Staged {
        self.try_stages(problem, goals, budget).unwrap_or_else(|failure| failure)
    }

    fn try_stages(&self, problem: &Problem, goals: &[Vec<Cell>], budget: &Budget) -> Result<Staged, Staged> {
        let (whole, metric) = (&problem.puzzle, problem.metric);
        let toward = |index: usize| {
            goals.get(index).map_or_else(|| whole.clone(), |goal| whole.with_goal(goal.clone()))
        };
        for index in 0..=goals.len() {
            budget.check()?;
            if let Verdict::Unsolvable(_) = decide(&toward(index)) {
                return Err(Staged::Unmet(index));
            }
        }
        let (mut playback, mut moves, mut stages) =
            (Playback::new(whole, metric), ChargedVec::new(budget.memory()), Vec::new());
        for index in 0..=goals.len() {
            let puzzle = toward(index).with_start(playback.board().to_vec());
            let canonical = Canonical::of(&puzzle, metric);
            let found = self.solve_stage(canonical.problem(), goals.len() - index, budget)?;
            let best = found.best.as_ref().ok_or(Staged::Unmet(index))?;
            let real = best.iter().map(|&next| canonical.real_cells().to_real(next));
            if !found.is_coherent() || puzzle.replay(real.clone(), metric).is_err() {
                return Err(Staged::Bug(Bug("a stage failed its replay")));
            }
            real.clone().for_each(|next| playback.play(next));
            moves.extend(real)?;
            stages.push(Stage { length: best.len(), optimal: found.is_optimal() });
        }
        Ok(Staged::Solved { moves: moves.into(), stages })
    }

    /// A solution, or the proof that there is none. Early stages are the harder, so each may take about twice its
    /// even share of the time.
    fn solve_stage(&self, problem: &Problem, stages_after: usize, budget: &Budget) -> Result<Findings, Stop> {
        let progress = Progress::new(self.look_up(problem).unwrap_or_default());
        let mut time = budget.remaining() * 2 / (stages_after as u32 + 2);
        loop {
            let outcome = self.search(problem, &budget.for_at_most(time), &progress);
            if progress.length().is_some() || progress.is_settled() {
                return Ok(progress.findings());
            } else if outcome == Err(Stop::Memory) {
                return Err(Stop::Memory);
            }
            budget.check().map_err(|stop| progress.blame(stop))?;
            time = (2 * time).max(budget.remaining() / 64);
        }
    }
}

//! Solving in stages, with the whole puzzle's verdict and bound beside it.

use std::sync::Arc;
use std::time::Duration;

use super::failure::Failure;
use super::jobs::Stages;
use super::limits::{Allowance, is_bulky};
use super::reply_memory::ReplyMemory;
use super::state::Service;
use super::trace::Trace;
use crate::budget::Stop;
use crate::puzzle::solvability::Obstacle;
use crate::puzzle::{Cell, Metric, Problem, Puzzle};
use crate::solver::{Answer, RealCells, Replayed, Shortfall, Stage, Staged};

/// The whole puzzle gets this fraction of the time, as only its bound is wanted.
const WHOLE_FRACTION: u32 = 10;
/// The stages end this fraction of the time early, to be replayed and handed over.
const SPARE_FRACTION: u32 = 40;

/// Stages have nothing to show before the last, so when the service closes they are planned anew for this long.
const CLOSING_TIME: Duration = Duration::from_millis(800);

pub enum InStages {
    Solved {
        moves: Replayed,
        stages: Vec<Stage>,
    },
    /// The stage with this index cannot be met, though the puzzle is not known to be unsolvable.
    Unmet(usize),
    Unsolvable(Obstacle),
    Timeout(Shortfall),
}

impl Service {
    /// The whole puzzle's answer, in a small part of the time.
    pub async fn solve_before_stages(
        &self,
        (puzzle, metric): (&Puzzle, Metric),
        time: Allowance,
        trace: &Trace,
        memory: &mut ReplyMemory,
    ) -> Result<Answer, Failure> {
        trace.begin_stages();
        let time = Allowance { limit: time.limit / WHOLE_FRACTION, ..time };
        match self.solve((puzzle, metric), None, time, trace, memory).await {
            Err(Failure::NeverBegun) => {
                Ok(Answer::Timeout { lower_bound: 0, shortfall: Shortfall::Stopped(Stop::Time) })
            }
            served => served.map(|served| served.answer),
        }
    }

    /// `whole` is the answer without stages.
    pub async fn solve_in_stages(
        &self,
        problem: Problem,
        goals: &[Vec<Cell>],
        whole: &Answer,
        time: Allowance,
        trace: &Trace,
        memory: &mut ReplyMemory,
    ) -> Result<InStages, Failure> {
        let lower_bound = match whole {
            Answer::Unsolvable(obstacle) => return Ok(InStages::Unsolvable(obstacle.clone())),
            Answer::Solved(solution) => solution.lower_bound,
            Answer::Timeout { lower_bound, .. } => *lower_bound,
        };
        let timeout = |shortfall| Ok(InStages::Timeout(shortfall));
        let (last, limit) = (goals.len(), time.limit - time.limit / SPARE_FRACTION);
        let ask = |limit| {
            let query = Stages { problem: problem.clone(), goals: goals.to_vec() };
            self.stages.ask(query, Allowance { limit, ..time }, trace)
        };
        let asked = tokio::select! {
            biased;
            asked = ask(limit) => Some(asked),
            () = self.closed() => None,
        };
        let (found, stop) = match asked {
            Some(asked) => asked?,
            None => ask(limit.min(time.arrived.elapsed() + CLOSING_TIME)).await?,
        };
        let Problem { puzzle, metric } = &problem;
        match found.map_or(Staged::Stopped(stop.unwrap_or(Stop::Time)), Arc::unwrap_or_clone) {
            Staged::Solved { moves, .. } if !memory.could_hold(moves.len()) => {
                timeout(Shortfall::TooLong(moves.len()))
            }
            Staged::Solved { moves, .. } if moves.len() < lower_bound as usize => {
                Err(Failure::Bug("the stages beat a bound"))
            }
            Staged::Solved { moves, stages } => {
                let bulky = is_bulky(puzzle, moves.len());
                if bulky {
                    memory.hold(moves.len())?;
                }
                let replay =
                    || Replayed::new(puzzle, *metric, &RealCells::identity(puzzle.shape().cells()), &moves);
                Ok(InStages::Solved { moves: self.replaying.run(bulky, replay).await??, stages })
            }
            Staged::Unmet(index) if index == last => Ok(InStages::Unsolvable(Obstacle::Exhausted)),
            Staged::Unmet(index) if matches!(whole, Answer::Solved(_)) => Ok(InStages::Unmet(index)),
            Staged::Unmet(index) => {
                Ok(match self.solve((puzzle, *metric), None, time, trace, memory).await?.answer {
                    Answer::Unsolvable(obstacle) => InStages::Unsolvable(obstacle),
                    _ => InStages::Unmet(index),
                })
            }
            Staged::Stopped(cause) => {
                timeout(Shortfall::Stopped(stop.filter(|&stop| stop == Stop::Cancelled).unwrap_or(cause)))
            }
            Staged::Bug(bug) => Err(bug.into()),
        }
    }
}

//! A request with `stages`.

use super::report::Found;
use crate::api::error::ApiError;
use crate::api::reply::Unsolved;
use crate::api::request::{StageGoal, Stages};
use crate::budget::Stop;
use crate::notation::Reading;
use crate::puzzle::solvability::{Obstacle, Verdict, decide};
use crate::puzzle::{Cell, Metric, Problem};
use crate::service::{Allowance, InStages, ReplyMemory, Service, Trace};
use crate::solver::{Answer, Shortfall};

/// A stage's copies of a cell: in its goal and labels, and in the job.
const BYTES_PER_STAGE_CELL: usize = 10;

/// Lists up to `most` shortest solutions, if the stages happen to make one.
pub async fn solve(
    service: &Service,
    (reading, metric): (&Reading, Metric),
    stages: &Stages<StageGoal>,
    most: usize,
    time: Allowance,
    trace: &Trace,
    memory: &mut ReplyMemory,
) -> Result<Result<Found, Unsolved>, ApiError> {
    let puzzle = &reading.puzzle;
    let whole = service.solve_before_stages((puzzle, metric), time, trace, memory).await?;
    let (solution, lower_bound) = match &whole {
        Answer::Solved(solution) => (Some(solution), solution.lower_bound),
        Answer::Timeout { lower_bound, .. } => (None, *lower_bound),
        Answer::Unsolvable(_) => (None, 0),
    };
    let nearest = solution.map(|solution| solution.moves.goal_index());
    let is_named = matches!(stages, Stages::Named(_));
    let (goals, stage_goals): (Vec<_>, _) = stages.toward(reading, nearest.unwrap_or(0)).into_iter().unzip();
    memory.set_extra(goals.len() * puzzle.shape().cells() * BYTES_PER_STAGE_CELL)?;
    let problem = Problem { puzzle: puzzle.clone(), metric };
    Ok(match service.solve_in_stages(problem, &goals, &whole, time, trace, memory).await? {
        InStages::Solved { moves, stages } => {
            let solutions = match solution.filter(|_| moves.len() == lower_bound as usize) {
                Some(solution) => service.count(puzzle, solution, most, time).await?,
                None => None,
            };
            Ok(Found { moves, lower_bound, solutions, stages, stage_goals })
        }
        // A named stage is part of a goal, which is then out of reach too.
        InStages::Unmet(_) if is_named && puzzle.has_one_goal() => {
            Err(Unsolved::proven(&Obstacle::Exhausted, reading))
        }
        InStages::Unmet(_) if is_named => Err(Unsolved::stopped(lower_bound, Shortfall::Stopped(Stop::Time))),
        InStages::Unmet(index) => return Err(unmet(reading, index, &goals[index])),
        InStages::Unsolvable(obstacle) => Err(Unsolved::proven(&obstacle, reading)),
        InStages::Timeout(shortfall) => Err(Unsolved::stopped(lower_bound, shortfall)),
    })
}

/// Refuses the first stage that is out of reach, where no search is needed to tell.
pub fn check(reading: &Reading, goals: &[StageGoal]) -> Result<(), ApiError> {
    let puzzle = &reading.puzzle;
    let is_unmet =
        |(goal, _): &StageGoal| matches!(decide(&puzzle.with_goal(goal.clone())), Verdict::Unsolvable(_));
    let first = goals.iter().position(is_unmet).filter(|_| decide(puzzle) == Verdict::Solvable);
    first.map_or(Ok(()), |index| Err(unmet(reading, index, &goals[index].0)))
}

fn unmet(reading: &Reading, index: usize, goal: &[Cell]) -> ApiError {
    let puzzle = reading.puzzle.with_goal(goal.to_vec());
    let obstacle =
        if let Verdict::Unsolvable(obstacle) = decide(&puzzle) { obstacle } else { Obstacle::Exhausted };
    let proof = obstacle.explain(&puzzle, &|cell| reading.labels.text(cell));
    let number = index + 1;
    ApiError::invalid(format!(
        "Stage {number}, `stages[{index}]`, cannot be met. {proof} Change that stage, or leave it out."
    ))
}

//! Beams and construction in turn, for mazes, where neither does well alone.
//!
//! Construction finishes the awkward cells first. After a part of its steps, the cells that the others never
//! touch become walls, and a free beam goes on in what is left. The beam's steps are kept if construction
//! finishes sooner from where they end, so the solution never grows.

use super::stages::Stages;
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::Stop;
use crate::puzzle::{Cell, Move, Puzzle, TileProblem};
use crate::search::construction;
use crate::search::steps::{Steps, in_batches, replay};

/// Each turn follows construction for this fraction of its steps.
const FOLLOWED_FRACTION: usize = 7;
/// Fewer steps are left to local search.
const FEWEST_STEPS: usize = 40;

pub fn run(
    problem: &TileProblem,
    weights: &Weights,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let (mut rest, budget) = (problem.puzzle.clone(), control.budget());
    let Some(mut plan) = construction::solve(&rest, budget)? else { return Ok(None) };
    let (mut steps, mut followed) = (Steps::new(budget.memory()), 0);
    while plan.len() - followed >= FEWEST_STEPS && !control.is_out_of_time() {
        let (now, later) = plan[followed..].split_at((plan.len() - followed) / FOLLOWED_FRACTION);
        in_batches(now, budget, |batch| steps.extend(batch.iter().copied()))?;
        rest = without_finished_cells(&replay(&rest, now, budget)?, later, control)?;
        followed += now.len();

        let mut stages = Stages::new(&rest, problem.metric, weights, control);
        stages.search_freely(None, later.len())?;
        let beamed = stages.builder.steps;
        let after = replay(&rest, &beamed, budget)?;
        if let Some(new) = construction::solve(&after, budget)?
            && beamed.len() + new.len() < later.len()
        {
            steps.append(beamed);
            (rest, plan, followed) = (after, new, 0);
        }
    }
    in_batches(&plan[followed..], budget, |batch| steps.extend(batch.iter().copied()))?;
    Ok(Some(steps))
}

/// The puzzle with walls on the cells that a solution never touches.
fn without_finished_cells(
    puzzle: &Puzzle,
    solution: &[Move],
    control: &WidthControl,
) -> Result<Puzzle, Stop> {
    let mut start = vec![Cell::WALL; puzzle.shape().cells()];
    let mut goal = start.clone();
    in_batches(solution, control.budget(), |batch| {
        for cell in batch.iter().flat_map(|step| [step.from(), step.blank()]) {
            (start[cell], goal[cell]) = (puzzle.start()[cell], puzzle.goal()[cell]);
        }
    })?;
    Ok(Puzzle::derived(puzzle.shape(), start, goal))
}

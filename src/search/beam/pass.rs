//! One try at a whole puzzle, by beams and by construction in turn.
//!
//! A free beam brings all tiles near home, and on a small board all the way. Where it stalls, like tiles get
//! labels, and subgoals finish the outer rings until the rest is small enough for a free beam again.
//! Construction steps in wherever a beam gets stuck, and in mazes takes turns with it.

use super::corridors::Corridors;
use super::labels;
use super::rollout;
use super::stages::Stages;
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::Stop;
use crate::puzzle::{Cell, Puzzle, TileProblem};
use crate::search::construction::builder::Builder;
use crate::search::construction::{self, dead_ends};
use crate::search::steps::Steps;

/// Round walls, finishing from a stall costs about as much as the free beam did, at the least.
const FINISHING_FACTOR: usize = 2;
/// Labelling may take this fraction of the time left.
const LABELLING_FRACTION: u32 = 4;

/// Steps that solve a problem, unless it is plain that they would be no use. `ending` is a board that meets
/// its goal and can be reached.
pub fn run(
    problem: &TileProblem,
    ending: &[Cell],
    weights: &Weights,
    corridors: Option<&Corridors>,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let (puzzle, budget) = (&problem.puzzle, control.budget());
    let horizon = control.shortest().filter(|_| puzzle.has_walls()).unwrap_or(usize::MAX);
    let mut stages = Stages::new(puzzle, problem.metric, weights, control);
    if stages.search_freely(corridors, horizon)? {
        return Ok(Some(stages.builder.steps));
    }
    let Builder { board, steps, .. } = stages.builder;
    let rest = with_boards(puzzle, &board, puzzle.goal());
    if puzzle.has_walls()
        && control.shortest().is_some_and(|shortest| shortest < FINISHING_FACTOR * steps.len())
    {
        return Ok(None);
    }
    if labels::has_like_tiles(&rest)
        && !control.is_out_of_time()
        && let Some(constructed) = construction::solve(&rest, budget)?
        && let labelling = budget.for_at_most(budget.remaining() / LABELLING_FRACTION)
        && let Some((labelled, ending)) = labels::apply(&rest, &constructed, &labelling)
    {
        drop(constructed);
        let labelled = TileProblem { puzzle: labelled, ..*problem };
        return Ok(finish_labelled(&labelled, &ending, control)?.map(|last| steps.followed_by(last)));
    }
    Ok(finish(&TileProblem { puzzle: rest, ..*problem }, ending, weights, control)?
        .map(|last| steps.followed_by(last)))
}

/// Steps that solve a problem in at most `horizon` moves, if a free beam alone finds any.
pub fn run_free_beam(
    problem: &TileProblem,
    weights: &Weights,
    corridors: Option<&Corridors>,
    horizon: usize,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let mut stages = Stages::new(&problem.puzzle, problem.metric, weights, control);
    Ok(stages.search_freely(corridors, horizon)?.then_some(stages.builder.steps))
}

fn finish_labelled(
    problem: &TileProblem,
    ending: &[Cell],
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let weights = Weights::new(problem);
    let mut stages = Stages::new(&problem.puzzle, problem.metric, &weights, control);
    if stages.search_freely(None, usize::MAX)? {
        return Ok(Some(stages.builder.steps));
    }
    let Builder { board, steps, .. } = stages.builder;
    let rest =
        TileProblem { puzzle: with_boards(&problem.puzzle, &board, problem.puzzle.goal()), ..*problem };
    Ok(finish(&rest, ending, &weights, control)?.map(|last| steps.followed_by(last)))
}

/// Goes on from where a free beam has stalled, by subgoals and construction.
fn finish(
    problem: &TileProblem,
    ending: &[Cell],
    weights: &Weights,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let (puzzle, mut steps) = (&problem.puzzle, Steps::new(control.budget().memory()));
    if weights.prefers_rollout {
        return rollout::run(problem, weights, control);
    } else if control.is_out_of_time() || weights.is_near_goal {
        return construction::solve(puzzle, control.budget());
    }
    let (mut rest, mut closing) =
        (with_boards(puzzle, puzzle.start(), ending), Steps::new(control.budget().memory()));
    if let Some(cleared) = dead_ends::clear(&rest, control.budget()) {
        (steps, rest, closing) = (cleared.opening, cleared.rest, cleared.closing);
    }
    let weights = weights.for_subgoals();
    let mut stages = Stages::new(&rest, problem.metric, &weights, control);
    if let Some(block) = stages.enter_block() {
        stages.fill_block(&block)?;
    }
    rest = with_boards(&rest, &stages.builder.board, rest.goal());
    steps.append(stages.builder.steps);
    Ok(construction::solve(&rest, control.budget())?.map(|last| steps.followed_by(last).followed_by(closing)))
}

pub fn with_boards(puzzle: &Puzzle, start: &[Cell], goal: &[Cell]) -> Puzzle {
    Puzzle::new(puzzle.shape(), start.to_vec(), goal.to_vec()).expect("boards of one puzzle")
}

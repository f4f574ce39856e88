//! Finishes all that lies outside the largest block of a room with several blanks.
//!
//! What is left needs only one walking blank, so that other methods can take it from there.

use super::builder::Builder;
use super::schedule::Schedule;
use super::several_blanks;
use crate::budget::Budget;
use crate::puzzle::solvability::room::{Ending, judge, unsolved_rooms};
use crate::puzzle::{Cell, Puzzle};
use crate::search::steps::Steps;

/// A solution in three parts, whose middle is yet to be found.
pub struct Cleared {
    pub opening: Steps,
    /// Its largest room is right outside that block.
    pub rest: Puzzle,
    pub closing: Steps,
}

/// `None` if the puzzle is of another sort or has wildcards, or if the budget is spent.
pub fn clear(puzzle: &Puzzle, budget: &Budget) -> Option<Cleared> {
    (puzzle.has_walls() && !puzzle.goal().contains(&Cell::ANY)).then_some(())?;
    let mut region = puzzle.region();
    let room = unsolved_rooms(puzzle, &mut region).into_iter().max_by_key(Vec::len)?;
    let Ok(Ending::SeveralBlanks { homes, classes }) = judge(puzzle, &region, &room) else { return None };
    region.open_only(&room);
    let mut schedule = Schedule::new(&region, homes[0]).filter(|schedule| schedule.outer_ears > 0)?;
    schedule.ears.truncate(schedule.outer_ears);

    let (start, mut goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
    let mut builder = Builder::new(region, start, goal.clone(), 0, budget.memory()).within(budget);
    let closing = several_blanks::fill(&mut builder, &homes, &classes, &schedule)?;
    builder.check().and(closing.check()).ok()?;
    closing.iter().rev().for_each(|step| goal.swap(step.from(), step.blank()));
    let rest = Puzzle::derived(puzzle.shape(), puzzle.after(&builder.steps).start().to_vec(), goal);
    Some(Cleared { opening: builder.steps, rest, closing })
}

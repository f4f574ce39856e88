//! A first solution, built without search for every puzzle that has one: room by room, and ear by ear.

pub mod builder;
pub mod dead_ends;
pub mod ears;
mod homes;
mod one_blank;
mod schedule;
mod several_blanks;
mod single_file;
#[cfg(test)]
mod tests;
mod theta;
mod train;
mod transport;

pub use homes::{blank_homes, walker};

use super::line;
use super::progress::Progress;
use super::steps::Steps;
use crate::budget::{Budget, Stop};
use crate::puzzle::solvability::room::{Ending, judge, unsolved_rooms};
use crate::puzzle::{Puzzle, TileProblem};
use builder::Builder;

/// Offers a first solution, if there is any.
pub fn construct(problem: &TileProblem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    solve(&problem.puzzle, budget)?.map_or(Ok(()), |steps| steps.offer(problem, progress).map(drop))
}

/// Steps that solve a puzzle. `None` means that its verdict is not `Solvable`.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Steps>, Stop> {
    if puzzle.shape().is_line() {
        let mut steps = Steps::new(budget.memory());
        let found = line::solve(puzzle).map(|found| steps.extend(found));
        return steps.check().map(|()| found.map(|()| steps));
    }
    let mut region = puzzle.region();
    let (start, goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
    let mut builder = Builder::new(region.clone(), start, goal, 0, budget.memory()).within(budget);
    for room in unsolved_rooms(puzzle, &mut region) {
        budget.check()?;
        let room = homes::outward_from_named_tiles(puzzle, &mut region, room);
        let Ok(ending) = judge(puzzle, &region, &room) else { return Ok(None) };
        builder.grid.open_only(&room);
        let done = match ending {
            Ending::SingleFile { cells, track } => single_file::solve(&mut builder, &cells, track),
            Ending::OneBlank { home } => one_blank::solve(&mut builder, home),
            Ending::SeveralBlanks { homes, classes } => several_blanks::solve(&mut builder, &homes, &classes),
            Ending::Unknown => return Ok(None),
        };
        builder.check()?;
        done.expect("only the budget stops the construction of a solvable room");
    }
    Ok(Some(builder.steps))
}

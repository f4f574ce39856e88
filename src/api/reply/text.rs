//! Answers for a terminal.

use std::io::{self, Write};

use super::listing::Listing;
use super::outcomes::Unsolved;
use super::sink::Sink;
use super::stats::Stats;
use crate::notation::{GoalLabels, Reading, count, draw};
use crate::puzzle::Move;
use crate::search::count::Solutions;
use crate::solver::{Replayed, Stage};

pub fn write_unsolved(
    sink: &mut Sink,
    reading: &Reading,
    unsolved: &Unsolved,
    stats: Option<Stats>,
) -> io::Result<()> {
    match unsolved {
        Unsolved::Unsolvable { detail, .. } => writeln!(sink, "Unsolvable. {detail}")?,
        Unsolved::Timeout { lower_bound, detail } => {
            writeln!(
                sink,
                "Timeout. {detail} No solution is shorter than {}.",
                moves(*lower_bound as usize)
            )?;
        }
    }
    stats.map_or(Ok(()), |stats| writeln!(sink, "{stats}"))?;
    write_warnings(sink, reading)?;
    write!(sink, "\n{}", draw(reading.puzzle.shape(), &reading.labels.start))
}

/// A solution, and how much of it to show.
pub struct Shown<'a> {
    pub moves: &'a Replayed,
    pub lower_bound: u32,
    pub solutions: Option<&'a Solutions<Replayed>>,
    /// Empty unless it is in stages.
    pub stages: &'a [ShownStage<'a>],
    pub shows_moves: bool,
    pub shows_boards: bool,
    pub boards_omitted: Option<&'a str>,
    pub stats: Option<Stats>,
}

pub struct ShownStage<'a> {
    pub stage: Stage,
    pub goal: &'a GoalLabels,
}

pub fn write_solution(sink: &mut Sink, reading: &Reading, shown: &Shown) -> io::Result<()> {
    write_summary(sink, shown)?;
    write_warnings(sink, reading)?;
    let (mut listing, mut moves) = (Listing::new(reading, shown.moves.metric()), shown.moves.iter());
    if shown.shows_boards {
        writeln!(sink)?;
        listing.write_board(sink)?;
    }
    if shown.stages.is_empty() {
        write_moves(sink, &mut listing, moves.by_ref(), shown)?;
    }
    for (ShownStage { stage, goal }, number) in shown.stages.iter().zip(1..) {
        let proof = if stage.optimal { "proven" } else { "not proven" };
        writeln!(sink, "\nStage {number}: {}, {proof} shortest, to", self::moves(stage.length))?;
        sink.write_all(draw(reading.puzzle.shape(), reading.labels.spell(goal)).as_bytes())?;
        write_moves(sink, &mut listing, moves.by_ref().take(stage.length), shown)?;
        if !shown.shows_boards {
            writeln!(sink, "The board is now")?;
            listing.write_board(sink)?;
        }
    }
    let listed = shown.solutions.map_or(&[][..], |solutions| &solutions.listed);
    let others = listed.iter().filter(|other| !other.iter().eq(shown.moves.iter()));
    for (other, number) in others.zip(2..=listed.len()) {
        writeln!(sink, "\nSolution {number}:")?;
        Listing::new(reading, other.metric()).write_moves(sink, other.iter())?;
    }
    Ok(())
}

fn write_moves(
    sink: &mut Sink,
    listing: &mut Listing,
    moves: impl Iterator<Item = Move>,
    shown: &Shown,
) -> io::Result<()> {
    if shown.shows_moves && !shown.shows_boards {
        return listing.write_moves(sink, moves);
    }
    for next in moves {
        if shown.shows_boards {
            writeln!(sink)?;
        }
        if shown.shows_moves {
            listing.write_moves(sink, [next])?;
        } else {
            listing.play(next);
        }
        if shown.shows_boards {
            listing.write_board(sink)?;
        }
    }
    Ok(())
}

pub fn write_warnings(sink: &mut Sink, reading: &Reading) -> io::Result<()> {
    reading.warnings.iter().try_for_each(|warning| writeln!(sink, "Warning: {warning}"))
}

fn write_summary(sink: &mut Sink, shown: &Shown) -> io::Result<()> {
    let length = moves(shown.moves.len());
    if shown.moves.len() == shown.lower_bound as usize {
        writeln!(sink, "{length}, proven shortest.")?;
    } else {
        writeln!(sink, "{length}, not proven shortest. No solution has fewer than {}.", shown.lower_bound)?;
    }
    if let Some(Solutions { count, exact, .. }) = shown.solutions {
        writeln!(sink, "Shortest solutions: {}{count}.", if *exact { "" } else { "at least " })?;
    }
    shown.stats.map_or(Ok(()), |stats| writeln!(sink, "{stats}"))?;
    shown.boards_omitted.map_or(Ok(()), |why| writeln!(sink, "{why}"))
}

fn moves(number: usize) -> String {
    count(number, "move")
}

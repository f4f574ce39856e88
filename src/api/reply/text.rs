//! Answers for a terminal.

use std::io::{self, Write};

use super::outcomes::Unsolved;
use super::sink::Sink;
use super::stats::Stats;
use crate::notation::{GoalLabels, Reading, count, draw, label};
use crate::puzzle::{Direction, Playback, Slide};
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
    let (shape, mut playback) =
        (reading.puzzle.shape(), Playback::new(&reading.puzzle, shown.moves.metric()));
    let (mut board, mut moves) = (reading.labels.start.clone(), shown.moves.iter().zip(1..));
    if shown.shows_boards {
        write!(sink, "\n{}", draw(shape, &board))?;
    }
    let whole = [shown.moves.len()].into_iter().filter(|_| shown.stages.is_empty());
    for (index, length) in shown.stages.iter().map(|shown| shown.stage.length).chain(whole).enumerate() {
        if let Some(ShownStage { stage, goal }) = shown.stages.get(index) {
            let proof = if stage.optimal { "proven" } else { "not proven" };
            writeln!(sink, "\nStage {}: {}, {proof} shortest, to", index + 1, self::moves(length))?;
            sink.write_all(draw(shape, reading.labels.spell(goal)).as_bytes())?;
        }
        for (next, number) in moves.by_ref().take(length) {
            if shown.shows_boards {
                writeln!(sink)?;
            }
            if shown.shows_moves {
                write!(sink, "{number}. {} ", label(&board[next.from()]))?;
                write_way(sink, &playback.describe(next))?;
            }
            playback.play_on(next, &mut board);
            if shown.shows_boards {
                sink.write_all(draw(shape, &board).as_bytes())?;
            }
        }
    }
    Ok(())
}

/// Such as "left", "left (3 tiles)" or "down 2, left".
fn write_way(sink: &mut Sink, slide: &Slide) -> io::Result<()> {
    for (index, run) in slide.steps().chunk_by(|a, b| a == b).enumerate() {
        write!(sink, "{}{}", if index == 0 { "" } else { ", " }, word(run[0]))?;
        if run.len() > 1 {
            write!(sink, " {}", run.len())?;
        }
    }
    if slide.count > 1 { writeln!(sink, " ({} tiles)", slide.count) } else { writeln!(sink) }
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

fn word(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

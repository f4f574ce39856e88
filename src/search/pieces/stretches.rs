//! Shortens a solution by solving stretches of it again, with the pieces that rest during each as walls.

use std::sync::Arc;
use std::time::Duration;

use super::exact;
use super::model::Model;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Move, Piece, Playback, Problem, Puzzle};
use crate::search::path::Path;
use crate::search::progress::Progress;

/// One sweep over a solution of a problem with one goal. Each stretch has `length` moves, and `time` for its search.
pub fn sweep(
    problem: &Problem,
    moves: &[Move],
    (length, time): (usize, Duration),
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Path, Stop> {
    let (mut rest, mut done) = (ChargedVec::new(budget.memory()), ChargedVec::new(budget.memory()));
    rest.extend(moves.iter().rev().copied())?;
    done.reserve(moves.len())?;
    let mut playback = Playback::new(&problem.puzzle, problem.metric);
    while rest.len() > 1 && budget.check().is_ok() {
        let kept = rest.len().saturating_sub(length);
        let stretch: Vec<_> = rest[kept..].iter().rev().copied().collect();
        let here =
            Problem { puzzle: problem.puzzle.with_start(playback.board().to_vec()), metric: problem.metric };
        if let Some(shorter) =
            solve(&isolate(&here, &stretch, kept == 0), stretch.len(), &budget.for_at_most(time), nodes)
        {
            rest.truncate(kept);
            rest.extend(shorter.iter().rev().copied())?;
            continue;
        }
        for _ in 0..if kept == 0 { rest.len() } else { length.div_ceil(2).min(kept) } {
            let Some(next) = rest.pop() else { break };
            playback.play(next);
            done.push(next)?;
        }
    }
    done.extend(rest.iter().rev().copied())?;
    Ok(done.into())
}

/// The problem of getting where a stretch does, or to the goal if it `is_last`, with only the pieces that it moves.
fn isolate(problem: &Problem, stretch: &[Move], is_last: bool) -> Problem {
    let (puzzle, shape) = (&problem.puzzle, problem.puzzle.shape());
    let (mut playback, mut origins) =
        (Playback::new(puzzle, problem.metric), Vec::from_iter(0..shape.cells()));
    let mut has_moved = vec![false; shape.cells()];
    for &next in stretch {
        has_moved[origins[Piece::at(shape, playback.board(), next.from()).anchor]] = true;
        playback.play_on(next, &mut origins);
    }
    let (mut start, mut goal) =
        (puzzle.start().to_vec(), if is_last { puzzle.goal() } else { playback.board() }.to_vec());
    for piece in Piece::all(shape, puzzle.start()).iter().filter(|piece| !has_moved[piece.anchor]) {
        piece.cells().for_each(|cell| (start[cell], goal[cell]) = (Cell::WALL, Cell::WALL));
    }
    Problem {
        puzzle: Puzzle::derived(shape, start, goal).with_pieces(puzzle.pieces()),
        metric: problem.metric,
    }
}

/// A solution of fewer than `length` moves.
fn solve(problem: &Problem, length: usize, budget: &Budget, nodes: &mut u64) -> Option<Path> {
    if problem.puzzle.is_goal(problem.puzzle.start()) {
        return Some(Path::uncharged(Vec::new()));
    }
    let (model, progress) = (Arc::new(Model::new(problem, budget).ok()?), Progress::default());
    let mut search = exact::bidirectional(&model, budget).ok()?;
    // Whatever stops it, the stretch stays as it is.
    let _ = search.run(budget, &progress, length as u32 - 1, nodes);
    progress.findings().best.filter(|best| best.len() < length)
}

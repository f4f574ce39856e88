//! Deals among the positions that one board can reach, since pieces of several shapes cannot just be shuffled.

use std::sync::Arc;
use std::time::Duration;

use twox_hash::XxHash3_64;

use super::error::ScrambleError;
use super::random::Random;
use super::request::measure;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Direction, Metric, Move, Piece, Playback, Problem, Puzzle};
use crate::search::Progress;
use crate::search::pieces::survey::{Choice, Chosen, choose};
use crate::search::pieces::{Model, exact};
use crate::solver::canonical::Canonical;
use crate::solver::engine::Solver;

/// With no more positions than this, every one is as likely. Otherwise the start comes from a random walk.
const MOST_SURVEYED: usize = 1 << 18;
/// Nor may they have more cells in all.
const MOST_SURVEYED_CELLS: usize = 1 << 24;
/// A walk tries this many steps for each piece and cell, within the limits below.
const WALK_FACTOR: usize = 16;
const SHORTEST_WALK: usize = 1 << 12;
const LONGEST_WALK: usize = 1 << 19;
const STEPS_BETWEEN_CHECKS: usize = 64;
/// A climb toward a distance makes at least this many changes, so that seeds differ even if it begins there.
const FEWEST_CHANGES: usize = 4;
/// The first look for a solution. Each takes twice as long as the last.
const FIRST_LOOK: Duration = Duration::from_millis(20);

/// For each cell, the cell of the puzzle's start whose content lies there.
pub(super) fn deal(
    solver: &Solver,
    (puzzle, metric): (&Puzzle, Metric),
    distance: Option<u32>,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<usize>, ScrambleError> {
    let canonical = Canonical::unturned(puzzle, metric);
    let (problem, salt) = (canonical.problem(), random.below_wide(1 << u64::BITS) as u64);
    let mut walk = Walk::new(&problem.puzzle);
    match survey(problem, distance, salt, budget)? {
        Chosen::Reached(moves) => {
            let mut playback = Playback::new(&problem.puzzle, problem.metric);
            moves.into_iter().for_each(|next| playback.play_on(next, &mut walk.origins));
        }
        Chosen::Unsolvable => return Err(ScrambleError::Unsolvable),
        Chosen::Farthest(most) => {
            return Err(ScrambleError::NoSuchDistance { distance: distance.unwrap_or(0), most });
        }
        Chosen::TooMany if !is_solvable(solver, problem, budget)? => return Err(ScrambleError::Unsolvable),
        Chosen::TooMany => match distance {
            Some(distance) => climb(solver, problem, distance, &mut walk, random, budget)?,
            None => wander(&problem.puzzle, &mut walk, random, budget)?,
        },
    }
    Ok(walk.origins)
}

fn survey(problem: &Problem, distance: Option<u32>, salt: u64, budget: &Budget) -> Result<Chosen, Stop> {
    let model = Arc::new(Model::new(problem, budget)?);
    if !exact::can_pack(&model) {
        return Ok(Chosen::TooMany);
    }
    let rank = |board: &[Cell]| {
        let bytes = Vec::from_iter(board.iter().flat_map(|cell| cell.code().to_le_bytes()));
        XxHash3_64::oneshot_with_seed(salt, &bytes)
    };
    let most = MOST_SURVEYED.min(MOST_SURVEYED_CELLS / problem.puzzle.shape().cells());
    choose(&model, Choice { distance, rank: &rank, most }, budget)
}

/// Any solution will do, so the search is cut short until it has one.
fn is_solvable(solver: &Solver, problem: &Problem, budget: &Budget) -> Result<bool, Stop> {
    let (canonical, progress) = (Canonical::of(&problem.puzzle, problem.metric), Progress::default());
    let mut time = FIRST_LOOK;
    while progress.length().is_none() && !progress.is_settled() {
        budget.check()?;
        if solver.search(canonical.problem(), &budget.for_at_most(time), &progress) == Err(Stop::Memory)
            && progress.length().is_none()
        {
            return Err(Stop::Memory);
        }
        time *= 2;
    }
    Ok(progress.length().is_some())
}

fn wander(puzzle: &Puzzle, walk: &mut Walk, random: &mut Random, budget: &Budget) -> Result<(), Stop> {
    let length =
        (WALK_FACTOR * walk.pieces.len() * puzzle.shape().cells()).clamp(SHORTEST_WALK, LONGEST_WALK);
    // It goes on while it is solved, but not for ever, as every position may be.
    for tried in 1..=2 * length {
        walk.try_step(random);
        if tried >= length && !puzzle.is_goal(walk.playback.board()) {
            break;
        } else if tried % STEPS_BETWEEN_CHECKS == 0 {
            budget.check()?;
        }
    }
    Ok(())
}

/// Hill climbing: a few random steps are kept unless they take the distance further from the one wanted.
fn climb(
    solver: &Solver,
    problem: &Problem,
    wanted: u32,
    walk: &mut Walk,
    random: &mut Random,
    budget: &Budget,
) -> Result<(), Stop> {
    let miss = |walk: &Walk| {
        let puzzle = problem.puzzle.with_start(walk.playback.board().to_vec());
        measure(solver, &puzzle, problem.metric, budget).map(|distance| distance.abs_diff(wanted) as usize)
    };
    let (mut least_miss, mut changes) = (miss(walk)?, 0);
    while least_miss > 0 || changes < FEWEST_CHANGES {
        let (mut steps, length) = (Vec::new(), 1 + random.below(2 * least_miss.min(walk.pieces.len()) + 2));
        while steps.len() < length {
            budget.check()?;
            steps.extend(walk.try_step(random));
        }
        match miss(walk)? {
            new_miss if new_miss <= least_miss => (least_miss, changes) = (new_miss, changes + 1),
            _ => steps.into_iter().rev().for_each(|(piece, from)| walk.shift(piece, from)),
        }
    }
    Ok(())
}

/// Single steps at random.
struct Walk {
    playback: Playback,
    /// In the order of their anchors at the start.
    pieces: Vec<Piece>,
    origins: Vec<usize>,
}

impl Walk {
    fn new(puzzle: &Puzzle) -> Self {
        let (playback, pieces) =
            (Playback::new(puzzle, Metric::Single), Piece::all(puzzle.shape(), puzzle.start()));
        Self { playback, pieces, origins: (0..puzzle.shape().cells()).collect() }
    }

    /// Returns the piece that moved, and its anchor before. One that is blocked stays put, which makes every
    /// position as likely in the long run.
    fn try_step(&mut self, random: &mut Random) -> Option<(usize, usize)> {
        let (piece, way) = (random.below(self.pieces.len()), random.pick(&Direction::ALL));
        let from = self.pieces.get(piece)?.anchor;
        let to = self.playback.step(&self.pieces[piece], from, way)?;
        self.shift(piece, to);
        Some((piece, from))
    }

    fn shift(&mut self, piece: usize, to: usize) {
        let from = std::mem::replace(&mut self.pieces[piece].anchor, to);
        self.playback.play_on(Move::new(from, to), &mut self.origins);
    }
}

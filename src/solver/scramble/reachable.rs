//! Deals among the positions that one board can reach, since pieces of several shapes cannot just be shuffled.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::error::ScrambleError;
use super::random::{Random, rank};
use super::request::{measure, measure_if_unique};
use super::wish::{Distance, Wish};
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

/// For each cell, the cell of the puzzle's start whose content lies there; and the distance, if it is known.
pub(super) fn deal(
    solver: &Solver,
    (puzzle, metric): (&Puzzle, Metric),
    wish: Wish,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Vec<usize>, Option<u32>), ScrambleError> {
    let canonical = Canonical::unturned(puzzle, metric);
    let (problem, salt) = (canonical.problem(), random.salt());
    let mut walk = Walk::new(&problem.puzzle);
    match survey(problem, wish, salt, budget)? {
        Chosen::Reached(moves, distance) => {
            let mut playback = Playback::new(&problem.puzzle, problem.metric);
            moves.into_iter().for_each(|next| playback.play_on(next, &mut walk.origins));
            return Ok((walk.origins, Some(distance)));
        }
        Chosen::Unsolvable => return Err(ScrambleError::Unsolvable),
        Chosen::Farthest(most) => return Err(ScrambleError::exhausted(wish, most)),
        Chosen::TooMany if !is_solvable(solver, problem, budget)? => return Err(ScrambleError::Unsolvable),
        Chosen::TooMany => {}
    }
    loop {
        let distance = match wish.distance {
            Distance::Any => wander(&problem.puzzle, &mut walk, random, budget).map(|()| None)?,
            Distance::Max => return Err(Stop::Memory.into()),
            wanted => Some(climb(solver, problem, wanted.range(), &mut walk, random, budget)?),
        };
        if !wish.unique {
            return Ok((walk.origins, distance));
        }
        let reached = problem.puzzle.with_start(walk.playback.board().to_vec());
        if let Some(distance) = measure_if_unique(solver, &reached, problem.metric, budget)? {
            return Ok((walk.origins, Some(distance)));
        }
    }
}

fn survey(
    problem: &Problem,
    Wish { distance, unique, .. }: Wish,
    salt: u64,
    budget: &Budget,
) -> Result<Chosen, Stop> {
    let model = Arc::new(Model::new(problem, budget)?);
    if !exact::can_pack(&model) {
        return Ok(Chosen::TooMany);
    }
    let rank = &|board: &[Cell]| rank(salt, board.iter().map(|cell| cell.code()));
    let most = match distance {
        Distance::Max => usize::MAX,
        _ => MOST_SURVEYED.min(MOST_SURVEYED_CELLS / problem.puzzle.shape().cells()),
    };
    choose(&model, Choice { priority: &|depth| distance.priority(depth, salt), unique, rank, most }, budget)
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

/// Hill climbing: a few random steps are kept unless they take the distance further from those wanted.
fn climb(
    solver: &Solver,
    problem: &Problem,
    wanted: RangeInclusive<u32>,
    walk: &mut Walk,
    random: &mut Random,
    budget: &Budget,
) -> Result<u32, Stop> {
    let miss = |walk: &Walk| {
        let puzzle = problem.puzzle.with_start(walk.playback.board().to_vec());
        let distance = measure(solver, &puzzle, problem.metric, budget)?;
        Ok((distance.abs_diff(distance.clamp(*wanted.start(), *wanted.end())) as usize, distance))
    };
    let ((mut least_miss, mut distance), mut changes) = (miss(walk)?, 0);
    while least_miss > 0 || changes < FEWEST_CHANGES {
        let (mut steps, length) = (Vec::new(), 1 + random.below(2 * least_miss.min(walk.pieces.len()) + 2));
        while steps.len() < length {
            budget.check()?;
            steps.extend(walk.try_step(random));
        }
        match miss(walk)? {
            (new_miss, reached) if new_miss <= least_miss => {
                (least_miss, distance, changes) = (new_miss, reached, changes + 1)
            }
            _ => steps.into_iter().rev().for_each(|(piece, from)| walk.shift(piece, from)),
        }
    }
    Ok(distance)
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

//! How many positions there are at each distance from a goal.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::ScrambleError;
use super::pieces::PieceSet;
use super::random::Random;
use super::sweep::Sweep;
use crate::budget::{Budget, Reservation, Stop};
use crate::puzzle::{Cell, Direction, Metric, Piece, Pieces, Problem, Puzzle};
use crate::search::pieces::{Model, survey};
use crate::solver::canonical::Canonical;

const MOST_HARDEST: usize = 10;
/// Past this many distances the figures are posted ever more seldom, as each time they are copied.
const ALWAYS_POSTED: usize = 1 << 10;
/// The histogram as it doubles, and as it was posted.
const BYTES_A_DISTANCE: usize = 3 * size_of::<u64>();

/// The distances that have been finished.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    pub histogram: Vec<u64>,
    /// Starts at the last of them: for each cell, the cell of the puzzle's start whose content lies there.
    pub hardest: Vec<Vec<usize>>,
    /// Whether no position is farther.
    pub complete: bool,
}

/// Counts what a scramble could deal, with unnamed like pieces as one. `post` is shown the figures as they grow.
pub fn analyze(
    puzzle: &Puzzle,
    metric: Metric,
    budget: &Budget,
    post: &dyn Fn(&Analysis),
) -> Result<Analysis, ScrambleError> {
    let mut tally = Tally { analysis: Analysis::default(), memory: budget.memory().nothing(), post };
    let count = if puzzle.has_loose_tiles() { count_tiles } else { count_pieces };
    let complete = count(puzzle, metric, &mut tally, budget).is_ok();
    if complete && tally.analysis.histogram.is_empty() {
        return Err(ScrambleError::Unsolvable);
    }
    Ok(Analysis { complete, ..tally.analysis })
}

struct Tally<'a> {
    analysis: Analysis,
    memory: Reservation,
    post: &'a dyn Fn(&Analysis),
}

impl Tally<'_> {
    fn add(&mut self, positions: u64, hardest: Vec<Vec<usize>>) -> Result<(), Stop> {
        let distances = self.analysis.histogram.len() + 1;
        self.memory.resize(distances * BYTES_A_DISTANCE)?;
        self.analysis.histogram.push(positions);
        self.analysis.hardest = hardest;
        if distances <= ALWAYS_POSTED || distances.is_power_of_two() {
            (self.post)(&self.analysis);
        }
        Ok(())
    }
}

fn count_tiles(puzzle: &Puzzle, metric: Metric, tally: &mut Tally, budget: &Budget) -> Result<(), Stop> {
    let set = PieceSet::new(puzzle);
    let (mut sweep, mut random) = (Sweep::new(&set, set.plainest(metric), budget)?, Random::new(""));
    loop {
        let mut hardest = Vec::new();
        sweep.visit(|position| {
            hardest.push(set.origins(&sweep.positions().board(position), &mut random));
            if hardest.len() < MOST_HARDEST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        tally.add(sweep.len(), hardest)?;
        budget.check()?;
        if !sweep.advance()? {
            return Ok(());
        }
    }
}

fn count_pieces(puzzle: &Puzzle, metric: Metric, tally: &mut Tally, budget: &Budget) -> Result<(), Stop> {
    let canonical = Canonical::unturned(puzzle, metric);
    let problem @ Problem { puzzle, metric } = canonical.problem();
    let mut model = Model::new(problem, budget)?;
    // A goal that is one position needs no search to find it, so even a vast space gives its first distances.
    if !puzzle.goal().contains(&Cell::ANY) && !model.goals.is_empty() {
        model = Model::new(
            &Problem { puzzle: puzzle.with_start(puzzle.goal().to_vec()), metric: *metric },
            budget,
        )?;
    }
    let sources = cells_by_piece(puzzle, puzzle.start());
    let origins = |board: Vec<Cell>| {
        let mut origins = Vec::from_iter(0..board.len());
        cells_by_piece(puzzle, &board)
            .into_iter()
            .zip(&sources)
            .for_each(|(cell, &source)| origins[cell] = source);
        origins
    };
    let on_layer = &mut |positions, boards: &mut dyn Iterator<Item = _>| {
        tally.add(positions as u64, boards.take(MOST_HARDEST).map(origins).collect())
    };
    survey::count(&Arc::new(model), on_layer, budget)
}

/// The open cells, in an order that pairs like pieces of two boards, and keeps each car in its lane.
fn cells_by_piece(puzzle: &Puzzle, board: &[Cell]) -> Vec<usize> {
    let mut pieces = Piece::all(puzzle.shape(), board);
    pieces.sort_by_cached_key(|Piece { anchor, form }| {
        let is_upright_car = puzzle.pieces() == Pieces::Cars && form.first().is_joined(Direction::Down);
        (form.clone(), is_upright_car.then(|| puzzle.shape().locate(*anchor).1), *anchor)
    });
    let blanks = (0..board.len()).filter(|&cell| board[cell] == Cell::BLANK);
    pieces.iter().flat_map(Piece::cells).chain(blanks).collect()
}

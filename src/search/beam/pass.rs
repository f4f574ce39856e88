//! One try at a whole puzzle, by beams and by construction in turn.
//!
//! A free beam brings all tiles near home, and on a small board all the way. Where it stalls, sweeps
//! finish the outer rings, until the rest is small enough for a free beam again. Construction steps in
//! wherever a beam gets stuck, so a pass cannot fail on a board that construction can solve.

use super::lure::Lure;
use super::pace::Pace;
use super::rules::Rules;
use super::score::Score;
use super::search::{self, Outcome, Patience};
use super::sweep::{Sweep, Task};
use super::weights::{STEP, Weights};
use crate::budget::Stop;
use crate::puzzle::Problem;
use crate::puzzle::{Cell, Metric, Puzzle};
use crate::search::construction::builder::Builder;
use crate::search::construction::ears::{Block, Ear};
use crate::search::construction::{self, dead_ends};
use crate::search::steps::Steps;

/// Moves without progress before a beam gives up.
const PATIENCE: usize = 30;
/// On a large board, the blank may have far to go between gains.
const CELLS_PER_MOVE_OF_PATIENCE: usize = 8;
/// When nothing else is known to solve the board.
const LAST_RESORT_PATIENCE: usize = 300;
/// Up to these sizes, a free beam tries the moves of every blank.
const MOST_MOVING_BLANKS: usize = 24;
const MOST_CELLS_WITH_MOVING_BLANKS: usize = 256;

/// Steps that solve a problem. `ending` is a board that meets its goal and can be reached, if one is known.
pub fn run(
    problem: &Problem,
    ending: Option<&[Cell]>,
    weights: &Weights,
    pace: &mut Pace,
) -> Result<Option<Steps>, Stop> {
    let puzzle = &problem.puzzle;
    let target = ending.unwrap_or(puzzle.goal());
    let mut pass = Pass::new(puzzle, problem.metric, weights, pace);
    if pass.roam(if ending.is_some() { PATIENCE } else { LAST_RESORT_PATIENCE })? {
        return Ok(Some(pass.builder.steps));
    }
    let Builder { board, mut steps, .. } = pass.builder;
    let (mut rest, mut closing) = (with_boards(puzzle, &board, target), Steps::new(pace.budget().memory()));
    if let Some(cleared) = dead_ends::clear(&rest, pace.budget()) {
        steps.append(cleared.opening);
        (rest, closing) = (cleared.rest, cleared.closing);
    }
    if !target.contains(&Cell::ANY) {
        let mut pass = Pass::new(&rest, problem.metric, weights, pace);
        if let Some(block) = pass.enter_block() {
            pass.peel(&block)?;
        }
        rest = with_boards(&rest, &pass.builder.board, rest.goal());
        steps.append(pass.builder.steps);
    }
    let Some(last_steps) = construction::solve(&rest, pace.budget())? else {
        return pace.check().map(|()| None);
    };
    steps.append(last_steps);
    steps.append(closing);
    Ok(Some(steps))
}

pub fn with_boards(puzzle: &Puzzle, start: &[Cell], goal: &[Cell]) -> Puzzle {
    Puzzle::new(puzzle.shape(), start.to_vec(), goal.to_vec()).expect("boards of one puzzle")
}

struct Pass<'a, 'b> {
    metric: Metric,
    weights: &'a Weights,
    /// Where the walking blank ends.
    home: usize,
    builder: Builder,
    lure: Lure,
    pace: &'a mut Pace<'b>,
}

impl<'a, 'b> Pass<'a, 'b> {
    fn new(puzzle: &Puzzle, metric: Metric, weights: &'a Weights, pace: &'a mut Pace<'b>) -> Self {
        let mut grid = puzzle.region();
        let first = puzzle.blanks().next().expect("a puzzle has a blank");
        let home = construction::blank_homes(puzzle, &mut grid).first().copied().unwrap_or(first);
        let blank = construction::walker(puzzle, &mut grid, home).unwrap_or(first);
        let lure = Lure::new(&grid, weights.lure);
        let builder = Builder::new(
            grid,
            puzzle.start().to_vec(),
            puzzle.goal().to_vec(),
            blank,
            pace.budget().memory(),
        );
        Self { metric, weights, home, builder, lure, pace }
    }

    /// Runs a free beam on the open cells, and says whether it finished them.
    fn roam(&mut self, patience: usize) -> Result<bool, Stop> {
        let Builder { grid, board, .. } = &self.builder;
        let cells = grid.open_cells().count();
        let blanks = grid.open_cells().filter(|&cell| board[cell] == Cell::BLANK).count();
        let all_move = blanks <= MOST_MOVING_BLANKS && cells <= MOST_CELLS_WITH_MOVING_BLANKS;
        let moves = patience.max(cells / CELLS_PER_MOVE_OF_PATIENCE);
        let gain =
            if cells > self.weights.last_cells { self.weights.gain * STEP * moves as f32 } else { 0.0 };
        let score = self.score()?;
        let rules = Rules::new(grid, &score, None, self.metric, if all_move { blanks } else { 1 });
        let patience = Patience { moves, gain: gain as i32 };
        let outcome = search::search(&rules, &self.builder, &mut self.lure, patience, self.pace)?;
        Ok(self.follow(outcome))
    }

    /// Confines the work to the block nearest the blank's home, as construction would.
    fn enter_block(&mut self) -> Option<Block> {
        let builder = &mut self.builder;
        let block = Block::nearest(&mut builder.grid, self.home)?;
        let route = builder.grid.route(self.home, block.core[0])?;
        route.windows(2).for_each(|hop| builder.goal.swap(hop[0], hop[1]));
        if !block.holds[builder.blank] {
            builder.walk(block.core[0])?;
        }
        builder.confine_to(&block);
        Some(block)
    }

    /// Finishes as much of a block as it can.
    fn peel(&mut self, block: &Block) -> Result<(), Stop> {
        let mut ears = &block.ears[..];
        let mut open = self.builder.grid.open_cells().count();
        let (mut score, mut open_when_scored) = (self.score()?, open);
        let mut next_roam = self.weights.last_cells.min(open * 3 / 4);
        while let Some(next) = ears.first() {
            if !self.builder.is_filled(next) && !self.pace.is_spent() {
                self.pace.check()?;
                if open <= next_roam {
                    next_roam = open * 3 / 4;
                    if self.roam(PATIENCE)? {
                        break;
                    }
                }
                // Homes that are closed no longer attract the tiles that share them.
                if open <= open_when_scored * 3 / 4 {
                    drop(score);
                    (score, open_when_scored) = (self.score()?, open);
                }
                self.sweep(ears, &score)?;
            }
            // The ears that the sweep filled, and the one that it could not.
            let filled = ears.iter().take_while(|ear| self.builder.is_filled(ear)).count();
            let is_stuck = ears.get(filled).is_some_and(|ear| filled == 0 || ear.cells.len() > 1);
            for ear in ears.split_off(..filled + usize::from(is_stuck)).unwrap_or_default() {
                if self.builder.fill(ear).is_none() {
                    return Ok(());
                }
                open -= ear.cells.len();
            }
        }
        Ok(())
    }

    /// Fills a stretch of single cells, and lines up the tiles of the longer ear that follows.
    fn sweep(&mut self, ears: &[Ear], score: &Score) -> Result<(), Stop> {
        let Builder { grid, goal, .. } = &self.builder;
        let mut tasks = Vec::new();
        for ear in ears.iter().take_while(|ear| ear.cells.len() == 1 || !self.builder.is_filled(ear)) {
            let stops = ear.cells.last().into_iter().chain([&ear.entry]);
            tasks.extend(ear.cells.iter().zip(stops).map(|(&home, &cell)| Task { piece: goal[home], cell }));
            if ear.cells.len() > 1 {
                break;
            }
        }
        let sweep = Sweep::new(grid, &tasks, self.weights);
        let rules = Rules::new(grid, score, Some(&sweep), self.metric, 1);
        let patience = Patience { moves: PATIENCE, gain: 0 };
        let outcome = search::search(&rules, &self.builder, &mut self.lure, patience, self.pace)?;
        self.follow(outcome);
        Ok(())
    }

    fn score(&self) -> Result<Score, Stop> {
        Score::new(&self.builder, self.weights, self.pace)
    }

    fn follow(&mut self, outcome: Outcome) -> bool {
        for step in outcome.steps {
            self.builder.blank = step.blank();
            self.builder.step(step.from());
        }
        outcome.finished
    }
}

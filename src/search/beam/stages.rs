//! The beams of a pass, each going on from the last: free ones on all open cells, and ones led by subgoals.

use super::corridors::Corridors;
use super::evaluation::Evaluation;
use super::potential::BlankPotential;
use super::search::Patience;
use super::setup::TileSetup;
use super::subgoals::{Subgoal, Subgoals};
use super::tile_search;
use super::weights::{STEP, Weights};
use super::width::WidthControl;
use crate::budget::Stop;
use crate::puzzle::{Cell, Goal, Puzzle, TileMetric};
use crate::search::construction;
use crate::search::construction::builder::Builder;
use crate::search::construction::ears::{Block, Ear};

/// With more open cells and far to go, one blank walks alone: a far wider beam is worth more than their moves.
const MOST_CELLS_WITH_MOVING_BLANKS: usize = 160;
/// On a large board, the blank may have far to go between gains.
const CELLS_PER_MOVE_OF_PATIENCE: usize = 8;

pub struct Stages<'a, 'b> {
    metric: TileMetric,
    weights: &'a Weights,
    /// Where the walking blank ends.
    home: usize,
    pub builder: Builder,
    potential: BlankPotential,
    control: &'a mut WidthControl<'b>,
}

impl<'a, 'b> Stages<'a, 'b> {
    pub fn new(
        puzzle: &Puzzle,
        metric: TileMetric,
        weights: &'a Weights,
        control: &'a mut WidthControl<'b>,
    ) -> Self {
        let mut region = puzzle.region();
        let first = puzzle.blanks().next().expect("a puzzle has a blank");
        let home = construction::blank_homes(puzzle, &mut region).first().copied().unwrap_or(first);
        let blank = construction::walker(puzzle, &mut region, home).unwrap_or(first);
        let potential = BlankPotential::new(&region, weights.potential, puzzle.has_walls());
        let builder = Builder::new(
            region,
            puzzle.start().to_vec(),
            puzzle.goal().to_vec(),
            blank,
            control.budget().memory(),
        );
        Self { metric, weights, home, builder, potential, control }
    }

    /// Runs a free beam on the open cells, and says whether it finished them.
    pub fn search_freely(&mut self, corridors: Option<&Corridors>, horizon: usize) -> Result<bool, Stop> {
        let Builder { grid: region, board, .. } = &self.builder;
        let cells = region.open_cells().count();
        let blanks = region.open_cells().filter(|&cell| board[cell] == Cell::BLANK).count();
        let moves = self.weights.patience.max(cells / CELLS_PER_MOVE_OF_PATIENCE);
        let gain =
            if cells > self.weights.last_cells { self.weights.gain * STEP * moves as f32 } else { 0.0 };
        let patience = Patience { moves, gain: gain as i32, horizon };
        let walks_alone = cells > MOST_CELLS_WITH_MOVING_BLANKS && !self.weights.is_near_goal;
        self.search(&self.evaluation()?, None, corridors, if walks_alone { 1 } else { blanks }, patience)
    }

    /// Confines the work to the block nearest the blank's home, as construction would.
    pub fn enter_block(&mut self) -> Option<Block> {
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
    pub fn fill_block(&mut self, block: &Block) -> Result<(), Stop> {
        let mut ears = &block.ears[..];
        let mut open = self.builder.grid.open_cells().count();
        let (mut evaluation, mut open_when_scored) = (self.evaluation()?, open);
        let mut next_free_search = self.weights.last_cells.min(open * 3 / 4);
        while let Some(next) = ears.first() {
            if !self.builder.is_filled(next) && !self.control.is_out_of_time() {
                self.control.check()?;
                if open <= next_free_search {
                    next_free_search = open * 3 / 4;
                    if self.search_freely(None, usize::MAX)? {
                        break;
                    }
                }
                // Homes that are closed no longer attract the tiles that share them.
                if open <= open_when_scored * 3 / 4 {
                    drop(evaluation);
                    (evaluation, open_when_scored) = (self.evaluation()?, open);
                }
                self.fill_by_beam(ears, &evaluation)?;
            }
            // The ears that the beam filled, and the one that it could not.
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
    fn fill_by_beam(&mut self, ears: &[Ear], evaluation: &Evaluation) -> Result<(), Stop> {
        let (region, goal) = (self.builder.grid.clone(), &self.builder.goal);
        let mut subgoals = Vec::new();
        for ear in ears.iter().take_while(|ear| ear.cells.len() == 1 || !self.builder.is_filled(ear)) {
            let stops = ear.cells.last().into_iter().chain([&ear.entry]);
            subgoals.extend(
                ear.cells.iter().zip(stops).map(|(&home, &cell)| Subgoal { piece: goal[home], cell }),
            );
            if ear.cells.len() > 1 {
                break;
            }
        }
        let subgoals = Subgoals::new(&region, &subgoals, self.weights);
        self.search(
            evaluation,
            Some(&subgoals),
            None,
            1,
            Patience { moves: self.weights.patience, gain: 0, horizon: usize::MAX },
        )
        .map(drop)
    }

    fn evaluation(&self) -> Result<Evaluation, Stop> {
        let Builder { grid: region, board, goal, .. } = &self.builder;
        let goal = Goal::within(board, goal, |cell| region.is_open(cell));
        Evaluation::new(region, &goal, self.weights, self.control)
    }

    /// Runs a beam, follows it to its best position, and says whether that is its goal.
    fn search(
        &mut self,
        evaluation: &Evaluation,
        subgoals: Option<&Subgoals>,
        corridors: Option<&Corridors>,
        moving_blanks: usize,
        patience: Patience,
    ) -> Result<bool, Stop> {
        let Builder { grid: region, board, blank, .. } = &self.builder;
        let setup = TileSetup {
            region,
            board,
            blank: *blank,
            metric: self.metric,
            moving_blanks,
            evaluation,
            corridors: corridors.map(|tables| (tables, (self.weights.corridor * STEP) as i32)),
            subgoals,
        };
        let (steps, is_goal) = tile_search::run(setup, &mut self.potential, patience, self.control)?;
        for step in steps.iter() {
            self.builder.blank = step.blank();
            self.builder.step(step.from());
        }
        self.builder.steps.check().map(|()| is_goal)
    }
}

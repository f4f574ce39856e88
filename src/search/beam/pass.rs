//! One try at a whole puzzle, by beams and by construction in turn.
//!
//! A free beam brings all tiles near home, and on a small board all the way. Where it stalls, like tiles get
//! labels, and subgoals finish the outer rings until the rest is small enough for a free beam again.
//! Construction steps in wherever a beam gets stuck, so a pass cannot fail.

use super::corridors::Corridors;
use super::evaluation::Evaluation;
use super::labels;
use super::potential::BlankPotential;
use super::search::Patience;
use super::subgoals::{Subgoal, Subgoals};
use super::tile_search;
use super::tiles::TileSetup;
use super::weights::{STEP, Weights};
use super::width::WidthControl;
use crate::budget::Stop;
use crate::puzzle::{Cell, Goal, Metric, Problem, Puzzle};
use crate::search::construction::builder::Builder;
use crate::search::construction::ears::{Block, Ear};
use crate::search::construction::{self, dead_ends};
use crate::search::steps::Steps;

/// On a large board, the blank may have far to go between gains.
const CELLS_PER_MOVE_OF_PATIENCE: usize = 8;
/// See [`run`].
const HOPELESS_LENGTH: usize = 2;
/// Labelling may take this fraction of the time left.
const LABELLING_FRACTION: u32 = 4;

/// Steps that solve a problem. `ending` is a board that meets its goal and can be reached.
pub fn run(
    problem: &Problem,
    ending: &[Cell],
    weights: &Weights,
    corridors: Option<&Corridors>,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let (puzzle, budget) = (&problem.puzzle, control.budget());
    let horizon = control.shortest().filter(|_| puzzle.has_walls()).unwrap_or(usize::MAX);
    let mut pass = Pass::new(puzzle, problem.metric, weights, control);
    if pass.search_freely(corridors, horizon)? {
        return Ok(Some(pass.builder.steps));
    }
    let Builder { board, steps, .. } = pass.builder;
    let rest = with_boards(puzzle, &board, puzzle.goal());
    // Round walls, what follows costs about as much as construction, which a short solution has beaten.
    if puzzle.has_walls()
        && control.shortest().is_some_and(|shortest| shortest < HOPELESS_LENGTH * steps.len())
    {
        return Ok(None);
    }
    if labels::has_like_tiles(&rest)
        && !control.is_out_of_time()
        && let Some(constructed) = construction::solve(&rest, budget)?
        && let labelling = budget.for_at_most(budget.remaining() / LABELLING_FRACTION)
        && let Some((labelled, ending)) = labels::apply(&rest, &constructed, &labelling)
    {
        drop(constructed);
        let labelled = Problem { puzzle: labelled, ..*problem };
        return Ok(finish_labelled(&labelled, &ending, control)?.map(|last| steps.followed_by(last)));
    }
    Ok(finish(&Problem { puzzle: rest, ..*problem }, ending, weights, control)?
        .map(|last| steps.followed_by(last)))
}

/// Steps that solve a problem in at most `horizon` moves, if a free beam alone finds any.
pub fn run_free_beam(
    problem: &Problem,
    weights: &Weights,
    corridors: Option<&Corridors>,
    horizon: usize,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let mut pass = Pass::new(&problem.puzzle, problem.metric, weights, control);
    Ok(pass.search_freely(corridors, horizon)?.then_some(pass.builder.steps))
}

fn finish_labelled(
    problem: &Problem,
    ending: &[Cell],
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let weights = Weights::new(problem);
    let mut pass = Pass::new(&problem.puzzle, problem.metric, &weights, control);
    if pass.search_freely(None, usize::MAX)? {
        return Ok(Some(pass.builder.steps));
    }
    let Builder { board, steps, .. } = pass.builder;
    let rest = Problem { puzzle: with_boards(&problem.puzzle, &board, problem.puzzle.goal()), ..*problem };
    Ok(finish(&rest, ending, &weights, control)?.map(|last| steps.followed_by(last)))
}

/// Goes on from where a free beam has stalled, by subgoals and construction.
fn finish(
    problem: &Problem,
    ending: &[Cell],
    weights: &Weights,
    control: &mut WidthControl,
) -> Result<Option<Steps>, Stop> {
    let (puzzle, mut steps) = (&problem.puzzle, Steps::new(control.budget().memory()));
    let (mut rest, mut closing) =
        (with_boards(puzzle, puzzle.start(), ending), Steps::new(control.budget().memory()));
    if let Some(cleared) = dead_ends::clear(&rest, control.budget()) {
        steps.append(cleared.opening);
        (rest, closing) = (cleared.rest, cleared.closing);
    }
    if !control.is_out_of_time() {
        let mut pass = Pass::new(&rest, problem.metric, weights, control);
        if let Some(block) = pass.enter_block() {
            pass.fill_block(&block)?;
        }
        rest = with_boards(&rest, &pass.builder.board, rest.goal());
        steps.append(pass.builder.steps);
    }
    let Some(last_steps) = construction::solve(&rest, control.budget())? else {
        return control.check().map(|()| None);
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
    potential: BlankPotential,
    control: &'a mut WidthControl<'b>,
}

impl<'a, 'b> Pass<'a, 'b> {
    fn new(puzzle: &Puzzle, metric: Metric, weights: &'a Weights, control: &'a mut WidthControl<'b>) -> Self {
        let mut region = puzzle.region();
        let first = puzzle.blanks().next().expect("a puzzle has a blank");
        let home = construction::blank_homes(puzzle, &mut region).first().copied().unwrap_or(first);
        let blank = construction::walker(puzzle, &mut region, home).unwrap_or(first);
        let potential = BlankPotential::new(&region, weights.potential);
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
    fn search_freely(&mut self, corridors: Option<&Corridors>, horizon: usize) -> Result<bool, Stop> {
        let Builder { grid: region, board, .. } = &self.builder;
        let cells = region.open_cells().count();
        let blanks = region.open_cells().filter(|&cell| board[cell] == Cell::BLANK).count();
        let moves = self.weights.patience.max(cells / CELLS_PER_MOVE_OF_PATIENCE);
        let gain =
            if cells > self.weights.last_cells { self.weights.gain * STEP * moves as f32 } else { 0.0 };
        let patience = Patience { moves, gain: gain as i32, horizon };
        self.search(&self.evaluation()?, None, corridors, blanks, patience)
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
    fn fill_block(&mut self, block: &Block) -> Result<(), Stop> {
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

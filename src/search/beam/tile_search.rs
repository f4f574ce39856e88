//! Runs a beam on a tile puzzle, in the fastest form of its state space that fits.

use super::potential::BlankPotential;
use super::search::{self, Patience};
use super::setup::TileSetup;
use super::space::Piece;
use super::tiles::TileSpace;
use super::width::WidthControl;
use crate::budget::{ChargedVec, Stop};
use crate::puzzle::Move;

/// The steps to the best position found, and whether that is the goal.
pub fn run(
    setup: TileSetup,
    potential: &mut BlankPotential,
    patience: Patience,
    control: &mut WidthControl,
) -> Result<(ChargedVec<Move>, bool), Stop> {
    let is_simple = setup.moving_blanks == 1
        && setup.metric.counts_steps()
        && setup.subgoals.is_none()
        && setup.corridors.is_none();
    let run = match (setup.evaluation.kinds() <= usize::from(u8::MAX), is_simple) {
        (true, true) => run_as::<u8, true>,
        (true, false) => run_as::<u8, false>,
        (false, true) => run_as::<u16, true>,
        (false, false) => run_as::<u16, false>,
    };
    run(setup, potential, patience, control)
}

fn run_as<P: Piece, const SIMPLE: bool>(
    setup: TileSetup,
    potential: &mut BlankPotential,
    patience: Patience,
    control: &mut WidthControl,
) -> Result<(ChargedVec<Move>, bool), Stop> {
    let mut space = TileSpace::<P, SIMPLE>::new(setup, potential, control.budget().memory())?;
    let outcome = search::search(&mut space, patience, control)?;
    Ok((space.steps(&outcome.codes)?, outcome.is_goal))
}

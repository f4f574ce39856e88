//! The exact searches on a puzzle of pieces, each with the shortest keys that hold a position.

use std::sync::Arc;

use super::bitboard::Bitboard;
use super::keys::{Layout, MOST_WORDS};
use super::model::Model;
use super::occupancy::Mailbox;
use super::packed::{Packed, PieceSpace, Use};
use crate::budget::{Budget, Memory, Stop};
use crate::puzzle::Parity;
use crate::search::a_star::{self, AStar};
use crate::search::bidirectional::{Bidirectional, Meet};
use crate::search::count::Solutions;
use crate::search::path::Path;

/// Work on a space, whatever its keys.
pub trait OnSpace {
    type Output;

    fn run(self, space: impl PieceSpace + 'static) -> Result<Self::Output, Stop>;
}

/// Whether positions are small enough to store. If not, what follows gives [`Stop::Memory`].
pub fn can_pack(model: &Model) -> bool {
    Layout::new(model).is_some()
}

fn on_space<W: OnSpace>(
    model: &Arc<Model>,
    wanted: Use,
    budget: &Budget,
    work: W,
) -> Result<W::Output, Stop> {
    let layout = Layout::new(model).ok_or(Stop::Memory)?;
    match (Bitboard::fits(model), layout.words()) {
        (true, 0..=1) => work.run(Packed::<Bitboard, 1>::new(model, layout, wanted, budget)?),
        (true, 2) => work.run(Packed::<Bitboard, 2>::new(model, layout, wanted, budget)?),
        (true, 3..=4) => work.run(Packed::<Bitboard, 4>::new(model, layout, wanted, budget)?),
        (false, 0..=4) => work.run(Packed::<Mailbox, 4>::new(model, layout, wanted, budget)?),
        _ => work.run(Packed::<Mailbox, MOST_WORDS>::new(model, layout, wanted, budget)?),
    }
}

/// Each position has a key of its own.
pub fn on_keys<W: OnSpace>(model: &Arc<Model>, budget: &Budget, work: W) -> Result<W::Output, Stop> {
    on_space(model, Use::Informed, budget, work)
}

/// The start must miss the goal.
pub fn bidirectional(model: &Arc<Model>, budget: &Budget) -> Result<Box<dyn Meet>, Stop> {
    struct Begin<'a>(&'a Memory);
    impl OnSpace for Begin<'_> {
        type Output = Box<dyn Meet>;

        fn run(self, space: impl PieceSpace + 'static) -> Result<Self::Output, Stop> {
            Ok(Box::new(Bidirectional::new(Parity::UNKNOWN, space, self.0)?))
        }
    }
    on_space(model, Use::Blind, budget, Begin(budget.memory()))
}

pub fn a_star(model: &Arc<Model>, budget: &Budget) -> Result<Box<dyn Meet>, Stop> {
    struct Begin<'a>(&'a Memory);
    impl OnSpace for Begin<'_> {
        type Output = Box<dyn Meet>;

        fn run(self, space: impl PieceSpace + 'static) -> Result<Self::Output, Stop> {
            Ok(Box::new(AStar::new(space, self.0)?))
        }
    }
    on_keys(model, budget, Begin(budget.memory()))
}

/// Counts the solutions as long as `shortest`, which is proven, and lists up to `most` of them, that one first.
pub fn count(model: &Arc<Model>, shortest: &Path, most: usize, budget: &Budget) -> Result<Solutions, Stop> {
    struct Count<'a>(&'a Path, usize, &'a Budget);
    impl OnSpace for Count<'_> {
        type Output = Solutions;

        fn run(self, space: impl PieceSpace + 'static) -> Result<Solutions, Stop> {
            Ok(a_star::count(space, self.0, self.1, self.2))
        }
    }
    on_keys(model, budget, Count(shortest, most, budget))
}

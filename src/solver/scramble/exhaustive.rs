//! Deals from a list of every start of tiles that fits a wish, so that each is as likely.

use std::ops::ControlFlow::Continue;

use super::error::ScrambleError;
use super::pieces::PieceSet;
use super::random::rank;
use super::sweep::{Sweep, visit_each};
use super::wish::{Distance, Wish};
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Metric};

/// A board and its distance. `None` if listing takes more than `most_work`, in cells of positions.
pub(super) fn deal(
    (set, metric): (&PieceSet, Metric),
    wish: Wish,
    salt: u64,
    most_work: u64,
    budget: &Budget,
) -> Result<Option<(Vec<Cell>, u32)>, ScrambleError> {
    let mut work = set.solved_boards().saturating_mul(set.shape.cells() as u64);
    if work > most_work {
        return Ok(None);
    }
    let mut starts = Starts::new(Sweep::new(set, metric, budget)?, wish.unique, budget)?;
    let mut best: Option<((u64, u64), Vec<u16>, u32)> = None;
    let mut consider = |starts: &Starts| {
        let priority = wish.distance.priority(starts.depth, salt);
        let is_wanted = |priority: &u64| best.as_ref().is_none_or(|((least, _), ..)| priority <= least);
        let Some(priority) = priority.filter(is_wanted) else { return Ok(()) };
        starts.for_each(|position| {
            let order = (priority, rank(salt, position.iter().copied()));
            if best.as_ref().is_none_or(|(least, held, _)| (order, position) < (*least, held)) {
                best = Some((order, position.to_vec(), starts.depth));
            }
        })
    };
    // Only the last layer can be the farthest, and it is considered in any case.
    while starts.depth < *wish.distance.range().end() {
        if wish.distance != Distance::Max {
            consider(&starts)?;
        }
        work = work.saturating_add(starts.sweep.len().saturating_mul(starts.sweep.positions().work() as u64));
        if work > most_work {
            return Ok(None);
        } else if !starts.advance()? {
            break;
        }
    }
    consider(&starts)?;
    let (_, position, distance) = best.ok_or(ScrambleError::exhausted(wish, starts.depth))?;
    Ok(Some((starts.sweep.positions().board(&position), distance)))
}

/// The starts at one distance.
struct Starts<'a> {
    sweep: Sweep<'a>,
    /// If only those with one shortest solution are wanted: they, end to end.
    unique: Option<ChargedVec<u16>>,
    depth: u32,
    budget: &'a Budget,
}

impl<'a> Starts<'a> {
    fn new(sweep: Sweep<'a>, is_unique: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let mut starts = Self { sweep, unique: None, depth: 0, budget };
        if is_unique {
            let (mut solved, mut kept) = (ChargedVec::new(budget.memory()), Ok(()));
            starts.for_each(|position| kept = kept.and_then(|()| solved.extend(position.iter().copied())))?;
            starts.unique = Some(kept.map(|()| solved)?);
        }
        Ok(starts)
    }

    fn for_each(&self, mut visit: impl FnMut(&[u16])) -> Result<(), Stop> {
        let visit = |position: &[u16]| {
            visit(position);
            Continue(())
        };
        match &self.unique {
            Some(unique) => {
                visit_each(unique.chunks_exact(self.sweep.positions().listed.len()), self.budget, visit)
            }
            None => self.sweep.visit(visit),
        }
    }

    /// Returns false, and keeps these starts, if there are none farther.
    fn advance(&mut self) -> Result<bool, Stop> {
        if !self.sweep.advance()? {
            return Ok(false);
        } else if let Some(unique) = &self.unique {
            let next = self.unique_children(unique)?;
            if next.is_empty() {
                return Ok(false);
            }
            self.unique = Some(next);
        }
        self.depth += 1;
        Ok(true)
    }

    /// A start has one shortest solution if just one move brings it nearer, and that to such a start.
    fn unique_children(&self, unique: &[u16]) -> Result<ChargedVec<u16>, Stop> {
        let (sweep, mut next) = (&self.sweep, ChargedVec::new(self.budget.memory()));
        let [mut outward, mut inward] = [(); 2].map(|()| sweep.positions().another());
        for position in unique.chunks_exact(outward.listed.len()) {
            outward.for_each_child(position, |child| {
                let mut parents = 0;
                if sweep.is_current(child) {
                    inward.for_each_child(child, |other| {
                        parents += usize::from(sweep.is_previous(other));
                        Ok(())
                    })?;
                }
                if parents == 1 { next.extend(child.iter().copied()) } else { Ok(()) }
            })?;
        }
        Ok(next)
    }
}

//! Chooses the partitions for one search, by what they read on boards typical of it.
//!
//! Which partition is best varies severalfold from start to start. So does which others make up for its weak spots.

use std::sync::Arc;

use super::bit_grid::MAX_OPEN;
use super::descent::Descent;
use super::lookup::{Lookup, PdbHeuristic};
use crate::budget::{Budget, Stop};

/// How many times fewer nodes like it are searched, for each move more that is read on a board.
const GAIN_A_MOVE: f64 = 1.5;
/// Each further one slows a node by about as much as it prunes.
const MOST_PARTITIONS: usize = 4;

impl PdbHeuristic {
    pub fn has_alternatives(&self) -> bool {
        !self.alternatives.is_empty()
    }

    /// Takes alternatives one at a time, each the one that most shrinks the search, up to so many look-ups.
    /// `boards` are encoded, and drawn from a search over its own partitions. `None` if there is nothing to choose.
    pub fn choose(
        &self,
        boards: &[[u8; MAX_OPEN]],
        most_lookups: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let lookups = self.alternatives.iter().flatten().count() + self.lookups.len();
        let _memory = budget.memory().reserve(2 * lookups * boards.len())?;
        let mut readings = Readings { boards, known: Vec::new() };
        let mut before = vec![0; boards.len()];
        for partition in 0..self.partitions {
            let lookups = self.lookups.iter().filter(|lookup| lookup.partitions >> partition & 1 == 1);
            raise(&mut before, &readings.sums(lookups, budget)?);
        }
        let sums = self.alternatives.iter().map(|lookups| readings.sums(lookups.iter(), budget));
        let mut open: Vec<_> = self.alternatives.iter().zip(sums.collect::<Result<Vec<_>, _>>()?).collect();

        let (mut chosen, mut bounds) = (Vec::<Vec<Lookup>>::new(), vec![0; boards.len()]);
        while chosen.len() < MOST_PARTITIONS {
            let size = |sums: &[u8]| {
                let gained = sums
                    .iter()
                    .zip(&bounds)
                    .zip(&before)
                    .map(|((&sum, &bound), &before)| i32::from(sum.max(bound)) - i32::from(before));
                gained.map(|moves| GAIN_A_MOVE.powi(-moves)).sum::<f64>()
            };
            let sizes = open.iter().map(|(_, sums)| size(sums)).enumerate();
            let Some((best, _)) = sizes.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let (lookups, sums) = open.swap_remove(best);
            raise(&mut bounds, &sums);
            chosen.push(lookups.clone());
            let used = Self::of(Arc::clone(&self.goal), chosen.clone()).lookups;
            let is_new = |lookup: &&Lookup| !used.iter().any(|known| known.is_same(lookup));
            open.retain(|(lookups, _)| used.len() + lookups.iter().filter(is_new).count() <= most_lookups);
        }
        Ok((!chosen.is_empty() && !boards.is_empty()).then(|| Self::of(Arc::clone(&self.goal), chosen)))
    }
}

fn raise(bounds: &mut [u8], sums: &[u8]) {
    bounds.iter_mut().zip(sums).for_each(|(bound, &sum)| *bound = sum.max(*bound));
}

/// What look-ups read on each board. Many partitions have the same ones.
struct Readings<'a> {
    boards: &'a [[u8; MAX_OPEN]],
    known: Vec<(&'a Lookup, Vec<u8>)>,
}

impl<'a> Readings<'a> {
    fn sums(&mut self, lookups: impl Iterator<Item = &'a Lookup>, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let mut sums = vec![0_u8; self.boards.len()];
        for lookup in lookups {
            budget.check()?;
            let index = self.known.iter().position(|(known, _)| known.is_same(lookup)).unwrap_or_else(|| {
                let distances = Descent::lengths(self.boards.iter().map(|board| lookup.locate(board)));
                let read = |distance: Option<u32>| distance.map_or(u8::MAX, |distance| distance as u8);
                self.known.push((lookup, distances.into_iter().map(read).collect()));
                self.known.len() - 1
            });
            sums.iter_mut()
                .zip(&self.known[index].1)
                .for_each(|(sum, &distance)| *sum = sum.saturating_add(distance));
        }
        Ok(sums)
    }
}

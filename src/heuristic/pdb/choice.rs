//! Chooses the partitions for one search, by what they read on boards typical of it.
//!
//! Which partition is best varies severalfold from start to start. So does which others make up for its weak spots.

use std::sync::Arc;

use super::bit_grid::MAX_OPEN;
use super::lookup::{Lookup, PdbHeuristic};
use crate::budget::{Budget, Stop};
use crate::puzzle::Cell;

/// How many times fewer nodes like it are searched, for each move more that is read on a board.
const GAIN_A_MOVE: f64 = 1.5;
/// Each further one slows a node by about as much as it prunes.
const MOST_PARTITIONS: usize = 4;

impl PdbHeuristic {
    pub fn has_alternatives(&self) -> bool {
        !self.alternatives.is_empty()
    }

    /// Takes alternatives one at a time, each the one that most shrinks the search, up to so many look-ups.
    /// `walks` lead the blank to boards that are drawn from a search over its own partitions.
    /// `None` if there is nothing to choose.
    pub fn choose(
        &self,
        start: &[Cell],
        walks: &[Vec<u8>],
        most_lookups: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let lookups = self.alternatives.iter().flatten().count() + self.lookups.len();
        let _memory = budget
            .memory()
            .reserve(2 * lookups * walks.len() + walks.iter().flatten().count() * size_of::<Slide>())?;
        let mut readings = Readings::new(self.goal.encode(start), walks);
        let mut before = vec![0; walks.len()];
        for partition in 0..self.partitions {
            let lookups = self.lookups.iter().filter(|lookup| lookup.partitions >> partition & 1 == 1);
            raise(&mut before, &readings.sums(lookups, budget)?);
        }
        let sums = self.alternatives.iter().map(|lookups| readings.sums(lookups.iter(), budget));
        let mut open: Vec<_> = self.alternatives.iter().zip(sums.collect::<Result<Vec<_>, _>>()?).collect();

        let (mut chosen, mut bounds) = (Vec::<Vec<Lookup>>::new(), vec![0; walks.len()]);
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
        Ok((!chosen.is_empty() && !walks.is_empty()).then(|| Self::of(Arc::clone(&self.goal), chosen)))
    }
}

fn raise(bounds: &mut [u8], sums: &[u8]) {
    bounds.iter_mut().zip(sums).for_each(|(bound, &sum)| *bound = sum.max(*bound));
}

/// What look-ups read at the end of each walk. Many partitions have the same ones.
struct Readings<'a> {
    start: [u8; MAX_OPEN],
    walks: Vec<Vec<Slide>>,
    known: Vec<(&'a Lookup, Vec<u8>)>,
}

#[derive(Clone, Copy)]
struct Slide {
    code: u8,
    from: u8,
    to: u8,
}

impl<'a> Readings<'a> {
    fn new(start: [u8; MAX_OPEN], walks: &[Vec<u8>]) -> Self {
        let first_blank = start.iter().position(|&code| code == 0).expect("a puzzle has a blank") as u8;
        let slides = |walk: &Vec<u8>| {
            let (mut board, mut blank) = (start, first_blank);
            let slide = |&from: &u8| {
                let to = std::mem::replace(&mut blank, from);
                board.swap(from.into(), to.into());
                Slide { code: board[usize::from(to)], from, to }
            };
            walk.iter().map(slide).collect()
        };
        Self { start, walks: walks.iter().map(slides).collect(), known: Vec::new() }
    }

    fn sums(&mut self, lookups: impl Iterator<Item = &'a Lookup>, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let mut sums = vec![0_u8; self.walks.len()];
        for lookup in lookups {
            budget.check()?;
            let index = self.known.iter().position(|(known, _)| known.is_same(lookup)).unwrap_or_else(|| {
                self.known.push((lookup, self.read(lookup)));
                self.known.len() - 1
            });
            sums.iter_mut()
                .zip(&self.known[index].1)
                .for_each(|(sum, &distance)| *sum = sum.saturating_add(distance));
        }
        Ok(sums)
    }

    /// Following a distance from the start takes a twentieth of the time that a descent from each board would.
    fn read(&self, lookup: &Lookup) -> Vec<u8> {
        let (descent, reader) = (lookup.locate(&self.start), lookup.reader());
        let (first_state, Some(first_distance)) = (descent.state(), descent.walk(|_, _| {})) else {
            return vec![u8::MAX; self.walks.len()];
        };
        let cell = |cell: u8| usize::from(lookup.cells()[usize::from(cell)]);
        let follow = |walk: &Vec<Slide>| {
            let (mut state, mut distance) = (first_state, first_distance);
            for &Slide { from, to, .. } in walk.iter().filter(|slide| lookup.counts(slide.code)) {
                state = reader.slide(state, cell(from), cell(to));
                distance = reader.follow(reader.entry(state, cell(from)), distance);
            }
            distance as u8
        };
        self.walks.iter().map(follow).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::heuristic_within;
    use super::*;
    use crate::puzzle::TileMetric;
    use crate::search::ida;
    use crate::testing::ample_budget;
    use crate::testing::problems::near_goal;

    #[test]
    fn a_distance_followed_along_a_sampled_walk_is_that_of_its_board() {
        let puzzle = near_goal(4, 200, TileMetric::Single, 1).puzzle;
        let tables = heuristic_within(&puzzle, TileMetric::Single, 1000).unwrap();
        let sample = ida::sample(&tables, puzzle.start(), 60, 8, &ample_budget()).unwrap();
        let readings = Readings::new(tables.goal.encode(puzzle.start()), &sample.walks);
        assert!(sample.boards.len() > 200);
        for lookup in &tables.lookups {
            let descended =
                sample.boards.iter().map(|board| lookup.locate(board).walk(|_, _| {}).unwrap() as u8);
            assert_eq!(readings.read(lookup), Vec::from_iter(descended));
        }
    }
}

//! Which tables to prepare: the largest for a blank in the corner, then some for every other cell, then more for
//! the corner's searches to choose among.

use super::covers::{Cover, covers};
use super::{Catalogue, score, tile_homes, unlike_each_other};
use crate::heuristic::pdb::bit_goal::BitGoal;
use crate::heuristic::pdb::partition::Partitioner;
use crate::heuristic::pdb::select::{ADDITIVE_PARTITIONS, Collection, SMALL_BOARD};

/// How many splits, each under other noise, suggest groups for a goal.
const SPLITS: u64 = 40;
/// Enough to vary the splits, and too little to scatter their groups.
const NOISE: f32 = 0.15;
/// A partition that needs one more table of the largest size must score this much more.
const PRICE_OF_A_TABLE: f32 = 0.03;
/// A sampled size may be this fraction too low, and a catalogue that turns out too large loses tables.
const MARGIN_FRACTION: usize = 16;
/// On 5x5, sixty tables make no smaller searches than twenty do.
const MOST_TABLES: usize = 24;

impl Catalogue {
    /// `first` is the strongest collection that fits for the first goal. The others are added within `bytes`.
    pub fn plan(goals: &[BitGoal], first: &Collection, bytes: usize) -> Self {
        let (corner, empty) = (&goals[0], Self::new(&goals[0].grid));
        let mut start = Self { patterns: first.patterns().into_iter().cloned().collect(), ..empty.clone() };
        let largest = start.patterns.iter().map(|pattern| pattern.homes.len()).max().unwrap_or(0);
        // On 4x4, more than two partitions save no more nodes than they slow them.
        let has_choice = corner.grid.cells() > SMALL_BOARD;
        let filled = |mut catalogue: Self, tiles: usize, bytes: usize| {
            let serves_all = goals.iter().all(|goal| catalogue.serve(goal, tiles, bytes));
            if has_choice {
                catalogue.widen(corner, tiles, bytes);
            }
            serves_all.then_some(catalogue)
        };
        // Where a tile less needs no more look-ups, many such tables cost less than one of the largest.
        let lookups = |tiles: usize| corner.kinds.len().div_ceil(tiles.max(1));
        if has_choice
            && lookups(largest.saturating_sub(1)) == lookups(largest)
            && let Some(smaller) = filled(empty, largest - 1, bytes.saturating_sub(start.peak_bytes()))
        {
            start.patterns.extend(smaller.patterns);
            goals.iter().for_each(|goal| _ = start.serve(goal, largest, bytes));
            return start;
        }
        (2..=largest).rev().find_map(|tiles| filled(start.clone(), tiles, bytes)).unwrap_or(start)
    }

    /// Adds tables of up to so many tiles until the goal has partitions to begin with. Returns whether it has.
    fn serve(&mut self, goal: &BitGoal, tiles: usize, bytes: usize) -> bool {
        let groups = groups(goal, tiles);
        loop {
            let mut known = covers(&self.sets(goal.blanks.homes), tile_homes(goal), 0);
            known.retain(|cover| makes_use_of(tiles, cover));
            let (chosen, partitioner) = unlike_each_other(goal, &known);
            if chosen.len() == ADDITIVE_PARTITIONS
                || !self.add_best(goal, &partitioner, &groups, tiles, bytes)
            {
                return chosen.len() == ADDITIVE_PARTITIONS;
            }
        }
    }

    fn widen(&mut self, goal: &BitGoal, tiles: usize, bytes: usize) {
        let (groups, partitioner) = (groups(goal, tiles), Partitioner::new(goal));
        while self.patterns.len() < MOST_TABLES && self.add_best(goal, &partitioner, &groups, tiles, bytes) {}
    }

    /// Adds what the best new partition lacks, of those that fit. Returns whether there was one.
    fn add_best(
        &mut self,
        goal: &BitGoal,
        partitioner: &Partitioner,
        groups: &[u64],
        tiles: usize,
        bytes: usize,
    ) -> bool {
        let known = self.sets(goal.blanks.homes);
        let mut all = known.clone();
        all.extend(groups.iter().filter(|group| !known.contains(group)));
        let mut open =
            [covers(&all, tile_homes(goal), 0), covers(&known, tile_homes(goal), tiles as u32)].concat();
        open.retain(|cover| makes_use_of(tiles, cover) && cover.iter().any(|set| !known.contains(set)));

        let size = |tiles: usize| self.dimensions(tiles).rows() * self.dimensions(tiles).orders();
        let prices: Vec<_> =
            (0..=tiles).map(|fewer| PRICE_OF_A_TABLE * (size(fewer) / size(tiles)) as f32).collect();
        let worth = |cover: &Cover| {
            let new = cover.iter().filter(|set| !known.contains(set));
            score(partitioner, goal, cover)
                * (1.0 - new.map(|set| prices[set.count_ones() as usize]).sum::<f32>())
        };
        let best = open.iter().map(|cover| (worth(cover), cover)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, best)) = best else { return false };
        let mut wider = self.clone();
        for &homes in best {
            // One of its sets may be an image of another.
            if !wider.sets(goal.blanks.homes).contains(&homes) {
                wider.patterns.push(self.pattern(homes, goal.blanks.homes));
            }
        }
        let fits = wider.peak_bytes() <= bytes && wider.table_bytes() <= bytes - bytes / MARGIN_FRACTION;
        if fits {
            *self = wider;
        }
        fits
    }
}

/// Whether a partition has a table of so many tiles, and no more tables than that size needs.
fn makes_use_of(tiles: usize, cover: &Cover) -> bool {
    let sizes = || cover.iter().map(|homes| homes.count_ones() as usize);
    sizes().any(|size| size >= tiles) && cover.len() <= sizes().sum::<usize>().div_ceil(tiles)
}

/// The groups of many good splits, as sets of homes.
fn groups(goal: &BitGoal, tiles: usize) -> Vec<u64> {
    let (kinds, mut groups) = (Vec::from_iter(0..goal.kinds.len()), Vec::new());
    for seed in 0..SPLITS {
        let noise = |a: usize, b: usize| {
            let hash = twox_hash::XxHash3_64::oneshot_with_seed(seed, &[a.min(b) as u8, a.max(b) as u8]);
            if a == b { 0.0 } else { NOISE * (hash as f32 / u64::MAX as f32).powi(4) }
        };
        let interference =
            Some(kinds.iter().map(|&a| kinds.iter().map(|&b| noise(a, b)).collect()).collect());
        let noisy = BitGoal { interference, ..goal.clone() };
        for group in Partitioner::new(&noisy).split(&kinds, &|group| group.len() <= tiles) {
            let homes = group.iter().map(|&kind| goal.kinds[kind].homes).sum();
            if !groups.contains(&homes) {
                groups.push(homes);
            }
        }
    }
    groups
}

//! Chooses the candidates that make the next layer of a beam: the best that were not seen before.

use super::space::Successor;
use super::width::WidthControl;
use crate::budget::Stop;

/// Positions handled between two looks at the budget.
pub const BATCH: usize = 4096;
const MOST_BUCKETS: usize = 2048;
/// Hashes remembered for each slot. Older ones are overwritten.
const HASHES_PER_SLOT: usize = 2;
const FEWEST_HASHES: usize = 8192;
/// How many more candidates are picked, at most, to make up for those that prove to be duplicates.
const MOST_SURPLUS: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub parent: u32,
    pub successor: Successor,
}

pub struct Selection {
    seen: Vec<u32>,
    buckets: Vec<u32>,
    surplus: f32,
}

impl Selection {
    pub const BYTES_PER_SLOT: usize = 2 * HASHES_PER_SLOT * size_of::<u32>();

    pub fn new() -> Self {
        Self { seen: vec![0; FEWEST_HASHES], buckets: Vec::new(), surplus: 1.0 }
    }

    /// Keeps about `width` candidates, in their order, and at most an eighth more.
    pub fn select(
        &mut self,
        candidates: &mut Vec<Candidate>,
        width: usize,
        control: &mut WidthControl,
    ) -> Result<(), Stop> {
        let picked = (width as f32 * self.surplus) as usize;
        if candidates.len() > picked && !control.was_full && control.subtrees.parts > 1 {
            control.was_full = true;
            candidates.retain(|candidate| control.subtrees.has(candidate.successor.hash));
        }
        if candidates.len() > picked {
            control.was_full = true;
            self.keep_best(candidates, picked);
        }
        let picked = candidates.len();
        let hashes = picked.min(width) * HASHES_PER_SLOT;
        if hashes > self.seen.len() {
            self.seen = Vec::new();
            self.seen = vec![0; 2 * hashes];
        }
        let mut kept = 0;
        for first in (0..picked).step_by(BATCH) {
            for index in first..picked.min(first + BATCH) {
                let candidate = candidates[index];
                let hash = candidate.successor.hash;
                let place = (u64::from(hash) * self.seen.len() as u64) >> u32::BITS;
                let is_new = std::mem::replace(&mut self.seen[place as usize], hash) != hash;
                candidates[kept] = candidate;
                kept += usize::from(is_new);
            }
            if first > 0 {
                control.check()?;
            }
        }
        candidates.truncate(kept);
        self.surplus = (picked as f32 / kept.max(1) as f32).min(MOST_SURPLUS);
        if kept > width + width / 8 {
            self.keep_best(candidates, width);
        }
        Ok(())
    }

    /// Counts scores in buckets to find the cut, which is much faster than sorting.
    fn keep_best(&mut self, candidates: &mut Vec<Candidate>, count: usize) {
        let scores = || candidates.iter().map(|candidate| candidate.successor.score);
        let (least, most) = scores().fold((i32::MAX, i32::MIN), |(a, b), score| (a.min(score), b.max(score)));
        let buckets = (4 * candidates.len()).min(MOST_BUCKETS) as u32;
        let shift = (most.abs_diff(least) / buckets + 1).next_power_of_two().ilog2();
        let bucket = |score: i32| (score.wrapping_sub(least) as u32 >> shift) as usize;
        self.buckets.clear();
        self.buckets.resize(bucket(most) + 1, 0);
        scores().for_each(|score| self.buckets[bucket(score)] += 1);
        let (mut cut, mut room) = (0, count);
        while room > self.buckets[cut] as usize {
            room -= self.buckets[cut] as usize;
            cut += 1;
        }
        let (mut kept, all) = (0, &mut candidates[..]);
        for index in 0..all.len() {
            let candidate = all[index];
            let bucket = bucket(candidate.successor.score);
            let is_let_in = (bucket == cut) & (room > 0);
            room -= usize::from(is_let_in);
            all[kept] = candidate;
            kept += usize::from((bucket < cut) | is_let_in);
        }
        candidates.truncate(kept);
    }
}

//! Tables for one search alone, whose groups suit the boards that it meets.
//!
//! They are built by the request itself, within the cache's memory, and are never worth a file.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::bit_goal::BitGoal;
use super::bit_grid::MAX_OPEN;
use super::cache::PdbCache;
use super::entry::{CacheEntry, Candidate};
use super::interference;
use super::loader::IfMissing;
use crate::budget::{Budget, Stop};

/// A tier has some ten tables, so more threads than this gain little.
const MOST_THREADS: usize = 4;
/// Cheaper tables say nothing of the machine's speed, as their time goes on overheads.
const WORTH_TIMING: Duration = Duration::from_millis(20);

pub struct Tailor<'a> {
    cache: &'a PdbCache,
    /// It is in no cache, and holds the tables built last.
    pub entry: Arc<CacheEntry>,
    built: Option<Candidate>,
    next: Option<Candidate>,
    last_tier: usize,
    /// The time that the last tables took, over the estimate for one core.
    pace: Option<f64>,
}

impl<'a> Tailor<'a> {
    /// For the tables that the goal would get anyway, from the first of these tiers that has any.
    pub fn plain(cache: &'a PdbCache, goal: &BitGoal, tiers: RangeInclusive<usize>) -> Self {
        let entry = Arc::new(CacheEntry::new(goal.clone(), None));
        let mut tailor = Self { cache, entry, built: None, next: None, last_tier: *tiers.end(), pace: None };
        tailor.plan(*tiers.start());
        tailor
    }

    /// For tables that suit these encoded boards. The goal has one blank, and one home for it and each tile.
    pub fn fitted(
        cache: &'a PdbCache,
        goal: &BitGoal,
        tiers: RangeInclusive<usize>,
        boards: &[[u8; MAX_OPEN]],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let interference = Some(interference::measure(goal, boards, budget)?);
        Ok(Self::plain(cache, &BitGoal { interference, ..goal.clone() }, tiers))
    }

    /// An estimate for the next tables on one core, if there are any that fit in memory.
    pub fn next_cost(&self) -> Option<Duration> {
        self.next.as_ref().map(|next| next.collection.expected_time())
    }

    /// The same by the clock: at the pace of the last tables, or else with the workers that are idle.
    pub fn next_time(&self, budget: &Budget) -> Option<Duration> {
        let idle = budget.workers().total().saturating_sub(budget.workers().busy());
        Some(self.next_cost()?.mul_f64(self.pace.unwrap_or(1.0 / (1 + idle).min(MOST_THREADS) as f64)))
    }

    /// Builds the next tables, with any idle workers. After a failure there are no more.
    pub fn advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (next, began) = (self.next.take().ok_or(Stop::Memory)?, budget.now());
        self.cache.upgrade(self.entry.preload(next.clone()), IfMissing::BuildUnsaved, budget)?;
        self.pace = (next.cost >= WORTH_TIMING).then(|| (budget.now() - began).div_duration_f64(next.cost));
        self.plan(next.tier + 1);
        self.built = Some(next);
        Ok(())
    }

    /// Gives its tables to the goal's own entry, unless that has some of their tier already.
    pub fn share_with(&self, entry: &Arc<CacheEntry>, budget: &Budget) {
        if let Some(built) = self.built.clone() {
            // They are in use, so nothing is built and nothing can fail.
            let _ = self.cache.upgrade(entry.preload(built), IfMissing::BuildUnsaved, budget);
        }
    }

    fn plan(&mut self, first_tier: usize) {
        let (cache, entry) = (self.cache, &self.entry);
        self.next = (first_tier..=self.last_tier)
            .filter_map(|tier| Candidate::new(&entry.goal, tier, &cache.loader, cache.memory.limit()))
            .find(|candidate| candidate.is_stronger_than(entry.worth()));
    }
}

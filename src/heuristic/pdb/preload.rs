//! Tables that are got before anyone asks: the prepared ones, and those that a server builds as it starts.

use std::sync::Arc;

use super::bit_goal::BitGoal;
use super::cache::PdbCache;
use super::catalogue::Catalogue;
use super::entry::{CacheEntry, Candidate};
use super::files::{Folder, Keep};
use super::loader::IfMissing;
use super::prepare::whole_goals;
use super::select::START_UP_TIER;
use crate::puzzle::{Shape, TileMetric};

/// Start-up tables beyond those for a blank in the corner are built only within this fraction of the free memory.
const START_UP_FRACTION: usize = 2;

impl PdbCache {
    /// Loads the prepared tables, and gets those for 3x3 and 4x4. Damaged ones are rebuilt in the background.
    pub fn warm_up(self: &Arc<Self>) {
        if let Some(folder) = &self.loader.folder {
            folder.report(folder.probe());
        }
        let damaged = self.load_prepared();
        for entry in
            Shape::new(3, 3).into_iter().flat_map(|shape| self.whole_goals(shape, TileMetric::Single))
        {
            self.preload(&entry);
        }
        self.start_up_catalogue();
        if let Some(builder) = self.builder.borrow_idle().filter(|_| !damaged.is_empty()) {
            let upgrades =
                damaged.into_iter().rev().map(|(entry, candidate)| entry.preload(candidate)).collect();
            self.in_background(builder, None, upgrades, IfMissing::Build(Keep::Prepared));
        }
        let outdone = self.outdone();
        if !outdone.is_empty() {
            tracing::info!(
                arguments = outdone.join("; "),
                "the prepared tables are in use, but `slide-solver prepare` would now build better ones"
            );
        }
    }

    /// Returns the goals that did not get theirs.
    pub(super) fn load_prepared(&self) -> Vec<(Arc<CacheEntry>, Candidate)> {
        let shapes = self.loader.folder.as_ref().map(Folder::prepared_shapes).unwrap_or_default();
        let mut damaged = Vec::new();
        for (shape, metric) in shapes.iter().flat_map(|&shape| TileMetric::ALL.map(|metric| (shape, metric)))
        {
            // If memory runs short, each takes it from those before, so the corner comes last.
            for (index, entry) in
                Vec::from_iter(self.whole_goals(shape, metric)).into_iter().enumerate().rev()
            {
                // Without a catalogue, the rarer goals share nothing, and read their files when they are asked for.
                let own = || (index == 0).then(|| self.own_prepared(&entry.goal)).flatten();
                if let Some(candidate) = entry.catalogued(&self.loader).or_else(own)
                    && self.upgrade(entry.preload(candidate.clone()), IfMissing::GiveUp, &self.preload_budget)
                        != Ok(true)
                {
                    damaged.push((entry, candidate));
                }
            }
        }
        damaged
    }

    /// Gets one goal's prepared tables, or else the strongest that a server would build as it starts.
    pub fn preload(&self, entry: &Arc<CacheEntry>) {
        let prepared = entry.catalogued(&self.loader).or_else(|| self.own_prepared(&entry.goal));
        let quick = || self.quick_to_build(&entry.goal);
        self.install_first(entry, prepared.or_else(quick));
    }

    /// For every whole 4x4 goal, unless that size has been prepared.
    fn start_up_catalogue(&self) {
        let Some(shape) = Shape::new(4, 4) else { return };
        let entries: Vec<_> = self.whole_goals(shape, TileMetric::Single).collect();
        let unprepared = entries.first().filter(|corner| !corner.is_prepared());
        let Some(first) = unprepared.and_then(|corner| self.quick_to_build(&corner.goal)) else {
            return;
        };
        let goals: Vec<_> = entries.iter().map(|entry| BitGoal::clone(&entry.goal)).collect();
        let catalogue =
            Catalogue::plan(&goals, &first.collection, self.memory.available() / START_UP_FRACTION);
        for entry in &entries {
            let catalogued = catalogue.collection(&entry.goal);
            let candidate =
                catalogued.map(|(tier, collection)| Candidate::of(tier, Arc::new(collection), &self.loader));
            self.install_first(entry, candidate);
        }
    }

    fn quick_to_build(&self, goal: &BitGoal) -> Option<Candidate> {
        let (tier, collection) = self.collections(goal, START_UP_TIER + 1).next()?;
        Some(Candidate::of(tier, Arc::new(collection), &self.loader))
    }

    fn install_first(&self, entry: &Arc<CacheEntry>, candidate: Option<Candidate>) {
        if let Some(candidate) = candidate.filter(|candidate| entry.tier() < Some(candidate.tier)) {
            // Without them now, the goal earns its tables like any other.
            let _ =
                self.upgrade(entry.preload(candidate), IfMissing::Build(Keep::Earned), &self.preload_budget);
        }
    }

    fn whole_goals(&self, shape: Shape, metric: TileMetric) -> impl Iterator<Item = Arc<CacheEntry>> {
        whole_goals(shape).filter_map(move |puzzle| self.entry(&puzzle, metric))
    }
}

//! Tables that are made before anyone asks: at start-up, and by `prepare`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bit_grid::MAX_OPEN;
use super::cache::PdbCache;
use super::context::BuildContext;
use super::entry::{CacheEntry, Candidate};
use super::files::Keep;
use super::loader::{IfMissing, is_worth_saving};
use super::select::{START_UP_TIER, TIER_COUNT};
use crate::puzzle::{Cell, Puzzle, Shape, TileMetric};

impl PdbCache {
    /// Loads the prepared tables, and gets those for 3x3 and 4x4. Damaged ones are rebuilt in the background.
    pub fn warm_up(self: &Arc<Self>) {
        let mut damaged = Vec::new();
        for shape in self.loader.folder.iter().flat_map(|folder| folder.prepared_shapes()) {
            for entry in TileMetric::ALL.into_iter().filter_map(|metric| self.whole_goal(shape, 0, metric)) {
                if let Some(candidate) = self
                    .candidates(&entry, TIER_COUNT)
                    .find(|candidate| self.is_prepared(&candidate.collection))
                    && self.upgrade(entry.preload(candidate.clone()), IfMissing::GiveUp, &self.preload_budget)
                        != Ok(true)
                {
                    damaged.push((entry, candidate));
                }
            }
        }
        // The blank in a corner, on an edge and in the middle: every whole 3x3 goal is one of these.
        for (side, blank) in [(3, 0), (3, 1), (3, 4), (4, 0)] {
            let entry =
                Shape::new(side, side).and_then(|shape| self.whole_goal(shape, blank, TileMetric::Single));
            if let Some(entry) = entry.filter(|entry| entry.heuristic().is_none())
                && let Some(candidate) = self.candidates(&entry, START_UP_TIER + 1).next()
            {
                // Without them now, the goal earns its tables like any other.
                let _ = self.upgrade(
                    entry.preload(candidate),
                    IfMissing::Build(Keep::Earned),
                    &self.preload_budget,
                );
            }
        }
        if let Some(builder) = self.builder.borrow_idle().filter(|_| !damaged.is_empty()) {
            let upgrades = damaged.into_iter().map(|(entry, candidate)| entry.preload(candidate)).collect();
            self.in_background(builder, upgrades, IfMissing::Build(Keep::Prepared));
        }
    }

    /// Stores the strongest tables that fit, for whole goals with the blank in a corner. Returns their bytes.
    /// `report` hears the work done and the work in all.
    pub fn prepare(
        &self,
        shape: Shape,
        metric: TileMetric,
        report: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<u64> {
        let refuse = |why: &str| io::Error::other(why);
        let folder = self.loader.folder.as_ref().ok_or_else(|| refuse("there is no folder for tables"))?;
        let entry = self.whole_goal(shape, 0, metric);
        let entry =
            entry.ok_or_else(|| refuse(&format!("tables exist for boards of up to {MAX_OPEN} cells")))?;
        let candidate = self
            .candidates(&entry, TIER_COUNT)
            .next()
            .ok_or_else(|| refuse("no tables fit in this memory"))?;
        let mut patterns = candidate.collection.patterns();
        patterns.retain(|pattern| is_worth_saving(pattern));
        folder.probe()?;

        let work: Vec<_> = patterns.iter().map(|pattern| pattern.build_time().as_millis() as u64).collect();
        let done: Vec<_> = work.iter().map(|_| AtomicU64::new(0)).collect();
        let advance = |index: usize, share: f64| {
            done[index].store((work[index] as f64 * share) as u64, Relaxed);
            report(done.iter().map(|done| done.load(Relaxed)).sum(), work.iter().sum());
        };
        let context = BuildContext {
            budget: &self.preload_budget,
            room: &|bytes| self.make_room(bytes),
            report: &|_| {},
        };
        let tables = self.loader.get_all(&patterns, IfMissing::Build(Keep::Prepared), &context, &advance);
        let mut bytes = 0;
        for table in tables.map_err(io::Error::other)?.iter().flatten() {
            // A table may have come from an earned file, or have failed to save.
            if folder.holds(&table.pattern) != Some(Keep::Prepared) {
                folder.save(table, Keep::Prepared)?;
            }
            bytes += size_of_val::<[u64]>(&table.words) as u64;
        }
        Ok(bytes)
    }

    /// The candidates that fit in memory, among so many tiers, the strongest first.
    fn candidates(&self, entry: &CacheEntry, tiers: usize) -> impl Iterator<Item = Candidate> + use<> {
        let candidates = (0..tiers)
            .filter_map(|tier| Candidate::new(&entry.goal, tier, &self.loader, self.memory.limit()));
        let mut candidates: Vec<_> = candidates.collect();
        candidates
            .sort_by_key(|candidate| (candidate.collection.is_exact, candidate.collection.build_time()));
        candidates.into_iter().rev()
    }

    /// The canonical goal that names every tile, with the blank on this cell.
    fn whole_goal(&self, shape: Shape, blank: usize, metric: TileMetric) -> Option<Arc<CacheEntry>> {
        let shape = if shape.width() > shape.height() { shape.transposed() } else { shape };
        let mut board: Vec<_> = (0..shape.cells() - 1).map(Cell::tile).collect();
        board.insert(blank, Cell::BLANK);
        self.entry(&Puzzle::new(shape, board.clone(), board).ok()?, metric)
    }
}

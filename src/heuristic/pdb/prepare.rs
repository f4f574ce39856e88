//! What `prepare` stores for a shape, and the storing of it.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bit_goal::BitGoal;
use super::bit_grid::MAX_OPEN;
use super::build::expected_time;
use super::cache::PdbCache;
use super::catalogue::{self, Catalogue};
use super::context::BuildContext;
use super::files::{Folder, Keep};
use super::loader::{IfMissing, in_parallel, is_worth_saving};
use super::pattern::Pattern;
use super::select::{Collection, TIER_COUNT, TIERS, peak_bytes};
use crate::puzzle::{Cell, Puzzle, Shape, Symmetry, TileMetric};

/// Beyond the first goal's, prepared tables leave this fraction of the memory to other goals.
const UNPREPARED_FRACTION: usize = 16;

pub enum Plan {
    Catalogue(Catalogue),
    /// Each goal has tables of its own.
    Apart(Vec<Pattern>),
}

impl Plan {
    /// The tables that get a file.
    pub fn patterns(&self) -> &[Pattern] {
        match self {
            Self::Catalogue(Catalogue { patterns, .. }) | Self::Apart(patterns) => patterns,
        }
    }
}

impl PdbCache {
    /// Stores the strongest tables that fit, for every whole goal of a shape. Returns their bytes.
    /// `report` hears the work done and the work in all.
    pub fn prepare(
        &self,
        shape: Shape,
        metric: TileMetric,
        report: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<u64> {
        let refuse = |why: &str| io::Error::other(why);
        let folder = self.loader.folder.as_ref().ok_or_else(|| refuse("there is no folder for tables"))?;
        if shape.cells() > MAX_OPEN {
            return Err(refuse(&format!("tables exist for boards of up to {MAX_OPEN} cells")));
        }
        // Steps along a line are counted without search.
        if shape.is_line() && metric.counts_steps() {
            return Ok(0);
        }
        let plan = self.plan(shape, metric, self.preparable_bytes());
        let plan = plan.ok_or_else(|| refuse("no tables fit in this memory"))?;
        folder.probe()?;
        let bytes = self.store(folder, plan.patterns(), report)?;
        if let Plan::Catalogue(catalogue) = &plan {
            folder.save_catalogue(upright(shape), &catalogue.text())?;
        }
        Ok(bytes)
    }

    pub(super) fn preparable_bytes(&self) -> usize {
        self.memory.limit() - self.memory.limit() / UNPREPARED_FRACTION
    }

    /// A blank in the corner gets the strongest tables that the memory holds, and the others share `bytes` with it.
    pub(super) fn plan(&self, shape: Shape, metric: TileMetric, bytes: usize) -> Option<Plan> {
        let goals: Vec<_> = whole_goals(shape).filter_map(|puzzle| BitGoal::new(&puzzle, metric)).collect();
        let first = self.collections(goals.first()?, TIER_COUNT).next()?.1;
        if catalogue::suits(&goals[0]) && !first.is_exact && first.patterns().into_iter().any(is_worth_saving)
        {
            return Some(Plan::Catalogue(Catalogue::plan(&goals, &first, bytes)));
        }
        let mut patterns: Vec<_> = first.patterns().into_iter().cloned().collect();
        for (index, goal) in goals.iter().enumerate().skip(1) {
            let share = bytes.saturating_sub(peak_bytes(&Vec::from_iter(&patterns))) / (goals.len() - index);
            let table_bytes = |collection: &Collection| {
                collection.patterns().into_iter().map(Pattern::table_bytes).sum::<usize>()
            };
            let fitting =
                self.collections(goal, TIER_COUNT).find(|(_, collection)| table_bytes(collection) <= share);
            patterns.extend(fitting.iter().flat_map(|(_, collection)| collection.patterns()).cloned());
        }
        patterns.retain(is_worth_saving);
        Some(Plan::Apart(patterns))
    }

    /// Those of a goal's own that fit in memory, among so many tiers, each with its tier, the strongest first.
    pub(super) fn collections(
        &self,
        goal: &BitGoal,
        tiers: usize,
    ) -> impl Iterator<Item = (usize, Collection)> + use<> {
        let all = TIERS
            .into_iter()
            .take(tiers)
            .enumerate()
            .filter_map(|(index, tier)| Some((index, Collection::new(goal, tier)?)));
        let mut fitting: Vec<_> =
            all.filter(|(_, collection)| collection.peak_bytes() <= self.memory.limit()).collect();
        fitting.sort_by_key(|(_, collection)| (collection.is_exact, collection.build_time()));
        fitting.into_iter().rev()
    }

    /// Each table is dropped once it is in its file, so that all the memory serves for building.
    fn store(
        &self,
        folder: &Folder,
        patterns: &[Pattern],
        report: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<u64> {
        let work: Vec<_> = patterns.iter().map(|pattern| expected_time(pattern).as_micros() as u64).collect();
        let [done, bytes] = [(); 2].map(|()| Vec::from_iter(work.iter().map(|_| AtomicU64::new(0))));
        let sum = |counts: &[AtomicU64]| counts.iter().map(|count| count.load(Relaxed)).sum();
        let store_one = |index: usize| -> io::Result<()> {
            let advance = |share: f64| {
                done[index].store((work[index] as f64 * share) as u64, Relaxed);
                report(sum(&done), work.iter().sum());
            };
            let context = BuildContext {
                budget: &self.preload_budget,
                room: &|bytes| self.make_room(bytes),
                report: &advance,
            };
            let table = self.loader.get(&patterns[index], IfMissing::Build(Keep::Prepared), &context);
            if let Some(table) = table.map_err(io::Error::other)? {
                // It may have come from an earned file, be too cheap for one, or have failed to save.
                if folder.holds(&table.pattern) != Some(Keep::Prepared) {
                    folder.save(&table, Keep::Prepared)?;
                }
                bytes[index].store(size_of_val::<[u64]>(&table.words) as u64, Relaxed);
            }
            advance(1.0);
            Ok(())
        };
        in_parallel(patterns.len(), &self.preload_budget, &|index| drop(store_one(index)));
        // One that lacked memory beside another's building gets a second try.
        (0..patterns.len()).filter(|&index| bytes[index].load(Relaxed) == 0).try_for_each(store_one)?;
        Ok(sum(&bytes))
    }
}

/// As the canonical problem turns it.
fn upright(shape: Shape) -> Shape {
    if shape.width() > shape.height() { shape.transposed() } else { shape }
}

/// Every canonical goal that names each tile, solved. The first has the blank in a corner.
pub fn whole_goals(shape: Shape) -> impl Iterator<Item = Puzzle> {
    let shape = upright(shape);
    let is_least = move |&blank: &usize| {
        Symmetry::keeping(shape)
            .all(|symmetry| symmetry.cells().nth(blank).is_some_and(|image| image >= blank))
    };
    (0..shape.cells()).filter(is_least).filter_map(move |blank| {
        let mut board: Vec<_> = (0..shape.cells() - 1).map(Cell::tile).collect();
        board.insert(blank, Cell::BLANK);
        Puzzle::new(shape, board.clone(), board).ok()
    })
}

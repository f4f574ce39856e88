//! What the prepared files in the folder offer, within this memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bit_goal::BitGoal;
use super::cache::PdbCache;
use super::catalogue::{self, Catalogue};
use super::entry::Candidate;
use super::files::{Folder, Keep};
use super::pattern::Pattern;
use super::prepare::{Plan, whole_goals};
use super::select::TIER_COUNT;
use crate::puzzle::{Shape, TileMetric};

impl PdbCache {
    pub(super) fn catalogue_for(&self, goal: &BitGoal) -> Option<&Catalogue> {
        catalogue::suits(goal).then(|| self.catalogues().get(&goal.grid.shape())).flatten()
    }

    /// The folder's catalogues. Where all do not fit, the largest lose their least wanted tables.
    fn catalogues(&self) -> &BTreeMap<Shape, Catalogue> {
        self.catalogues.get_or_init(|| {
            let Some(folder) = &self.loader.folder else { return BTreeMap::new() };
            let shapes = folder.prepared_shapes();
            let mut all: BTreeMap<_, _> = shapes
                .iter()
                .filter_map(|&shape| Some((shape, self.read_catalogue(folder, shape)?)))
                .collect();
            let goals = shapes
                .iter()
                .flat_map(|&shape| TileMetric::ALL.map(|metric| corner_goal(shape, metric)))
                .flatten();
            let uncatalogued =
                goals.filter(|goal| !catalogue::suits(goal) || !all.contains_key(&goal.grid.shape()));
            let others = uncatalogued.filter_map(|goal| self.own_prepared(&goal)).map(|own| {
                own.collection.patterns().into_iter().map(|pattern| folder.bytes(pattern)).sum::<usize>()
            });
            let room = self.preparable_bytes().saturating_sub(others.sum());
            let bytes = |catalogue: &Catalogue| {
                catalogue.patterns.iter().map(|pattern| folder.bytes(pattern)).sum::<usize>()
            };
            while all.values().map(bytes).sum::<usize>() > room
                || all.values().any(|catalogue| catalogue.peak_bytes() > self.memory.limit())
            {
                let spare = all.values_mut().filter(|catalogue| {
                    catalogue.can_spare_one() || catalogue.peak_bytes() > self.memory.limit()
                });
                let Some(largest) = spare.max_by_key(|catalogue| bytes(catalogue)) else { break };
                largest.patterns.pop();
            }
            all
        })
    }

    /// Without the tables whose files are gone.
    fn read_catalogue(&self, folder: &Folder, shape: Shape) -> Option<Catalogue> {
        let (list, grid) = (folder.catalogue(shape)?, corner_goal(shape, TileMetric::Single)?.grid);
        let mut catalogue = Catalogue::parse(&grid, &list).or_else(|| {
            tracing::warn!(shape = name(shape), "a catalogue of tables is unusable and will be rebuilt");
            let Plan::Catalogue(planned) = self.plan(shape, TileMetric::Single, self.preparable_bytes())?
            else {
                return None;
            };
            let _ = folder.save_catalogue(shape, &planned.text());
            Some(planned)
        })?;
        catalogue.patterns.retain(|pattern| folder.holds(pattern) == Some(Keep::Prepared));
        Some(catalogue)
    }

    /// The arguments of `prepare` for which the folder has tables, and it would store markedly more.
    pub(super) fn outdone(&self) -> Vec<String> {
        let Some(folder) = &self.loader.folder else { return Vec::new() };
        let is_stored = |pattern: &&Pattern| folder.holds(pattern) == Some(Keep::Prepared);
        let is_outdone = |shape: Shape, metric: TileMetric| {
            let goal = corner_goal(shape, metric)?;
            let listed = folder.catalogue(shape).filter(|_| catalogue::suits(&goal));
            let listed = listed.and_then(|list| Catalogue::parse(&goal.grid, &list));
            if listed.is_none() {
                self.own_prepared(&goal)?;
            }
            let plan = self.plan(shape, metric, self.preparable_bytes())?;
            let stored = match (&listed, &plan) {
                (Some(catalogue), _) => table_bytes(catalogue.patterns.iter().filter(is_stored)),
                (None, Plan::Apart(patterns)) => table_bytes(patterns.iter().filter(is_stored)),
                (None, Plan::Catalogue(_)) => 0,
            };
            Some(table_bytes(plan.patterns()) > stored + stored / 4)
        };
        let all = folder
            .prepared_shapes()
            .into_iter()
            .flat_map(|shape| TileMetric::ALL.map(|metric| (shape, metric)));
        let arguments = |(shape, metric): (Shape, TileMetric)| {
            name(shape) + if metric.counts_steps() { "" } else { " --metric multi" }
        };
        all.filter(|&(shape, metric)| is_outdone(shape, metric) == Some(true)).map(arguments).collect()
    }

    /// The strongest of a goal's own collections that `prepare` has stored.
    pub(super) fn own_prepared(&self, goal: &BitGoal) -> Option<Candidate> {
        let (tier, collection) =
            self.collections(goal, TIER_COUNT).find(|(_, collection)| self.is_prepared(collection))?;
        Some(Candidate::of(tier, Arc::new(collection), &self.loader))
    }
}

fn corner_goal(shape: Shape, metric: TileMetric) -> Option<BitGoal> {
    BitGoal::new(&whole_goals(shape).next()?, metric)
}

fn table_bytes<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> usize {
    patterns.into_iter().map(Pattern::table_bytes).sum()
}

fn name(shape: Shape) -> String {
    format!("{}x{}", shape.width(), shape.height())
}

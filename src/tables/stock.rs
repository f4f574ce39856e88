//! Tables that are made before anyone asks: at start-up, and by `prepare`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::files::Keep;
use super::goal::{Goal, Offer};
use super::grid::MAX_OPEN;
use super::recipe::{START_UP_TIER, TIER_COUNT};
use super::shelf::{IfMissing, is_worth_saving};
use super::store::Store;
use super::supply::Supply;
use crate::puzzle::{Cell, Metric, Puzzle, Shape};

impl Store {
    /// Loads the prepared tables, and gets those for 3x3 and 4x4. Damaged ones are rebuilt in the background.
    pub fn warm_up(self: &Arc<Self>) {
        let mut damaged = Vec::new();
        for shape in self.shelf.folder.iter().flat_map(|folder| folder.prepared_shapes()) {
            for goal in [Metric::Single, Metric::Multi]
                .into_iter()
                .filter_map(|metric| self.whole_goal(shape, 0, metric))
            {
                if let Some(offer) = self.offers(&goal, TIER_COUNT).find(|offer| self.is_prepared(offer))
                    && !self.carry_out(goal.grant(offer.clone()), IfMissing::GiveUp, &self.eager)
                {
                    damaged.push((goal, offer));
                }
            }
        }
        // The blank in a corner, on an edge and in the middle: every whole 3x3 goal is one of these.
        for (side, blank) in [(3, 0), (3, 1), (3, 4), (4, 0)] {
            let goal = Shape::new(side, side).and_then(|shape| self.whole_goal(shape, blank, Metric::Single));
            if let Some(goal) = goal.filter(|goal| goal.heuristic().is_none())
                && let Some(offer) = self.offers(&goal, START_UP_TIER + 1).next()
            {
                self.carry_out(goal.grant(offer), IfMissing::Build(Keep::Earned), &self.eager);
            }
        }
        if let Some(builder) = self.builder.borrow_idle().filter(|_| !damaged.is_empty()) {
            let upgrades = damaged.into_iter().map(|(goal, offer)| goal.grant(offer)).collect();
            self.in_background(builder, upgrades, IfMissing::Build(Keep::Prepared));
        }
    }

    /// Stores the strongest tables that fit, for whole goals with the blank in a corner. Returns their bytes.
    /// `report` hears the work done and the work in all.
    pub fn prepare(
        &self,
        shape: Shape,
        metric: Metric,
        report: &(dyn Fn(u64, u64) + Sync),
    ) -> io::Result<u64> {
        let refuse = |why: &str| io::Error::other(why);
        let folder = self.shelf.folder.as_ref().ok_or_else(|| refuse("there is no folder for tables"))?;
        let goal = self.whole_goal(shape, 0, metric);
        let goal =
            goal.ok_or_else(|| refuse(&format!("tables exist for boards of up to {MAX_OPEN} cells")))?;
        let offer =
            self.offers(&goal, TIER_COUNT).next().ok_or_else(|| refuse("no tables fit in this memory"))?;
        let mut patterns = offer.recipe.patterns();
        patterns.retain(|pattern| is_worth_saving(pattern));
        folder.probe()?;

        let work: Vec<_> = patterns.iter().map(|pattern| pattern.build_time().as_millis() as u64).collect();
        let done: Vec<_> = work.iter().map(|_| AtomicU64::new(0)).collect();
        let advance = |index: usize, share: f64| {
            done[index].store((work[index] as f64 * share) as u64, Relaxed);
            report(done.iter().map(|done| done.load(Relaxed)).sum(), work.iter().sum());
        };
        let supply = Supply { budget: &self.eager, room: &|bytes| self.make_room(bytes), report: &|_| {} };
        let tables = self.shelf.get_all(&patterns, IfMissing::Build(Keep::Prepared), &supply, &advance);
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

    /// The offers that fit in memory, among so many tiers, the strongest first.
    fn offers(&self, goal: &Goal, tiers: usize) -> impl Iterator<Item = Offer> + use<> {
        let offers =
            (0..tiers).filter_map(|tier| Offer::new(&goal.target, tier, &self.shelf, self.memory.limit()));
        let mut offers: Vec<_> = offers.collect();
        offers.sort_by_key(|offer| (offer.recipe.is_exact, offer.recipe.build_time()));
        offers.into_iter().rev()
    }

    fn is_prepared(&self, offer: &Offer) -> bool {
        let mut costly =
            offer.recipe.patterns().into_iter().filter(|pattern| is_worth_saving(pattern)).peekable();
        costly.peek().is_some() && costly.all(|pattern| self.shelf.stored(pattern) == Some(Keep::Prepared))
    }

    /// The canonical goal that names every tile, with the blank on this cell.
    fn whole_goal(&self, shape: Shape, blank: usize, metric: Metric) -> Option<Arc<Goal>> {
        let shape = if shape.width() > shape.height() { shape.transposed() } else { shape };
        let mut board: Vec<_> = (0..shape.cells() - 1).map(Cell::tile).collect();
        board.insert(blank, Cell::BLANK);
        self.goal(&Puzzle::new(shape, board.clone(), board).ok()?, metric)
    }
}

//! IDA* toward one goal over the best tables that it has: the problem's own goal, or backward to its start.

use std::sync::Arc;
use std::time::Duration;

use super::reversal::Reversal;
use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::{CacheEntry, PdbCache, PdbHeuristic};
use crate::puzzle::{Domain, Move, TileProblem};
use crate::search::ida::{self, Deepen, Sample, Start};
use crate::search::{Path, Progress};
use crate::solver::portfolio::method::State;
use crate::solver::portfolio::tuning::CHOICE_WIDTH;

pub struct TableSearch<'a> {
    domain: &'a Domain<'a>,
    /// For a backward search, whose solutions are as long.
    reversed: Option<Reversal>,
    pub entry: Arc<CacheEntry>,
    /// That of the search that it took over from.
    weaker: Option<Arc<CacheEntry>>,
    /// Partitions chosen for this start, after the goal's tables that they were chosen from.
    chosen: Option<[Arc<PdbHeuristic>; 2]>,
    search: Option<(Arc<PdbHeuristic>, Box<dyn Deepen>)>,
    /// The time spent on proof that the goal has been credited with.
    credited: Duration,
}

impl<'a> TableSearch<'a> {
    /// `None` on a board too large for tables.
    pub fn forward(domain: &'a Domain, pdbs: &PdbCache) -> Option<Self> {
        let entry = pdbs.entry(domain.puzzle, domain.metric)?;
        Some(Self {
            domain,
            reversed: None,
            entry,
            weaker: None,
            chosen: None,
            search: None,
            credited: Duration::ZERO,
        })
    }

    /// `None` also for a goal with wildcards, which is no board to start from.
    pub fn backward(domain: &'a Domain, pdbs: &PdbCache) -> Option<Self> {
        let reversed = Reversal::swapped(domain)?;
        Some(Self::reversing(domain, pdbs.entry(&reversed.problem().puzzle, domain.metric)?, reversed))
    }

    /// `entry` is that of the reversed problem's goal.
    pub fn reversing(domain: &'a Domain, entry: Arc<CacheEntry>, reversed: Reversal) -> Self {
        Self {
            domain,
            reversed: Some(reversed),
            entry,
            weaker: None,
            chosen: None,
            search: None,
            credited: Duration::ZERO,
        }
    }

    pub fn is_backward(&self) -> bool {
        self.reversed.is_some()
    }

    /// The search, if it has tables and can go to this bound.
    pub fn reaching(&self, bound: u32) -> Option<&dyn Deepen> {
        self.search.as_ref().map(|(_, search)| &**search).filter(|search| search.reaches(bound))
    }

    fn best_tables(&self) -> Option<Arc<PdbHeuristic>> {
        let best = self.entry.heuristic()?;
        let chosen = self.chosen.as_ref().filter(|[source, _]| Arc::ptr_eq(source, &best));
        Some(chosen.map_or(best, |[_, chosen]| Arc::clone(chosen)))
    }

    /// Whether the goal's tables have partitions that are yet to be chosen among.
    pub fn has_choice(&self) -> bool {
        self.best_tables().is_some_and(|tables| tables.has_alternatives())
    }

    /// Chooses partitions for the iteration with this bound.
    pub fn choose(&mut self, bound: u32, budget: &Budget) -> Result<(), Stop> {
        if let Some(source) = self.entry.heuristic().filter(|tables| tables.has_alternatives()) {
            let start = self.problem().puzzle.start();
            let walks = ida::sample(&source, start, bound, CHOICE_WIDTH, budget)?.walks;
            let chosen = source.choose(start, &walks, ida::MEDIUM_LOOKUPS, budget)?;
            self.chosen = chosen.map(|chosen| [source, Arc::new(chosen)]);
        }
        Ok(())
    }

    /// The best tables, unless they are in use already.
    pub fn better_tables(&self) -> Option<Arc<PdbHeuristic>> {
        let best = self.best_tables()?;
        self.search.as_ref().is_none_or(|(used, _)| !Arc::ptr_eq(used, &best)).then_some(best)
    }

    /// Gets the tables that the goal has earned, and switches to its best. Returns how soon to call again.
    pub fn prepare(&mut self, pdbs: &Arc<PdbCache>, state: &State) -> Duration {
        self.credit(state);
        let wait = pdbs.advance(&self.entry, state.budget, state.patience);
        self.take_up_tables(state);
        wait
    }

    /// Counts the time spent on proof toward the goal's next tables.
    pub fn credit(&mut self, state: &State) {
        let spent = state.proving - std::mem::replace(&mut self.credited, state.proving);
        std::iter::once(&self.entry).chain(&self.weaker).for_each(|entry| entry.credit(spent));
    }

    /// Takes over from another. A goal that is left with weaker tables goes on earning, for the sake of counts.
    pub fn succeed(&mut self, other: &mut Self, state: &State) {
        other.credit(state);
        self.credited = state.proving;
        self.weaker = (other.entry.tier() < self.entry.tier()).then(|| Arc::clone(&other.entry));
    }

    /// Switches to the best tables. Returns what their partitions read at the first start, if a search begins.
    pub fn take_up_tables(&mut self, state: &State) -> Option<impl Ord + use<>> {
        let tables = self.better_tables()?;
        let growth = self.search.take().map(|(_, search)| search.growth());
        let boards = match &self.reversed {
            Some(reversed) => reversed.starts(self.domain.puzzle.goal()),
            None => vec![self.domain.puzzle.start().to_vec()],
        };
        if let Some(answers) =
            boards.iter().map(|board| tables.solve_exactly(board)).collect::<Option<Vec<_>>>()
        {
            let shortest = answers.into_iter().flatten().min_by_key(Vec::len);
            state.progress.settle(shortest.map(|moves| self.forward_path(&moves)));
            return None;
        }
        tables.prefetch();
        let starts: Vec<_> = boards.iter().filter_map(|board| Start::new(&tables, board)).collect();
        let bounds = starts.first().map(|start| start.bounds);
        self.search = ida::from_starts(&tables, starts, self.domain.parity).map(|search| (tables, search));
        match &mut self.search {
            Some((_, search)) => growth.into_iter().for_each(|growth| search.expect_growth(growth)),
            None => state.progress.prove_unsolvable(),
        }
        bounds
    }

    /// The iteration with this bound, over the goal's best tables. Without any, it has no end.
    pub fn sample(&self, bound: u32, width: usize, budget: &Budget) -> Result<Sample, Stop> {
        let Some(tables) = self.best_tables() else {
            return Ok(Sample { nodes: f64::INFINITY, ..Sample::default() });
        };
        ida::sample(&tables, self.problem().puzzle.start(), bound, width, budget)
    }

    pub fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let (Some((_, search)), State { progress, longest, .. }) = (&mut self.search, *state) else {
            return Ok(());
        };
        if self.reversed.is_none() {
            return search.run(slice, progress, longest, nodes);
        }
        // Its solutions must be turned round before anyone sees them, and none as long as the best is needed.
        let (own, longest) =
            (Progress::default(), progress.length().map_or(longest, |best| longest.min(best - 1)));
        own.raise_bound(progress.lower_bound());
        let outcome = search.run(slice, &own, longest, nodes);
        match own.findings() {
            found if found.is_settled() => progress.settle(found.best.map(|moves| self.forward_path(&moves))),
            found => progress.raise_bound(found.lower_bound),
        }
        outcome
    }

    pub fn release(&mut self) {
        self.search = None;
    }

    fn problem(&self) -> &TileProblem {
        self.reversed.as_ref().map_or(self.domain.problem, Reversal::problem)
    }

    fn forward_path(&self, moves: &[Move]) -> Path {
        Path::uncharged(
            self.reversed.as_ref().map_or_else(|| moves.to_vec(), |reversed| reversed.forward(moves)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::TileMetric;
    use crate::testing::problems::{canonical, settled};
    use crate::testing::walks::{Kind, scrambled};
    use crate::testing::{ample_budget, puzzle};

    #[test]
    fn both_directions_prove_the_same_length() {
        let (pdbs, budget, hour) =
            (PdbCache::new(256 << 20, None), ample_budget(), Duration::from_secs(3600));
        let walled = (0..12).map(|seed| {
            scrambled(3, 4, [Kind::Walls, Kind::WallsAndBlanks][seed % 2], TileMetric::Single, seed as u64)
        });
        let exact = canonical(&puzzle("3 # 1/. 2 4/5 6 7", "1 # 3/2 4 7/5 6 ."), TileMetric::Multi);
        for problem in walled.chain([exact]).filter(|problem| !problem.puzzle.is_goal(problem.puzzle.start()))
        {
            let domain = Domain::new(&problem);
            let lengths =
                [TableSearch::forward(&domain, &pdbs), TableSearch::backward(&domain, &pdbs)].map(|search| {
                    let (mut search, progress) = (search.unwrap(), Progress::default());
                    let state = State {
                        budget: &budget,
                        progress: &progress,
                        longest: u32::MAX,
                        proving: hour,
                        patience: hour,
                    };
                    search.prepare(&pdbs, &state);
                    search.run(&budget, &state, &mut 0).unwrap();
                    settled(&problem, &progress).map(|moves| moves.len())
                });
            assert_eq!(lengths[0], lengths[1], "{problem:?}");
        }
    }
}

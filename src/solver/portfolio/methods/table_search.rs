//! IDA* toward one goal over the best tables that it has: the problem's own goal, or backward to its start.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::{CacheEntry, PdbCache, PdbHeuristic};
use crate::puzzle::{Cell, Domain, Move, Puzzle, TileProblem};
use crate::search::ida::{self, Deepen, Sample};
use crate::search::{Path, Progress};
use crate::solver::canonical::Canonical;
use crate::solver::portfolio::method::State;

pub struct TableSearch<'a> {
    domain: &'a Domain<'a>,
    /// For a backward search: the problem with its boards swapped, whose solutions are as long.
    reversed: Option<Canonical>,
    pub entry: Arc<CacheEntry>,
    search: Option<(Arc<PdbHeuristic>, Box<dyn Deepen>)>,
    /// The time spent on proof that the goal has been credited with.
    credited: Duration,
}

impl<'a> TableSearch<'a> {
    /// `None` on a board too large for tables.
    pub fn forward(domain: &'a Domain, pdbs: &PdbCache) -> Option<Self> {
        let entry = pdbs.entry(domain.puzzle, domain.metric)?;
        Some(Self { domain, reversed: None, entry, search: None, credited: Duration::ZERO })
    }

    /// `None` also for a goal with wildcards, which is no board to start from.
    pub fn backward(domain: &'a Domain, pdbs: &PdbCache) -> Option<Self> {
        let puzzle = Some(domain.puzzle).filter(|puzzle| !puzzle.goal().contains(&Cell::ANY))?;
        let swapped = Puzzle::derived(puzzle.shape(), puzzle.goal().to_vec(), puzzle.start().to_vec());
        let reversed = Canonical::new(&swapped, domain.metric);
        let entry = pdbs.entry(&reversed.problem().puzzle, domain.metric)?;
        Some(Self { domain, reversed: Some(reversed), entry, search: None, credited: Duration::ZERO })
    }

    pub fn is_backward(&self) -> bool {
        self.reversed.is_some()
    }

    /// The search, if it has tables and can go to this bound.
    pub fn reaching(&self, bound: u32) -> Option<&dyn Deepen> {
        self.search.as_ref().map(|(_, search)| &**search).filter(|search| search.reaches(bound))
    }

    /// The goal's best tables, unless they are in use already.
    pub fn better_tables(&self) -> Option<Arc<PdbHeuristic>> {
        let best = self.entry.heuristic()?;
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
        self.entry.credit(state.proving - std::mem::replace(&mut self.credited, state.proving));
    }

    /// Switches to the goal's best tables.
    pub fn take_up_tables(&mut self, state: &State) {
        if let Some(tables) = self.better_tables() {
            self.search = None;
            let start = self.problem().puzzle.start();
            if let Some(answer) = tables.solve_exactly(start) {
                state.progress.settle(answer.map(|moves| self.forward_path(&moves)));
            } else if let Some(search) = ida::over_tables(&tables, start, self.domain.parity) {
                self.search = Some((tables, search));
            } else {
                state.progress.prove_unsolvable();
            }
        }
    }

    /// The iteration with this bound, over the goal's best tables. Without any, it has no end.
    pub fn sample(&self, bound: u32, budget: &Budget) -> Result<Sample, Stop> {
        let Some(tables) = self.entry.heuristic() else {
            return Ok(Sample { nodes: f64::INFINITY, boards: Vec::new() });
        };
        ida::sample(&tables, self.problem().puzzle.start(), bound, budget)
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
        self.reversed.as_ref().map_or(self.domain.problem, Canonical::problem)
    }

    fn forward_path(&self, moves: &[Move]) -> Path {
        Path::uncharged(match &self.reversed {
            Some(reversed) => {
                moves.iter().rev().map(|&next| reversed.real_cells().to_real(next).reversed()).collect()
            }
            None => moves.to_vec(),
        })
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

//! The way of a puzzle: solvability, cache, tables, shared store, search, replay.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::cache::Known;
use super::flights::Landing;
use super::pool::{Search, misplaced};
use super::{Allowance, Failure, Service, is_bulky};
use crate::budget::{Budget, Stop};
use crate::puzzle::solvability::{self, Obstacle, Verdict};
use crate::puzzle::{Metric, Move, Puzzle};
use crate::search::{Canonical, Findings, Problem, Progress, Solver};

/// An answer that came sooner than this is cheaper to find again than to share.
const WORTH_SHARING: Duration = Duration::from_millis(10);

/// Reading a request and starting its search take time even on an idle server.
const USUAL_DELAY: Duration = Duration::from_millis(25);

pub struct Answer {
    pub outcome: Outcome,
    pub cached: bool,
}

pub enum Outcome {
    Solved(Solution),
    Unsolvable(Obstacle),
    Timeout { lower_bound: u32, stop: Stop },
}

/// Moves that have been replayed on the real board.
pub struct Solution {
    pub moves: Vec<Move>,
    pub lower_bound: u32,
    pub(super) canonical: Canonical,
    pub(super) canonical_moves: crate::search::Path,
}

impl Solution {
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

impl Service {
    pub async fn solve(&self, puzzle: &Puzzle, metric: Metric, time: Allowance) -> Result<Answer, Failure> {
        let recalled = self.reading.run(is_bulky(puzzle, 0), || match solvability::decide(puzzle) {
            Verdict::Unsolvable(obstacle) => Err(obstacle),
            verdict => Ok((verdict == Verdict::Solvable, self.recall(puzzle, metric))),
        });
        let (solvable, (canonical, known)) = match recalled.await? {
            Ok(recalled) => recalled,
            Err(obstacle) => return Ok(Answer { outcome: Outcome::Unsolvable(obstacle), cached: false }),
        };
        if known.serves(time.limit) {
            self.counts.cache_hits.fetch_add(1, Relaxed);
            let outcome = self.replay(puzzle, canonical, &known.findings, None).await?;
            return Ok(Answer { outcome, cached: true });
        }
        self.counts.cache_misses.fetch_add(1, Relaxed);
        let problem = Arc::new(canonical.problem().clone());
        let found = self.find(&problem, known, time).await?;
        if !found.known.is_coherent() || (solvable && found.known.findings.unsolvable) {
            return Err(Failure::Bug("a search contradicted itself"));
        }
        let outcome = self.replay(puzzle, canonical, &found.known.findings, found.stop).await?;
        if !matches!(outcome, Outcome::Timeout { .. }) {
            if let Some(store) = self.store.as_ref().filter(|_| found.source == Source::CostlySearch) {
                store.share(Arc::clone(&problem), found.known.clone());
            }
            self.cache.insert(&problem, found.known);
        }
        Ok(Answer { outcome, cached: found.source == Source::Store })
    }

    /// The image of the puzzle that the cache has settled, or else the canonical one.
    fn recall(&self, puzzle: &Puzzle, metric: Metric) -> (Canonical, Known) {
        let mut variants = Canonical::variants(puzzle, metric)
            .into_iter()
            .map(|variant| (self.cache.get(variant.problem()).unwrap_or_default(), variant));
        let first = variants.next().expect("every puzzle has a canonical form");
        let is_settled = |(known, _): &(Known, Canonical)| known.findings.is_settled();
        let (known, canonical) =
            if is_settled(&first) { first } else { variants.find(is_settled).unwrap_or(first) };
        (canonical, known)
    }

    async fn find(
        &self,
        problem: &Arc<Problem>,
        mut known: Known,
        time: Allowance,
    ) -> Result<Found, Failure> {
        if let Some(findings) = self.pool.solver.look_up(problem) {
            let known = Known { findings, effort: Duration::ZERO };
            return Ok(Found { known, source: Source::CheapSearch, stop: None });
        }
        if let Some(store) = &self.store
            && let Some(fetched) = store.fetch(problem, time.deadline(), &self.replaying).await
        {
            known = known.merged(&fetched);
            if known.serves(time.limit) {
                return Ok(Found { known, source: Source::Store, stop: None });
            }
        }
        let (began, had_tables) = (Instant::now(), self.is_warm());
        let progress = Progress::new(known.findings.clone());
        let landing = self.solves.fly(Arc::clone(problem), progress, time.deadline()).await?;
        let effort = if had_tables { effort(&landing, time) } else { Duration::ZERO };
        let searched = Known { findings: landing.notes().findings(), effort };
        let is_costly = landing.seated.is_some() && began.elapsed() >= WORTH_SHARING;
        let source = if is_costly { Source::CostlySearch } else { Source::CheapSearch };
        Ok(Found { known: searched.merged(&known), source, stop: landing.stop })
    }

    async fn replay(
        &self,
        puzzle: &Puzzle,
        canonical: Canonical,
        findings: &Findings,
        stop: Option<Stop>,
    ) -> Result<Outcome, Failure> {
        let lower_bound = findings.lower_bound;
        let Some(canonical_moves) = findings.best.clone() else {
            return Ok(if findings.unsolvable {
                Outcome::Unsolvable(Obstacle::Exhausted)
            } else {
                Outcome::Timeout { lower_bound, stop: stop.unwrap_or(Stop::Time) }
            });
        };
        let replay = || replayed(puzzle, &canonical, &canonical_moves);
        let moves = self.replaying.run(is_bulky(puzzle, canonical_moves.len()), replay).await??;
        Ok(Outcome::Solved(Solution { moves, lower_bound, canonical, canonical_moves }))
    }
}

struct Found {
    known: Known,
    source: Source,
    stop: Option<Stop>,
}

#[derive(PartialEq)]
enum Source {
    Store,
    CheapSearch,
    CostlySearch,
}

/// The real moves of a canonical solution, once they have been seen to solve the real puzzle.
pub(super) fn replayed(puzzle: &Puzzle, canonical: &Canonical, moves: &[Move]) -> Result<Vec<Move>, Failure> {
    let real: Vec<_> = moves.iter().map(|&next| canonical.to_real(next)).collect();
    let checked = puzzle.check(&real, canonical.problem().metric);
    checked.map(|()| real).map_err(|_| Failure::Bug("a solution failed its replay"))
}

/// The time limit that a search was worth: the caller's own, unless much of that went on waiting.
fn effort(landing: &Landing<Problem>, time: Allowance) -> Duration {
    let end = if landing.stop == Some(Stop::Time) { time.deadline() } else { Instant::now() };
    let spent = landing.seated.map_or(Duration::ZERO, |seated| end.saturating_duration_since(seated));
    if spent + time.limit / 10 + USUAL_DELAY >= time.limit { time.limit } else { spent }
}

impl Search for Problem {
    type Notes = Progress;

    fn heft(&self) -> usize {
        misplaced(&self.puzzle)
    }

    fn attempt(&self, solver: &Solver, budget: &Budget, progress: &Progress) -> bool {
        solver.attempt(self, budget, progress);
        progress.is_settled()
    }

    fn run(&self, solver: &Solver, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        // Lets the tests see what a panic does to the real server. Release builds leave it out.
        #[cfg(debug_assertions)]
        assert_ne!(std::env::var("SLIDE_TEST_PANIC_AT_CELLS"), Ok(self.puzzle.start().len().to_string()));
        solver.solve(self, budget, progress)
    }

    fn will_do(progress: &Progress) -> bool {
        let findings = progress.findings();
        findings.best.is_some() || findings.unsolvable
    }
}

//! The solver's steps from a puzzle to its answer, with the cache, the shared store and the queue between them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::cache::Known;
use super::failure::Failure;
use super::limits::{Allowance, is_bulky};
use super::reply_memory::ReplyMemory;
use super::single_flight::Status;
use super::state::Service;
use super::trace::Trace;
use crate::budget::Stop;
use crate::puzzle::{Metric, Move, Problem, Puzzle};
use crate::search::{Findings, Path, Progress};
use crate::solver::{Answer, Canonical, Shortfall, Solver};

/// An answer that came sooner than this is cheaper to find again than to share.
const WORTH_SHARING: Duration = Duration::from_millis(10);

/// Reading a request and starting its search take time even on an idle server.
const USUAL_DELAY: Duration = Duration::from_millis(25);

const CACHE: &str = "cache";

pub struct Served {
    pub answer: Answer,
    pub cached: bool,
}

struct Found {
    known: Known,
    source: Source,
    stop: Option<Stop>,
}

#[derive(PartialEq)]
enum Source {
    Stored,
    Table,
    CheapSearch,
    CostlySearch,
}

impl Service {
    /// The answer is no longer than `given`, which must solve the puzzle. A long one is charged to `memory`.
    pub async fn solve(
        &self,
        (puzzle, metric): (&Puzzle, Metric),
        given: Option<&[Move]>,
        time: Allowance,
        trace: &Trace,
        memory: &mut ReplyMemory,
    ) -> Result<Served, Failure> {
        let recall = || Solver::screen(puzzle, metric).map(|variants| self.recall(variants, time));
        let (canonical, mut known) = match self.reading.run(is_bulky(puzzle, 0), recall).await? {
            Ok(recalled) => recalled,
            Err(obstacle) => {
                trace.credit("solvability test");
                return Ok(Served { answer: Answer::Unsolvable(obstacle), cached: false });
            }
        };
        if known.findings.best.is_some() || known.findings.unsolvable {
            trace.credit(CACHE);
        }
        let shorter =
            given.filter(|moves| known.findings.length().is_none_or(|best| moves.len() < best as usize));
        if let Some(moves) = shorter {
            let adopt = || canonical.adopt(moves.iter().copied(), &self.replies);
            let best =
                self.reading.run(is_bulky(puzzle, moves.len()), adopt).await?.or(Err(Failure::NoMemory))?;
            known = known.with(Findings { best: Some(best), ..Findings::default() });
            // No search has yet begun from it.
            known.effort = Duration::ZERO;
            trace.credit("known solution");
        }
        let is_hit = shorter.is_none() && known.serves(time.limit);
        if is_hit { &self.cache_hits } else { &self.cache_misses }.fetch_add(1, Relaxed);
        // A longer search may be under way, and ahead of the cache.
        let ahead =
            (is_hit && !known.findings.is_settled()).then(|| self.solves.find(canonical.problem())).flatten();
        if is_hit && ahead.is_none() {
            trace.note(&known.findings);
            let answer = self.answer((puzzle, metric), canonical, &known.findings, None, memory).await?;
            return Ok(Served { answer, cached: true });
        }
        let problem = canonical.problem().clone();
        let Found { mut known, source, stop } = if let Some(search) = ahead {
            Found { known: known.with(search.results().findings()), source: Source::Stored, stop: None }
        } else if let Some(findings) = self.pool.solver.look_up(&problem) {
            trace.credit("table look-up");
            Found { known: Known { findings, effort: Duration::ZERO }, source: Source::Table, stop: None }
        } else {
            // Boxed, since the future of every easy request would otherwise be as large.
            Box::pin(self.find(&Arc::new(problem.clone()), known, time, trace)).await?
        };
        trace.note(&known.findings);
        let answer = self.answer((puzzle, metric), canonical, &known.findings, stop, memory).await?;
        if !matches!(answer, Answer::Timeout { .. }) {
            // The cache and the store pay for what they keep.
            known.findings.best = known.findings.best.as_ref().map(Path::without_charge);
            if let Some(store) = self.store.as_ref().filter(|_| source == Source::CostlySearch) {
                store.share(Arc::new(problem.clone()), known.clone());
            }
            match source {
                Source::Table => self.cache.insert_cheap(problem, known),
                _ => self.cache.insert(problem, known),
            }
        }
        Ok(Served { answer, cached: source == Source::Stored })
    }

    /// The variant that the cache has settled, or else the first, with the shortest solution that any has.
    fn recall(&self, variants: Vec<Canonical<Problem>>, time: Allowance) -> (Canonical<Problem>, Known) {
        let mut variants = variants.into_iter().map(|variant| {
            let known =
                time.uses_cache.then(|| self.cache.get(variant.problem())).flatten().unwrap_or_default();
            (variant, known)
        });
        let (first, mut known) = variants.next().expect("every puzzle has a canonical form");
        while !known.findings.is_settled()
            && let Some((variant, other)) = variants.next()
        {
            if other.findings.is_settled() {
                return (variant, other);
            }
            let Findings { best, lower_bound, .. } = other.findings;
            let is_shorter =
                |moves: &Path| known.findings.best.as_ref().is_none_or(|own| moves.len() < own.len());
            if let Some(moves) = best.filter(is_shorter) {
                let real = moves.iter().map(|&next| variant.real_cells().to_real(next));
                let Ok(best) = first.adopt(real, &self.replies) else {
                    return (
                        variant,
                        Known::default().with(Findings { best: Some(moves), lower_bound, unsolvable: false }),
                    );
                };
                known = known.with(Findings { best: Some(best), lower_bound, unsolvable: false });
            }
        }
        (first, known)
    }

    async fn find(
        &self,
        problem: &Arc<Problem>,
        mut known: Known,
        time: Allowance,
        trace: &Trace,
    ) -> Result<Found, Failure> {
        if let Some(store) = self.store.as_ref().filter(|_| time.uses_cache)
            && let Some(fetched) = store.fetch(problem, time.deadline(), &self.replaying).await
        {
            known = known.merged(&fetched);
            trace.credit(CACHE);
            if known.serves(time.limit) {
                return Ok(Found { known, source: Source::Stored, stop: None });
            }
        }
        let (began, had_tables) = (Instant::now(), self.is_warm());
        known = known.with(trace.earlier(problem).unwrap_or_default());
        let (solves, progress) = (self.solves.open_to(time), Progress::new(known.findings.clone()));
        let waiter = solves.join(Arc::clone(problem), progress, time.deadline());
        trace.follow(waiter.handle());
        let status = waiter.wait().await?;
        let effort = if had_tables { effort(&status, time) } else { Duration::ZERO };
        let known = Known { findings: status.handle.results().findings(), effort }.merged(&known);
        let stop = status.stop.map(|stop| status.handle.results().blame(stop));
        if stop == Some(Stop::Memory) && known.findings.best.is_none() && status.was_crowded_out() {
            return Err(Failure::NoMemory);
        }
        let is_costly = status.started.is_some() && began.elapsed() >= WORTH_SHARING;
        Ok(Found { known, source: if is_costly { Source::CostlySearch } else { Source::CheapSearch }, stop })
    }

    async fn answer(
        &self,
        (puzzle, metric): (&Puzzle, Metric),
        canonical: Canonical<Problem>,
        findings: &Findings,
        stop: Option<Stop>,
        memory: &mut ReplyMemory,
    ) -> Result<Answer, Failure> {
        let moves = findings.length().unwrap_or(0) as usize;
        let bulky = is_bulky(puzzle, moves);
        // Before the replay, so that a refusal holds nobody up.
        if bulky && !memory.could_hold(moves) {
            return Ok(Answer::Timeout {
                lower_bound: findings.lower_bound,
                shortfall: Shortfall::TooLong(moves),
            });
        } else if bulky {
            memory.hold(moves)?;
        }
        Ok(self.replaying.run(bulky, || Answer::new((puzzle, metric), canonical, findings, stop)).await??)
    }
}

/// The time limit that a search was worth: the caller's own, unless much of that went on waiting.
fn effort(status: &Status<Problem>, time: Allowance) -> Duration {
    let end = if status.stop == Some(Stop::Time) { time.deadline() } else { Instant::now() };
    let spent = status.started.map_or(Duration::ZERO, |started| end.saturating_duration_since(started));
    if spent + time.limit / 10 + USUAL_DELAY >= time.limit { time.limit } else { spent }
}

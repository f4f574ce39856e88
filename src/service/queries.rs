//! What may be asked beside a solution: best moves, counts of solutions, scrambles and analyses.

use std::sync::Arc;

use super::cache::Known;
use super::failure::Failure;
use super::jobs::{Analyze, Count, Hint, Scramble};
use super::limits::{Allowance, is_bulky};
use super::memo::Query;
use super::state::Service;
use super::trace::Trace;
use crate::budget::Stop;
use crate::puzzle::{Move, Playback, Problem, Puzzle};
use crate::search::count::Solutions;
use crate::solver::scramble::{Analysis, Dealt, ScrambleError};
use crate::solver::{Replayed, Solution};

/// Bounds the memory of a list of long solutions.
const MOST_LISTED_MOVES: usize = 250_000;

/// The real moves that begin a shortest solution, or else the best one found.
pub struct Advice {
    pub moves: Vec<Move>,
    pub complete: bool,
    /// A solution that begins with the first of them.
    pub plan: Replayed,
}

impl Service {
    /// The best first moves, as far as time allows. The cache gets the rest of a solution after each, so that
    /// whoever plays one is next told a shorter distance.
    pub async fn advise(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        time: Allowance,
    ) -> Result<Advice, Failure> {
        let (problem, own) = (solution.canonical.problem(), solution.moves.canonical());
        if own.is_empty() {
            return Ok(Advice { moves: Vec::new(), complete: true, plan: solution.moves.clone() });
        }
        let mut found = None;
        if solution.is_optimal() {
            found = self
                .hints
                .ask_if_possible(Hint { problem: problem.clone(), shortest: own.clone() }, time)
                .await?;
        }
        let paths = found.as_ref().map_or(std::slice::from_ref(own), |found| &found.solutions);
        let (metric, real_cells) = (solution.moves.metric(), solution.canonical.real_cells());
        let advise = || {
            let (mut playback, mut plans) = (Playback::new(puzzle, metric), Vec::new());
            for path in paths {
                let plan = if path == own {
                    solution.moves.clone()
                } else {
                    Replayed::new(puzzle, metric, real_cells, path)?
                };
                self.cache.insert(problem.after(&path[..1]), Known::after(1, path, solution.lower_bound));
                plans.push((real_cells.to_real(path[0]), plan));
            }
            plans.sort_by_cached_key(|&(first, _)| (playback.describe(first).from, first));
            let moves = plans.iter().map(|&(first, _)| first).collect();
            let (_, plan) = plans.into_iter().next().ok_or(Failure::Bug("a hint lost its own solution"))?;
            Ok(Advice { moves, complete: found.as_ref().is_some_and(|found| found.complete), plan })
        };
        self.replaying.run(is_bulky(puzzle, paths.len() * own.len()), advise).await?
    }

    /// Counts the shortest solutions and lists up to `most`, as far as time allows. `None` without a proof.
    pub async fn count(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        most: usize,
        time: Allowance,
    ) -> Result<Option<Solutions<Replayed>>, Failure> {
        if most == 0 || !solution.is_optimal() {
            return Ok(None);
        }
        let problem = solution.canonical.problem().clone();
        let most = most.min(MOST_LISTED_MOVES / solution.moves.len().max(1)).max(1);
        let count = Count { problem, shortest: solution.moves.canonical().clone(), most };
        let Some(found) = self.counts.ask_if_possible(count, time).await? else {
            return Ok(Some(Solutions { count: 1, exact: false, listed: vec![solution.moves.clone()] }));
        };
        let (metric, real_cells) = (solution.moves.metric(), solution.canonical.real_cells());
        let replay =
            || found.listed.iter().map(|moves| Replayed::new(puzzle, metric, real_cells, moves)).collect();
        let bulky = is_bulky(puzzle, found.listed.len() * solution.moves.len());
        let listed: Result<_, _> = self.replaying.run(bulky, replay).await?;
        Ok(Some(Solutions { count: found.count, exact: found.exact, listed: listed? }))
    }

    pub async fn scramble(
        &self,
        scramble: Scramble,
        time: Allowance,
    ) -> Result<Result<Dealt, ScrambleError>, Failure> {
        let (found, stop) = self.scrambles.ask(scramble, time, &Trace::default()).await?;
        let settled = found.filter(|found| Scramble::is_final(found));
        Ok(settled.map_or(Err(stop.unwrap_or(Stop::Time).into()), Arc::unwrap_or_clone))
    }

    /// With what cut it short, unless it is complete.
    pub async fn analyze(
        &self,
        problem: Problem,
        time: Allowance,
    ) -> Result<Result<(Analysis, Option<Stop>), ScrambleError>, Failure> {
        let (found, stop) = self.analyses.ask(Analyze(problem), time, &Trace::default()).await?;
        Ok(found.map_or(Ok(Analysis::default()), Arc::unwrap_or_clone).map(|analysis| {
            let stop = (!analysis.complete).then(|| stop.unwrap_or(Stop::Time));
            (analysis, stop)
        }))
    }
}

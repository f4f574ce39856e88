//! What may be asked beside a solution: best moves, counts of solutions and scrambles.

use std::sync::Arc;

use super::failure::Failure;
use super::jobs::{Count, Hint, Scramble};
use super::limits::{Allowance, is_bulky};
use super::memo::Query;
use super::state::Service;
use super::trace::Trace;
use crate::budget::Stop;
use crate::puzzle::{Playback, Puzzle};
use crate::search::count::Solutions;
use crate::solver::scramble::ScrambleError;
use crate::solver::{BestMoves, Replayed, Solution};

/// Bounds the memory of a list of long solutions.
const MOST_LISTED_MOVES: usize = 250_000;

impl Service {
    /// The real moves that begin a shortest solution, as far as time allows.
    pub async fn best_moves(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        time: Allowance,
    ) -> Result<BestMoves, Failure> {
        let first = solution.moves.iter().take(1).collect();
        let fallback = BestMoves { moves: first, complete: solution.moves.len() == 0 };
        if fallback.complete || !solution.is_optimal() {
            return Ok(fallback);
        }
        let problem = solution.canonical.problem().clone();
        let hint = Hint { problem, shortest: solution.moves.canonical().clone() };
        let Some(found) = self.hints.ask_if_possible(hint, time).await? else {
            return Ok(fallback);
        };
        let mut moves: Vec<_> =
            found.moves.iter().map(|&next| solution.canonical.real_cells().to_real(next)).collect();
        let mut playback = Playback::new(puzzle, solution.moves.metric());
        let mut check = || {
            let are_legal = moves.iter().all(|&next| playback.is_legal(next));
            are_legal.then(|| moves.sort_by_cached_key(|&next| (playback.describe(next).from, next)))
        };
        let checked = self.replaying.run(is_bulky(puzzle, found.moves.len()), &mut check).await?;
        checked.ok_or(Failure::Bug("a hint failed its replay"))?;
        Ok(BestMoves { moves, complete: found.complete })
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

    /// For each cell, the cell of the puzzle's start whose content lies there.
    pub async fn scramble(
        &self,
        scramble: Scramble,
        time: Allowance,
    ) -> Result<Result<Vec<usize>, ScrambleError>, Failure> {
        let (found, stop) = self.scrambles.ask(scramble, time, &Trace::default()).await?;
        let settled = found.filter(|found| Scramble::is_final(found));
        Ok(settled.map_or(Err(stop.unwrap_or(Stop::Time).into()), Arc::unwrap_or_clone))
    }
}

//! The searches other than solving: best moves, counts of solutions and scrambles.

use std::sync::Arc;

use super::desk::Question;
use super::solving::replayed;
use super::{Allowance, Failure, Service, Solution, is_bulky};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Metric, Move, Puzzle};
use crate::search::scramble::{ScrambleError, scramble};
use crate::search::{BestMoves, Problem, Solutions, Solver};

/// Bounds the memory of a list of long solutions.
const MOST_LISTED_MOVES: usize = 250_000;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Hint {
    problem: Problem,
    shortest: crate::search::Path,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Count {
    problem: Problem,
    shortest: crate::search::Path,
    most: usize,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Scramble {
    pub puzzle: Puzzle,
    pub metric: Metric,
    pub seed: String,
    pub distance: Option<u32>,
}

impl Service {
    /// The real moves that begin a shortest solution, as far as time allows.
    pub async fn best_moves(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        time: Allowance,
    ) -> Result<BestMoves, Failure> {
        let first = solution.moves.iter().copied().take(1).collect();
        let fallback = BestMoves { moves: first, complete: solution.moves.is_empty() };
        if fallback.complete || !solution.is_optimal() {
            return Ok(fallback);
        }
        let problem = solution.canonical.problem().clone();
        let metric = problem.metric;
        let hint = Hint { problem, shortest: solution.canonical_moves.clone() };
        let Some(found) = self.hints.ask_if_possible(hint, time.deadline()).await? else {
            return Ok(fallback);
        };
        let mut moves: Vec<_> = found.moves.iter().map(|&next| solution.canonical.to_real(next)).collect();
        moves.sort();
        if !moves.iter().all(|next| next.is_legal(puzzle.shape(), puzzle.start(), metric)) {
            return Err(Failure::Bug("a hint failed its replay"));
        }
        Ok(BestMoves { moves, complete: found.complete })
    }

    /// Counts the shortest solutions and lists up to `most`, as far as time allows. `None` without a proof.
    pub async fn count(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        most: usize,
        time: Allowance,
    ) -> Result<Option<Solutions>, Failure> {
        if most == 0 || !solution.is_optimal() {
            return Ok(None);
        }
        let problem = solution.canonical.problem().clone();
        let most = most.min(MOST_LISTED_MOVES / solution.moves.len().max(1)).max(1);
        let count = Count { problem, shortest: solution.canonical_moves.clone(), most };
        let Some(found) = self.counts_of_solutions.ask_if_possible(count, time.deadline()).await? else {
            return Ok(Some(Solutions { count: 1, exact: false, listed: vec![solution.moves.clone()] }));
        };
        let replay =
            || found.listed.iter().map(|moves| replayed(puzzle, &solution.canonical, moves)).collect();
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
        let (found, stop) = self.scrambles.ask(scramble, time.deadline()).await?;
        let settled = found.filter(|found| Scramble::is_final(found));
        Ok(settled.map_or(Err(stop.unwrap_or(Stop::Time).into()), Arc::unwrap_or_clone))
    }
}

impl Question for Hint {
    type Answer = BestMoves;

    fn puzzle(&self) -> &Puzzle {
        &self.problem.puzzle
    }

    fn answer(&self, solver: &Solver, budget: &Budget) -> BestMoves {
        solver.best_moves(&self.problem, &self.shortest, budget)
    }

    fn is_final(found: &BestMoves) -> bool {
        found.complete
    }

    fn extent(found: &BestMoves) -> u64 {
        found.moves.len() as u64
    }

    fn bytes(&self, found: &BestMoves) -> usize {
        size_of_val(&*self.shortest) + size_of_val(&*found.moves)
    }
}

impl Question for Count {
    type Answer = Solutions;

    fn puzzle(&self) -> &Puzzle {
        &self.problem.puzzle
    }

    fn answer(&self, solver: &Solver, budget: &Budget) -> Solutions {
        solver.count(&self.problem, &self.shortest, self.most, budget)
    }

    /// A count past 2^53 is never exact, however long it runs.
    fn is_final(found: &Solutions) -> bool {
        found.exact || found.count >= 1 << f64::MANTISSA_DIGITS
    }

    fn extent(found: &Solutions) -> u64 {
        found.count
    }

    fn bytes(&self, found: &Solutions) -> usize {
        (found.listed.len() + 1) * (2 * size_of::<Vec<Move>>() + size_of_val(&*self.shortest))
    }
}

impl Question for Scramble {
    type Answer = Result<Vec<usize>, ScrambleError>;

    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Only a distance calls for a search.
    fn heft(&self) -> usize {
        self.distance.map_or(0, |distance| self.puzzle.shape().cells().min(distance as usize))
    }

    fn answer(&self, solver: &Solver, budget: &Budget) -> Self::Answer {
        scramble(solver, &self.puzzle, self.metric, &self.seed, self.distance, budget)
    }

    fn is_final(found: &Self::Answer) -> bool {
        !matches!(found, Err(ScrambleError::Stopped(_)))
    }

    fn extent(_: &Self::Answer) -> u64 {
        0
    }

    fn bytes(&self, found: &Self::Answer) -> usize {
        let found =
            found.as_ref().map_or_else(|error| error.to_string().len(), |cells| size_of_val(&**cells));
        self.seed.len() + found
    }
}

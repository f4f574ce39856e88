//! The steps that a method without proof takes, and their way into a checked solution.

use std::ops::Deref;

use super::progress::Progress;
use crate::budget::{Budget, ChargedVec, Memory, Stop};
use crate::puzzle::{Cell, Move, Puzzle, TileMetric, TileProblem};

/// Moves replayed between two looks at the budget: about a millisecond's worth.
const BATCH: usize = 1 << 17;

/// Swaps of a blank with its neighbour, which may be another blank.
///
/// Running out of memory does not fail a step, but [`Steps::check`] and all that needs the steps whole.
#[derive(Debug)]
pub struct Steps {
    moves: ChargedVec<Move>,
    is_whole: bool,
}

impl Steps {
    pub fn new(memory: &Memory) -> Self {
        Self { moves: ChargedVec::new(memory), is_whole: true }
    }

    /// A step that undoes the last one takes it back.
    #[inline]
    pub fn push(&mut self, step: Move) {
        if self.is_whole && self.moves.pop_if(|last| *last == step.reversed()).is_none() {
            self.is_whole = self.moves.push(step).is_ok();
        }
    }

    /// Adds the steps that follow these. It copies nothing if there are none yet.
    pub fn append(&mut self, later: Self) {
        if self.is_whole && self.moves.is_empty() {
            *self = later;
        } else {
            self.is_whole &= later.is_whole;
            self.extend(later.iter().copied());
        }
    }

    pub fn followed_by(mut self, later: Self) -> Self {
        self.append(later);
        self
    }

    /// The steps that undo these.
    pub fn reversed(mut self) -> Self {
        self.moves.reverse();
        self.moves.iter_mut().for_each(|step| *step = step.reversed());
        self
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.is_whole { Ok(()) } else { Err(Stop::Memory) }
    }

    pub fn memory(&self) -> &Memory {
        self.moves.memory()
    }

    /// Offers the solution that they make, and returns its length.
    pub fn offer(self, problem: &TileProblem, progress: &Progress) -> Result<usize, Stop> {
        self.offer_unless(problem, progress, || Ok(()))
    }

    /// Like [`Steps::offer`], but gives up on a long solution when the budget ends.
    pub fn offer_within(
        self,
        problem: &TileProblem,
        budget: &Budget,
        progress: &Progress,
    ) -> Result<usize, Stop> {
        self.offer_unless(problem, progress, || budget.check())
    }

    fn offer_unless(
        self,
        problem: &TileProblem,
        progress: &Progress,
        check: impl Fn() -> Result<(), Stop>,
    ) -> Result<usize, Stop> {
        let moves = self.into_moves_unless(problem, &check)?;
        let length = moves.len();
        if progress.length().is_none_or(|best| length < best as usize) {
            let mut in_time = Ok(());
            let batches = moves.chunks(BATCH).enumerate().take_while(|&(index, _)| {
                in_time = if index > 0 { check() } else { Ok(()) };
                in_time.is_ok()
            });
            let verdict =
                problem.puzzle.check_each(batches.flat_map(|(_, batch)| batch).copied(), problem.metric);
            in_time?;
            debug_assert_eq!(verdict, Ok(()));
            if verdict.is_ok() {
                progress.offer(moves.into());
            }
        }
        Ok(length)
    }

    /// The moves of the problem's metric, without swaps of two blanks, steps that are undone at once, or
    /// anything after the goal. It works in place, as a solution may take much of the memory.
    pub fn into_moves(self, problem: &TileProblem) -> Result<ChargedVec<Move>, Stop> {
        self.into_moves_unless(problem, || Ok(()))
    }

    fn into_moves_unless(
        self,
        problem: &TileProblem,
        check: impl Fn() -> Result<(), Stop>,
    ) -> Result<ChargedVec<Move>, Stop> {
        self.check()?;
        let (goal, mut moves) = (problem.puzzle.goal(), self.moves);
        let mut board = problem.puzzle.start().to_vec();
        let is_wrong = |board: &[Cell], cell: usize| usize::from(!goal[cell].accepts(board[cell]));
        let mut wrong: usize = (0..board.len()).map(|cell| is_wrong(&board, cell)).sum();
        let mut kept = 0;
        for index in 0..moves.len() {
            if index % BATCH == BATCH - 1 {
                check()?;
            }
            let (step, from, blank) = (moves[index], moves[index].from(), moves[index].blank());
            if wrong == 0 {
                break;
            } else if board[from] == Cell::BLANK {
                continue;
            }
            wrong -= is_wrong(&board, from) + is_wrong(&board, blank);
            board.swap(from, blank);
            wrong += is_wrong(&board, from) + is_wrong(&board, blank);
            if kept > 0 && moves[kept - 1] == step.reversed() {
                kept -= 1;
            } else {
                moves[kept] = step;
                kept += 1;
            }
        }
        let kept = match problem.metric {
            TileMetric::Single => kept,
            TileMetric::Multi => join_runs(&mut moves[..kept]),
        };
        moves.truncate(kept);
        Ok(moves)
    }
}

/// Works through moves, with a look at the budget between two batches.
pub fn in_batches(moves: &[Move], budget: &Budget, mut work: impl FnMut(&[Move])) -> Result<(), Stop> {
    for (index, batch) in moves.chunks(BATCH).enumerate() {
        if index > 0 {
            budget.check()?;
        }
        work(batch);
    }
    Ok(())
}

/// [`Puzzle::after`], for moves that may be millions.
pub fn replay(puzzle: &Puzzle, moves: &[Move], budget: &Budget) -> Result<Puzzle, Stop> {
    let mut rest = puzzle.clone();
    in_batches(moves, budget, |batch| rest = rest.after(batch)).map(|()| rest)
}

/// Joins the steps that one blank takes in a straight line. Returns how many moves that leaves at the front.
fn join_runs(steps: &mut [Move]) -> usize {
    let (mut runs, mut last_stride) = (0, 0);
    for index in 0..steps.len() {
        let (step, stride) = (steps[index], steps[index].from().wrapping_sub(steps[index].blank()));
        if std::mem::replace(&mut last_stride, stride) == stride && steps[runs - 1].from() == step.blank() {
            steps[runs - 1] = Move::new(step.from(), steps[runs - 1].blank());
        } else {
            steps[runs] = step;
            runs += 1;
        }
    }
    runs
}

impl Extend<Move> for Steps {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.push(step));
    }
}

impl Deref for Steps {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves
    }
}

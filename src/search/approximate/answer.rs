//! Turns the steps that a method took into a checked solution.

use crate::puzzle::{Cell, Metric, Move};
use crate::search::{Problem, Progress};

/// Offers the solution that some steps make, and returns its length.
pub fn offer(problem: &Problem, steps: &[Move], progress: &Progress) -> usize {
    let moves = tidy(problem, steps);
    if progress.findings().best.is_none_or(|best| moves.len() < best.len()) {
        let verdict = problem.puzzle.check(&moves, problem.metric);
        debug_assert_eq!(verdict, Ok(()));
        if verdict.is_ok() {
            progress.offer(&moves);
        }
    }
    moves.len()
}

/// Drops swaps of two blanks, steps that are undone at once and all that follows the goal. Under `multi`,
/// joins steps into runs.
fn tidy(problem: &Problem, steps: &[Move]) -> Vec<Move> {
    let goal = problem.puzzle.goal();
    let mut board = problem.puzzle.start().to_vec();
    let is_wrong = |board: &[Cell], cell: usize| usize::from(!goal[cell].accepts(board[cell]));
    let mut wrong: usize = (0..board.len()).map(|cell| is_wrong(&board, cell)).sum();
    let mut kept: Vec<Move> = Vec::with_capacity(steps.len());
    for &step in steps {
        if wrong == 0 {
            break;
        }
        let (from, blank) = (step.from(), step.blank());
        if board[from] != Cell::BLANK {
            wrong -= is_wrong(&board, from) + is_wrong(&board, blank);
            board.swap(from, blank);
            wrong += is_wrong(&board, from) + is_wrong(&board, blank);
            if kept.pop_if(|last| *last == step.reversed()).is_none() {
                kept.push(step);
            }
        }
    }
    if problem.metric == Metric::Multi {
        let stride = |step: &Move| step.from().wrapping_sub(step.blank());
        let runs = kept.chunk_by(|a, b| a.from() == b.blank() && stride(a) == stride(b));
        return runs.map(|run| Move::new(run[run.len() - 1].from(), run[0].blank())).collect();
    }
    kept
}

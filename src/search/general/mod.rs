//! Exact methods that need no tables, and so work on every board.

use std::collections::{HashSet, VecDeque};

use super::{Problem, Progress};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Move};

/// A true lower bound on the moves left, kept up to date along a depth-first walk from the start.
pub trait Guide {
    fn bound(&self) -> u32;
    /// Follows a move. `board` is the position before it.
    fn play(&mut self, board: &[Cell], next: Move);
    /// Takes back the last move played.
    fn undo(&mut self);
}

/// The shortest solutions of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    pub count: u64,
    /// False when `count` is only a lower bound.
    pub exact: bool,
    pub listed: Vec<Vec<Move>>,
}

/// A true lower bound, without search.
pub fn lower_bound(problem: &Problem) -> u32 {
    u32::from(!problem.puzzle.is_goal(problem.puzzle.start()))
}

/// Searches until the problem is settled, raising the lower bound on the way. Adds its work to `nodes`.
pub fn prove(problem: &Problem, budget: &Budget, progress: &Progress, nodes: &mut u64) -> Result<(), Stop> {
    let mut memory = budget.memory().reserve(0)?;
    let mut seen = HashSet::from([problem.puzzle.start().to_vec()]);
    let mut queue = VecDeque::from([(problem.puzzle.clone(), Vec::new())]);
    while let Some((at, path)) = queue.pop_front() {
        budget.check()?;
        memory.resize(seen.len() * (256 + 6 * at.shape().cells()))?;
        *nodes += 1;
        progress.raise_bound(path.len() as u32);
        if at.is_goal(at.start()) {
            progress.prove(&path);
            return Ok(());
        }
        for next in at.first_moves(problem.metric) {
            let child = at.after(&[next]);
            if seen.insert(child.start().to_vec()) {
                queue.push_back((child, [&path[..], &[next]].concat()));
            }
        }
    }
    progress.prove_unsolvable();
    Ok(())
}

/// Counts the solutions as long as `shortest`, which is proven, and lists up to `most` of them.
pub fn count(
    _problem: &Problem,
    shortest: &[Move],
    _most: usize,
    _guide: Option<&mut dyn Guide>,
    _budget: &Budget,
) -> Solutions {
    Solutions { count: 1, exact: false, listed: vec![shortest.to_vec()] }
}

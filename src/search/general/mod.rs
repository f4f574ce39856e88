//! Exact methods that need no tables, and so work on every board.
//!
//! Two searches complement each other. IDA* follows an estimate, and suits nearly solved boards of any size.
//! Two-way breadth-first search needs none, and suits few tiles with far to go. A proof runs them in turns.

mod estimate;
mod goals;
mod grid;
mod packing;
mod position;
mod proof;
mod stock;
#[cfg(test)]
mod tests;
mod two_way;
mod visited;
mod walk;

use std::rc::Rc;

use super::Problem;
use crate::budget::Budget;
use crate::puzzle::{Cell, Metric, Move, Puzzle};
use estimate::Estimate;
use grid::Grid;
pub use proof::Proof;
use stock::Stock;
use walk::{Event, Walk};

/// The nodes between two looks at the budget: about 0.1 ms.
const SLICE: usize = 1000;
/// The largest count that every JSON reader keeps exact.
const MOST_COUNTED: u64 = 1 << 53;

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

/// What every search here needs to know about a problem.
struct Space<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
    stock: Stock,
    length_parity: Option<u32>,
}

impl<'a> Space<'a> {
    fn new(Problem { puzzle, metric }: &'a Problem) -> Rc<Self> {
        let stock = Stock::new(puzzle);
        let length_parity = stock::length_parity(puzzle, &stock).filter(|_| *metric == Metric::Single);
        Rc::new(Self { puzzle, grid: Grid::new(puzzle, *metric), stock, length_parity })
    }

    /// The least length from `bound` on that a solution can have.
    fn round_up(&self, bound: u32) -> u32 {
        bound + self.length_parity.map_or(0, |parity| (bound + parity) % 2)
    }

    /// The whole answer, for the problems that need no search.
    fn solve_directly(&self) -> Option<Option<Vec<Move>>> {
        if self.puzzle.is_goal(self.puzzle.start()) {
            return Some(Some(Vec::new()));
        }
        (self.grid.lines.contains(&1) && self.grid.metric == Metric::Single)
            .then(|| super::line::solve(self.puzzle))
    }
}

/// The number of ways to lay out the problem's tiles and blanks, reachable or not, as a power of two.
pub fn log2_states(problem: &Problem) -> f64 {
    stock::log2_arrangements(&problem.puzzle.census())
}

/// A true lower bound, without search.
pub fn lower_bound(problem: &Problem) -> u32 {
    let space = Space::new(problem);
    match space.solve_directly() {
        Some(Some(solution)) => solution.len() as u32,
        _ => space.round_up(Estimate::new(&space).thorough_bound()),
    }
}

/// Counts the solutions as long as `shortest`, which is proven, and lists up to `most` of them, that one first.
pub fn count(
    problem: &Problem,
    shortest: &[Move],
    most: usize,
    guide: Option<&mut dyn Guide>,
    budget: &Budget,
) -> Solutions {
    let mut listed = vec![shortest.to_vec(); most.min(1)];
    if shortest.is_empty() {
        return Solutions { count: 1, exact: true, listed };
    }
    let space = Space::new(problem);
    let mut walk = Walk::new(&space, Estimate::new(&space), shortest.len() as u32, guide, budget.memory());
    let list_memory = budget.memory().reserve(most.saturating_mul(size_of_val(shortest)));
    let most = if list_memory.is_ok() { most } else { listed.len() };
    let mut event = Event::Pause;
    while event != Event::Finished && walk.solutions <= MOST_COUNTED && budget.check().is_ok() {
        walk.visits_all = listed.len() < most;
        event = walk.advance(SLICE);
        if event == Event::Solution && walk.visits_all {
            listed.extend(Some(walk.moves()).filter(|moves| moves != shortest));
        }
    }
    let exact = event == Event::Finished && walk.solutions <= MOST_COUNTED;
    Solutions { count: walk.solutions.clamp(listed.len().max(1) as u64, MOST_COUNTED), exact, listed }
}

//! Exact methods that need no tables, and so work on every board.
//!
//! Two searches complement each other. IDA* follows an estimate, and suits nearly solved boards of any size.
//! Two-way breadth-first search needs none, and suits few tiles with far to go. A proof runs them in turns.

mod estimate;
mod goals;
mod grid;
mod line;
mod packing;
mod position;
mod stock;
#[cfg(test)]
mod tests;
mod two_way;
mod visited;
mod walk;

use super::{Problem, Progress};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric, Move, Puzzle};
use estimate::Estimate;
use grid::Grid;
use stock::Stock;
use walk::{Event, Walk};

/// The nodes between two looks at the budget: about 0.1 ms.
const SLICE: usize = 1000;
/// The searches share their first turns equally, in case the less promising one is lucky.
const EQUAL_TURNS: u32 = 200;
/// After that, the less promising one works in one turn of this many.
const UNDERDOG_TURNS: u32 = 8;
/// Two-way search is the more promising in a space up to this size.
const TWO_WAY_LOG2_STATES: f64 = 36.0;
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
    fn new(Problem { puzzle, metric }: &'a Problem) -> Self {
        let stock = Stock::new(puzzle);
        let length_parity = stock::length_parity(puzzle, &stock).filter(|_| *metric == Metric::Single);
        Self { puzzle, grid: Grid::new(puzzle, *metric), stock, length_parity }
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
        (self.grid.lines.contains(&1) && self.grid.metric == Metric::Single).then(|| line::solve(self.puzzle))
    }

    /// Of how many turns IDA* and two-way search each work in one.
    fn turns(&self) -> [u32; 2] {
        if stock::log2_arrangements(&self.stock.held) <= TWO_WAY_LOG2_STATES {
            [UNDERDOG_TURNS, 1]
        } else if self.puzzle.has_walls() || self.grid.metric == Metric::Multi {
            [1, 1]
        } else {
            [1, UNDERDOG_TURNS]
        }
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

/// Searches until the problem is settled, or shown to have no solution within `longest` moves. Raises the
/// lower bound on the way, and adds its work to `nodes`. Short of memory, it carries on more slowly.
pub fn search(
    problem: &Problem,
    longest: u32,
    budget: &Budget,
    progress: &Progress,
    nodes: &mut u64,
) -> Result<(), Stop> {
    let space = Space::new(problem);
    if let Some(answer) = space.solve_directly() {
        answer.map_or_else(|| progress.prove_unsolvable(), |solution| progress.prove(&solution));
        return Ok(());
    }
    let mut estimate = Estimate::new(&space);
    let bound = space.round_up(estimate.thorough_bound());
    progress.raise_bound(bound);
    let mut walk = Walk::new(&space, estimate, bound, None, budget.memory());
    let (mut two_way, mut turns, mut turn) = (None, [1, 1], 0_u32);
    let is_open = || !progress.is_settled() && progress.findings().lower_bound <= longest;
    while is_open() {
        budget.check()?;
        match turn {
            // The easiest problems are over before this set-up.
            1 => two_way = two_way::new(&space, budget.memory()),
            EQUAL_TURNS => turns = space.turns(),
            _ => {}
        }
        if two_way.is_none() || turn.is_multiple_of(turns[0]) {
            deepen(&space, &mut walk, progress, nodes);
        }
        if turn.is_multiple_of(turns[1]) && is_open() {
            two_way.take_if(|search| search.advance(SLICE as u64, progress, nodes).is_err());
        }
        turn += 1;
    }
    Ok(())
}

/// Runs a slice of IDA*, at the best bound that anyone has proven.
fn deepen(space: &Space, walk: &mut Walk, progress: &Progress, nodes: &mut u64) {
    let (bound, nodes_before) = (space.round_up(progress.findings().lower_bound), walk.nodes);
    progress.raise_bound(bound);
    if bound > walk.length() {
        walk.restart(bound);
    }
    match (walk.advance(SLICE), walk.next_length) {
        (Event::Solution, _) => progress.prove(&walk.moves()),
        (Event::Finished, Some(length)) => progress.raise_bound(space.round_up(length)),
        (Event::Finished, None) => progress.prove_unsolvable(),
        (Event::Pause, _) => {}
    }
    *nodes += walk.nodes - nodes_before;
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

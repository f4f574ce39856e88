//! Seeded problems for the exact searches and their bounds.

use std::sync::OnceLock;

use super::{breadth_first, random_puzzle};
use crate::puzzle::{Cell, Move, Puzzle, Shape, TileMetric, TileProblem};
use crate::search::Progress;
use crate::solver::Canonical;

pub const SEEDS: u64 = 400;

pub fn canonical(puzzle: &Puzzle, metric: TileMetric) -> TileProblem {
    Canonical::new(puzzle, metric).problem().clone()
}

/// A few named tiles among many alike, on boards large enough for walks and detours to matter.
pub fn sparse_puzzle(seed: u64, longest_side: usize) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let shape = Shape::new(random.usize(2..longest_side), random.usize(3..=longest_side)).unwrap();
    let mut start = vec![if random.usize(..4) == 0 { Cell::BLANK } else { Cell::tile(0) }; shape.cells()];
    let mut goal = vec![Cell::ANY; shape.cells()];
    let mut cells: Vec<_> = (0..shape.cells()).collect();
    random.shuffle(&mut cells);
    cells.drain(..random.usize(..3)).for_each(|cell| start[cell] = Cell::WALL);
    let third = [Cell::BLANK, Cell::tile(0), Cell::tile(1), Cell::tile(2)][random.usize(..4)];
    let pieces = [Cell::BLANK, third, Cell::tile(1)];
    cells.iter().zip(pieces).for_each(|(&cell, piece)| start[cell] = piece);
    random.shuffle(&mut cells);
    cells.iter().zip(pieces).skip(random.usize(..3)).for_each(|(&cell, piece)| goal[cell] = piece);
    Puzzle::new(shape, start, goal).unwrap()
}

/// A problem, with its shortest length and its number of solutions.
pub type Refereed = (TileProblem, Option<(u32, u64)>);

/// Seeded problems of every kind.
pub fn refereed() -> &'static [Refereed] {
    static PROBLEMS: OnceLock<Vec<Refereed>> = OnceLock::new();
    PROBLEMS.get_or_init(|| {
        let puzzles = (0..SEEDS)
            .map(|seed| if seed % 3 == 0 { sparse_puzzle(seed, 5) } else { random_puzzle(seed, 7) });
        let problems = puzzles.flat_map(|puzzle| TileMetric::ALL.map(|metric| canonical(&puzzle, metric)));
        problems.map(|problem| (problem.clone(), breadth_first(&problem.puzzle, problem.metric))).collect()
    })
}

/// The shortest solution, which must be proven and replay, or `None` if it is proven that there is none.
pub fn settled(problem: &TileProblem, progress: &Progress) -> Option<Vec<Move>> {
    let findings = progress.findings();
    assert!(findings.is_settled(), "{problem:?}");
    findings
        .best
        .inspect(|best| problem.puzzle.check(best, problem.metric).unwrap())
        .map(|best| best.to_vec())
}

/// One blank, and tiles that must go between the given cells. The other tiles are alike.
pub fn travellers(side: usize, blank: usize, trips: &[(usize, usize)]) -> TileProblem {
    let (mut start, mut goal) = (vec![Cell::tile(trips.len()); side * side], vec![Cell::ANY; side * side]);
    start[blank] = Cell::BLANK;
    for (kind, &(from, to)) in trips.iter().enumerate() {
        (start[from], goal[to]) = (Cell::tile(kind), Cell::tile(kind));
    }
    canonical(&Puzzle::new(Shape::new(side, side).unwrap(), start, goal).unwrap(), TileMetric::Single)
}

/// A whole square board, so many random moves from its goal.
pub fn near_goal(side: usize, moves: usize, metric: TileMetric, seed: u64) -> TileProblem {
    let mut random = fastrand::Rng::with_seed(seed);
    let goal: Vec<_> = (0..side * side - 1).map(Cell::tile).chain([Cell::BLANK]).collect();
    let mut puzzle = Puzzle::new(Shape::new(side, side).unwrap(), goal.clone(), goal).unwrap();
    let mut last = None;
    for _ in 0..moves {
        let onward = puzzle.first_moves(metric).into_iter().filter(|next| Some(next.reversed()) != last);
        last = random.choice(onward.collect::<Vec<_>>());
        puzzle = puzzle.after(last.as_slice());
    }
    canonical(&puzzle, metric)
}

//! Solvable boards of any size and make-up, each a long random walk from its goal.

use crate::puzzle::{Cell, Grid, Puzzle, Shape, TileMetric, TileProblem};
use crate::search::Progress;
use crate::search::construction::construct;
use crate::solver::Canonical;
use crate::testing::ample_budget;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Ordered,
    AnyGoal,
    Wildcards,
    TwoWildcards,
    Repeats,
    OneRepeat,
    TwoBlanks,
    ManyBlanks,
    Mixed,
    Walls,
    WallsAndBlanks,
}

use Kind::*;

pub const WITHOUT_WALLS: [Kind; 9] =
    [Ordered, AnyGoal, Wildcards, TwoWildcards, Repeats, OneRepeat, TwoBlanks, ManyBlanks, Mixed];

/// A canonical problem that is solvable, as its start is a long random walk from its goal.
pub fn scrambled(width: usize, height: usize, kind: Kind, metric: TileMetric, seed: u64) -> TileProblem {
    let mut random = fastrand::Rng::with_seed(seed);
    let shape = Shape::new(width, height).unwrap();
    let cells = shape.cells();
    let kinds = match kind {
        Repeats | Mixed => random.usize(2..=cells.div_ceil(2) + 1),
        OneRepeat => (cells - 2).max(1),
        _ => cells,
    };
    let blanks = match kind {
        TwoBlanks | WallsAndBlanks => 2,
        ManyBlanks | Mixed => random.usize(1..=cells / 2),
        _ => 1,
    };
    let mut goal = vec![Cell::BLANK; blanks];
    goal.extend((0..cells - blanks).map(|tile| Cell::tile(tile % kinds)));
    if matches!(kind, Walls | WallsAndBlanks) {
        goal[cells - cells / 10..].fill(Cell::WALL);
    }
    if !matches!(kind, Ordered) {
        random.shuffle(&mut goal);
    }
    let (mut start, grid) = (goal.clone(), Grid::without_walls(shape));
    let mut blanks: Vec<_> = (0..cells).filter(|&cell| goal[cell] == Cell::BLANK).collect();
    for _ in 0..(cells * cells * 8).min(200_000) + random.usize(..2) {
        let blank = random.usize(..blanks.len());
        let next = grid.neighbours(blanks[blank]).nth(random.usize(..4));
        if let Some(next) = next.filter(|&next| start[next].is_tile()) {
            start.swap(next, std::mem::replace(&mut blanks[blank], next));
        }
    }
    match kind {
        Wildcards | Mixed => {
            (0..random.usize(1..=2 * cells)).for_each(|_| goal[random.usize(..cells)] = Cell::ANY)
        }
        TwoWildcards => {
            let blank = goal.iter().position(|&cell| cell == Cell::BLANK).unwrap();
            (goal[blank], goal[random.usize(..cells)]) = (Cell::ANY, Cell::ANY);
        }
        _ => {}
    }
    Canonical::new(&Puzzle::new(shape, start, goal).unwrap(), metric).problem().clone()
}

/// The length of the best solution offered, which must replay.
pub fn replayed(problem: &TileProblem, progress: &Progress) -> Option<usize> {
    let best = progress.findings().best?;
    assert_eq!(problem.puzzle.check(&best, problem.metric), Ok(()));
    Some(best.len())
}

pub fn constructed(problem: &TileProblem) -> Option<usize> {
    let progress = Progress::default();
    construct(problem, &ample_budget(), &progress).unwrap();
    replayed(problem, &progress)
}

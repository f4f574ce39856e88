//! For unit tests: puzzles from short text or a seed, and the plain breadth-first search that referees the rest.

pub mod allocator;
pub mod clock;
pub mod labelled;
pub mod mazes;
pub mod problems;
pub mod walks;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::budget::Budget;
use crate::notation::{Overrides, read_puzzle};
use crate::puzzle::{Cell, Pieces, Puzzle, Shape, TileMetric};

/// More time and memory than any test needs.
pub fn ample_budget() -> Budget {
    Budget::alone(Duration::from_secs(600), 512 << 20)
}

/// Rows are split by `/` and cells by spaces: `.` blank, `#` wall, `*` wildcard.
pub fn puzzle(start: &str, goal: &str) -> Puzzle {
    let mut kinds = HashMap::new();
    let mut read = |text: &str| -> Vec<Cell> {
        let cell = |word: &str| match word {
            "." => Cell::BLANK,
            "#" => Cell::WALL,
            "*" => Cell::ANY,
            label => {
                let next = Cell::tile(kinds.len());
                *kinds.entry(label.to_owned()).or_insert(next)
            }
        };
        text.split([' ', '/']).map(cell).collect()
    };
    let (height, start, goal) = (start.split('/').count(), read(start), read(goal));
    Puzzle::new(Shape::new(start.len() / height, height).unwrap(), start, goal).unwrap()
}

/// As a request would send it.
pub fn of_pieces(pieces: Pieces, start: &str, goal: &str) -> Puzzle {
    read_puzzle(&start.into(), &goal.into(), &Overrides { pieces, ..Overrides::default() }).unwrap().puzzle
}

pub const KLOTSKI: &str = "ABBC/ABBC/DEEF/DGHF/I..J";
/// Far too many positions to exhaust.
pub const ROOMY: &str = "AAB.CCD./AAB.EFD./GG.HEFII/.JJH..K./L.MMN.KO/LPP.NQQO/.R.SS.T./UR.VVWT.";

/// Any shape up to `most_cells`, with any mix of walls, blanks, repeats and wildcards. Often unsolvable.
pub fn random_puzzle(seed: u64, most_cells: usize) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let shape = loop {
        let (width, height) = (random.usize(1..=most_cells), random.usize(1..=most_cells));
        let wanted = width.min(height) > 1 || random.usize(..12) == 0;
        if let Some(shape) = Shape::new(width, height).filter(|shape| wanted && shape.cells() <= most_cells) {
            break shape;
        }
    };
    let mut sometimes = |most: usize| if random.usize(..3) == 0 { random.usize(1..=most) } else { 0 };
    let walls = sometimes(2).min(shape.cells() - 2);
    let blanks = (1 + sometimes(2)).min(shape.cells() - walls);
    let kinds = Some(sometimes(4)).filter(|&kinds| kinds > 0).unwrap_or(shape.cells());
    let wildcards = sometimes(2) + sometimes(shape.cells());

    let mut start = [vec![Cell::WALL; walls], vec![Cell::BLANK; blanks]].concat();
    start.extend((0..shape.cells() - walls - blanks).map(|tile| Cell::tile(tile % kinds)));
    random.shuffle(&mut start);
    let mut loose: Vec<_> = start.iter().copied().filter(|&cell| cell != Cell::WALL).collect();
    random.shuffle(&mut loose);
    let mut goal: Vec<_> =
        start.iter().map(|&cell| if cell == Cell::WALL { cell } else { loose.pop().unwrap() }).collect();
    (0..wildcards).for_each(|_| goal[random.usize(..shape.cells())] = Cell::ANY);
    Puzzle::new(shape, start, goal).unwrap()
}

/// The shortest length and the number of shortest solutions, or `None` if there is no solution.
pub fn breadth_first(puzzle: &Puzzle, metric: TileMetric) -> Option<(u32, u64)> {
    let mut seen = HashSet::from([puzzle.start().to_vec()]);
    let mut layer = HashMap::from([(puzzle.clone(), 1_u64)]);
    let mut length = 0;
    while !layer.is_empty() {
        let solutions: u64 =
            layer.iter().filter(|(at, _)| at.is_goal(at.start())).map(|(_, ways)| ways).sum();
        if solutions > 0 {
            return Some((length, solutions));
        }
        let mut next = HashMap::<Puzzle, u64>::new();
        for (at, ways) in &layer {
            let children = at.first_moves(metric).into_iter().map(|first| at.after(&[first]));
            for child in children.filter(|child| !seen.contains(child.start())) {
                let total = next.entry(child).or_default();
                *total = total.saturating_add(*ways);
            }
        }
        seen.extend(next.keys().map(|at| at.start().to_vec()));
        (layer, length) = (next, length + 1);
    }
    None
}

/// The length of a shortest solution.
pub fn shortest(puzzle: &Puzzle, metric: TileMetric) -> Option<u32> {
    breadth_first(puzzle, metric).map(|(length, _)| length)
}

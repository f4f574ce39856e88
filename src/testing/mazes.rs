//! Seeded boards with walls: small ones whose every position is known, and large ones that a walk makes solvable.

use fastrand::Rng;
use hashbrown::HashSet;

use crate::puzzle::{Cell, Grid, Puzzle, Shape, TileMetric};

/// The most positions that a small maze may have.
const MOST_POSITIONS: usize = 10_000;
/// How many goals share one start, and so one breadth-first search.
pub const GOALS_PER_MAZE: usize = 25;

/// Plans that chance seldom draws: rings, theta graphs with and without neighbouring junctions, rings on stems
/// and in pairs, squares that share a corner, and trees with corridors of several lengths.
const PLANS: [&str; 16] = [
    "ooo/o#o/ooo",
    "ooooo/o#o#o/ooooo",
    "oooooo/o##o#o/oooooo",
    "ooo#/o#o#/oooo/#o#o/#ooo",
    "ooo##/o#o##/ooooo/##o#o/##ooo",
    "ooo###/o#oooo/ooo###",
    "ooo#ooo/o#ooo#o/ooo#ooo",
    "ooo##oo/o#ooooo/ooo####",
    "oo#/ooo/#oo",
    "oo##oo/oooooo",
    "oo###oo/ooooooo/###o###",
    "o###o/ooooo/o###o",
    "#o#o##o#/oooooooo",
    "##o##/##o##/ooooo/##o##/##o##",
    "o##o##o/ooooooo/o##o##o",
    "oooo/o##o/oooo/oo##",
];

/// Goals for one small start, each with whether breadth-first search meets it.
pub fn refereed_puzzles(seed: u64) -> Vec<(Puzzle, bool)> {
    let mut random = Rng::with_seed(seed);
    let (shape, open) = small_plan(&mut random);
    let positions = small_space(&mut random, shape, &open);
    let start = &positions[0];
    let draw = |_| {
        // Near misses of what can be reached try the verdict hardest.
        let mut goal = positions[random.usize(..positions.len())].clone();
        let (swaps, wildcards) =
            ([0, 1, 1, 2, 20][random.usize(..5)], random.usize(..3) * random.usize(..=open.len()));
        let hides_blanks = random.usize(..4) == 0;
        let mut any_cell = || open[random.usize(..open.len())];
        (0..swaps).for_each(|_| goal.swap(any_cell(), any_cell()));
        (0..wildcards / 2).for_each(|_| goal[any_cell()] = Cell::ANY);
        goal.iter_mut()
            .filter(|wish| hides_blanks && **wish == Cell::BLANK)
            .for_each(|wish| *wish = Cell::ANY);
        let puzzle = Puzzle::new(shape, start.clone(), goal).unwrap();
        let is_solvable = positions.iter().any(|position| puzzle.is_goal(position));
        (puzzle, is_solvable)
    };
    (0..GOALS_PER_MAZE).map(draw).collect()
}

/// A shape and its open cells.
fn small_plan(random: &mut Rng) -> (Shape, Vec<usize>) {
    let shape = Shape::new(random.usize(2..=7), random.usize(1..=6)).unwrap();
    match random.usize(..8) {
        0 | 1 => {
            let plan = PLANS[random.usize(..PLANS.len())];
            let (height, cells) = (plan.split('/').count(), plan.replace('/', "").into_bytes());
            let open = (0..cells.len()).filter(|&cell| cells[cell] == b'o').collect();
            (Shape::new(cells.len() / height, height).unwrap(), open)
        }
        2 => (shape, scattered(random, shape, (shape.cells() * 3).div_ceil(4).min(20))),
        _ => {
            let size = random.usize(5..=20);
            (shape, carved(random, shape, size))
        }
    }
}

fn scattered(random: &mut Rng, shape: Shape, size: usize) -> Vec<usize> {
    let mut open: Vec<_> = (0..shape.cells()).collect();
    random.shuffle(&mut open);
    open.truncate(size);
    open
}

/// One room of up to `size` cells, grown one at a time and mostly from the last. Some are trees, some have cycles
/// but no square, and some are loose.
fn carved(random: &mut Rng, shape: Shape, size: usize) -> Vec<usize> {
    let grid = Grid::new(shape, &vec![Cell::BLANK; shape.cells()]);
    let mut is_open = vec![false; shape.cells()];
    let (cycle_percent, square_percent) = [(0, 0), (10, 0), (100, 0), (5, 5), (30, 30)][random.usize(..5)];
    let mut open = vec![random.usize(..shape.cells())];
    is_open[open[0]] = true;
    for _ in 0..size * 30 {
        let from = open[if random.usize(..8) == 0 { random.usize(..open.len()) } else { open.len() - 1 }];
        let Some(next) = grid.neighbours(from).nth(random.usize(..4)) else { continue };
        let touched = || grid.neighbours(next).filter(|&cell| is_open[cell] && cell != from);
        let is_on_a_square =
            |cell| grid.neighbours(cell).any(|far| is_open[far] && grid.distance(far, from) == 1);
        let percent = match (touched().next(), touched().any(is_on_a_square)) {
            (None, _) => 100,
            (_, false) => cycle_percent,
            (_, true) => square_percent,
        };
        if open.len() < size && !is_open[next] && random.usize(..100) < percent {
            is_open[next] = true;
            open.push(next);
        }
    }
    open
}

fn dealt(random: &mut Rng, shape: Shape, open: &[usize], blanks: usize, kinds: usize) -> Vec<Cell> {
    let mut things: Vec<_> = (blanks..open.len()).map(|tile| Cell::tile(tile % kinds)).collect();
    things.resize(open.len(), Cell::BLANK);
    random.shuffle(&mut things);
    let mut board = vec![Cell::WALL; shape.cells()];
    open.iter().zip(things).for_each(|(&cell, thing)| board[cell] = thing);
    board
}

/// A start, and then all that it can reach. Its tiles are made more alike until that is not too much.
fn small_space(random: &mut Rng, shape: Shape, open: &[usize]) -> Vec<Vec<Cell>> {
    let blanks = [1, 1, 2, 2, 3, 4, 5, random.usize(1..=open.len())][random.usize(..8)];
    let kinds = if random.bool() { open.len() } else { random.usize(1..=3) };
    let mut start = dealt(random, shape, open, blanks, kinds);
    let grid = Grid::new(shape, &start);
    loop {
        if let Some(positions) = reachable(&grid, &start) {
            return positions;
        }
        // A blank may go too, as the blanks alone can have too many layouts.
        let first_blank = start.iter().position(|&held| held == Cell::BLANK);
        for &cell in open.iter().filter(|&&cell| Some(cell) != first_blank) {
            if random.usize(..if start[cell] == Cell::BLANK { 16 } else { 3 }) == 0 {
                start[cell] = Cell::tile(0);
            }
        }
    }
}

/// By breadth-first search, unless they are too many.
fn reachable(grid: &Grid, start: &[Cell]) -> Option<Vec<Vec<Cell>>> {
    let (mut positions, mut seen) = (vec![start.to_vec()], HashSet::new());
    seen.insert(start.to_vec());
    let mut expanded = 0;
    while positions.len() <= MOST_POSITIONS {
        let Some(board) = positions.get(expanded).cloned() else { return Some(positions) };
        expanded += 1;
        let mut next = board.clone();
        for blank in (0..board.len()).filter(|&cell| board[cell] == Cell::BLANK) {
            for step in grid.moves_into(&board, blank, TileMetric::Single) {
                next.swap(step.from(), blank);
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    positions.push(next.clone());
                }
                next.swap(step.from(), blank);
            }
        }
    }
    None
}

/// A puzzle that is solvable, as its start is a long random walk from its goal. It has up to `most_side` cells
/// each way or is thin, with walls that are scattered or leave winding corridors.
pub fn walked_maze(seed: u64, most_side: usize) -> Puzzle {
    let mut random = Rng::with_seed(seed);
    let (width, height) = match random.usize(..4) {
        0 => (random.usize(most_side..=2 * most_side), random.usize(2..=5)),
        _ => (random.usize(most_side / 3..=most_side), random.usize(most_side / 3..=most_side)),
    };
    let shape = Shape::new(width, height).unwrap();
    let size = shape.cells() * random.usize(55..=95) / 100;
    let open =
        if random.bool() { scattered(&mut random, shape, size) } else { carved(&mut random, shape, size) };
    let blanks = [1, 2, 3, random.usize(4..=12), random.usize(1..=size / 2)][random.usize(..5)];
    let kinds = [size, size, 2, random.usize(3..=size)][random.usize(..4)];
    let mut goal = dealt(&mut random, shape, &open, blanks, kinds);

    let (mut start, grid) = (goal.clone(), Grid::new(shape, &goal));
    let mut blanks: Vec<_> = open.into_iter().filter(|&cell| goal[cell] == Cell::BLANK).collect();
    for _ in 0..size * 500 {
        let blank = random.usize(..blanks.len());
        let next = grid.neighbours(blanks[blank]).nth(random.usize(..4));
        if let Some(next) = next.filter(|&next| start[next].is_tile()) {
            start.swap(next, std::mem::replace(&mut blanks[blank], next));
        }
    }
    let (wild_percent, hides_blanks) =
        ([0, 0, 5, random.usize(10..=95)][random.usize(..4)], random.usize(..4) == 0);
    for wish in &mut goal {
        if random.usize(..100) < wild_percent || (hides_blanks && *wish == Cell::BLANK) {
            *wish = Cell::ANY;
        }
    }
    Puzzle::new(shape, start, goal).unwrap()
}

/// A corridor two cells wide that winds down a board, with its tiles in reverse.
pub fn winding_corridor(width: usize, height: usize) -> Puzzle {
    let shape = Shape::new(width, height).unwrap();
    let is_wall = |(row, column): (usize, usize)| {
        row % 3 == 2 && if row % 6 == 2 { column + 2 < width } else { column > 1 }
    };
    let open: Vec<_> = (1..shape.cells()).filter(|&cell| !is_wall(shape.locate(cell))).collect();
    let mut goal = vec![Cell::WALL; shape.cells()];
    goal[0] = Cell::BLANK;
    let mut start = goal.clone();
    for (&home, &cell) in open.iter().zip(open.iter().rev()) {
        // Two like tiles make it solvable.
        (goal[home], start[cell]) = (Cell::tile(home.max(2)), Cell::tile(home.max(2)));
    }
    Puzzle::new(shape, start, goal).unwrap()
}

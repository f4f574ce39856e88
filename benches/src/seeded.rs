//! Sets of boards made from fixed seeds. Each has the make-up of the case file of its name.

use fastrand::Rng;

use crate::case::{BLANK, Case, Metric, Pieces, Truth, WALL, WILDCARD};
use crate::{classics, referee};

/// The sides of the square boards in the `large` set, and how many there are of each.
const LARGE: [(usize, usize); 5] = [(6, 5), (7, 5), (10, 5), (20, 3), (50, 1)];

pub struct Dealer(Rng);

/// `None` for a name that no suite asks for.
pub fn set(name: &str) -> Option<Vec<Case>> {
    let mut dealer = Dealer::new(name);
    Some(match name {
        "korf100" | "random_4x4" => dealer.many(100, |dealer, _| dealer.whole(4, 4)),
        "multi_4x4" => dealer.many(21, |dealer, _| Case { metric: Metric::Multi, ..dealer.whole(4, 4) }),
        // Near the goal turned upside down, which is almost as far as a board can be.
        "antipodes80" => dealer.many(17, |dealer, index| {
            let mut turned = solved(4, 4);
            turned.start.reverse();
            dealer.wander(turned, 2 + index / 2)
        }),
        "stubborn" => stubborn(),
        "wildcards_4x4" => {
            dealer.many(100, |dealer, index| dealer.named(4, |cell| cell < 4 + index / 20 * 2))
        }
        "scattered_4x4" => dealer.many(22, |dealer, index| dealer.scattered(4, 3 + index / 2)),
        "wildcards_5x5" => {
            dealer.many(
                40,
                |dealer, index| if index < 20 { dealer.named(5, |cell| cell < 5) } else { dealer.race() },
            )
        }
        "fringe_5x5" => dealer.many(8, |dealer, _| dealer.named(5, |cell| cell < 5 || cell % 5 == 0)),
        "any_goal" => dealer.many(32, |dealer, index| {
            let (width, height) = [(4, 4), (6, 2), (4, 3), (5, 3)][index / 8];
            dealer.any_goal(width, height)
        }),
        "korf_felner50" => dealer.many(50, |dealer, _| dealer.whole(5, 5)),
        "large" => {
            let sides: Vec<_> = LARGE.iter().flat_map(|&(side, count)| vec![side; count]).collect();
            dealer.many(sides.len(), |dealer, index| dealer.whole(sides[index], sides[index]))
        }
        "mazes" => dealer.many(80, |dealer, index| {
            let side = [5, 6, 8, 12, 20][index / 16];
            dealer.maze(side, side, side * side / 5, 2 + index % 4, 200 * side * side)
        }),
        "devquiz" => {
            dealer.many(120, |dealer, index| dealer.maze(4 + index % 3, 6, index % 5, 1, 60 + index))
        }
        "colours" => {
            dealer.many(12, |dealer, index| dealer.stripes([6, 10, 20][index / 4], [2, 3, 4, 6][index % 4]))
        }
        "strain" => dealer.many(3, |dealer, index| match index {
            0 => winding_corridor(100, 4),
            1 => dealer.maze(50, 50, 0, 1250, 130),
            _ => dealer.maze(40, 5, 40, 1, 50),
        }),
        "blocks" => classics::blocks(),
        "roomy" => dealer.many(16, |dealer, index| {
            dealer.roomy([6, 6, 7, 7, 8, 8, 10, 12][index % 8], [Pieces::Blocks, Pieces::Cars][index / 8])
        }),
        "garage" => vec![classics::garage(Metric::Piece, 43)],
        "goals" => dealer.many(30, |dealer, index| {
            let other_goals = (0..1 + index % 7).map(|_| dealer.whole(3, 3).start).collect();
            Case { other_goals, ..dealer.whole(3, 3) }
        }),
        "magic" => vec![classics::spanish_dungeon()],
        _ => return None,
    })
}

fn stubborn() -> Vec<Case> {
    let (transposed, ordered) =
        ("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 .", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .");
    vec![
        Case::new("transposed-4x4", transposed, ordered, Truth::Shortest(72)),
        classics::garage(Metric::Single, 150),
    ]
}

/// A corridor two cells wide that winds to and fro, with its tiles in reverse order.
fn winding_corridor(width: usize, turns: usize) -> Case {
    let mut case = solved(width, 3 * turns + 2);
    let is_wall = |cell: usize| {
        let (row, column) = (cell / width, cell % width);
        row % 3 == 2 && if row % 6 == 2 { column < width - 2 } else { column >= 2 }
    };
    // Two tiles are alike, so that no parity is in the way.
    case.goal[1] = case.goal[0].clone();
    let (walls, open): (Vec<_>, Vec<_>) = (0..case.goal.len() - 1).partition(|&cell| is_wall(cell));
    walls.iter().for_each(|&cell| case.goal[cell] = WALL.to_owned());
    case.start.clone_from(&case.goal);
    open.iter()
        .zip(open.iter().rev())
        .for_each(|(&cell, &other)| case.start[cell] = case.goal[other].clone());
    case
}

pub fn solved(width: usize, height: usize) -> Case {
    let goal: Vec<_> = (1..width * height).map(|tile| tile.to_string()).chain([BLANK.to_owned()]).collect();
    Case { width, start: goal.clone(), goal, ..Case::default() }
}

/// Solved, for the goal that spirals clockwise to the blank.
pub fn snail(width: usize, height: usize) -> Case {
    let (ordered, mut goal) = (solved(width, height), vec![String::new(); width * height]);
    let (mut cell, mut heading) = (0, [0, 1]);
    for tile in &ordered.goal {
        goal[cell].clone_from(tile);
        if ordered.step(cell, heading).is_none_or(|next| !goal[next].is_empty()) {
            heading = [heading[1], -heading[0]];
        }
        cell = ordered.step(cell, heading).unwrap_or(cell);
    }
    Case { start: goal.clone(), goal, ..ordered }
}

/// Swaps two tiles, which turns a solvable start with a whole goal into an unsolvable one, and back.
pub fn swap_two_tiles(case: &mut Case) {
    let first = if case.start[..2].iter().any(|held| held == BLANK) { 2 } else { 0 };
    case.start.swap(first, first + 1);
}

fn blank(case: &Case) -> usize {
    case.start.iter().position(|held| held == BLANK).expect("a seeded board has a blank")
}

fn is_solvable(case: &Case) -> bool {
    let mut homes = case.homes().expect("the goal is whole");
    let mut swaps = case.distance(blank(case), homes[blank(case)]);
    for cell in 0..homes.len() {
        while homes[cell] != cell {
            let home = homes[cell];
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    swaps.is_multiple_of(2)
}

impl Dealer {
    pub fn new(seed: &str) -> Self {
        Self(Rng::with_seed(seed.bytes().fold(0, |sum: u64, byte| sum.rotate_left(7) ^ u64::from(byte))))
    }

    pub fn many(&mut self, count: usize, deal: impl Fn(&mut Self, usize) -> Case) -> Vec<Case> {
        (0..count).map(|index| Case { id: format!("seeded-{}", index + 1), ..deal(self, index) }).collect()
    }

    /// Uniformly random, for the ordered goal.
    pub fn whole(&mut self, width: usize, height: usize) -> Case {
        self.shuffle(solved(width, height))
    }

    /// Solved, for a random whole goal with its blank on this cell.
    pub fn with_blank_on(&mut self, width: usize, height: usize, cell: usize) -> Case {
        let mut case = solved(width, height);
        self.0.shuffle(&mut case.goal[..width * height - 1]);
        case.goal.swap(cell, width * height - 1);
        Case { start: case.goal.clone(), ..case }
    }

    fn any_goal(&mut self, width: usize, height: usize) -> Case {
        let mut case = solved(width, height);
        self.0.shuffle(&mut case.goal);
        self.shuffle(case)
    }

    /// Makes the start uniformly random among the solvable ones.
    pub fn shuffle(&mut self, mut case: Case) -> Case {
        self.0.shuffle(&mut case.start);
        if !is_solvable(&case) {
            swap_two_tiles(&mut case);
        }
        case
    }

    /// A square board whose goal names only some cells.
    pub fn named(&mut self, side: usize, is_named: impl Fn(usize) -> bool) -> Case {
        let mut case = self.whole(side, side);
        (0..side * side)
            .filter(|&cell| !is_named(cell))
            .for_each(|cell| case.goal[cell] = WILDCARD.to_owned());
        case
    }

    fn scattered(&mut self, side: usize, tiles: usize) -> Case {
        let cells = self.0.choose_multiple(0..side * side - 1, tiles);
        self.named(side, |cell| cells.contains(&cell))
    }

    /// Rubik's Race: four tiles of each of six colours, and a pattern for the middle nine cells.
    pub fn race(&mut self) -> Case {
        let mut case = self.named(5, |_| false);
        let mut tiles: Vec<_> = "RGBOYW".repeat(4).chars().map(String::from).collect();
        self.0.shuffle(&mut tiles);
        let middle = (1..4).flat_map(|row| (1..4).map(move |column| row * 5 + column));
        middle.zip(&tiles).for_each(|(cell, tile)| case.goal[cell] = tile.clone());
        tiles.push(BLANK.to_owned());
        self.0.shuffle(&mut tiles);
        Case { start: tiles, ..case }
    }

    /// Pieces on three quarters of the cells. The goal is the furthest that a random walk took the first of them.
    fn roomy(&mut self, side: usize, pieces: Pieces) -> Case {
        let (metric, sizes) = match pieces {
            Pieces::Cars => (Metric::Straight, [[1, 2], [2, 1], [1, 3], [3, 1]]),
            _ => (Metric::Piece, [[2, 2], [1, 2], [2, 1], [1, 1]]),
        };
        let cells = side * side;
        let mut case =
            Case { width: side, start: vec![BLANK.to_owned(); cells], pieces, metric, ..Case::default() };
        let (mut firsts, mut covered) = (Vec::new(), 0);
        for _ in 0..100 * cells {
            let (first, size) =
                if firsts.is_empty() { (0, 0) } else { (self.0.usize(..cells), self.0.usize(..4)) };
            let [height, width] = sizes[size];
            let free = |index: isize| {
                case.step(first, [index / width, index % width]).filter(|&cell| case.start[cell] == BLANK)
            };
            let piece = (0..height * width).map(free).collect::<Option<Vec<_>>>();
            if let Some(piece) = piece.filter(|_| 4 * covered < 3 * cells) {
                firsts.push(first);
                covered += piece.len();
                piece.into_iter().for_each(|cell| case.start[cell] = format!("P{}", firsts.len()));
            }
        }
        let mut board: Vec<_> = case.start.iter().map(String::as_str).collect();
        let mut furthest = 0;
        for _ in 0..5000 * cells {
            let (piece, heading) = (self.0.usize(..firsts.len()), Case::HEADINGS[self.0.usize(..4)]);
            firsts[piece] =
                referee::slide(&case, &mut board, firsts[piece], heading).unwrap_or(firsts[piece]);
            furthest = std::cmp::max_by_key(furthest, firsts[0], |&cell| case.distance(0, cell));
        }
        let mut goal = vec![WILDCARD.to_owned(); cells];
        case.piece_at(&case.start, 0)
            .into_iter()
            .for_each(|cell| goal[furthest + cell] = case.start[0].clone());
        Case { goal, ..case }
    }

    /// Like tiles in upright stripes.
    fn stripes(&mut self, side: usize, colours: usize) -> Case {
        let mut case = solved(side, side);
        (0..side * side - 1).for_each(|cell| case.goal[cell] = format!("c{}", cell % side * colours / side));
        case.start.clone_from(&case.goal);
        self.0.shuffle(&mut case.start);
        case
    }

    /// Scattered walls and blanks, so many random moves from the goal. A blank turns back only if it must.
    fn maze(&mut self, width: usize, height: usize, walls: usize, blanks: usize, moves: usize) -> Case {
        let mut case = solved(width, height);
        let mut cells: Vec<_> = (0..width * height - 1).collect();
        self.0.shuffle(&mut cells);
        cells.drain(..walls).for_each(|cell| case.goal[cell] = WALL.to_owned());
        let mut walkers: Vec<_> =
            cells.drain(..blanks - 1).chain([width * height - 1]).map(|cell| [cell; 2]).collect();
        walkers.iter().for_each(|&[cell, _]| case.goal[cell] = BLANK.to_owned());
        case.start.clone_from(&case.goal);
        for _ in 0..moves {
            let [blank, previous] = &mut walkers[self.0.usize(..blanks)];
            let sides = [blank.wrapping_sub(width), *blank + width, blank.wrapping_sub(1), *blank + 1];
            let is_tile =
                |cell: usize| case.start.get(cell).is_some_and(|held| held != BLANK && held != WALL);
            let onward = sides.into_iter().filter(|&cell| is_tile(cell) && case.distance(cell, *blank) == 1);
            if let Some(next) = onward.max_by_key(|cell| (cell != previous, self.0.u32(..))) {
                case.start.swap(*blank, next);
                (*previous, *blank) = (*blank, next);
            }
        }
        case
    }

    /// Makes random moves, never undoing the last.
    pub fn wander(&mut self, mut case: Case, moves: usize) -> Case {
        let mut previous = blank(&case);
        for _ in 0..moves {
            let blank = blank(&case);
            let onward =
                (0..case.start.len()).filter(|&cell| case.distance(cell, blank) == 1 && cell != previous);
            let next = self.0.choice(onward.collect::<Vec<_>>()).expect("a cell has two neighbours");
            case.start.swap(blank, next);
            previous = blank;
        }
        case
    }
}

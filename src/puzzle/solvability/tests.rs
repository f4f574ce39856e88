use super::*;
use crate::puzzle::{Cell, Puzzle, Shape, TileMetric};
use crate::testing::{puzzle, random_puzzle, shortest};

const SEEDS: u64 = 1500;

fn explanation(start: &str, goal: &str) -> (&'static str, String) {
    let (puzzle, labels) = (puzzle(start, goal), start.split([' ', '/']).collect::<Vec<_>>());
    let Verdict::Unsolvable(obstacle) = decide(&puzzle) else { panic!("no obstacle in {start}") };
    (obstacle.reason(), obstacle.explain(&puzzle, &|cell| labels[cell].to_owned()))
}

#[test]
fn the_swap_named_mends_the_puzzle() {
    let mut mended = 0;
    for puzzle in (0..SEEDS).map(|seed| random_puzzle(seed, 7)) {
        let Verdict::Unsolvable(obstacle @ Obstacle::Parity { swap: [a, b] }) = decide(&puzzle) else {
            continue;
        };
        let mut start = puzzle.start().to_vec();
        assert!(start[a].is_tile() && start[b].is_tile());
        start.swap(a, b);
        let swapped = Puzzle::new(puzzle.shape(), start, puzzle.goal().to_vec()).unwrap();
        assert!(shortest(&swapped, TileMetric::Single).is_some(), "{puzzle:?}");
        assert!(obstacle.explain(&puzzle, &|_| String::new()).ends_with("makes the puzzle solvable."));
        mended += 1;
    }
    assert!(mended > 20);
}

#[test]
fn two_wildcards_help_only_on_one_colour() {
    let solvable = |start, goal| decide(&puzzle(start, goal)) == Verdict::Solvable;
    assert!(solvable("2 1 3/4 5 6/7 8 .", "1 2 3/4 5 6/* * ."));
    assert!(solvable("2 1 3/4 5 6/7 8 .", "1 2 3/4 5 6/* 8 *"));
    assert!(!solvable("2 1 3/4 5 6/7 8 .", "1 2 3/4 5 6/7 * *"));
}

#[test]
fn explanations_name_the_cause() {
    let cases = [
        ("1 2 3/4 5 6/8 7 .", "1 2 3/4 5 6/7 8 .", "parity", "tile 8 at [2, 0] with tile 7 at [2, 1]"),
        ("B A . C", "A * B *", "order", "a single row or column"),
        ("B A/C .", "A B/C .", "order", "a 2x2 board"),
        ("B A C/D # E/F G .", "A B C/D # E/F G .", "order", "the ring through"),
        ("A # #/B # #/C . ./D E F", "B # #/A # #/* * */* * *", "order", "the dead end at [0, 0]"),
        ("A B C/. # #", "B A C/. # #", "order", "wants tile B at [0, 0], but tiles cannot pass"),
        (
            "A # #/B # #/C # #/. . E/D F G",
            "B # #/A # #/* # #/* * */* * *",
            "order",
            "tiles A and B can never",
        ),
        (
            "A B # # C D/. E F G H .",
            "A B # # C D/. E G F H .",
            "unreachable",
            "G and F can never leave the corridor from [1, 4] to [1, 1]",
        ),
        ("A B # C D/. E F G .", "C B # A D/. E F G .", "unreachable", "but 2 blanks cannot bring it"),
        ("A # #/B C D/E F .", "F # #/* * */* * *", "unreachable", "tile F at [0, 0]"),
        ("A . B/# C #", "C * */# * #", "unreachable", "tile C at [0, 0]"),
        ("B A C/D # E/F G .", "A B C/D # E/F * *", "order", "the ring through"),
        ("A . # B .", "B * # * *", "unreachable", "tile B at [0, 0]"),
        ("A B # .", "B A # .", "unreachable", "from every blank"),
        ("A # #/B C D/E F .", "F # #/* * */* * .", "unreachable", "tile F at [0, 0]"),
        ("B A C # b a c/D E . # d e .", "A B C # a b c/D E . # d e .", "parity", "not the whole puzzle"),
    ];
    for (start, goal, reason, words) in cases {
        let (found, detail) = explanation(start, goal);
        assert!(found == reason && detail.contains(words), "{start}: {found}: {detail}");
    }
}

#[test]
fn the_largest_boards_are_decided() {
    for (width, height, walls) in [(50, 50, 0), (50, 50, 30), (100, 1, 0)] {
        let shape = Shape::new(width, height).unwrap();
        let mut goal: Vec<_> = (0..shape.cells()).map(Cell::tile).collect();
        goal[shape.cells() / 2..][..walls].fill(Cell::WALL);
        goal[0] = Cell::BLANK;
        let mut start = goal.clone();
        start.swap(0, 1);
        assert_eq!(decide(&Puzzle::new(shape, start.clone(), goal.clone()).unwrap()), Verdict::Solvable);
        start.swap(7, 9);
        assert!(matches!(decide(&Puzzle::new(shape, start, goal).unwrap()), Verdict::Unsolvable(_)));
    }
}

/// Dead ends off one row, with four blanks. Each traps the two tiles of a pair, which can meet the wishes nearer
/// to its mouth only if two blanks end behind them. The row's own tiles lack one of each of the kinds A to D.
fn comb(pairs: &[&str]) -> Puzzle {
    let count = |kind: char| pairs.iter().filter(|pair| pair.contains(kind)).count();
    let mut loose: Vec<_> =
        "ABCD".chars().flat_map(|kind| vec![kind; count(kind) - 1]).chain(['.'; 4]).collect();
    let mut tile = || loose.pop().unwrap_or('x');
    let (mut start, mut goal) = (Vec::new(), Vec::new());
    for pair in pairs {
        let [a, b] = [0, 1].map(|at| pair.as_bytes()[at] as char);
        start.push(format!("{} {} {} {} {a} {b}/{} # # # # #", tile(), tile(), tile(), tile(), tile()));
        goal.push(format!("* * {a} {b} * */* # # # # #"));
    }
    let board = |teeth: Vec<String>, end: &str| format!("{end} # # # # #/{}", teeth.join("/"));
    puzzle(&board(start, "x"), &board(goal, "*"))
}

#[test]
fn blanks_are_shared_among_dead_ends_so_as_to_cover_what_is_missing() {
    assert_eq!(decide(&comb(&["AB", "BC", "AC", "DA"])), Verdict::Solvable);
    assert!(matches!(
        decide(&comb(&["AB", "AC", "AD", "BA"])),
        Verdict::Unsolvable(Obstacle::FewBlanks { .. })
    ));
}

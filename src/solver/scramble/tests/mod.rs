mod design;

use std::collections::{HashMap, HashSet};

use super::request::Request;
use super::walks::RandomWalks;
use super::*;
use crate::notation::Match;
use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, Pieces, TileMetric};
use crate::testing::labelled::{Board, Labelled};
use crate::testing::{KLOTSKI, ROOMY, ample_budget, of_pieces, puzzle, random_puzzle, shortest};

const EIGHT: &str = "1 2 3/4 5 6/7 8 .";
const FIFTEEN: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .";

fn solver() -> Solver {
    Solver::new(64 << 20, 0, 0, None)
}

/// With none but the first options.
fn scramble(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    seed: &str,
    distance: Option<u32>,
    budget: &Budget,
) -> Result<Vec<usize>, ScrambleError> {
    let wish = Wish { distance: distance.map_or(Distance::Any, Distance::Exactly), ..Wish::default() };
    super::scramble(solver, puzzle, metric, seed, wish, budget).map(|dealt| dealt.origins)
}

fn deal(
    solver: &Solver,
    tiles: &Puzzle,
    metric: TileMetric,
    seed: &str,
    distance: Option<u32>,
) -> Option<Puzzle> {
    let origins = match scramble(solver, tiles, metric.into(), seed, distance, &ample_budget()) {
        Err(ScrambleError::NoSuchDistance { .. }) => return None,
        found => found.unwrap(),
    };
    assert_eq!(origins.iter().collect::<HashSet<_>>().len(), origins.len());
    let start = origins.iter().map(|&origin| tiles.start()[origin]).collect();
    Some(Puzzle::new(tiles.shape(), start, tiles.goal().to_vec()).unwrap())
}

/// The distance of every solvable arrangement of a puzzle's pieces.
fn distances(tiles: &Puzzle, metric: TileMetric) -> HashMap<Vec<Cell>, u32> {
    let open: Vec<_> = (0..tiles.shape().cells()).filter(|&cell| tiles.start()[cell] != Cell::WALL).collect();
    let mut boards = HashSet::from([tiles.start().to_vec()]);
    for (index, &cell) in open.iter().enumerate() {
        let swapped = |board: &Vec<Cell>, other: usize| {
            let mut board = board.clone();
            board.swap(cell, other);
            board
        };
        boards = boards
            .iter()
            .flat_map(|board| open[index..].iter().map(|&other| swapped(board, other)))
            .collect();
    }
    let with_start =
        |board: &Vec<Cell>| Puzzle::new(tiles.shape(), board.clone(), tiles.goal().to_vec()).unwrap();
    let mut layer: Vec<_> = boards.iter().filter(|board| tiles.is_goal(board)).map(with_start).collect();
    let mut found = HashMap::new();
    for distance in 0.. {
        layer.retain(|at| *found.entry(at.start().to_vec()).or_insert(distance) == distance);
        let children =
            layer.iter().flat_map(|at| at.first_moves(metric).into_iter().map(|next| at.after(&[next])));
        layer = children.collect::<HashSet<_>>().into_iter().collect();
        if layer.is_empty() {
            break;
        }
    }
    found
}

#[test]
fn every_distance_that_exists_is_dealt_and_no_other() {
    let solver = solver();
    for seed in 0..120 {
        let (tiles, metric) = (random_puzzle(seed, 6), TileMetric::ALL[seed as usize % 2]);
        let truth = distances(&tiles, metric);
        let farthest = *truth.values().max().unwrap();
        let dealt = |distance| deal(&solver, &tiles, metric, "a", distance).map(|dealt| truth[dealt.start()]);
        for distance in 0..=farthest + 1 {
            assert_eq!(dealt(Some(distance)), (distance <= farthest).then_some(distance), "seed {seed}");
        }
        assert_eq!(dealt(None) == Some(0), farthest == 0, "seed {seed}");
    }
}

#[test]
fn random_walks_end_at_their_stated_distance() {
    let (solver, budget) = (solver(), ample_budget());
    for seed in 0..120 {
        let (tiles, metric) = (random_puzzle(seed, 12), TileMetric::ALL[seed as usize % 2]);
        let set = PieceSet::new(&tiles);
        if !set.is_always_solved() {
            let request = Request {
                solver: &solver,
                set: &set,
                metric,
                distance: 1 + seed as u32 % 4,
                budget: &budget,
            };
            let board = RandomWalks::new(&request).unwrap().attempt(&mut Random::new("b")).unwrap();
            let length = board.map(|board| shortest(&set.puzzle(&board), metric));
            assert!(length.is_none_or(|length| length == Some(request.distance)), "seed {seed}");
            assert!(length.is_some() || request.distance > 1, "seed {seed}");
        }
    }
}

#[test]
fn the_eight_puzzle_ends_at_31_moves() {
    let (solver, tiles) = (solver(), puzzle(EIGHT, EIGHT));
    let hardest = deal(&solver, &tiles, TileMetric::Single, "c", Some(31)).unwrap();
    assert_eq!(shortest(&hardest, TileMetric::Single), Some(31));
    assert_eq!(deal(&solver, &tiles, TileMetric::Single, "c", Some(32)), None);
    assert_eq!(deal(&solver, &puzzle(FIFTEEN, FIFTEEN), TileMetric::Single, "c", Some(81)), None);
}

#[test]
fn a_far_start_on_a_large_board_is_as_far_as_its_tiles_are_from_home() {
    let cells: Vec<_> = (0..99).map(Cell::tile).chain([Cell::BLANK]).collect();
    let shape = crate::puzzle::Shape::new(10, 10).unwrap();
    let tiles = Puzzle::new(shape, cells.clone(), cells).unwrap();
    let dealt = deal(&solver(), &tiles, TileMetric::Single, "d", Some(200)).unwrap();
    let away = |(cell, held): (usize, &Cell)| held.kind().map_or(0, |home| shape.distance(cell, home));
    assert_eq!(dealt.start().iter().enumerate().map(away).sum::<usize>(), 200);
}

#[test]
fn starts_without_a_distance_are_uniform() {
    const DRAWS_A_BOARD: usize = 25;
    let solver = solver();
    for (start, goal) in [
        ("1 2 3/4 5 .", "1 2 3/4 5 ."),
        ("1 2/3 .", "1 2/3 ."),
        ("A B/C .", "A */* *"),
        ("A A B/. . C", "A * */* * C"),
        ("A B A . . C", "* A * * C *"),
        ("A A A B . . .", "* * A * . * *"),
    ] {
        let tiles = puzzle(start, goal);
        let mut counts = distances(&tiles, TileMetric::Single);
        counts.retain(|_, distance| std::mem::take(distance) > 0);
        for seed in 0..counts.len() * DRAWS_A_BOARD {
            let dealt = deal(&solver, &tiles, TileMetric::Single, &seed.to_string(), None).unwrap();
            *counts.get_mut(dealt.start()).expect("a solvable start that is not solved") += 1;
        }
        let (expected, freedom) = (DRAWS_A_BOARD as f64, counts.len() as f64 - 1.0);
        let chi_squared: f64 =
            counts.values().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{goal}: {chi_squared} for {freedom}");
    }
}

#[test]
fn long_lines_are_dealt_at_once() {
    let line = |cell: &dyn Fn(usize) -> String| (0..100).map(cell).collect::<Vec<_>>().join(" ");
    for kinds in [1, 2, 3, 5, 100] {
        let cell = |cell: usize| if cell % 3 == 2 { ".".to_owned() } else { (cell % kinds).to_string() };
        for hidden in [1, 2, 4, 7] {
            let goal = line(&|at| if at % hidden == 0 { cell(at) } else { "*".to_owned() });
            let dealt = deal(&solver(), &puzzle(&line(&cell), &goal), TileMetric::Single, "e", None).unwrap();
            assert!(decide(&dealt) == Verdict::Solvable && !dealt.is_goal(dealt.start()));
        }
    }
}

/// One case for each way of dealing. These must never change.
#[test]
fn seeds_keep_their_starts() {
    let (single, multi) = (TileMetric::Single, TileMetric::Multi);
    let five = "A B C D E/F G H I J/K L M N O/P Q R S T/U V W X .";
    let (founding, bottom_row) = ("A B C/. D E/F G H", "* * */* * */H G F");
    let cases = [
        (EIGHT, EIGHT, single, None, "7 . 8 3 1 4 6 5 2"),
        (FIFTEEN, FIFTEEN, single, None, "8 . 10 3 12 1 15 2 7 9 13 14 11 6 4 5"),
        (founding, bottom_row, single, None, "E . D F H B A C G"),
        (founding, bottom_row, single, Some(0), ". D B A E C H G F"),
        ("A B . C . D", "* B * * D *", single, None, ". C B D A ."),
        ("A B C/D # E/F . .", "A B C/D # E/F . .", single, None, "D A . F # B . E C"),
        (founding, bottom_row, multi, Some(9), "A D B C H . E F G"),
        (EIGHT, EIGHT, single, Some(8), "1 5 . 4 8 2 7 6 3"),
        (EIGHT, EIGHT, single, Some(22), "2 8 4 6 3 1 . 7 5"),
        (EIGHT, EIGHT, single, Some(30), "7 8 6 4 2 5 . 3 1"),
        (FIFTEEN, FIFTEEN, single, Some(34), "5 9 1 12 2 6 4 3 . 8 11 7 10 13 14 15"),
        (FIFTEEN, FIFTEEN, multi, Some(10), "2 6 3 4 1 10 8 12 . 13 7 15 5 9 14 11"),
        (
            FIFTEEN,
            "1 2 3 4/* * * */* * * */* * * *",
            single,
            Some(24),
            "2 . 9 15 12 8 14 3 10 5 4 13 7 1 11 6",
        ),
        (five, five, single, Some(60), "P A G B I O . K C F V U E H D W Q L T J S R N M X"),
    ];
    let solver = solver();
    let dealt = cases.map(|(tiles, goal, metric, distance, _)| {
        let origins =
            scramble(&solver, &puzzle(tiles, goal), metric.into(), "2026-12-25", distance, &ample_budget());
        let labels: Vec<_> = tiles.split([' ', '/']).collect();
        origins.unwrap().iter().map(|&origin| labels[origin]).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(dealt, cases.map(|case| case.4));
}

/// The labels that a scramble deals.
fn dealt(real: &Labelled, seed: &str, distance: Option<u32>) -> Result<Board, ScrambleError> {
    let origins = scramble(&solver(), &real.reading().puzzle, real.metric, seed, distance, &ample_budget())?;
    Ok(origins.into_iter().map(|origin| real.start[origin]).collect())
}

#[test]
fn pieces_are_dealt_at_their_distance_and_within_reach_of_the_tiles() {
    let mut at_a_distance = 0;
    for (real, distance) in
        (0..400).map(|seed| (Labelled::random(seed, 1), [None, Some(1), Some(3)][seed as usize % 3]))
    {
        let from_tiles = |board: Board| {
            Labelled { goals: vec![board], matching: Match::Label, ..real.clone() }.breadth_first(&real.start)
        };
        match dealt(&real, "seed", distance) {
            Ok(board) => {
                let (length, _) = real.breadth_first(&board).unwrap();
                assert!(distance.is_none_or(|distance| distance == length), "{real:?}");
                assert!(real.pieces == Pieces::Tiles || from_tiles(board).is_some(), "{real:?}");
                at_a_distance += usize::from(length == 3 && real.pieces != Pieces::Tiles);
            }
            Err(ScrambleError::Unsolvable) => assert_eq!(real.breadth_first(&real.start), None),
            Err(ScrambleError::NoSuchDistance { distance, most, .. }) => {
                let from_start = real.breadth_first(&real.start).filter(|_| real.pieces != Pieces::Tiles);
                assert!(
                    Some(most) < distance.exact() && from_start.is_none_or(|(length, _)| length <= most),
                    "{real:?}"
                );
            }
            Err(stopped) => panic!("{stopped}"),
        }
    }
    assert!(at_a_distance > 10, "only {at_a_distance}");
}

#[test]
fn seeded_pieces_are_pinned() {
    let deal = |pieces, tiles: &str, goal, metric, distance| {
        let origins = scramble(
            &solver(),
            &of_pieces(pieces, tiles, goal),
            metric,
            "2027-01-01",
            distance,
            &ample_budget(),
        );
        let labels = tiles.replace('/', "").into_bytes();
        String::from_iter(origins.unwrap().into_iter().map(|origin| char::from(labels[origin])))
    };
    let found = [
        deal(Pieces::Blocks, KLOTSKI, "exit", Metric::Piece, None),
        deal(Pieces::Blocks, KLOTSKI, "exit", Metric::Piece, Some(30)),
        deal(Pieces::Cars, "GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF.", "exit", Metric::Straight, Some(20)),
        deal(Pieces::Blocks, ROOMY, ROOMY, Metric::Piece, None),
        deal(Pieces::Blocks, ROOMY, ROOMY, Metric::Single, Some(6)),
        deal(Pieces::Tiles, "ABC/DE./F..", "ABC/DE./F..", Metric::Piece, Some(7)),
    ];
    assert_eq!(
        found,
        [
            "DA.CDA.CIGFJBBFHBBEE",
            "AG.CA.ICHBBFDBBFDJEE",
            "G.I.BBG.IKLMGAAKLM.HCCCM.HJ.DDEEJFF.",
            "PP.....RFMMQQIIRFCC....HKSS...THK.JJAAT..WVVAA.N.EOLBDUN.EOLBDGG",
            "AAB.CCD.AAB.EFD.GG.HEFII.JJH..K...MMN.KOLUPPNQQOL.RSS.T...RVVWT.",
            ".D.CB.AFE"
        ]
    );
}

//! Analyses, and the wishes beyond one distance, against plain breadth-first search.

use std::collections::BTreeSet;

use super::*;
use crate::budget::Stop;
use crate::solver::scramble::error::Maximum;
use crate::solver::scramble::scramble;
use crate::testing::breadth_first;

const MOST_BOARDS: usize = 1500;

/// Each piece's cells, with its label if the goal names that.
type Position = BTreeSet<(Option<u8>, Vec<usize>)>;

fn position(real: &Labelled, board: &Board) -> Position {
    let name = |label: u8| (real.matching == Match::Label && real.goals[0].contains(&label)).then_some(label);
    real.pieces_of(board).into_iter().map(|cells| (name(board[cells[0]]), cells)).collect()
}

/// The distance and the number of shortest solutions of all that may be dealt. `None` if that is too much.
fn truth(real: &Labelled) -> Option<HashMap<Position, (u32, u64)>> {
    let swaps = |board: &Board| {
        let open = Vec::from_iter((0..board.len()).filter(|&cell| board[cell] != b'#'));
        let swapped = |pair: &[usize]| {
            let mut board = board.clone();
            board.swap(pair[0], pair[1]);
            board
        };
        open.windows(2).map(swapped).collect()
    };
    let (mut boards, mut stack) = (HashMap::new(), vec![real.start.clone()]);
    while let Some(board) = stack.pop() {
        if boards.insert(position(real, &board), board.clone()).is_none() {
            stack.extend(if real.pieces == Pieces::Tiles { swaps(&board) } else { real.children(&board) });
        } else if boards.len() > MOST_BOARDS {
            return None;
        }
    }
    let solved = boards.iter().filter(|(_, board)| real.goal_met(board).is_some());
    let mut layer: HashMap<_, _> = solved.map(|(at, _)| (at.clone(), 1_u64)).collect();
    let (mut found, mut distance) = (HashMap::new(), 0);
    while !layer.is_empty() {
        found.extend(layer.iter().map(|(at, &ways)| (at.clone(), (distance, ways))));
        for (at, ways) in std::mem::take(&mut layer) {
            let children = real.children(&boards[&at]).into_iter().map(|child| position(real, &child));
            children
                .filter(|child| !found.contains_key(child))
                .for_each(|child| *layer.entry(child).or_default() += ways);
        }
        distance += 1;
    }
    Some(found)
}

fn start_of(tiles: &Puzzle, dealt: &Dealt) -> Puzzle {
    tiles.with_start(dealt.origins.iter().map(|&origin| tiles.start()[origin]).collect())
}

#[test]
fn analyses_ranges_maxima_and_unique_starts_agree_with_breadth_first_search() {
    let (solver, budget, mut with_forks) = (solver(), ample_budget(), 0);
    for real in (0..300).map(|seed| Labelled::random(seed, 1)) {
        let Some(truth) = truth(&real).filter(|truth| !truth.is_empty()) else { continue };
        let puzzle = real.reading().puzzle;
        let judge = |origins: &[usize]| {
            truth[&position(&real, &origins.iter().map(|&cell| real.start[cell]).collect())]
        };
        let farthest =
            |unique: bool| truth.values().filter(|at| !unique || at.1 == 1).map(|at| at.0).max().unwrap();
        let at = |distance| truth.values().filter(|at| at.0 == distance).count();

        let Analysis { histogram, hardest, complete } =
            analyze(&puzzle, real.metric, &budget, &|_| {}).unwrap();
        assert_eq!(
            (histogram, complete),
            ((0..=farthest(false)).map(|distance| at(distance) as u64).collect(), true),
            "{real:?}"
        );
        assert_eq!(BTreeSet::from_iter(&hardest).len(), at(farthest(false)).min(10), "{real:?}");
        assert!(hardest.iter().all(|start| judge(start).0 == farthest(false)), "{real:?}");

        let distances = [Distance::Any, Distance::Max, Distance::Exactly(3), Distance::Between(2, 5)];
        for (distance, unique) in
            distances.into_iter().flat_map(|distance| [(distance, false), (distance, true)])
        {
            let (wish, most) = (Wish { distance, deal: Deal::Typical, unique }, farthest(unique));
            match scramble(&solver, &puzzle, real.metric, "seed", wish, &budget) {
                Ok(dealt) => {
                    let (length, solutions) = judge(&dealt.origins);
                    assert!(
                        distance.range().contains(&length) && (!unique || solutions == 1),
                        "{wish:?} {real:?}"
                    );
                    assert!(distance != Distance::Max || length == most, "{wish:?} {real:?}");
                    assert_eq!(dealt.distance, (unique || distance != Distance::Any).then_some(length));
                }
                Err(ScrambleError::NoSuchDistance { most: told, maximum, .. }) => {
                    assert!(
                        told == most && most < *distance.range().start() && maximum != Maximum::UpperBound,
                        "{wish:?} {real:?}"
                    );
                }
                Err(other) => panic!("{other} {wish:?} {real:?}"),
            }
        }
        with_forks += usize::from(farthest(true) < farthest(false));
    }
    assert!(with_forks > 20, "only {with_forks}");
}

#[test]
fn the_classics_have_their_published_figures() {
    let count =
        |puzzle: &Puzzle, metric| analyze(puzzle, metric, &ample_budget(), &|_| {}).unwrap().histogram;
    let a089473 = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
        16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(count(&puzzle(EIGHT, EIGHT), Metric::Single), a089473);
    assert_eq!(
        count(&puzzle("A B C/. D E/F G H", "* * */* * */H G F"), Metric::Single).iter().sum::<u64>(),
        3024
    );
    assert_eq!(count(&of_pieces(Pieces::Blocks, KLOTSKI, "exit"), Metric::Piece).iter().sum::<u64>(), 25_955);
}

#[test]
fn an_analysis_that_is_cut_short_keeps_only_the_distances_that_it_finished() {
    let vast = [
        (puzzle(FIFTEEN, FIFTEEN), Metric::Single),
        (of_pieces(Pieces::Blocks, ROOMY, ROOMY), Metric::Single),
    ];
    for (tiles, metric) in vast {
        let within = |bytes| Budget::alone(ample_budget().remaining(), bytes);
        let [less, more] =
            [1 << 19, 1 << 23].map(|bytes| analyze(&tiles, metric, &within(bytes), &|_| {}).unwrap());
        assert!(!less.complete && !more.complete && less.histogram.len() > 1);
        assert!(more.histogram.starts_with(&less.histogram) && more.histogram.len() > less.histogram.len());
        let max = Wish { distance: Distance::Max, ..Wish::default() };
        assert_eq!(scramble(&solver(), &tiles, metric, "a", max, &within(1 << 20)), Err(Stop::Memory.into()));
    }
}

#[test]
fn a_position_with_very_many_moves_stays_within_the_memory() {
    let cells = Vec::from_iter((0..900).map(|cell| if cell < 450 { Cell::tile(cell) } else { Cell::BLANK }));
    let tiles = Puzzle::new(crate::puzzle::Shape::new(30, 30).unwrap(), cells.clone(), cells).unwrap();
    let budget = Budget::alone(ample_budget().remaining(), 4 << 20);
    let count = || assert_eq!(analyze(&tiles, Metric::Piece, &budget, &|_| {}).unwrap().histogram, [1]);
    assert!(crate::testing::allocator::most_uncharged(budget.memory(), count) < 1 << 20);
}

#[test]
fn sampled_starts_are_at_their_distance_and_unique_ones_have_one_solution() {
    let (solver, tiles) =
        (solver(), puzzle("A B C D/E F G H/I J K L/M N . .", "A B C D/E F G H/I J * */* * * *"));
    for (seed, metric) in (0..8).zip(TileMetric::ALL.into_iter().cycle()) {
        let deal = if seed < 4 { Deal::Typical } else { Deal::Direct };
        let wish = Wish { distance: Distance::Between(3, 5), deal, unique: seed % 4 < 2 };
        let dealt =
            scramble(&solver, &tiles, metric.into(), &seed.to_string(), wish, &ample_budget()).unwrap();
        let (length, solutions) = breadth_first(&start_of(&tiles, &dealt), metric).unwrap();
        assert!(
            dealt.distance == Some(length) && (3..=5).contains(&length) && (!wish.unique || solutions == 1),
            "{wish:?}"
        );
    }
}

#[test]
fn typical_starts_are_well_short_of_their_distance_by_manhattan() {
    let (solver, tiles) = (solver(), puzzle(FIFTEEN, FIFTEEN));
    let wish = Wish { distance: Distance::Exactly(34), deal: Deal::Typical, unique: false };
    let manhattan = |seed: u32| {
        let dealt =
            scramble(&solver, &tiles, Metric::Single, &seed.to_string(), wish, &ample_budget()).unwrap();
        let start = start_of(&tiles, &dealt);
        assert_eq!(request::measure(&solver, &start, Metric::Single, &ample_budget()), Ok(34));
        start.manhattan(0).unwrap()
    };
    assert!((0..10).map(manhattan).sum::<usize>() < 10 * 29);
}

#[test]
fn a_refusal_says_whether_its_maximum_is_exact() {
    let refusal = |goal, metric, distance| {
        let wish = Wish { distance: Distance::Exactly(distance), ..Wish::default() };
        match scramble(&solver(), &puzzle(FIFTEEN, goal), metric, "a", wish, &ample_budget()) {
            Err(ScrambleError::NoSuchDistance { most, maximum, .. }) => (most, maximum),
            other => panic!("{other:?}"),
        }
    };
    let corner = "1 * * */* * * */* * * */* * * *";
    assert_eq!(refusal(FIFTEEN, Metric::Single, 81), (80, Maximum::Exact));
    assert_eq!(refusal(FIFTEEN, Metric::Multi, 81), (80, Maximum::UpperBound));
    assert_eq!(refusal(corner, Metric::Single, 83), (82, Maximum::UpperBound));
    assert_eq!(refusal(corner, Metric::Single, 82), (21, Maximum::Exact));
}

/// One case for each way of dealing, with and without tables. These must never change.
#[test]
fn wishes_keep_their_starts() {
    let wish = |distance, deal, unique| Wish { distance, deal, unique };
    let (eight, fifteen) = (puzzle(EIGHT, EIGHT), puzzle(FIFTEEN, FIFTEEN));
    let (klotski, roomy) =
        (of_pieces(Pieces::Blocks, KLOTSKI, "exit"), of_pieces(Pieces::Blocks, ROOMY, ROOMY));
    let cases = [
        (&eight, wish(Distance::Max, Deal::Direct, false)),
        (&eight, wish(Distance::Between(10, 20), Deal::Direct, true)),
        (&fifteen, wish(Distance::Exactly(30), Deal::Typical, false)),
        (&fifteen, wish(Distance::Between(20, 26), Deal::Typical, true)),
        (&fifteen, wish(Distance::Between(20, 26), Deal::Direct, true)),
        (&klotski, wish(Distance::Between(20, 40), Deal::Direct, false)),
        (&roomy, wish(Distance::Between(2, 3), Deal::Direct, true)),
    ];
    for solver in [solver(), Solver::new(0, 0, 0, None)] {
        let dealt = cases.map(|(tiles, wish)| {
            let Dealt { origins, distance } =
                scramble(&solver, tiles, Metric::Single, "2027-01-01", wish, &ample_budget()).unwrap();
            (distance.unwrap(), random::rank(0, origins.into_iter().map(|cell| cell as u16)) as u32)
        });
        assert_eq!(
            dealt,
            [
                (31, 2987737444),
                (15, 3988070042),
                (30, 1949445276),
                (25, 1026426198),
                (25, 1893354105),
                (34, 2411974229),
                (2, 3933429567)
            ]
        );
    }
}

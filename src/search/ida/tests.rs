//! IDA* over tables, against plain breadth-first search and against the plain tree.

use std::time::Duration;

use super::*;
use crate::budget::{Memory, Workers};
use crate::heuristic::Estimate;
use crate::heuristic::pdb::lanes::{ALLOWED_LANES, has_halves};
use crate::heuristic::pdb::{PdbTracker, heuristic_within};
use crate::puzzle::{Domain, Puzzle, TileMetric, TileProblem};
use crate::search::tiles::Position;
use crate::testing::allocator::most_uncharged;
use crate::testing::clock::TestClock;
use crate::testing::problems::{canonical, near_goal, settled};
use crate::testing::walks::{Kind, scrambled};
use crate::testing::{ample_budget, puzzle, random_puzzle, shortest};

const TABLE_BYTES: usize = 256 << 20;
const LANES: [usize; 3] = [1, 4, 8];

/// The length that a search proves, and its nodes.
fn finish(problem: &TileProblem, search: &mut dyn Deepen, budget: &Budget) -> (u32, u64) {
    let (progress, mut nodes) = (Progress::default(), 0);
    if problem.puzzle.is_goal(problem.puzzle.start()) {
        return (0, 0);
    }
    search.run(budget, &progress, u32::MAX, &mut nodes).unwrap();
    (settled(problem, &progress).unwrap().len() as u32, nodes)
}

fn deepen(problem: &TileProblem, tables: &Arc<PdbHeuristic>, budget: &Budget) -> (u32, u64) {
    finish(
        problem,
        &mut *over_tables(tables, problem.puzzle.start(), Domain::new(problem).parity).unwrap(),
        budget,
    )
}

/// The general search, even where one by columns would suit.
fn by_whole_nodes(problem: &TileProblem, tables: &Arc<PdbHeuristic>) -> Box<dyn Deepen> {
    let start = Start::new(tables, problem.puzzle.start()).unwrap();
    with_whole_nodes(tables, vec![start], Domain::new(problem).parity)
}

/// A problem with the same goal, whose start is a random walk from it.
fn wander(puzzle: &Puzzle, steps: usize, seed: u64) -> TileProblem {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut near = Puzzle::derived(puzzle.shape(), puzzle.goal().to_vec(), puzzle.goal().to_vec());
    for _ in 0..steps {
        near = near.after(random.choice(near.first_moves(TileMetric::Single)).as_slice());
    }
    canonical(&near, TileMetric::Single)
}

fn deepen_plainly(problem: &TileProblem, tables: &PdbHeuristic, budget: &Budget) -> u32 {
    let (domain, tracker) = (Domain::new(problem), PdbTracker::new(tables, problem.puzzle.start()).unwrap());
    let start = Position::new(&domain, Estimate::new(&domain, budget), Some(tracker));
    finish(problem, &mut Ida::new(domain.parity, PlainTree::new(start, 0)), budget).0
}

#[test]
fn both_trees_find_the_shortest_with_tables_of_any_strength() {
    let mut searched = 0;
    for seed in 0..300 {
        for metric in TileMetric::ALL {
            let problem = canonical(&random_puzzle(seed, 8), metric);
            let Some(length) = shortest(&problem.puzzle, metric) else { continue };
            for heuristic in [7, 35, 130]
                .into_iter()
                .filter_map(|micros| heuristic_within(&problem.puzzle, metric, micros))
                .filter(|tables| tables.solve_exactly(problem.puzzle.start()).is_none())
            {
                let by_lanes = LANES.map(|lanes| {
                    ALLOWED_LANES.set(lanes);
                    finish(&problem, &mut *by_whole_nodes(&problem, &heuristic), &ample_budget())
                });
                let (found, nodes) = by_lanes[0];
                assert_eq!(by_lanes, [(found, nodes); _], "seed {seed}, {metric:?}");
                assert_eq!(found, length, "seed {seed}, {metric:?}");
                assert_eq!(
                    deepen(&problem, &heuristic, &ample_budget()).0,
                    length,
                    "seed {seed}, {metric:?}"
                );
                assert_eq!(
                    deepen_plainly(&problem, &heuristic, &ample_budget()),
                    length,
                    "seed {seed}, {metric:?}"
                );
                searched += usize::from(nodes > 0);
            }
        }
    }
    assert!(searched > 200, "only {searched} searches");
}

/// The order of search shows only in the last iteration, so the two must try just as many moves before it.
#[test]
fn columns_and_whole_nodes_search_the_same_tree() {
    let mut widths = std::collections::BTreeSet::new();
    for seed in 0..120 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) =
            random.choice([(2, 4), (3, 3), (2, 6), (3, 4), (5, 3), (8, 2), (4, 4)]).unwrap();
        let problem =
            wander(&scrambled(width, height, Kind::AnyGoal, TileMetric::Single, seed).puzzle, 200, seed);
        let tables = heuristic_within(&problem.puzzle, TileMetric::Single, 60 << random.u32(..9));
        let Some((words, tables)) = tables.and_then(|tables| Some((column_words(&tables)?, tables))) else {
            continue;
        };
        let columns = over_tables(&tables, problem.puzzle.start(), Domain::new(&problem).parity).unwrap();
        let [by_columns, by_nodes] = [columns, by_whole_nodes(&problem, &tables)].map(|mut search| {
            let (length, mut nodes) = (finish(&problem, &mut *search, &ample_budget()).0, 0);
            search.run(&ample_budget(), &Progress::default(), length.saturating_sub(1), &mut nodes).unwrap();
            (length, nodes)
        });
        assert_eq!(by_columns, by_nodes, "seed {seed}");
        if width * height < 9 {
            assert_eq!(shortest(&problem.puzzle, TileMetric::Single), Some(by_columns.0), "seed {seed}");
        }
        widths.extend((by_columns.1 > 1000).then_some(words));
    }
    assert!(!has_halves() || widths.iter().eq(&[10, 14, 18]), "{widths:?}");
}

/// Only searches this long bring in transposition tables and other threads. Exact tables, which their own test
/// checks against breadth-first search, reach much farther than it does.
#[test]
fn long_searches_agree_with_exact_tables() {
    let mut long = 0;
    for seed in 0..300 {
        let real = random_puzzle(seed, 20);
        for metric in TileMetric::ALL {
            let problem = canonical(&real, metric);
            let puzzle = &problem.puzzle;
            if !(13.0..20.0).contains(&puzzle.goal_model().log2_positions()) {
                continue;
            }
            let exact = heuristic_within(puzzle, metric, 330_000)
                .and_then(|exact| exact.solve_exactly(puzzle.start()));
            if let (Some(Some(shortest)), Some(weak)) = (exact, heuristic_within(puzzle, metric, 170)) {
                let budget =
                    Budget::new(ample_budget().deadline(), Memory::new(TABLE_BYTES), Workers::new(2));
                let (found, nodes) = deepen(&problem, &weak, &budget);
                assert_eq!(found as usize, shortest.len(), "seed {seed}, {metric:?}");
                long += usize::from(nodes > 20_000);
            }
        }
    }
    assert!(long >= 5, "only {long} long searches");
}

#[test]
fn hashed_transpositions_among_walls_agree_with_the_plain_tree() {
    let mut long = 0;
    for seed in 0..12 {
        let problem = wander(&scrambled(5, 6, Kind::Walls, TileMetric::Single, seed).puzzle, 150, seed);
        let tables = heuristic_within(&problem.puzzle, TileMetric::Single, 1000).unwrap();
        let (found, nodes) = deepen(&problem, &tables, &ample_budget());
        assert_eq!(found, deepen_plainly(&problem, &tables, &ample_budget()), "seed {seed}");
        long += usize::from(nodes > 20_000);
    }
    assert!(long >= 3, "only {long} long searches");
}

const ORDERED_4X4: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .";
/// From Rosetta Code's 15-puzzle task: 52 moves, or 31 in the multi metric.
const ROSETTA: &str = "15 14 1 6/9 11 4 12/. 10 7 3/13 8 5 2";
const PINNED_MICROS: u64 = 35_000;

/// Any change to the tables, the pruning or the order of search moves these counts. If that was meant, and
/// the benchmark approves, write in the new ones.
#[test]
fn node_counts_are_pinned() {
    let cases = [
        (ROSETTA, ORDERED_4X4, TileMetric::Single),
        ("2 3 4 8/1 . 11 7/10 6 15 12/5 13 9 14", ORDERED_4X4, TileMetric::Multi),
        ("10 15 4 2/7 13 14 5/8 11 6 1/3 . 12 9", "1 2 3 4/5 6 7 8/* * * */* * * *", TileMetric::Single),
        (
            "Y R O O R/G W . R W/B Y Y Y O/B G W G B/R G O W B",
            "* * * * */* W Y G */* O B R */* G G R */* * * * *",
            TileMetric::Single,
        ),
        ("9 . 4 1/7 10 . 2/8 3 6 5", "1 2 3 4/5 6 7 8/9 10 . .", TileMetric::Single),
    ];
    let measure = |(start, goal, metric)| {
        let problem = canonical(&puzzle(start, goal), metric);
        let tables = heuristic_within(&problem.puzzle, metric, PINNED_MICROS).unwrap();
        finish(&problem, &mut *by_whole_nodes(&problem, &tables), &ample_budget())
    };
    let pinned = [(52, 77756), (16, 26202), (46, 376652), (30, 967807), (31, 5229)];
    for lanes in LANES {
        ALLOWED_LANES.set(lanes);
        assert_eq!(cases.map(measure), pinned);
    }
}

#[test]
fn a_search_that_is_paused_shared_or_refused_memory_loses_no_work() {
    let problem = canonical(&puzzle(ROSETTA, ORDERED_4X4), TileMetric::Single);
    let (domain, tables) = (
        Domain::new(&problem),
        heuristic_within(&problem.puzzle, TileMetric::Single, PINNED_MICROS).unwrap(),
    );
    let nodes_to_rule_out_50 =
        |workers: usize, slice_micros: u64, is_crowded: bool, mut search: Box<dyn Deepen>| {
            let (workers, memory) = (Workers::new(workers), Memory::new(TABLE_BYTES));
            let whole = Budget::new(ample_budget().deadline(), memory.clone(), workers.clone());
            let (progress, mut nodes) = (Progress::default(), 0);
            let mut others = memory.reserve(if is_crowded { TABLE_BYTES } else { 0 }).unwrap();
            while let Err(stop) =
                search.run(&whole.for_at_most(Duration::from_micros(slice_micros)), &progress, 50, &mut nodes)
            {
                others.shrink_to(others.bytes().saturating_sub(if stop == Stop::Memory { 1000 } else { 0 }));
            }
            assert_eq!((workers.busy(), progress.lower_bound()), (0, 52));
            nodes
        };
    assert_eq!(column_words(&tables).is_some(), has_halves());
    let both = || {
        [
            over_tables(&tables, problem.puzzle.start(), domain.parity).unwrap(),
            by_whole_nodes(&problem, &tables),
        ]
    };
    let undisturbed = both().map(|search| nodes_to_rule_out_50(0, 100_000_000, false, search));
    for is_crowded in [false, true] {
        assert_eq!(both().map(|search| nodes_to_rule_out_50(3, 300, is_crowded, search)), undisturbed);
    }
}

#[test]
fn millions_of_nodes_take_little_memory_and_all_of_it_is_charged() {
    let problem = near_goal(5, 1000, TileMetric::Single, 1);
    let (domain, tables) = (
        Domain::new(&problem),
        heuristic_within(&problem.puzzle, TileMetric::Single, PINNED_MICROS).unwrap(),
    );
    let (memory, progress, mut nodes) = (Memory::new(1 << 20), Progress::default(), 0);
    let budget = TestClock::new(Duration::from_millis(1)).budget(Duration::from_secs(5), &memory);
    warm_up();
    let uncharged = most_uncharged(&memory, || {
        assert_eq!(
            over_tables(&tables, problem.puzzle.start(), domain.parity).unwrap().run(
                &budget,
                &progress,
                u32::MAX,
                &mut nodes
            ),
            Err(Stop::Time)
        );
    });
    assert!(nodes > 5_000_000 && uncharged < 64 << 10, "{uncharged} bytes for {nodes} nodes");
}

#[test]
fn a_sample_tells_the_size_of_an_iteration_and_is_charged() {
    let problem = canonical(&puzzle(ROSETTA, ORDERED_4X4), TileMetric::Single);
    let (start, tables) =
        (problem.puzzle.start(), heuristic_within(&problem.puzzle, TileMetric::Single, 1000).unwrap());
    let (budget, progress, mut nodes) = (ample_budget(), Progress::default(), 0);
    progress.raise_bound(50);
    let mut search = over_tables(&tables, start, Domain::new(&problem).parity).unwrap();
    search.run(&budget, &progress, 50, &mut nodes).unwrap();
    let uncharged = most_uncharged(budget.memory(), || {
        let sample = sample(&tables, start, 50, 32, &budget).unwrap();
        assert!((0.5..2.0).contains(&(sample.nodes / nodes as f64)), "{} for {nodes}", sample.nodes);
        assert!(sample.boards.len() > 200);
    });
    assert!(nodes > 100_000 && uncharged < 64 << 10, "{uncharged} bytes, {nodes} nodes");
}

//! Seeded boards of every kind, constructed and replayed.

use super::*;
use crate::puzzle::Metric;
use crate::testing::walks::Kind::*;
use crate::testing::walks::{WITHOUT_WALLS, constructed, scrambled};
use crate::testing::{ample_budget, puzzle, random_puzzle, shortest};

#[test]
fn every_shape_and_kind_is_constructed() {
    let mut seed = 0;
    for (width, height) in (1..=9).flat_map(|width| (width.max(2)..=9).map(move |height| (width, height))) {
        for (kind, metric) in
            WITHOUT_WALLS.into_iter().flat_map(|kind| Metric::ALL.map(|metric| (kind, metric)))
        {
            for _ in 0..3 {
                seed += 1;
                let problem = scrambled(width, height, kind, metric, seed);
                assert!(constructed(&problem).is_some(), "{width}x{height} {kind:?} seed {seed}");
            }
        }
    }
}

#[test]
fn the_largest_boards_are_constructed() {
    for (width, height, kind) in [(50, 50, AnyGoal), (25, 100, Mixed), (2, 100, Ordered), (1, 100, Mixed)] {
        assert!(
            constructed(&scrambled(width, height, kind, Metric::Single, 1)).is_some(),
            "{width}x{height}"
        );
    }
}

#[test]
fn construction_agrees_with_breadth_first_search_on_what_is_solvable() {
    for seed in 0..1500 {
        let problem = Problem { puzzle: random_puzzle(seed, 6), metric: Metric::Single };
        let (length, shortest) = (constructed(&problem), shortest(&problem.puzzle, problem.metric));
        if !problem.puzzle.has_walls() {
            assert_eq!(length.is_some(), shortest.is_some(), "seed {seed}");
        }
    }
}

#[test]
fn scattered_walls_seldom_stop_construction() {
    for (kind, least) in [(Walls, 97), (WallsAndBlanks, 90)] {
        let boards = (0..100).map(|seed| scrambled(6 + seed as usize % 5, 10, kind, Metric::Single, seed));
        let solved = boards.filter_map(|problem| constructed(&problem)).count();
        assert!(solved >= least, "{kind:?}: {solved}");
    }
}

#[test]
fn rooms_behind_a_door_are_each_constructed() {
    let rooms = puzzle("B C # F H/A D . G E/I J # K L", "A B # E F/C D . G H/I J # K L");
    assert!(constructed(&Problem { puzzle: rooms, metric: Metric::Single }).is_some());
}

#[test]
fn a_cancelled_construction_says_so() {
    let budget = ample_budget();
    budget.cancel();
    let problem = scrambled(9, 9, Ordered, Metric::Single, 1);
    assert_eq!(construct(&problem, &budget, &Progress::default()), Err(Stop::Cancelled));
}

//! Catalogues of small boards against breadth-first search, and the plans for large ones.

use super::*;
use crate::heuristic::pdb::PdbCache;
use crate::heuristic::pdb::prepare::{Plan, whole_goals};
use crate::heuristic::pdb::tests::{heuristic_of, tier_within};
use crate::puzzle::{Domain, Puzzle, Shape, TileProblem};
use crate::search::{Progress, ida};
use crate::testing::problems::settled;
use crate::testing::{ample_budget, shortest};

const SINGLE: TileMetric = TileMetric::Single;

fn goals(shape: Shape) -> Vec<BitGoal> {
    whole_goals(shape).map(|puzzle| BitGoal::new(&puzzle, SINGLE).unwrap()).collect()
}

#[test]
fn covers_are_exact_and_may_leave_spare_cells_to_one_more_set() {
    let sets = [0b0011, 0b1100, 0b0110, 0b1001, 0b0111];
    assert_eq!(covers(&sets, 0b1111, 0), [[0b0011, 0b1100], [0b0110, 0b1001]]);
    assert_eq!(covers(&sets[2..], 0b1111, 1), [[0b0110, 0b1001], [0b0111, 0b1000]]);
    assert!(covers(&sets[4..], 0b1111, 0).is_empty());
}

#[test]
fn first_and_chosen_partitions_prove_the_shortest_wherever_the_blank_ends() {
    let (cache, budget, mut random, mut chosen) =
        (PdbCache::new(64 << 20, None), ample_budget(), fastrand::Rng::with_seed(1), 0);
    for shape in [(2, 4), (3, 3)].map(|(width, height)| Shape::new(width, height).unwrap()) {
        let goals = goals(shape);
        let first = Collection::new(&goals[0], tier_within(150)).unwrap();
        assert!(!first.is_exact);
        let catalogue = Catalogue::plan(&goals, &first, usize::MAX);
        for (goal, solved) in goals.into_iter().zip(whole_goals(shape)) {
            let collection = catalogue.collection(&goal).unwrap().1;
            let tables =
                Arc::new(heuristic_of(&cache, Arc::new(goal), &collection, &budget).unwrap().unwrap());
            for _ in 0..3 {
                let walk =
                    |puzzle: Puzzle, _| puzzle.after(random.choice(puzzle.first_moves(SINGLE)).as_slice());
                let problem = TileProblem { puzzle: (0..201).fold(solved.clone(), walk), metric: SINGLE };
                let (start, length) = (problem.puzzle.start(), shortest(&problem.puzzle, SINGLE).unwrap());
                let walks = ida::sample(&tables, start, length + 6, 32, &budget).unwrap().walks;
                let other = tables.choose(start, &walks, ida::MEDIUM_LOOKUPS, &budget).unwrap().map(Arc::new);
                chosen +=
                    usize::from(other.as_ref().is_some_and(|other| other.partitions > tables.partitions));
                for tables in other.iter().chain([&tables]) {
                    let (progress, parity) = (Progress::default(), Domain::new(&problem).parity);
                    ida::over_tables(tables, start, parity)
                        .unwrap()
                        .run(&budget, &progress, length, &mut 0)
                        .unwrap();
                    assert_eq!(settled(&problem, &progress).unwrap().len() as u32, length, "{problem:?}");
                }
            }
        }
    }
    assert!(chosen >= 6, "only {chosen} choices");
}

#[test]
fn the_default_memory_serves_every_whole_goal_with_large_tables() {
    let cache = PdbCache::new(576 << 20, None);
    for (width, height, tiles) in [(4, 4, 8), (5, 5, 6), (3, 5, 7), (4, 5, 7)] {
        let shape = Shape::new(width, height).unwrap();
        let Some(Plan::Catalogue(catalogue)) = cache.plan(shape, SINGLE, cache.preparable_bytes()) else {
            panic!("no catalogue for {shape:?}")
        };
        assert!(catalogue.peak_bytes() <= cache.preparable_bytes());
        assert_eq!(
            Catalogue::parse(&catalogue.grid, &catalogue.text()).unwrap().patterns,
            catalogue.patterns
        );
        for goal in goals(shape) {
            let partitions = catalogue.collection(&goal).unwrap().1.partitions;
            let largest = partitions.iter().flatten().map(|projection| projection.pattern.homes.len()).max();
            assert!(partitions.len() == 2 && largest >= Some(tiles), "{shape:?}, {:b}", goal.blanks.homes);
        }
    }
}

#[test]
fn ample_memory_gives_5x5_tables_of_seven_tiles_and_of_six() {
    let cache = PdbCache::new(4600 << 20, None);
    let plan = cache.plan(Shape::new(5, 5).unwrap(), SINGLE, cache.preparable_bytes()).unwrap();
    let count = |tiles| plan.patterns().iter().filter(|pattern| pattern.homes.len() == tiles).count();
    assert!(count(7) > 3 && count(6) >= 20, "{} and {}", count(7), count(6));
}

#[test]
fn a_list_that_names_no_possible_table_is_refused() {
    let grid = &goals(Shape::new(4, 4).unwrap())[0].grid;
    assert!(Catalogue::parse(grid, "ff00 1\n").is_some());
    for text in ["", "ff00\n", "0 1\n", "ff00 3\n", "ff00 100\n", "10000 1\n", "fffe 1\n", "ff00 z\n"] {
        assert!(Catalogue::parse(grid, text).is_none(), "{text:?}");
    }
}

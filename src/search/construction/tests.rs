//! Seeded boards of every kind, constructed and replayed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::ears::Block;
use super::*;
use crate::budget::Memory;
use crate::puzzle::solvability::components::Components;
use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, TileMetric};
use crate::testing::clock::TestClock;
use crate::testing::mazes::{GOALS_PER_MAZE, refereed_puzzles, walked_maze, winding_corridor};
use crate::testing::walks::Kind::*;
use crate::testing::walks::{WITHOUT_WALLS, constructed, scrambled};
use crate::testing::{ample_budget, puzzle};

#[test]
fn every_shape_and_kind_is_constructed() {
    let mut seed = 0;
    for (width, height) in (1..=9).flat_map(|width| (width.max(2)..=9).map(move |height| (width, height))) {
        for (kind, metric) in
            WITHOUT_WALLS.into_iter().flat_map(|kind| TileMetric::ALL.map(|metric| (kind, metric)))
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
            constructed(&scrambled(width, height, kind, TileMetric::Single, 1)).is_some(),
            "{width}x{height}"
        );
    }
}

/// The number of moves constructed, which must replay.
fn replayed_length(puzzle: &Puzzle) -> Option<usize> {
    let problem = TileProblem { puzzle: puzzle.clone(), metric: TileMetric::Single };
    let moves = solve(puzzle, &ample_budget()).unwrap()?.into_moves(&problem).unwrap();
    assert_eq!(puzzle.check(&moves, TileMetric::Single), Ok(()), "{puzzle:?}");
    Some(moves.len())
}

/// What sorts of room a puzzle has to solve, and what stands in the way.
fn cases_in(puzzle: &Puzzle) -> Vec<String> {
    let mut region = puzzle.region();
    let wildcards = if puzzle.goal().contains(&Cell::ANY) { " with wildcards" } else { "" };
    let mut cases = Vec::new();
    for room in unsolved_rooms(puzzle, &mut region) {
        let components = Components::new(&region, room[0]).all;
        let has_square = Block::nearest(&mut region, room[0]).is_some();
        let plan = match (components.iter().map(|component| component.cycles).max().unwrap_or(0), has_square)
        {
            (0, _) => "a tree",
            (_, true) => "a square",
            (1, false) => "a long ring",
            (_, false) => "a theta graph",
        };
        let sorts = match judge(puzzle, &region, &room) {
            Err(obstacle) => vec![format!("{obstacle:?}").split(' ').next().unwrap().to_owned()],
            Ok(Ending::SingleFile { .. }) => vec![format!("single file on {plan}")],
            Ok(Ending::OneBlank { .. }) => vec![format!("one blank on {plan}")],
            Ok(Ending::Unknown) => panic!("no verdict on {puzzle:?}"),
            Ok(Ending::SeveralBlanks { classes, .. }) => {
                let trapped = classes.corridors.iter().map(|corridor| corridor.cells.len() - classes.blanks);
                let mut sorts: Vec<_> = trapped.map(|count| format!("{} trapped", count.min(3))).collect();
                sorts.push(format!("{} blanks on {plan}", classes.blanks.min(5)));
                sorts
            }
        };
        cases.extend(sorts.into_iter().map(|sort| sort + wildcards));
    }
    cases
}

/// Judges and constructs small puzzles, and checks that each case comes up at least so often.
fn referee(seeds: Range<u64>, least: usize) {
    let mut tally = BTreeMap::<_, usize>::new();
    for seed in seeds {
        for (puzzle, is_solvable) in refereed_puzzles(seed) {
            assert_eq!(decide(&puzzle) == Verdict::Solvable, is_solvable, "seed {seed}: {puzzle:?}");
            assert_eq!(replayed_length(&puzzle).is_some(), is_solvable, "seed {seed}: {puzzle:?}");
            cases_in(&puzzle).into_iter().for_each(|case| *tally.entry(case).or_default() += 1);
        }
    }
    let plans = ["a tree", "a square", "a long ring", "a theta graph"];
    let blanks = ["one blank", "2 blanks", "3 blanks", "4 blanks", "5 blanks"];
    let rooms = blanks.iter().flat_map(|blanks| plans.map(|plan| format!("{blanks} on {plan}")));
    let files = plans[..3].iter().map(|plan| format!("single file on {plan}"));
    let trapped = (0..=3).map(|count| format!("{count} trapped"));
    let obstacles = "Parity Line Ring DeadEnd Corridor WalledOff NoBlank OutOfReach FewBlanks".split(' ');
    let cases = rooms.chain(files).chain(trapped).chain(obstacles.map(String::from));
    let cases = cases.flat_map(|case| [format!("{case} with wildcards"), case]);
    for case in cases.chain(["EveryHome with wildcards".to_owned()]) {
        assert!(tally.get(&case).is_some_and(|&count| count >= least), "too few of {case}: {tally:#?}");
    }
}

#[test]
fn verdicts_and_construction_agree_with_breadth_first_search() {
    referee(0..400, 1);
}

#[test]
#[ignore = "takes minutes"]
fn they_agree_on_a_quarter_of_a_million_puzzles() {
    referee(0..250_000 / GOALS_PER_MAZE as u64, 20);
}

fn solve_walked_mazes(seeds: Range<u64>, most_side: usize) {
    for seed in seeds {
        let puzzle = walked_maze(seed, most_side);
        assert_eq!(decide(&puzzle), Verdict::Solvable, "seed {seed}");
        assert!(replayed_length(&puzzle).is_some(), "seed {seed}");
        // A walk leaves most tiles near home. Far swaps do not, and moves that replay vouch for the verdict.
        let (mut random, mut start) = (fastrand::Rng::with_seed(seed), puzzle.start().to_vec());
        let open: Vec<_> = puzzle.region().open_cells().collect();
        (0..2).for_each(|_| start.swap(open[random.usize(..open.len())], open[random.usize(..open.len())]));
        let swapped = Puzzle::new(puzzle.shape(), start, puzzle.goal().to_vec()).unwrap();
        assert_eq!(replayed_length(&swapped).is_some(), decide(&swapped) == Verdict::Solvable, "seed {seed}");
    }
}

#[test]
fn walked_mazes_are_solved() {
    solve_walked_mazes(0..300, 12);
    solve_walked_mazes(0..20, 50);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_walked_mazes_are_solved() {
    solve_walked_mazes(0..20_000, 12);
    solve_walked_mazes(0..5_000, 24);
    solve_walked_mazes(0..1_000, 50);
}

#[test]
fn rooms_behind_a_door_are_each_constructed() {
    let rooms = puzzle("B C # F H/A D . G E/I J # K L", "A B # E F/C D . G H/I J # K L");
    assert!(constructed(&TileProblem { puzzle: rooms, metric: TileMetric::Single }).is_some());
}

#[test]
fn a_cancelled_construction_says_so() {
    let budget = ample_budget();
    budget.cancel();
    let problem = scrambled(9, 9, Ordered, TileMetric::Single, 1);
    assert_eq!(construct(&problem, &budget, &Progress::default()), Err(Stop::Cancelled));
}

#[test]
fn a_long_solution_is_held_once_and_a_longer_one_refused() {
    let budget = Budget::alone(Duration::from_secs(600), 9 << 20);
    let steps = solve(&winding_corridor(100, 14), &budget).unwrap().unwrap();
    assert!(size_of_val(&*steps) > budget.memory().limit() / 2, "two copies would fit");
    drop(steps);
    assert_eq!(solve(&winding_corridor(100, 23), &budget).err(), Some(Stop::Memory));
    assert_eq!(budget.memory().used(), 0);
}

#[test]
fn a_refusal_of_memory_is_never_taken_for_no_solution() {
    let mut refusals = 0;
    for seed in 0..600 {
        let puzzle = walked_maze(seed, 9);
        match solve(&puzzle, &Budget::alone(Duration::from_secs(600), 32 << (seed % 8))) {
            Ok(steps) => assert_eq!(steps.map(|steps| steps.check()), Some(Ok(())), "seed {seed}"),
            Err(stop) => {
                assert_eq!(stop, Stop::Memory);
                refusals += 1;
            }
        }
    }
    assert!(refusals > 100, "only {refusals} were refused");
}

#[test]
fn a_deadline_at_any_look_at_the_clock_is_told_as_such() {
    let (tick, mut stops) = (Duration::from_millis(1), 0);
    for seed in 0..300 {
        let budget = TestClock::new(tick).budget(tick * (4 + seed as u32 % 12), &Memory::new(64 << 20));
        let outcome = solve(&walked_maze(seed, 14), &budget).map(|steps| steps.is_some());
        assert!(matches!(outcome, Ok(true) | Err(Stop::Time)), "seed {seed}: {outcome:?}");
        stops += usize::from(outcome.is_err());
    }
    assert!((30..270).contains(&stops), "{stops} were stopped");
}

#[test]
fn any_solution_of_what_cleared_dead_ends_leave_completes_the_whole() {
    let mut completed = 0;
    for puzzle in (0..300).map(|seed| walked_maze(seed, 10)) {
        let Some(mut cleared) = dead_ends::clear(&puzzle, &ample_budget()) else { continue };
        cleared.opening.append(solve(&cleared.rest, &ample_budget()).unwrap().unwrap());
        cleared.opening.append(cleared.closing);
        let problem = TileProblem { puzzle, metric: TileMetric::Single };
        assert_eq!(
            problem.puzzle.check(&cleared.opening.into_moves(&problem).unwrap(), problem.metric),
            Ok(())
        );
        completed += 1;
    }
    assert!(completed > 30, "only {completed} had dead ends to clear");
}

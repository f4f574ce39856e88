//! Seeded boards of every kind, solved and replayed.

use std::time::Duration;

use super::pace::{Forecast, Pace, Watch};
use super::stretch::Stretch;
use super::view::View;
use super::*;
use crate::budget::{Memory, Workers};
use crate::puzzle::{Cell, Metric, Puzzle, Shape};
use crate::search::Canonical;
use crate::testing::{METRICS, ample_budget, puzzle, random_puzzle, shortest};

#[derive(Clone, Copy, Debug)]
enum Kind {
    Ordered,
    AnyGoal,
    Wildcards,
    TwoWildcards,
    Repeats,
    OneRepeat,
    TwoBlanks,
    ManyBlanks,
    Mixed,
    Walls,
    WallsAndBlanks,
}

use Kind::*;

const WITHOUT_WALLS: [Kind; 9] =
    [Ordered, AnyGoal, Wildcards, TwoWildcards, Repeats, OneRepeat, TwoBlanks, ManyBlanks, Mixed];

/// A canonical problem that is solvable, as its start is a long random walk from its goal.
fn scrambled(width: usize, height: usize, kind: Kind, metric: Metric, seed: u64) -> Problem {
    let mut random = fastrand::Rng::with_seed(seed);
    let shape = Shape::new(width, height).unwrap();
    let cells = shape.cells();
    let kinds = match kind {
        Repeats | Mixed => random.usize(2..=cells.div_ceil(2) + 1),
        OneRepeat => (cells - 2).max(1),
        _ => cells,
    };
    let blanks = match kind {
        TwoBlanks | WallsAndBlanks => 2,
        ManyBlanks | Mixed => random.usize(1..=cells / 2),
        _ => 1,
    };
    let mut goal = vec![Cell::BLANK; blanks];
    goal.extend((0..cells - blanks).map(|tile| Cell::tile(tile % kinds)));
    if matches!(kind, Walls | WallsAndBlanks) {
        goal[cells - cells / 10..].fill(Cell::WALL);
    }
    if !matches!(kind, Ordered) {
        random.shuffle(&mut goal);
    }
    let mut start = goal.clone();
    let mut blanks: Vec<_> = (0..cells).filter(|&cell| goal[cell] == Cell::BLANK).collect();
    for _ in 0..(cells * cells * 8).min(200_000) + random.usize(..2) {
        let blank = random.usize(..blanks.len());
        let next = shape.neighbours(blanks[blank]).nth(random.usize(..4));
        if let Some(next) = next.filter(|&next| start[next].is_tile()) {
            start.swap(next, std::mem::replace(&mut blanks[blank], next));
        }
    }
    match kind {
        Wildcards | Mixed => {
            (0..random.usize(1..=2 * cells)).for_each(|_| goal[random.usize(..cells)] = Cell::ANY)
        }
        TwoWildcards => {
            let blank = goal.iter().position(|&cell| cell == Cell::BLANK).unwrap();
            (goal[blank], goal[random.usize(..cells)]) = (Cell::ANY, Cell::ANY);
        }
        _ => {}
    }
    Canonical::new(&Puzzle::new(shape, start, goal).unwrap(), metric).problem().clone()
}

/// The length of the best solution offered, which must replay.
fn replayed(problem: &Problem, progress: &Progress) -> Option<usize> {
    let best = progress.findings().best?;
    assert_eq!(problem.puzzle.check(&best, problem.metric), Ok(()));
    Some(best.len())
}

fn constructed(problem: &Problem) -> Option<usize> {
    let progress = Progress::default();
    construct(problem, &ample_budget(), &progress).unwrap();
    replayed(problem, &progress)
}

#[test]
fn every_shape_and_kind_is_constructed() {
    let mut seed = 0;
    for (width, height) in (1..=9).flat_map(|width| (width.max(2)..=9).map(move |height| (width, height))) {
        for (kind, metric) in WITHOUT_WALLS.into_iter().flat_map(|kind| METRICS.map(|metric| (kind, metric)))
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

/// The best of one pass on each view, at a fixed width.
fn beamed(problem: &Problem, width: usize, style: usize) -> Option<usize> {
    let (budget, progress, unsettled) = (ample_budget(), Progress::default(), Progress::default());
    for view in View::all(problem, &budget, &Progress::default()) {
        let watch = Watch { budget: &budget, progress: &unsettled, loan: None };
        let forecast =
            Forecast { layers: 1, time: None, finishing: Duration::ZERO, sharers: 1, widest: width };
        if let Some(steps) = view.solve(style, &mut Pace::new(watch, forecast)).unwrap() {
            answer::offer(problem, &steps, &progress);
        }
    }
    assert_eq!(budget.memory().used(), 0);
    replayed(problem, &progress)
}

#[test]
fn a_narrow_pass_solves_whatever_construction_does() {
    let mut seed = 0;
    for (width, height) in [(1, 9), (2, 2), (2, 9), (3, 3), (3, 7), (4, 4), (5, 6), (7, 7), (8, 9)] {
        for kind in WITHOUT_WALLS.into_iter().chain([Walls, WallsAndBlanks]) {
            for (metric, style) in METRICS.into_iter().flat_map(|metric| [(metric, 0), (metric, 3)]) {
                seed += 1;
                let problem = scrambled(width, height, kind, metric, seed);
                let is_solved = beamed(&problem, 4 + seed as usize % 8, style).is_some();
                assert!(
                    is_solved || constructed(&problem).is_none(),
                    "{width}x{height} {kind:?} seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_beam_that_holds_every_position_finds_a_shortest_solution() {
    for seed in 0..300 {
        for metric in METRICS {
            let problem = Problem { puzzle: random_puzzle(seed, 6), metric };
            let shortest = shortest(&problem.puzzle, metric).map(|length| length as usize);
            assert_eq!(beamed(&problem, 1000, 0), shortest, "seed {seed}");
        }
    }
}

#[test]
fn wider_beams_find_shorter_solutions() {
    for (side, kind, metric) in
        [(7, Ordered, Metric::Single), (7, Walls, Metric::Single), (7, Repeats, Metric::Multi)]
    {
        let boards: Vec<_> = (0..4).map(|seed| scrambled(side, side, kind, metric, seed)).collect();
        let total = |solve: &dyn Fn(&Problem) -> Option<usize>| {
            boards.iter().map(solve).sum::<Option<usize>>().unwrap()
        };
        let lengths = [
            total(&constructed),
            total(&|board| beamed(board, 50, 0)),
            total(&|board| beamed(board, 500, 0)),
        ];
        assert!(lengths.is_sorted_by(|a, b| a > b), "{kind:?}: {lengths:?}");
    }
}

#[test]
fn a_pass_beats_construction_on_a_board_with_shared_costs() {
    let problem = scrambled(26, 27, AnyGoal, Metric::Single, 1);
    assert!(beamed(&problem, 20, 0).unwrap() < constructed(&problem).unwrap() * 2 / 3);
}

#[test]
fn improving_ends_with_a_settled_problem_and_gives_everything_back() {
    let problem = scrambled(8, 8, Ordered, Metric::Single, 1);
    let (memory, workers) = (Memory::new(1 << 20), Workers::new(2));
    let deadline = std::time::Instant::now() + Duration::from_secs(600);
    let (budget, progress) = (Budget::new(deadline, memory.clone(), workers.clone()), Progress::default());
    let floor = constructed(&problem).unwrap() as u32;
    std::thread::scope(|scope| {
        let search = scope.spawn(|| improve(&problem, &budget, &progress));
        while progress.findings().length().is_none_or(|length| length >= floor) && !search.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
        }
        progress.prove_unsolvable();
        assert_eq!(search.join().unwrap(), Ok(()));
    });
    assert!(replayed(&problem, &progress).unwrap() < floor as usize);
    assert_eq!(memory.used(), 0);
    assert!([workers.borrow_idle(), workers.borrow_idle()].iter().all(Option::is_some));
}

#[test]
fn improving_stops_when_there_is_no_memory_or_nothing_left_to_search() {
    let problem = scrambled(2, 3, Ordered, Metric::Single, 1);
    let (no_memory, progress) = (Budget::alone(Duration::from_secs(600), 0), Progress::default());
    assert_eq!(improve(&problem, &no_memory, &progress), Err(Stop::Memory));
    assert_eq!(improve(&problem, &ample_budget(), &progress), Ok(()));
    assert_eq!(progress.findings().length(), shortest(&problem.puzzle, problem.metric));
}

#[test]
fn any_solution_of_a_stretch_fits_into_the_whole() {
    for (seed, kind) in (0..).zip(WITHOUT_WALLS) {
        for metric in METRICS {
            let (problem, progress) = (scrambled(5, 6, kind, metric, seed), Progress::default());
            construct(&problem, &ample_budget(), &progress).unwrap();
            let best = progress.findings().best.unwrap();
            for range in [0..best.len() / 2, best.len() / 4..best.len() / 2, best.len() / 2..best.len()] {
                let (stretch, spliced) = (Stretch::new(&problem, best.clone(), range), Progress::default());
                let steps = construction::solve(&stretch.problem.puzzle, &ample_budget()).unwrap();
                answer::offer(&problem, &stretch.replaced_by(&steps), &spliced);
                assert!(replayed(&problem, &spliced).is_some(), "{kind:?}");
            }
        }
    }
}

#[test]
fn a_recalled_helper_stops() {
    let (budget, progress, workers) = (ample_budget(), Progress::default(), Workers::new(1));
    let loan = workers.borrow_idle();
    let watch = Watch { budget: &budget, progress: &progress, loan: loan.as_ref() };
    let view = &View::all(&scrambled(8, 8, Ordered, Metric::Single, 1), &budget, &progress)[0];
    let _request = workers.occupy();
    let forecast = Forecast { layers: 1, time: None, finishing: Duration::ZERO, sharers: 1, widest: 100 };
    assert_eq!(view.solve(0, &mut Pace::new(watch, forecast)), Err(Stop::Cancelled));
}

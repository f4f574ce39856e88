//! Seeded boards of every kind, solved and replayed.

use std::time::Duration;

use super::conflicts::{Conflicts, Home, rank_bytes};
use super::corridors::Corridors;
use super::decomposition::{Decomposition, Part};
use super::evaluation::Evaluation;
use super::formulation::Formulation;
use super::improve;
use super::local_search::LocalSearch;
use super::pair_weights::PAIRS;
use super::pairs::weight_indices;
use super::potential::BlankPotential;
use super::setup::TileSetup;
use super::sites::sites;
use super::space::StateSpace;
use super::tiles::TileSpace;
use super::weights::{STEP, Weights};
use super::width::{Context, Ending, Forecast, Subtrees, WidthControl};
use crate::budget::{Budget, Memory, Stop, Workers};
use crate::puzzle::{Move, TileMetric, TileProblem};
use crate::search::construction::construct;
use crate::search::progress::Progress;
use crate::testing::clock::TestClock;
use crate::testing::mazes::walked_maze;
use crate::testing::walks::Kind::*;
use crate::testing::walks::{WITHOUT_WALLS, constructed, replayed, scrambled};
use crate::testing::{ample_budget, random_puzzle, shortest};

/// None if the problem has no solution.
fn formulations(problem: &TileProblem, budget: &Budget) -> Vec<Formulation> {
    let progress = Progress::default();
    construct(problem, budget, &progress).unwrap();
    progress.findings().best.map_or(Vec::new(), |best| Formulation::all(problem, &best, budget).unwrap())
}

fn at_width(widest: usize) -> Forecast {
    Forecast { layers: 1, ending: Ending::EVEN, time: None, finishing: Duration::ZERO, threads: 1, widest }
}

/// The best of one pass on each formulation, at a fixed width.
fn beamed(problem: &TileProblem, width: usize, variant: usize) -> Option<usize> {
    let (budget, progress, unsettled) = (ample_budget(), Progress::default(), Progress::default());
    for formulation in formulations(problem, &budget) {
        let context = Context { budget: &budget, progress: &unsettled, loan: None };
        let steps = formulation.solve(variant, &mut WidthControl::new(context, at_width(width))).unwrap();
        steps.expect("a pass cannot fail").offer(problem, &progress).unwrap();
    }
    let length = replayed(problem, &progress);
    drop(progress);
    assert_eq!(budget.memory().used(), 0);
    length
}

/// Takes a random walk, and compares each position's moves, score and hash with ones worked out afresh.
fn walk_and_compare<const SIMPLE: bool>(problem: &TileProblem, seed: u64) {
    let (budget, progress, mut random) =
        (ample_budget(), Progress::default(), fastrand::Rng::with_seed(seed));
    let control =
        WidthControl::new(Context { budget: &budget, progress: &progress, loan: None }, at_width(4));
    let (TileProblem { puzzle, metric }, region) = (problem, problem.puzzle.region());
    let evaluation =
        Evaluation::new(&region, &puzzle.goal_model(), &Weights::new(problem), &control).unwrap();
    let corridors = Corridors::new(puzzle, Duration::MAX, &budget).filter(|_| !SIMPLE);
    let setup = TileSetup {
        corridors: corridors.as_ref().map(|tables| (tables, 7)),
        region: &region,
        board: puzzle.start(),
        blank: puzzle.blanks().next().unwrap(),
        metric: *metric,
        moving_blanks: puzzle.blanks().count(),
        evaluation: &evaluation,
        subgoals: None,
    };
    let mut potential = BlankPotential::new(&region, 1.0, false);
    let mut space = TileSpace::<u16, SIMPLE>::new(setup, &mut potential, budget.memory()).unwrap();
    let sites = sites(&region, &evaluation, budget.memory()).unwrap();
    let (mut node, mut board) = space.start();
    let (mut codes, mut now, mut last) = (Vec::new(), puzzle.clone(), None::<Move>);
    let mut hashes = std::collections::HashMap::new();
    for _ in 0..40 {
        let blank = last.map_or(setup.blank, Move::from);
        assert!(space.is_goal(&node) || node.score == setup.score(&sites, &board, blank), "seed {seed}");
        assert_eq!(space.is_goal(&node), now.is_goal(now.start()), "seed {seed}");
        if space.is_goal(&node) {
            break;
        }
        assert_eq!(*hashes.entry(now.start().to_vec()).or_insert(node.hash), node.hash, "seed {seed}");
        space.adapt(&board, 4);
        let (mut listed, played) = (Vec::new(), space.steps(&codes).unwrap().len());
        space.expand(&node, &board, |next| {
            let steps = space.steps(&[&codes[..], &[next.code]].concat()).unwrap();
            listed.push((Move::new(steps[steps.len() - 1].from(), steps[played].blank()), next));
        });
        listed.sort_by_key(|&(listed, _)| listed);
        let is_redundant = |next: Move, last: Move| {
            let [next_way, last_way] = [next, last].map(|either| either.direction(puzzle.shape()));
            let merges = next_way == last_way && !metric.counts_steps();
            next.blank() == last.from() && (next_way == last_way.opposite() || merges)
        };
        let mut plain = now.first_moves(*metric);
        plain.retain(|&next| last.is_none_or(|last| !is_redundant(next, last)));
        plain.sort();
        assert_eq!(listed.iter().map(|&(listed, _)| listed).collect::<Vec<_>>(), plain, "seed {seed}");
        assert!(listed.len() <= space.branching());
        let Some((chosen, next)) = random.choice(listed) else { break };
        space.play(&mut node, &mut board, next);
        codes.push(next.code);
        (now, last) = (now.after(&[chosen]), Some(chosen));
    }
}

#[test]
fn the_tuned_moves_and_scores_agree_with_the_plain_ones() {
    for (seed, metric) in (0..200).flat_map(|seed| TileMetric::ALL.map(|metric| (seed, metric))) {
        let problem = TileProblem { puzzle: random_puzzle(seed, 30), metric };
        walk_and_compare::<false>(&problem, seed);
        if metric.counts_steps() && problem.puzzle.blanks().count() == 1 {
            walk_and_compare::<true>(&problem, seed);
        }
    }
}

#[test]
fn conflicts_are_the_inversions_of_each_line() {
    for (seed, (width, height)) in (0..).zip([(5, 5), (8, 3), (2, 9), (17, 4), (100, 2), (3, 100)]) {
        let problem = scrambled(width, height, AnyGoal, TileMetric::Single, seed);
        let (puzzle, goal, region) = (&problem.puzzle, problem.puzzle.goal_model(), problem.puzzle.region());
        let mut weights = Weights::new(&problem);
        (weights.conflict, weights.rim_conflict) = (1.0 / STEP, 1.0 / STEP);
        let (conflicts, mut ranks) = (Conflicts::new(&region, &weights), vec![0; rank_bytes(puzzle.shape())]);
        let tiles: Vec<_> = (region.open_cells())
            .filter_map(|cell| Some([cell, goal.only_home(puzzle.start()[cell].index())?]))
            .collect();
        for axis in 0..2 {
            let place = |cell| conflicts.places(region.place(cell))[axis];
            let line = |cell| region.grid().line(cell, axis);
            tiles.iter().for_each(|&[cell, home]| place(cell).enter(&mut ranks, &Home::at(place(home))));
            for &[cell, home] in &tiles {
                let is_inverted = |&&[other, its_home]: &&[usize; 2]| {
                    [home, other, its_home].map(line) == [line(cell); 3]
                        && (other < cell) != (its_home < home)
                };
                let counted = conflicts.cost(&ranks, axis, &Home::at(place(home)), &place(cell));
                assert_eq!(counted as usize, tiles.iter().filter(is_inverted).count(), "{width}x{height}");
            }
        }
    }
}

#[test]
fn an_ending_gets_its_share_of_the_width_and_the_pass_ends_in_time() {
    for widening in [0.2, 1.0, 4.0] {
        let (clock, progress) = (TestClock::new(Duration::ZERO), Progress::default());
        let budget = clock.budget(Duration::from_secs(1), &Memory::new(0));
        let forecast =
            Forecast { layers: 400, ending: Ending { layers: 100, widening }, ..at_width(usize::MAX) };
        let mut control =
            WidthControl::new(Context { budget: &budget, progress: &progress, loan: None }, forecast);
        let mut layer = |_| {
            let width = control.width();
            clock.advance(Duration::from_nanos(100) * width as u32);
            control.note_layer(3 * width, width).unwrap();
            width as f64
        };
        let widths: Vec<_> = (0..400).map(&mut layer).collect();
        assert!((widths[350] / widths[200] / widening - 1.0).abs() < 0.1, "{widening}: {widths:?}");
        assert!(budget.remaining() < Duration::from_millis(200), "{widening}");
    }
}

#[test]
fn a_narrow_pass_solves_whatever_construction_does() {
    let mut seed = 0;
    for (width, height) in [(1, 9), (2, 2), (2, 9), (3, 3), (3, 7), (4, 4), (5, 6), (7, 7), (8, 9)] {
        for kind in WITHOUT_WALLS.into_iter().chain([Walls, WallsAndBlanks]) {
            for (metric, variant) in TileMetric::ALL.into_iter().flat_map(|metric| [(metric, 0), (metric, 3)])
            {
                seed += 1;
                let problem = scrambled(width, height, kind, metric, seed);
                let is_solved = beamed(&problem, 4 + seed as usize % 8, variant).is_some();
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
        for metric in TileMetric::ALL {
            let problem = TileProblem { puzzle: random_puzzle(seed, 6), metric };
            let shortest = shortest(&problem.puzzle, metric).map(|length| length as usize);
            assert_eq!(beamed(&problem, 1000, 0), shortest, "seed {seed}");
        }
    }
}

#[test]
fn wider_beams_find_shorter_solutions() {
    for (side, kind, metric) in
        [(7, Ordered, TileMetric::Single), (7, Walls, TileMetric::Single), (7, Repeats, TileMetric::Multi)]
    {
        let boards: Vec<_> = (0..4).map(|seed| scrambled(side, side, kind, metric, seed)).collect();
        let total = |solve: &dyn Fn(&TileProblem) -> Option<usize>| {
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
fn passes_over_the_parts_of_a_layer_come_close_to_one_wide_pass() {
    const PARTS: u32 = 8;
    let (budget, progress) = (ample_budget(), Progress::default());
    let mut totals = [0; 3];
    for seed in 0..24 {
        let formulation = &formulations(&scrambled(4, 5, Ordered, TileMetric::Single, seed), &budget)[0];
        let length = |width, subtrees| {
            let context = Context { budget: &budget, progress: &progress, loan: None };
            let mut control = WidthControl::new(context, at_width(width));
            control.subtrees = subtrees;
            formulation.solve(0, &mut control).unwrap().unwrap().len()
        };
        totals[0] += length(100, Subtrees::ALL);
        totals[1] += (0..PARTS).map(|part| length(100, Subtrees { part, parts: PARTS })).min().unwrap();
        totals[2] += length(100 * PARTS as usize, Subtrees::ALL);
    }
    let [narrow, in_parts, wide] = totals;
    assert!(wide < narrow && 2 * in_parts < narrow + wide, "{totals:?}");
}

#[test]
fn a_pass_beats_construction_on_a_board_with_shared_costs() {
    let problem = scrambled(26, 27, AnyGoal, TileMetric::Single, 1);
    assert!(beamed(&problem, 20, 0).unwrap() < constructed(&problem).unwrap() * 2 / 3);
}

#[test]
fn improving_ends_with_a_settled_problem_and_gives_everything_back() {
    let problem = scrambled(8, 8, Ordered, TileMetric::Single, 1);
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
    drop(progress);
    assert_eq!(memory.used(), 0);
    assert!([workers.borrow_idle(), workers.borrow_idle()].iter().all(Option::is_some));
}

#[test]
fn improving_stops_when_there_is_no_memory_or_nothing_left_to_search() {
    let problem = scrambled(2, 3, Ordered, TileMetric::Single, 1);
    let (no_memory, progress) = (Budget::alone(Duration::from_secs(600), 0), Progress::default());
    assert_eq!(improve(&problem, &no_memory, &progress), Err(Stop::Memory));
    assert_eq!(improve(&problem, &ample_budget(), &progress), Ok(()));
    assert_eq!(progress.findings().length(), shortest(&problem.puzzle, problem.metric));
}

#[test]
fn local_search_shortens_constructed_solutions_of_every_kind() {
    for (seed, kind) in (0..).zip(WITHOUT_WALLS.into_iter().chain([Walls, WallsAndBlanks])) {
        for metric in TileMetric::ALL {
            let (problem, progress) = (scrambled(6, 7, kind, metric, seed), Progress::default());
            let budget = ample_budget();
            construct(&problem, &budget, &progress).unwrap();
            let (first, search) = (progress.length().unwrap(), LocalSearch::new(&problem));
            let context = Context { budget: &budget, progress: &progress, loan: None };
            let is_shorter =
                (0..200).any(|_| search.step(context, 1).unwrap() && progress.length() < Some(first));
            assert!(is_shorter && replayed(&problem, &progress).is_some(), "{kind:?}, {metric:?}");
        }
    }
}

#[test]
fn the_solutions_of_a_mazes_components_join_into_one() {
    let (mut split, mut shortened) = (0, 0);
    for (seed, metric) in (0..400).flat_map(|seed| TileMetric::ALL.map(|metric| (seed, metric))) {
        let (problem, progress) = (TileProblem { puzzle: walked_maze(seed, 9), metric }, Progress::default());
        let budget = ample_budget();
        construct(&problem, &budget, &progress).unwrap();
        let first = progress.findings().best.unwrap();
        let Some(whole) = Decomposition::new(&problem, &first, &budget).unwrap() else { continue };
        let joined = || {
            let moves = whole.join(&budget).unwrap().into_moves(&problem).unwrap();
            assert_eq!(problem.puzzle.check(&moves, metric), Ok(()), "seed {seed}");
            moves.len()
        };
        let before = joined();
        for Part { problem, progress, .. } in &whole.parts {
            let search = LocalSearch::new(problem);
            let context = Context { budget: &budget, progress, loan: None };
            for _ in 0..10 {
                search.step(context, 1).unwrap();
            }
            assert!(replayed(problem, progress).is_some(), "seed {seed}");
        }
        (split, shortened) = (split + 1, shortened + usize::from(joined() < before));
    }
    assert!(split >= 20 && shortened >= 10, "{shortened} of {split}");
}

#[test]
fn there_is_a_weight_for_each_pair_up_to_symmetry() {
    let indices = weight_indices();
    let last = indices.iter().flatten().flatten().filter(|&&index| index < u16::MAX).max();
    assert_eq!(last.map(|&last| usize::from(last) + 1), Some(PAIRS));
}

#[test]
fn a_recalled_helper_stops() {
    let (budget, progress, workers) = (ample_budget(), Progress::default(), Workers::new(1));
    let loan = workers.borrow_idle();
    let context = Context { budget: &budget, progress: &progress, loan: loan.as_ref() };
    let formulation = &formulations(&scrambled(8, 8, Ordered, TileMetric::Single, 1), &budget)[0];
    let _request = workers.occupy();
    assert_eq!(
        formulation.solve(0, &mut WidthControl::new(context, at_width(100))).err(),
        Some(Stop::Cancelled)
    );
}

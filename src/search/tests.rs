//! The exact searches that need no tables, against plain breadth-first search.

use std::collections::HashSet;
use std::time::Duration;

use super::count::{MOST_COUNTED, Solutions, count};
use super::ida::{Deepen, Ida, PlainTree};
use super::space::StateSpace;
use super::tiles::{self, Position};
use super::{Path, Progress};
use crate::budget::{Budget, Memory, Stop};
use crate::heuristic::Estimate;
use crate::puzzle::{Domain, Move, TileMetric, TileProblem};
use crate::testing::clock::TestClock;
use crate::testing::problems::{SEEDS, canonical, near_goal, refereed, settled, sparse_puzzle, travellers};
use crate::testing::{ample_budget, random_puzzle};

fn start<'a>(domain: &'a Domain) -> Position<'a> {
    Position::new(domain, Estimate::new(domain, &ample_budget()), None)
}

fn ida(domain: &Domain) -> impl Deepen {
    Ida::new(domain.parity, PlainTree::new(start(domain), 0))
}

fn by_ida(problem: &TileProblem, budget: &Budget) -> Option<Vec<Move>> {
    let progress = Progress::default();
    ida(&Domain::new(problem)).run(budget, &progress, u32::MAX, &mut 0).unwrap();
    settled(problem, &progress)
}

fn by_meeting(problem: &TileProblem) -> Option<Vec<Move>> {
    let (domain, budget, progress) = (Domain::new(problem), ample_budget(), Progress::default());
    tiles::bidirectional(&domain, budget.memory())
        .unwrap()
        .run(&budget, &progress, u32::MAX, &mut 0)
        .unwrap();
    settled(problem, &progress)
}

fn length(solution: Option<Vec<Move>>) -> Option<u32> {
    solution.map(|moves| moves.len() as u32)
}

/// The refereed problems that have a solution of some moves, with its length and the number of them.
fn solvable() -> impl Iterator<Item = (&'static TileProblem, u32, u64)> {
    let found = refereed()
        .iter()
        .filter_map(|(problem, truth)| truth.map(|(length, count)| (problem, length, count)));
    let found: Vec<_> = found.filter(|&(_, length, _)| length > 0).collect();
    assert!(found.len() > 300);
    found.into_iter()
}

#[test]
fn ida_finds_the_shortest() {
    for (problem, truth, _) in solvable() {
        assert_eq!(length(by_ida(problem, &ample_budget())), Some(truth), "{problem:?}");
    }
}

#[test]
fn bidirectional_search_finds_the_shortest_or_that_there_is_none() {
    for (problem, truth) in refereed().iter().filter(|(_, truth)| !matches!(truth, Some((0, _)))) {
        assert_eq!(length(by_meeting(problem)), truth.map(|(length, _)| length), "{problem:?}");
    }
}

#[test]
fn bounds_hold_all_along_longer_solutions() {
    let mut checked = 0;
    for (seed, metric) in (0..SEEDS / 4).zip(TileMetric::ALL.into_iter().cycle()) {
        let problem = canonical(&sparse_puzzle(seed, 7), metric);
        let is_solved = problem.puzzle.is_goal(problem.puzzle.start());
        let best = if is_solved { Vec::new() } else { by_meeting(&problem).unwrap_or_default() };
        for played in 0..best.len() {
            let rest = TileProblem { puzzle: problem.puzzle.after(&best[..played]), metric };
            let domain = Domain::new(&rest);
            let bound = domain.parity.round_up(Estimate::new(&domain, &ample_budget()).thorough_bound());
            assert!(bound as usize <= best.len() - played, "{rest:?}");
            checked += 1;
        }
    }
    assert!(checked > 500, "only {checked} positions");
}

#[test]
fn a_position_lists_the_legal_moves_and_its_running_bound_matches_a_fresh_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (seed, metric) in (0..SEEDS).zip(TileMetric::ALL.into_iter().cycle()) {
        let problem = TileProblem { puzzle: random_puzzle(seed, 40), metric };
        let domain = Domain::new(&problem);
        let (mut position, mut later) = (start(&domain), problem.clone());
        for _ in 0..20 {
            let mut cursor = Default::default();
            let moves: Vec<_> = std::iter::from_fn(|| position.next_move(&mut cursor, None)).collect();
            assert_eq!(
                HashSet::<_>::from_iter(moves.clone()),
                HashSet::from_iter(later.puzzle.first_moves(metric))
            );
            let Some(next) = random.choice(moves) else { break };
            position.play(next);
            later.puzzle = later.puzzle.after(&[next]);
            if random.bool() {
                assert_eq!(
                    position.bound(u32::MAX),
                    start(&Domain::new(&later)).bound(u32::MAX),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn counts_agree_with_breadth_first_search() {
    for (index, (problem, _, truth)) in solvable().enumerate() {
        let (best, most) = (Path::uncharged(by_meeting(problem).unwrap()), [0, 1, 5, 40][index / 2 % 4]);
        let solutions = count(start(&Domain::new(problem)), &best, most, &ample_budget());
        assert_eq!((solutions.count, solutions.exact), (truth, true), "{problem:?}");
        assert_eq!(solutions.listed.iter().collect::<HashSet<_>>().len() as u64, truth.min(most as u64));
        for moves in &solutions.listed {
            assert!(moves.len() == best.len() && problem.puzzle.check(moves, problem.metric).is_ok());
        }
    }
}

#[test]
fn a_limit_on_length_is_met_or_disproven() {
    for (problem, truth, _) in solvable() {
        let (domain, budget, progress) = (Domain::new(problem), ample_budget(), Progress::default());
        let mut search = ida(&domain);
        search.run(&budget, &progress, truth - 1, &mut 0).unwrap();
        assert_eq!(progress.lower_bound(), truth, "{problem:?}");
        search.run(&budget, &progress, truth, &mut 0).unwrap();
        assert_eq!(length(settled(problem, &progress)), Some(truth), "{problem:?}");
    }
}

#[test]
fn bidirectional_search_foresees_its_end_and_loses_nothing_to_a_pause_or_a_refusal() {
    let (problem, budget) = (travellers(8, 30, &[(0, 61), (15, 40)]), ample_budget());
    let (domain, memory) = (Domain::new(&problem), budget.memory());
    let (whole, mut all_nodes) = (Progress::default(), 0);
    tiles::bidirectional(&domain, memory).unwrap().run(&budget, &whole, u32::MAX, &mut all_nodes).unwrap();
    let truth = whole.lower_bound();

    let (mut search, progress, mut nodes) =
        (tiles::bidirectional(&domain, memory).unwrap(), Progress::default(), 0);
    for longest in (10..truth - 10).step_by(10) {
        search.run(&budget, &progress, longest, &mut nodes).unwrap();
    }
    let foreseen = nodes as f64 + search.forecast(truth);
    assert!((0.2..5.0).contains(&(foreseen / all_nodes as f64)), "{foreseen} for {all_nodes}");

    let (mut search, progress, mut nodes) =
        (tiles::bidirectional(&domain, memory).unwrap(), Progress::default(), 0);
    let (mut others, mut refusals) = (memory.reserve(memory.available()).unwrap(), 0);
    others.shrink_to(memory.limit() / 8 * 7);
    while search.run(&budget, &progress, u32::MAX, &mut nodes) == Err(Stop::Memory) {
        others.shrink_to(others.bytes() - 20_000);
        refusals += 1;
    }
    assert_eq!((length(settled(&problem, &progress)), nodes), (Some(truth), all_nodes));
    assert!(refusals > 20, "only {refusals} refusals");
}

#[test]
fn a_tile_crosses_a_large_board() {
    // Corner to corner takes 8n - 11 moves, and the blank first picks any shortest way across.
    for (side, count_of_ways, exact) in [(10, 48_620, true), (50, MOST_COUNTED, false)] {
        let last = side * side - 1;
        let problem = travellers(side, last, &[(0, last)]);
        let best = Path::uncharged(by_ida(&problem, &ample_budget()).unwrap());
        assert_eq!(best.len(), 8 * side - 11);
        let solutions = count(start(&Domain::new(&problem)), &best, 3, &ample_budget());
        assert_eq!((solutions.count, solutions.exact, solutions.listed.len()), (count_of_ways, exact, 3));
    }
}

#[test]
fn nearly_solved_large_boards_are_proven_with_memory_for_their_path_alone() {
    let budget = Budget::alone(Duration::from_secs(600), 2048);
    for (side, moves, metric) in
        [(10, 30, TileMetric::Single), (50, 30, TileMetric::Single), (10, 6, TileMetric::Multi)]
    {
        let problem = near_goal(side, moves, metric, 7);
        let best = length(by_ida(&problem, &budget)).unwrap();
        assert!(best as usize <= moves && Some(best) == length(by_ida(&problem, &ample_budget())));
    }
}

#[test]
fn a_spent_budget_leaves_true_findings_and_no_reservation() {
    let (problem, progress) = (near_goal(8, 2000, TileMetric::Single, 1), Progress::default());
    let budget =
        TestClock::new(Duration::from_micros(100)).budget(Duration::from_millis(5), &Memory::new(1 << 26));
    let domain = Domain::new(&problem);
    assert_eq!(ida(&domain).run(&budget, &progress, u32::MAX, &mut 0), Err(Stop::Time));
    assert!((start(&domain).bound(u32::MAX)..2000).contains(&progress.lower_bound()));
    assert_eq!(budget.memory().used(), 0);

    let problem = travellers(10, 99, &[(0, 99)]);
    let best = Path::uncharged(by_meeting(&problem).unwrap());
    let solutions = count(start(&Domain::new(&problem)), &best, 9, &budget);
    assert_eq!(solutions, Solutions { count: 1, exact: false, listed: vec![best] });
}

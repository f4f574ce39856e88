use std::collections::HashSet;
use std::sync::OnceLock;
use std::time::Duration;

use super::*;
use crate::budget::Memory;
use crate::budget::Stop;
use crate::puzzle::Shape;
use crate::search::Canonical;
use crate::search::Progress;
use crate::testing::{ample_budget, breadth_first, puzzle, random_puzzle, shortest};

const SEEDS: u64 = 400;

fn canonical(puzzle: &Puzzle, metric: Metric) -> Problem {
    Canonical::new(puzzle, metric).problem().clone()
}

/// A few named tiles among many alike, on boards large enough for walks and detours to matter.
fn sparse_puzzle(seed: u64, longest_side: usize) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let shape = Shape::new(random.usize(2..longest_side), random.usize(3..=longest_side)).unwrap();
    let mut start = vec![if random.usize(..4) == 0 { Cell::BLANK } else { Cell::tile(0) }; shape.cells()];
    let mut goal = vec![Cell::ANY; shape.cells()];
    let mut cells: Vec<_> = (0..shape.cells()).collect();
    random.shuffle(&mut cells);
    cells.drain(..random.usize(..3)).for_each(|cell| start[cell] = Cell::WALL);
    let third = [Cell::BLANK, Cell::tile(0), Cell::tile(1), Cell::tile(2)][random.usize(..4)];
    let pieces = [Cell::BLANK, third, Cell::tile(1)];
    cells.iter().zip(pieces).for_each(|(&cell, piece)| start[cell] = piece);
    random.shuffle(&mut cells);
    cells.iter().zip(pieces).skip(random.usize(..3)).for_each(|(&cell, piece)| goal[cell] = piece);
    Puzzle::new(shape, start, goal).unwrap()
}

/// A problem, with its shortest length and its number of solutions.
type Refereed = (Problem, Option<(u32, u64)>);

/// Seeded problems of every kind.
fn refereed() -> &'static [Refereed] {
    static PROBLEMS: OnceLock<Vec<Refereed>> = OnceLock::new();
    PROBLEMS.get_or_init(|| {
        let puzzles = (0..SEEDS)
            .map(|seed| if seed % 3 == 0 { sparse_puzzle(seed, 5) } else { random_puzzle(seed, 7) });
        let problems = puzzles.flat_map(|puzzle| Metric::ALL.map(|metric| canonical(&puzzle, metric)));
        problems.map(|problem| (problem.clone(), breadth_first(&problem.puzzle, problem.metric))).collect()
    })
}

fn settled(problem: &Problem, progress: &Progress) -> Option<Vec<Move>> {
    let findings = progress.findings();
    assert!(findings.is_settled(), "{problem:?}");
    findings
        .best
        .inspect(|best| problem.puzzle.check(best, problem.metric).unwrap())
        .map(|best| best.to_vec())
}

fn proven(problem: &Problem, budget: &Budget) -> Option<Vec<Move>> {
    let progress = Progress::default();
    Proof::new(problem, budget.memory()).run(u32::MAX, budget, &progress, &mut 0).unwrap();
    settled(problem, &progress)
}

fn length(solution: Option<Vec<Move>>) -> Option<u32> {
    solution.map(|moves| moves.len() as u32)
}

/// One blank, and tiles that must go between the given cells. The other tiles are alike.
fn travellers(side: usize, blank: usize, trips: &[(usize, usize)]) -> Problem {
    let (mut start, mut goal) = (vec![Cell::tile(trips.len()); side * side], vec![Cell::ANY; side * side]);
    start[blank] = Cell::BLANK;
    for (kind, &(from, to)) in trips.iter().enumerate() {
        (start[from], goal[to]) = (Cell::tile(kind), Cell::tile(kind));
    }
    canonical(&Puzzle::new(Shape::new(side, side).unwrap(), start, goal).unwrap(), Metric::Single)
}

fn scrambled(side: usize, moves: usize, metric: Metric, seed: u64) -> Problem {
    let mut random = fastrand::Rng::with_seed(seed);
    let goal: Vec<_> = (0..side * side - 1).map(Cell::tile).chain([Cell::BLANK]).collect();
    let mut puzzle = Puzzle::new(Shape::new(side, side).unwrap(), goal.clone(), goal).unwrap();
    let mut last = None;
    for _ in 0..moves {
        let onward = puzzle.first_moves(metric).into_iter().filter(|next| Some(next.reversed()) != last);
        last = random.choice(onward.collect::<Vec<_>>());
        puzzle = puzzle.after(last.as_slice());
    }
    canonical(&puzzle, metric)
}

#[test]
fn proofs_and_bounds_agree_with_breadth_first_search() {
    for (problem, truth) in refereed() {
        let truth = truth.map(|(length, _)| length);
        assert_eq!(length(proven(problem, &ample_budget())), truth, "{problem:?}");
        assert!(truth.is_none_or(|truth| lower_bound(problem) <= truth), "{problem:?}");
    }
}

#[test]
fn two_way_search_alone_agrees_with_breadth_first_search() {
    for (problem, truth) in refereed().iter().filter(|(_, truth)| !matches!(truth, Some((0, _)))) {
        let (space, progress) = (Space::new(problem), Progress::default());
        two_way::new(&space, &Memory::new(1 << 26)).unwrap().advance(1 << 40, &progress, &mut 0).unwrap();
        assert_eq!(length(settled(problem, &progress)), truth.map(|(length, _)| length), "{problem:?}");
    }
}

#[test]
fn bounds_hold_all_along_longer_solutions() {
    for (seed, metric) in (0..SEEDS / 4).zip(Metric::ALL.into_iter().cycle()) {
        let (problem, progress) = (canonical(&sparse_puzzle(seed, 7), metric), Progress::default());
        if problem.puzzle.is_goal(problem.puzzle.start()) {
            continue;
        }
        let space = Space::new(&problem);
        two_way::new(&space, &Memory::new(1 << 26)).unwrap().advance(1 << 40, &progress, &mut 0).unwrap();
        let best = settled(&problem, &progress).unwrap_or_default();
        for played in 0..best.len() {
            let rest = Problem { puzzle: problem.puzzle.after(&best[..played]), metric };
            assert!(lower_bound(&rest) as usize <= best.len() - played, "{rest:?}");
        }
    }
}

#[test]
fn the_running_estimate_matches_a_fresh_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (seed, metric) in (0..SEEDS).zip(Metric::ALL.into_iter().cycle()) {
        let problem = Problem { puzzle: random_puzzle(seed, 40), metric };
        let space = Space::new(&problem);
        let (mut position, mut later) =
            (position::Position::new(&space, Estimate::new(&space)), problem.clone());
        for _ in 0..20 {
            let mut cursor = grid::MoveCursor::default();
            let pushes: Vec<_> = std::iter::from_fn(|| position.next_move(&mut cursor)).collect();
            let moves: HashSet<Move> = pushes.iter().map(|&push| push.into()).collect();
            assert_eq!(moves, later.puzzle.first_moves(metric).into_iter().collect());
            let Some(push) = random.choice(pushes) else { break };
            position.play(push);
            later.puzzle = later.puzzle.after(&[push.into()]);
            if random.bool() {
                let space = Space::new(&later);
                let fresh = position::Position::new(&space, Estimate::new(&space)).bound(u32::MAX);
                assert_eq!(position.bound(u32::MAX), fresh, "seed {seed}");
            }
        }
    }
}

#[test]
fn counts_agree_with_breadth_first_search() {
    for (index, (problem, truth)) in refereed().iter().enumerate() {
        let Some((_, truth)) = *truth else { continue };
        let (best, most) = (proven(problem, &ample_budget()).unwrap(), [0, 1, 5, 40][index / 2 % 4]);
        let solutions = count(problem, &best, most, None, &ample_budget());
        assert_eq!((solutions.count, solutions.exact), (truth, true), "{problem:?}");
        assert_eq!(solutions.listed.iter().collect::<HashSet<_>>().len() as u64, truth.min(most as u64));
        for moves in &solutions.listed {
            assert!(moves.len() == best.len() && problem.puzzle.check(moves, problem.metric).is_ok());
        }
    }
}

#[test]
fn a_limit_on_length_is_met_or_disproven() {
    for (problem, truth) in refereed() {
        let Some((truth @ 1.., _)) = *truth else { continue };
        let (budget, progress) = (ample_budget(), Progress::default());
        let mut proof = Proof::new(problem, budget.memory());
        proof.run(truth - 1, &budget, &progress, &mut 0).unwrap();
        assert_eq!(progress.findings().lower_bound, truth, "{problem:?}");
        proof.run(truth, &budget, &progress, &mut 0).unwrap();
        assert_eq!(length(settled(problem, &progress)), Some(truth), "{problem:?}");
    }
}

#[test]
fn a_proof_resumes_where_it_paused_and_foresees_its_end() {
    let (problem, budget) = (travellers(8, 30, &[(0, 61), (15, 40)]), ample_budget());
    let (whole, mut all_nodes) = (Progress::default(), 0);
    Proof::new(&problem, budget.memory()).run(u32::MAX, &budget, &whole, &mut all_nodes).unwrap();
    let truth = whole.findings().lower_bound;

    let (mut proof, progress, mut nodes) = (Proof::new(&problem, budget.memory()), Progress::default(), 0);
    proof.run(truth - 10, &budget, &progress, &mut nodes).unwrap();
    let foreseen = nodes as f64 + proof.forecast(truth);
    assert!((0.2..5.0).contains(&(foreseen / all_nodes as f64)), "{foreseen} for {all_nodes}");
    proof.run(u32::MAX, &budget, &progress, &mut nodes).unwrap();
    assert_eq!(length(settled(&problem, &progress)), Some(truth));
    assert!(nodes.abs_diff(all_nodes) < all_nodes / 10, "{nodes} for {all_nodes}");
}

#[test]
fn a_guide_follows_the_walk() {
    /// Knows every distance.
    struct Oracle(Vec<Puzzle>);
    impl Guide for Oracle {
        fn bound(&self) -> u32 {
            shortest(self.0.last().unwrap(), Metric::Single).unwrap()
        }
        fn play(&mut self, board: &[Cell], next: Move) {
            assert_eq!(board, self.0.last().unwrap().start());
            self.0.push(self.0.last().unwrap().after(&[next]));
        }
        fn undo(&mut self) {
            self.0.pop();
        }
    }
    let problem = canonical(&puzzle("4 5 ./1 2 3", "1 2 3/4 5 ."), Metric::Single);
    let (best, mut oracle) =
        (proven(&problem, &ample_budget()).unwrap(), Oracle(vec![problem.puzzle.clone()]));
    let solutions = count(&problem, &best, 0, Some(&mut oracle), &ample_budget());
    assert_eq!(Some((best.len() as u32, solutions.count)), breadth_first(&problem.puzzle, Metric::Single));
    assert_eq!(oracle.0.len(), 1);
}

#[test]
fn a_tile_crosses_a_large_board() {
    // Corner to corner takes 8n - 11 moves, and the blank first picks any shortest way across.
    for (side, count_of_ways, exact) in [(10, 48_620, true), (50, MOST_COUNTED, false)] {
        let last = side * side - 1;
        let problem = travellers(side, last, &[(0, last)]);
        let best = proven(&problem, &ample_budget()).unwrap();
        assert_eq!(best.len(), 8 * side - 11);
        let solutions = count(&problem, &best, 3, None, &ample_budget());
        assert_eq!((solutions.count, solutions.exact, solutions.listed.len()), (count_of_ways, exact, 3));
    }
}

#[test]
fn nearly_solved_large_boards_are_proven_even_without_memory() {
    let budget = Budget::alone(Duration::from_secs(600), 0);
    for (side, moves, metric) in [(10, 30, Metric::Single), (50, 30, Metric::Single), (10, 6, Metric::Multi)]
    {
        let problem = scrambled(side, moves, metric, 7);
        let best = length(proven(&problem, &budget)).unwrap();
        assert!(best as usize <= moves && Some(best) == length(proven(&problem, &ample_budget())));
    }
}

#[test]
fn a_spent_budget_leaves_true_findings_and_no_reservation() {
    let (problem, progress) = (scrambled(8, 2000, Metric::Single, 1), Progress::default());
    let budget = ample_budget().for_at_most(Duration::from_millis(5));
    assert_eq!(
        Proof::new(&problem, budget.memory()).run(u32::MAX, &budget, &progress, &mut 0),
        Err(Stop::Time)
    );
    assert!((lower_bound(&problem)..2000).contains(&progress.findings().lower_bound));
    assert_eq!(budget.memory().used(), 0);

    let problem = travellers(10, 99, &[(0, 99)]);
    let best = proven(&problem, &ample_budget()).unwrap();
    assert_eq!(
        count(&problem, &best, 9, None, &budget),
        Solutions { count: 1, exact: false, listed: vec![best] }
    );
}

#[test]
fn bounds_see_conflicts_and_the_blank_s_walk() {
    let bound = |start, goal| lower_bound(&canonical(&puzzle(start, goal), Metric::Single));
    // Three reversed pairs, but only two tiles must step aside.
    assert_eq!(bound("C B A/. . .", "A B C/. . ."), 8);
    assert_eq!(bound("A o o/o o o/# # o/. o o", "* A */* * */# # */* * *"), 7);
    assert_eq!(bound("A o o . . .", "* * * A * *"), 9);
}

#[test]
fn the_bound_for_one_tile_is_exact_away_from_the_edges() {
    for (blank, home) in (0..25).flat_map(|blank| [6, 7, 8, 17].map(|home| (blank, home))) {
        for metric in Metric::ALL.into_iter().filter(|_| blank != 18) {
            let problem = Problem { metric, ..travellers(5, blank, &[(18, home)]) };
            assert_eq!(Some(lower_bound(&problem)), shortest(&problem.puzzle, metric), "{problem:?}");
        }
    }
}

#[test]
fn the_space_counts_layouts() {
    let founding = canonical(&puzzle("A B C/. D E/F G H", "* * */* * */H G F"), Metric::Single);
    assert_eq!(log2_states(&founding).exp2().round(), 3024.0);
}

//! Every bound against the true distance.

use super::*;
use crate::puzzle::{Cell, Domain, Puzzle, TileMetric, TileProblem, pieces};
use crate::testing::problems::{canonical, refereed, travellers};
use crate::testing::{ample_budget, puzzle, random_puzzle, shortest};

fn estimate(problem: &TileProblem) -> u32 {
    let domain = Domain::new(problem);
    domain.parity.round_up(Estimate::new(&domain, &ample_budget()).thorough_bound())
}

fn assignment(problem: &TileProblem) -> u32 {
    let domain = Domain::new(problem);
    let mut assignment = Assignment::new(&domain);
    assignment.run(&ample_budget()).unwrap();
    assignment.bound()
}

#[test]
fn no_bound_passes_the_shortest_length() {
    let solvable: Vec<_> =
        refereed().iter().filter_map(|(problem, truth)| Some((problem, truth.as_ref()?.0))).collect();
    assert!(solvable.len() > 400);
    for (problem, length) in solvable {
        assert!(estimate(problem).max(assignment(problem)) <= length, "{problem:?}");
    }
}

#[test]
fn bounds_see_conflicts_and_the_blank_s_walk() {
    let bound = |start, goal| estimate(&canonical(&puzzle(start, goal), TileMetric::Single));
    // Three reversed pairs, but only two tiles must step aside.
    assert_eq!(bound("C B A/. . .", "A B C/. . ."), 8);
    assert_eq!(bound("A o o/o o o/# # o/. o o", "* A */* * */# # */* * *"), 7);
}

#[test]
fn the_bound_for_one_tile_is_exact_away_from_the_edges() {
    for (blank, home) in (0..25).flat_map(|blank| [6, 7, 8, 17].map(|home| (blank, home))) {
        for metric in TileMetric::ALL.into_iter().filter(|_| blank != 18) {
            let problem = TileProblem { metric, ..travellers(5, blank, &[(18, home)]) };
            assert_eq!(Some(estimate(&problem)), shortest(&problem.puzzle, metric), "{problem:?}");
        }
    }
}

/// The least cost of taking one kind's tiles to distinct cells, every home among them, by trying each way.
fn assignment_by_trial(puzzle: &Puzzle, kind: Cell, starts: &[usize], taken: &mut Vec<usize>) -> Option<u32> {
    let (goal, mut region) = (puzzle.goal(), puzzle.region());
    let Some((&start, rest)) = starts.split_first() else {
        return (0..goal.len()).all(|cell| goal[cell] != kind || taken.contains(&cell)).then_some(0);
    };
    let ends: Vec<_> =
        (0..goal.len()).filter(|end| goal[*end].accepts(kind) && !taken.contains(end)).collect();
    let cost = |end| {
        let steps = region.route(start, end)?.len() as u32 - 1;
        taken.push(end);
        let others = assignment_by_trial(puzzle, kind, rest, taken);
        taken.pop();
        Some(steps + others?)
    };
    ends.into_iter().filter_map(cost).min()
}

#[test]
fn the_assignment_is_the_least_of_all() {
    let mut beyond_the_nearest = 0;
    for puzzle in (0..600).map(|seed| random_puzzle(seed, 14)) {
        let starts =
            |kind| pieces(puzzle.start()).filter(|piece| piece.1 == kind).map(|piece| piece.0).collect();
        let kinds: Vec<Vec<_>> = (1..puzzle.census().len()).map(starts).collect();
        let least = kinds.iter().map(|starts| {
            (starts.len() <= 5)
                .then(|| assignment_by_trial(&puzzle, puzzle.start()[starts[0]], starts, &mut Vec::new()))?
        });
        let Some(least) = least.sum::<Option<u32>>() else { continue };
        let nearest = TileDistances::new(&puzzle.goal_model(), puzzle.region(), &ample_budget()).unwrap();
        beyond_the_nearest += usize::from(least > nearest.sum(puzzle.start()));
        assert!(least >= nearest.sum(puzzle.start()), "{puzzle:?}");
        assert_eq!(
            assignment(&TileProblem { puzzle: puzzle.clone(), metric: TileMetric::Single }),
            least,
            "{puzzle:?}"
        );
    }
    assert!(beyond_the_nearest > 30, "only {beyond_the_nearest} had tiles that compete");
}

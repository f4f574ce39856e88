//! Solutions in stages.

use super::{MIB, solver};
use crate::puzzle::{Cell, Problem, Staging};
use crate::solver::Staged;
use crate::testing::labelled::Labelled;
use crate::testing::{ample_budget, puzzle};

#[test]
fn each_stage_is_a_shortest_way_on_from_the_last() {
    let (solver, budget, mut solved, mut unmet) = (solver(64 * MIB), ample_budget(), 0, 0);
    for real in (0..400).map(|seed| Labelled::random(seed, 3)) {
        let Problem { puzzle, metric } = real.problem();
        let mut goals = Vec::from_iter(puzzle.goals().map(<[Cell]>::to_vec));
        let problem = Problem { puzzle: puzzle.with_goal(goals.pop().unwrap()), metric };
        let toward = |index: usize| Labelled { goals: vec![real.goals[index].clone()], ..real.clone() };
        match solver.solve_in_stages(&problem, &goals, &budget) {
            Staged::Solved { moves, stages } => {
                let mut played = 0;
                for (index, stage) in stages.iter().enumerate() {
                    let board = |played| real.after(moves[..played].iter().copied());
                    let shortest = toward(index).breadth_first(&board(played)).unwrap().0 as usize;
                    played += stage.length;
                    assert!(stage.optimal && stage.length == shortest, "{real:?}");
                    assert!(toward(index).goal_met(&board(played)).is_some(), "{real:?}");
                }
                assert_eq!((stages.len(), played), (real.goals.len(), moves.len()));
                solved += 1;
            }
            Staged::Unmet(index) => {
                assert_eq!(toward(index).breadth_first(&real.start), None, "{real:?}");
                unmet += 1;
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(solved > 200 && unmet > 10, "{solved} were solved and {unmet} unmet");
}

#[test]
fn named_stages_grow_toward_the_blank() {
    let masks = |staging: Staging, goal| {
        let puzzle = puzzle(goal, goal);
        let mark = |&cell: &Cell| if cell == Cell::ANY { '*' } else { 'o' };
        Vec::from_iter(
            staging
                .goals(puzzle.shape(), puzzle.goal())
                .iter()
                .map(|goal| String::from_iter(goal.iter().map(mark))),
        )
    };
    let fifteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .";
    assert_eq!(
        masks(Staging::Rows, fifteen),
        ["oooo************", "oooooooo********", "ooooooooo***o***", "oooooooooo**oo**"]
    );
    assert_eq!(masks(Staging::Fringe, fifteen), ["ooooo***o***o***", "oooooooooo**oo**"]);
    assert_eq!(masks(Staging::Rows, ". 1 2/3 4 5/6 7 8"), ["******ooo", "**o**oooo"]);
    assert!(masks(Staging::Fringe, "1 2/3 .").is_empty());
}

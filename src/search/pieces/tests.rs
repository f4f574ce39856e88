//! Each search for pieces by itself, against plain breadth-first search on labelled pieces.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::abstraction::Refinement;
use super::plan::Plan;
use super::restarts::Restarts;
use super::{Distances, Model, exact, stretches};
use crate::puzzle::{Metric, Move, Pieces, Problem};
use crate::search::{Path, Progress};
use crate::solver::Canonical;
use crate::testing::labelled::Labelled;
use crate::testing::{KLOTSKI, ample_budget, of_pieces};

struct Case {
    real: Labelled,
    problem: Problem,
    shortest: Option<u32>,
}

/// Their starts miss their goals, and their unnamed pieces are merged.
fn cases() -> impl Iterator<Item = &'static Case> {
    static CASES: OnceLock<Vec<Case>> = OnceLock::new();
    let case = |real: Labelled| {
        let problem = Canonical::unturned(&real.reading().puzzle, real.metric).problem().clone();
        Case { shortest: real.breadth_first(&real.start).map(|truth| truth.0), real, problem }
    };
    let reals = (5000..6500).map(|seed| Labelled::random(seed, 1 + seed as usize % 2));
    let is_wanted = |real: &Labelled| real.metric != Metric::Multi && real.goal_met(&real.start).is_none();
    CASES.get_or_init(|| reals.filter(is_wanted).map(case).collect()).iter()
}

fn with_one_goal() -> impl Iterator<Item = &'static Case> {
    cases().filter(|case| case.problem.puzzle.has_one_goal())
}

fn model(problem: &Problem) -> Arc<Model> {
    Arc::new(Model::new(problem, &ample_budget()).unwrap())
}

impl Case {
    fn assert_solved_by(&self, moves: &[Move]) {
        assert!(self.real.goal_met(&self.real.after(moves.iter().copied())).is_some(), "{:?}", self.real);
    }

    fn assert_settled(&self, progress: &Progress) {
        let found = progress.findings();
        assert!(found.is_settled() && found.length() == self.shortest, "{found:?} for {:?}", self.real);
        found.best.inspect(|best| self.assert_solved_by(best));
    }
}

#[test]
fn bidirectional_search_and_a_star_find_the_shortest() {
    let budget = ample_budget();
    for (case, begin) in
        cases().flat_map(|case| [(case, exact::bidirectional as fn(&_, &_) -> _), (case, exact::a_star)])
    {
        let progress = Progress::default();
        begin(&model(&case.problem), &budget).unwrap().run(&budget, &progress, u32::MAX, &mut 0).unwrap();
        case.assert_settled(&progress);
    }
    assert!(cases().count() > 500);
}

#[test]
fn refinement_finds_the_shortest() {
    let budget = ample_budget();
    for case in with_one_goal() {
        let progress = Progress::default();
        Refinement::new(&case.problem).run((&budget, &budget), &progress, u32::MAX, &mut 0).unwrap();
        case.assert_settled(&progress);
    }
}

#[test]
fn distances_never_pass_the_shortest() {
    for case in with_one_goal().filter(|case| case.shortest.is_some()) {
        let model = model(&case.problem);
        let distances =
            Distances::new(&model, &model.goals[0], model.metric, &ample_budget()).unwrap().unwrap();
        assert!(Some(distances.sum(&model, &model.start)) <= case.shortest, "{:?}", case.real);
    }
}

#[test]
fn a_greedy_solution_stays_one_as_it_is_shortened() {
    let budget = ample_budget();
    for case in with_one_goal().filter(|case| case.shortest.is_some()) {
        let model = model(&case.problem);
        let mut plan = Restarts::new(0).next_plan(&model, (&budget, &budget), &mut 0).unwrap().unwrap();
        case.assert_solved_by(&plan.path().unwrap());
        plan.eliminate(&budget).unwrap();
        let mut moves = plan.path().unwrap();
        for length in [3, moves.len()] {
            case.assert_solved_by(&moves);
            moves =
                stretches::sweep(&case.problem, &moves, (length, Duration::from_secs(60)), &budget, &mut 0)
                    .unwrap();
        }
        case.assert_solved_by(&moves);
        assert!((case.shortest..=Some(plan.len() as u32)).contains(&Some(moves.len() as u32)));
    }
}

#[test]
fn elimination_drops_idle_moves_and_merges_the_rest() {
    let problem =
        Problem { puzzle: of_pieces(Pieces::Blocks, "A../.../BB.", "***/**A/***"), metric: Metric::Piece };
    let moves = [(0, 1), (6, 7), (1, 2), (2, 5)].map(|(from, to)| Move::new(from, to));
    let mut plan = Plan::of_moves(&model(&problem), &moves, &ample_budget()).unwrap();
    plan.eliminate(&ample_budget()).unwrap();
    assert_eq!(plan.path().unwrap(), Path::uncharged(vec![Move::new(0, 5)]));
}

#[test]
fn the_mirror_halves_the_search_of_klotski() {
    let nodes = |goal| {
        let canonical = Canonical::of(&of_pieces(Pieces::Blocks, KLOTSKI, goal), Metric::Piece);
        let (budget, mut nodes) = (ample_budget(), 0);
        let mut search = exact::bidirectional(&model(canonical.problem()), &budget).unwrap();
        search.run(&budget, &Progress::default(), 60, &mut nodes).unwrap();
        nodes as f64
    };
    let ratio = nodes("exit") / nodes("****/****/****/*BB*/*BB.");
    assert!((0.45..0.55).contains(&ratio), "{ratio}");
}

#[test]
fn like_pieces_are_kept_apart_where_merging_them_would_not_fit() {
    let row = |cells: &str, rest: &str| format!("{cells}{}", rest.repeat(30 - cells.len()));
    let board =
        |first: &str, rest: &str| [vec![row(first, rest)], vec![row("", rest); 29]].concat().join("/");
    let puzzle = of_pieces(Pieces::Blocks, &board("AABBCC", "."), &board("**AA", "*"));
    let canonical = Canonical::unturned(&puzzle, Metric::Single);
    let (model, budget, progress) = (model(canonical.problem()), ample_budget(), Progress::default());
    exact::bidirectional(&model, &budget).unwrap().run(&budget, &progress, u32::MAX, &mut 0).unwrap();
    let counted = exact::count(&model, &progress.findings().best.unwrap(), 0, &budget).unwrap();
    assert_eq!((progress.length(), counted.count, counted.exact), (Some(3), 1, true));
}

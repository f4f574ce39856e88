//! Every kind of piece, metric and goal.

use std::collections::HashSet;
use std::time::Duration;

use super::{MIB, SMALL_POOL, TICK, allowance, solver};
use crate::budget::Memory;
use crate::heuristic::pdb::PdbCache;
use crate::notation::{Directions, spell_cards, verify};
use crate::puzzle::{Metric, Pieces, Problem, TileMetric};
use crate::search::Progress;
use crate::solver::searcher::{Aim, Searcher};
use crate::solver::{Answer, Canonical, Replayed, nearest};
use crate::testing::allocator::most_uncharged;
use crate::testing::clock::TestClock;
use crate::testing::labelled::Labelled;
use crate::testing::walks::{Kind, scrambled};
use crate::testing::{KLOTSKI, ROOMY, ample_budget, of_pieces};

#[test]
fn lengths_counts_and_best_moves_agree_with_breadth_first_search_on_labelled_pieces() {
    let (solver, budget, mut solved, mut unsolvable) = (solver(64 * MIB), ample_budget(), HashSet::new(), 0);
    for real in (0..1500).map(|seed| Labelled::random(seed, 3)) {
        let (reading, truth) = (real.reading(), real.breadth_first(&real.start));
        let answer = solver.answer(&reading.puzzle, real.metric, &budget).unwrap();
        let (Answer::Solved(solution), Some((length, count))) = (&answer, truth) else {
            assert!(matches!(answer, Answer::Unsolvable(_)) && truth.is_none(), "{real:?}");
            unsolvable += 1;
            continue;
        };
        assert!(solution.is_optimal() && solution.lower_bound == length, "{real:?}");
        assert_eq!(real.goal_met(&real.after(solution.moves.iter())), Some(solution.moves.goal_index()));

        let (problem, best, cells) =
            (solution.canonical.problem(), solution.moves.canonical(), solution.canonical.real_cells());
        let counted = solver.count(problem, best, 4, &budget);
        assert_eq!((counted.count, counted.exact), (count, true), "{real:?}");
        let boards = |moves| {
            let moves = Replayed::new(&reading.puzzle, real.metric, cells, moves).unwrap();
            Vec::from_iter((1..=length as usize).map(|played| real.after(moves.iter().take(played))))
        };
        assert_eq!(
            HashSet::<_>::from_iter(counted.listed.iter().map(boards)).len() as u64,
            count.min(4),
            "{real:?}"
        );

        let mut closer = real.children(&real.start);
        closer.retain(|child| real.breadth_first(child).is_some_and(|(left, _)| left + 1 == length));
        let found = solver.best_moves(problem, best, &budget);
        let mut reached =
            Vec::from_iter(found.solutions.iter().map(|moves| real.after([cells.to_real(moves[0])])));
        [&mut reached, &mut closer].into_iter().for_each(|boards| boards.sort());
        assert_eq!((reached, found.complete), (closer, true), "{real:?}");

        if let Some(cards) = spell_cards(&reading, solution.moves.iter(), real.metric) {
            let read = verify(&reading, &cards.to_string().into(), Directions::Tiles, real.metric).unwrap();
            assert_eq!((read.solved, read.length as u32), (true, length), "{cards} in {real:?}");
        }
        solved.extend((length > 1).then_some((
            real.pieces,
            real.metric,
            real.matching as u8,
            real.goals.len() > 1,
        )));
    }
    assert!(
        solved.len() >= 34 && unsolvable > 10,
        "{} kinds were solved, and {unsolvable} boards were not",
        solved.len()
    );
}

#[test]
fn goals_taken_one_by_one_give_the_nearest() {
    let (searcher, budget) = (Searcher::new(PdbCache::new(64 * MIB, None)), ample_budget());
    for real in (2000..2600).map(|seed| Labelled::random(seed, 5)) {
        let (problem, truth, progress) =
            (real.problem(), real.breadth_first(&real.start), Progress::default());
        if real.goal_met(&real.start).is_none() {
            nearest::one_by_one(&searcher, &problem, Aim::Settle, &budget, &progress).unwrap();
            let found = progress.findings();
            assert!(found.is_settled() && found.length() == truth.map(|truth| truth.0), "{real:?}");
            assert!(found.best.is_none_or(|best| real.goal_met(&real.after(best.iter().copied())).is_some()));
        }
    }
}

#[test]
fn klotski_has_its_published_lengths() {
    let klotski = of_pieces(Pieces::Blocks, KLOTSKI, "exit");
    for (metric, length) in [(Metric::Single, 116), (Metric::Straight, 90), (Metric::Piece, 81)] {
        let answer = solver(0).answer(&klotski, metric, &ample_budget());
        assert!(
            matches!(answer, Ok(Answer::Solved(found)) if found.is_optimal() && found.lower_bound == length)
        );
    }
}

/// With no mirror, moves that do not meet are played in one order only. A piece's own two steps do meet.
#[test]
fn dads_puzzler_has_its_published_lengths() {
    let puzzler = of_pieces(Pieces::Blocks, "AABB/AACC/DE../FGHH/FGII", "****/****/****/AA**/AA**");
    for (metric, length) in [(Metric::Single, 83), (Metric::Piece, 59)] {
        let answer = solver(0).answer(&puzzler, metric, &ample_budget());
        assert!(
            matches!(answer, Ok(Answer::Solved(found)) if found.is_optimal() && found.lower_bound == length)
        );
    }
}

#[test]
fn labels_unnamed_pieces_and_turns_fold_away() {
    let problem =
        |start, goal| Canonical::of(&of_pieces(Pieces::Blocks, start, goal), Metric::Piece).problem().clone();
    assert_eq!(problem(KLOTSKI, "exit"), problem("PPQQR/ZZST./ZZSU./VVWWY", "*****/***ZZ/***ZZ/*****"));
    assert_ne!(problem(KLOTSKI, "exit"), problem("ABBC/ABBC/DEKF/DGHF/I..J", "exit"));
}

#[test]
fn a_jam_is_proven_however_much_room_the_other_pieces_have() {
    let jammed = "BB..CC..DD/.EE..FF.../AA.....GG./..HH..II../JJ..KK..LL/.MM..NN.../PP..QQ..RR";
    let answer =
        solver(0).answer(&of_pieces(Pieces::Cars, jammed, "exit"), Metric::Straight, &ample_budget());
    assert!(matches!(answer, Ok(Answer::Unsolvable(_))));
}

#[test]
fn a_space_too_large_gets_a_solution_and_a_bound_within_its_memory() {
    let goal = "********/********/********/********/********/********/******AA/******AA";
    let roomy = |metric| Problem { puzzle: of_pieces(Pieces::Blocks, ROOMY, goal), metric };
    let tiles = Problem {
        puzzle: scrambled(7, 7, Kind::ManyBlanks, TileMetric::Single, 1).puzzle,
        metric: Metric::Piece,
    };
    for problem in [roomy(Metric::Piece), roomy(Metric::Single), tiles] {
        for bytes in [SMALL_POOL, 16 * MIB] {
            let (memory, solver, progress) = (Memory::new(bytes), solver(0), Progress::default());
            let budget = TestClock::new(TICK).budget(Duration::from_millis(150), &memory);
            let uncharged =
                most_uncharged(&memory, || assert!(solver.search(&problem, &budget, &progress).is_err()));
            assert!(uncharged <= allowance(&problem), "{uncharged} uncharged in {bytes} bytes");
            let found = progress.findings();
            assert_eq!(
                problem.puzzle.replay(found.best.as_deref().unwrap().iter().copied(), problem.metric),
                Ok(0)
            );
            assert!(found.is_coherent() && found.lower_bound > 1);
        }
    }
}

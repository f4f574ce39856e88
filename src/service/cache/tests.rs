use super::*;
use crate::puzzle::{Puzzle, TileMetric};
use crate::testing::{puzzle, random_puzzle, shortest};

const AMPLE: usize = 1 << 20;
const FIRST_ID: u32 = 1;

fn known(moves: &[Move], lower_bound: usize, effort_ms: u64) -> Known {
    let findings = Findings {
        best: Some(Path::uncharged(moves.into())),
        lower_bound: lower_bound as u32,
        unsolvable: false,
    };
    Known { findings, effort: Duration::from_millis(effort_ms) }
}

fn single(puzzle: Puzzle) -> Problem {
    Problem { puzzle, metric: TileMetric::Single.into() }
}

fn shortest_solution(puzzle: &Puzzle, metric: TileMetric) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for left in (0..shortest(puzzle, metric)?).rev() {
        let at = puzzle.after(&moves);
        moves.push(
            at.first_moves(metric)
                .into_iter()
                .find(|&next| shortest(&at.after(&[next]), metric) == Some(left))?,
        );
    }
    Some(moves)
}

/// A tile at one end of a line of its own length, and the moves that take it to the other.
fn line(cells: usize) -> (Problem, Vec<Move>) {
    let (blanks, wildcards) = (" .".repeat(cells - 1), "* ".repeat(cells - 1));
    let moves = (1..cells).map(|to| Move::new(to - 1, to)).collect();
    (single(puzzle(&format!("A{blanks}"), &format!("{wildcards}A"))), moves)
}

#[test]
fn every_later_position_of_a_proof_is_proven_and_no_other_is() {
    for (seed, metric) in (0..60).flat_map(|seed| TileMetric::ALL.map(|metric| (seed, metric))) {
        let (cache, puzzle) = (Cache::new(AMPLE), random_puzzle(seed, 6));
        let Some(moves) = shortest_solution(&puzzle, metric) else { continue };
        cache
            .insert(Problem { puzzle: puzzle.clone(), metric: metric.into() }, known(&moves, moves.len(), 0));
        let path: Vec<_> = (0..=moves.len()).map(|played| puzzle.after(&moves[..played])).collect();
        for (played, at) in path.iter().enumerate() {
            let get = |puzzle: Puzzle| cache.get(&Problem { puzzle, metric: metric.into() });
            assert_eq!(
                get(at.clone()),
                Some(known(&moves[played..], moves.len() - played, 0)),
                "seed {seed}"
            );
            for aside in at.first_moves(metric).into_iter().map(|next| at.after(&[next])) {
                assert_eq!(get(aside.clone()).is_some(), path.contains(&aside), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_cheap_answer_serves_all_its_positions_and_joins_only_the_same_moves() {
    let problem = single(puzzle("A . ./. . .", "* * */* * A"));
    let way = |cells: [usize; 4]| Vec::from_iter(cells.windows(2).map(|pair| Move::new(pair[0], pair[1])));
    let (stored, after) = (way([0, 1, 2, 5]), |moves: &[Move]| problem.after(moves));
    for (moves, joins_at) in [(stored.clone(), 1), (way([0, 1, 4, 5]), 3)] {
        let cache = Cache::new(AMPLE);
        cache.insert(after(&stored[..1]), known(&stored[1..], 2, 0));
        cache.insert_cheap(problem.clone(), known(&moves, 3, 0));
        for played in 0..=moves.len() {
            let at = after(&moves[..played]);
            assert_eq!(cache.get(&at), Some(known(&moves[played..], 3 - played, 0)));
            let (position, _) = cache.contents.lock().find(cache.hash(&at)).unwrap();
            assert_eq!(position.entry == FIRST_ID, played >= joins_at, "{moves:?} after {played}");
        }
    }
}

#[test]
fn a_colliding_hash_is_only_a_miss() {
    let (cache, (problem, moves), (other, _)) = (Cache::new(AMPLE), line(4), line(5));
    cache.insert(problem.clone(), known(&moves, 3, 0));
    for offset in [0, 1, 9] {
        cache.contents.lock().point(Position { hash: cache.hash(&other), entry: FIRST_ID, offset });
        assert_eq!(cache.get(&other), None);
    }
}

#[test]
fn an_unproven_answer_only_improves_and_serves_no_longer_limit() {
    let (cache, (problem, moves)) = (Cache::new(AMPLE), line(4));
    let detour = [&[moves[0], moves[0].reversed()], &moves[..]].concat();
    cache.insert(problem.clone(), known(&moves, 1, 100));
    cache.insert(problem.clone(), known(&detour, 2, 500));
    let held = cache.get(&problem).unwrap();
    assert_eq!(held, known(&moves, 2, 500));
    assert!(held.serves(Duration::from_millis(500)) && !held.serves(Duration::from_millis(501)));
    let later = single(problem.puzzle.after(&moves[..1]));
    assert_eq!(cache.get(&later), Some(known(&moves[1..], 1, 0)));

    // A bound from one search can prove the solution of another.
    cache.insert(problem.clone(), known(&detour, 3, 1));
    assert!(cache.get(&later).unwrap().serves(Duration::MAX));
    assert_eq!(cache.size().0, 1);
}

#[test]
fn a_longer_solution_takes_no_position_from_a_shorter_one() {
    let (cache, (problem, moves)) = (Cache::new(AMPLE), line(5));
    let later = single(problem.puzzle.after(&moves[..1]));
    cache.insert(later.clone(), known(&moves[1..], 1, 100));
    let detour = [&moves[..3], &[moves[2].reversed()], &moves[2..]].concat();
    cache.insert(problem.clone(), known(&detour, 1, 100));
    assert_eq!(cache.get(&later), Some(known(&moves[1..], 1, 100)));
    assert_eq!(cache.get(&problem), Some(known(&detour, 1, 100)));
}

#[test]
fn the_least_recently_used_go_first_and_the_bytes_stay_bounded() {
    const LIMIT: usize = 16 << 10;
    let (cache, (favourite, its_moves)) = (Cache::new(LIMIT), line(3));
    cache.insert(favourite.clone(), known(&its_moves, 2, 0));
    for cells in 4..=60 {
        let (problem, moves) = line(cells);
        cache.insert(problem.clone(), known(&moves, moves.len(), 0));
        assert!(cache.get(&problem).is_some() && cache.get(&favourite).is_some());
        assert!(cache.size().1 <= LIMIT);
    }
    assert_eq!(cache.get(&line(4).0), None);
    let contents = &mut *cache.contents.lock();
    let mut positions = 0;
    while let Some(id) = contents.entries.oldest() {
        positions += contents.entries.remove(id).indexed().len() + 1;
    }
    assert_eq!(contents.index.iter().map(HashTable::len).sum::<usize>(), positions);
}

#[test]
fn a_size_of_zero_keeps_nothing() {
    let (cache, (problem, moves)) = (Cache::new(0), line(3));
    cache.insert(problem.clone(), known(&moves, 2, 0));
    assert_eq!((cache.get(&problem), cache.size()), (None, (0, 0)));
}

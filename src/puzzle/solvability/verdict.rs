//! The verdict on a whole puzzle.

use super::obstacle::{Obstacle, telling_cell};
use super::pairing::Pairing;
use super::room::{Ending, judge, unsolved_rooms};
use crate::puzzle::{Cell, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solvable,
    Unsolvable(Obstacle),
    /// Only a search can tell. The puzzle has blocks or cars, or encodes a hard case of set cover in like tiles,
    /// wildcards, dead ends and many blanks.
    Unknown,
}

/// With several goals, the obstacle is that of the first.
pub fn decide(puzzle: &Puzzle) -> Verdict {
    if !puzzle.has_loose_tiles() {
        return Verdict::Unknown;
    }
    let mut verdicts = puzzle.goals().skip(1).map(|goal| decide_tiles(&puzzle.with_goal(goal.to_vec())));
    match decide_tiles(puzzle) {
        Verdict::Unsolvable(first) if !puzzle.has_one_goal() => verdicts
            .find(|verdict| !matches!(verdict, Verdict::Unsolvable(_)))
            .unwrap_or(Verdict::Unsolvable(Obstacle::EveryGoal(Box::new(first)))),
        verdict => verdict,
    }
}

/// For the first goal.
fn decide_tiles(puzzle: &Puzzle) -> Verdict {
    if !puzzle.shape().is_line() && !puzzle.has_walls() {
        return decide_rectangle(puzzle);
    }
    let mut region = puzzle.region();
    let rooms = unsolved_rooms(puzzle, &mut region);
    let (mut obstacles, mut otherwise) = (Vec::new(), Verdict::Solvable);
    for room in &rooms {
        match judge(puzzle, &region, room) {
            Err(obstacle) => obstacles.push(obstacle),
            Ok(Ending::Unknown) => otherwise = Verdict::Unknown,
            Ok(_) => {}
        }
    }
    // Of several rooms' proofs, the first of the plainer kinds is told.
    let is_intricate =
        |obstacle: &_| matches!(obstacle, Obstacle::Corridor { .. } | Obstacle::FewBlanks { .. });
    obstacles.into_iter().min_by_key(is_intricate).map_or(otherwise, Verdict::Unsolvable)
}

/// A move swaps two cells and takes the blank to the other chessboard colour. With room to turn, that is
/// the only constraint, and anything that allows an unseen swap lifts it.
fn decide_rectangle(puzzle: &Puzzle) -> Verdict {
    let (shape, start) = (puzzle.shape(), puzzle.start());
    let pairing = Pairing::new(start, puzzle.goal()).expect("a puzzle's start holds all that its goal names");
    let blank = puzzle.blanks().next().expect("a puzzle has a blank");
    let changes_colour = |from: usize, to: usize| shape.distance(from, to) % 2 == 1;
    let has_a_choice = match pairing.spare[..] {
        [] | [_] => false,
        // Trading the blank's place with a tile's on the other colour flips both parities at once.
        [a, b] if a == blank || b == blank => !changes_colour(pairing.homes[a], pairing.homes[b]),
        _ => true,
    };
    if pairing.has_twins || has_a_choice || pairing.is_odd() == changes_colour(blank, pairing.homes[blank]) {
        Verdict::Solvable
    } else if shape.width().max(shape.height()) == 2 {
        Verdict::Unsolvable(Obstacle::Ring { cell: 0, unmet: telling_cell(puzzle, &[0, 1, 2, 3]) })
    } else {
        Verdict::Unsolvable(Obstacle::Parity { swap: pairing.best_swap(|cell| start[cell] != Cell::BLANK) })
    }
}

//! Decides without search whether a puzzle has a solution.
//!
//! Walls cut a board into rooms, each a puzzle of its own. The verdict on a room is exact if it is a
//! line or a ring, has no narrow passage, or has a single blank. A board without walls is one such room.

mod blocks;
mod obstacle;
mod order;
mod pairing;
mod room;
#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;

use super::{Cell, Puzzle};
use pairing::Pairing;
use room::Room;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solvable,
    Unsolvable(Obstacle),
    /// Only on boards with walls: a search must tell.
    Unknown,
}

/// The steps left for trying alternatives, which keeps contrived mazes from taking quadratic time.
struct Effort(usize);

impl Effort {
    /// Far more than the longest line without walls can use.
    const ALLOWED: Self = Self(100_000);

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0.checked_sub(steps).map(|left| self.0 = left)
    }
}

pub fn decide(puzzle: &Puzzle) -> Verdict {
    let shape = puzzle.shape();
    if shape.width().min(shape.height()) > 1 && !puzzle.has_walls() {
        return decide_rectangle(puzzle);
    }
    let (mut verdict, mut effort) = (Verdict::Solvable, Effort::ALLOWED);
    for room in Room::all(puzzle) {
        match room.decide(&mut effort) {
            Verdict::Solvable => {}
            Verdict::Unknown => verdict = Verdict::Unknown,
            proof => return proof,
        }
    }
    verdict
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
        Verdict::Unsolvable(Obstacle::Ring { cell: 0 })
    } else {
        Verdict::Unsolvable(Obstacle::Parity { swap: pairing.best_swap(|cell| start[cell] != Cell::BLANK) })
    }
}

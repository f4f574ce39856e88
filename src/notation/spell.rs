//! Solutions as strings of `UDLR`.

use std::fmt::Write;

use crate::puzzle::{Direction, Metric, Move, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The tiles' directions with repeats, such as `UL2D`.
    pub tiles: String,
    /// The blank's directions, a letter a step, such as `DRRU`.
    pub blank: String,
}

/// `None` on a board with several blanks, where a direction does not tell the move.
pub fn spell_moves(puzzle: &Puzzle, moves: &[Move], metric: Metric) -> Option<Notation> {
    if puzzle.blanks().nth(1).is_some() {
        return None;
    }
    let shape = puzzle.shape();
    let (mut tiles, mut blank) = (String::with_capacity(moves.len()), String::with_capacity(moves.len()));
    // Under `multi` a token is one move, so two pushes the same way stay apart.
    let joined = |a: &Move, b: &Move| metric == Metric::Single && a.direction(shape) == b.direction(shape);
    for run in moves.chunk_by(joined) {
        let direction = run[0].direction(shape);
        let steps: usize = run.iter().map(|next| next.count(shape)).sum();
        tiles.push(letter(direction));
        if steps > 1 {
            write!(tiles, "{steps}").expect("a string takes any text");
        }
        blank.extend(std::iter::repeat_n(letter(direction.opposite()), steps));
    }
    Some(Notation { tiles, blank })
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn repeats_join_only_when_they_count_the_same() {
        let board = puzzle(". A B/C D E", "* * */* * *");
        let moves = [Move::new(1, 0), Move::new(2, 1), Move::new(5, 2)];
        let spell = |metric| spell_moves(&board, &moves, metric).map(|found| (found.tiles, found.blank));
        assert_eq!(spell(Metric::Single), Some(("L2U".into(), "RRD".into())));
        assert_eq!(spell(Metric::Multi), Some(("LLU".into(), "RRD".into())));
        assert_eq!(spell_moves(&puzzle(". A .", "* * *"), &[], Metric::Single), None);
    }
}

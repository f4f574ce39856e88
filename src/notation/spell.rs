//! Solutions as strings of `UDLR`. They are spelled as they are written, since they can be millions long.

use std::fmt::{self, Display, Write};

use super::verification::Directions;
use crate::puzzle::{Direction, Move, Puzzle, Shape, TileMetric};

/// Letters are passed on in pieces of about this size.
const PIECE_BYTES: usize = 240;

/// The tiles' directions with repeats, such as `UL2D`, or the blank's, a letter a step, such as `DRRU`.
pub struct Spelled<Moves> {
    shape: Shape,
    moves: Moves,
    metric: TileMetric,
    directions: Directions,
}

/// `None` on a board with several blanks, where a direction does not tell the move.
pub fn spell_moves<Moves>(
    puzzle: &Puzzle,
    moves: Moves,
    metric: TileMetric,
    directions: Directions,
) -> Option<Spelled<Moves>> {
    puzzle.blanks().nth(1).is_none().then_some(Spelled { shape: puzzle.shape(), moves, metric, directions })
}

impl<Moves: Iterator<Item = Move> + Clone> Display for Spelled<Moves> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (shape, mut piece) = (self.shape, String::with_capacity(2 * PIECE_BYTES));
        let mut moves = self.moves.clone().peekable();
        while let Some(first) = moves.next() {
            let direction = first.direction(shape);
            let steps = match self.metric {
                // The blank's letters come the same whether or not repeats are joined.
                TileMetric::Single if self.directions == Directions::Blank => 1,
                TileMetric::Single => {
                    1 + std::iter::from_fn(|| moves.next_if(|next| next.direction(shape) == direction))
                        .count()
                }
                TileMetric::Multi => first.count(shape),
            };
            match self.directions {
                Directions::Tiles if steps > 9 => write!(piece, "{}{steps}", letter(direction))?,
                Directions::Tiles if steps > 1 => {
                    piece.extend([letter(direction), (b'0' + steps as u8).into()])
                }
                Directions::Tiles => piece.push(letter(direction)),
                Directions::Blank if steps == 1 => piece.push(letter(direction.opposite())),
                Directions::Blank => piece.extend(std::iter::repeat_n(letter(direction.opposite()), steps)),
            }
            // Like letters are read as one push, so two pushes the same way stay apart.
            if (self.metric, self.directions) == (TileMetric::Multi, Directions::Blank)
                && moves.peek().is_some_and(|next| next.direction(shape) == direction)
            {
                piece.push(' ');
            }
            if piece.len() >= PIECE_BYTES {
                out.write_str(&piece)?;
                piece.clear();
            }
        }
        out.write_str(&piece)
    }
}

pub fn letter(direction: Direction) -> char {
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

    fn spell(board: &Puzzle, moves: &[Move], metric: TileMetric) -> [Option<String>; 2] {
        let spell = |whose| spell_moves(board, moves.iter().copied(), metric, whose);
        [Directions::Tiles, Directions::Blank].map(|whose| spell(whose).map(|spelled| spelled.to_string()))
    }

    #[test]
    fn repeats_join_only_when_they_count_the_same() {
        let board = puzzle(". A B/C D E", "* * */* * *");
        let moves = [Move::new(1, 0), Move::new(2, 1), Move::new(5, 2)];
        assert_eq!(spell(&board, &moves, TileMetric::Single), [Some("L2U".into()), Some("RRD".into())]);
        assert_eq!(spell(&board, &moves, TileMetric::Multi), [Some("LLU".into()), Some("R RD".into())]);
        assert_eq!(spell(&puzzle(". A .", "* * *"), &[], TileMetric::Single), [None, None]);
    }

    #[test]
    fn a_long_solution_loses_no_letter_between_pieces() {
        let moves = [Move::new(1, 0), Move::new(0, 1)].repeat(PIECE_BYTES);
        let spelled = ["LR", "RL"].map(|pair| Some(pair.repeat(PIECE_BYTES)));
        assert_eq!(spell(&puzzle(". A", "* *"), &moves, TileMetric::Single), spelled);
    }
}

//! Solutions as strings of `UDLR`. They are spelled as they are written, since they can be millions long.

use std::fmt::{self, Display};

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
        // Each usual case gets a loop of its own.
        match (self.directions, self.metric) {
            (Directions::Tiles, TileMetric::Single) => self.write(out, Directions::Tiles, TileMetric::Single),
            (Directions::Blank, TileMetric::Single) => self.write(out, Directions::Blank, TileMetric::Single),
            (directions, TileMetric::Multi) => self.write(out, directions, TileMetric::Multi),
        }
    }
}

impl<Moves: Iterator<Item = Move> + Clone> Spelled<Moves> {
    #[inline(always)]
    fn write(&self, out: &mut fmt::Formatter, directions: Directions, metric: TileMetric) -> fmt::Result {
        let (shape, mut piece) = (self.shape, String::with_capacity(2 * PIECE_BYTES));
        // The last move's direction, and the number that is yet to follow its letter.
        let (mut last, mut repeats) = (None, 0);
        for next in self.moves.clone() {
            let direction = next.direction(shape);
            let is_repeat = last.replace(direction) == Some(direction);
            match (directions, metric) {
                (Directions::Tiles, TileMetric::Single) if is_repeat => repeats += 1,
                (Directions::Tiles, _) => {
                    push_repeats(&mut piece, repeats);
                    piece.push(letter(direction));
                    repeats = if metric.counts_steps() { 1 } else { next.count(shape) };
                }
                (Directions::Blank, TileMetric::Single) => piece.push(letter(direction.opposite())),
                (Directions::Blank, TileMetric::Multi) => {
                    // Like letters are read as one push, so two pushes the same way stay apart.
                    piece.extend(is_repeat.then_some(' '));
                    piece.extend(std::iter::repeat_n(letter(direction.opposite()), next.count(shape)));
                }
            }
            if piece.len() >= PIECE_BYTES {
                out.write_str(&piece)?;
                piece.clear();
            }
        }
        push_repeats(&mut piece, repeats);
        out.write_str(&piece)
    }
}

#[inline(always)]
fn push_repeats(piece: &mut String, repeats: usize) {
    match repeats {
        0 | 1 => {}
        2..10 => piece.push(char::from(b'0' | repeats as u8 & 0xf)),
        _ => piece.push_str(&repeats.to_string()),
    }
}

#[inline]
pub fn letter(direction: Direction) -> char {
    // The mask tells the compiler that it is one byte of UTF-8.
    char::from(b"UDLR"[direction as usize] & 0x7f)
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

//! Advice for someone who sent blocks or cars as tiles.

use crate::puzzle::{Piece, Puzzle, join};

/// A sentence to end a message with, if the tiles of each label touch, and some label has several.
pub(super) fn on_pieces(puzzle: &Puzzle) -> Option<&'static str> {
    let (shape, loose) = (puzzle.shape(), Some(puzzle.start()).filter(|_| puzzle.has_loose_tiles())?);
    let pieces = Piece::all(shape, &join(shape, loose));
    let labels = puzzle.census().iter().skip(1).filter(|&&count| count > 0).count();
    if labels < 2 || pieces.len() > labels || pieces.iter().all(|piece| piece.form.size() == 1) {
        None
    } else if pieces.iter().all(|piece| piece.form.is_bar()) {
        Some(ON_CARS)
    } else {
        Some(ON_BLOCKS)
    }
}

pub(super) const ON_CARS: &str = " If the cells with one label are one piece, send \"pieces\": \"cars\" for \
                                  pieces that move only along their length, or else \"blocks\".";
const ON_BLOCKS: &str = " If the cells with one label are one piece, send \"pieces\": \"blocks\".";

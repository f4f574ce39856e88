//! The moves of the commonest replies: tiles that go one cell on a small board. Each is copied from two parts.

use std::io::{self, Write};
use std::sync::LazyLock;

use super::move_view::{COURSE_BYTES, MoveView, OPENING};
use super::sink::{Parts, Sink};
use crate::puzzle::{Direction, Move, Shape, Slide};

const LONGEST_SIDE: usize = 10;
const HEAD_BYTES: usize = 16;
const STEPS_AT_ONCE: usize = 8;

/// A text's length, and the text padded to a fixed size.
type Padded<const N: usize> = (usize, [u8; N]);

/// By row, column and direction: all that follows the label, and a comma.
static TAILS: LazyLock<Vec<[Padded<COURSE_BYTES>; 4]>> = LazyLock::new(|| {
    let shape = Shape::new(LONGEST_SIDE, LONGEST_SIDE).expect("it is a board");
    let tail = |from, direction| {
        let (to, mut room) = (shape.step(from, direction).unwrap_or(from), [0; COURSE_BYTES]);
        let mut parts = Parts::new(&mut room);
        MoveView::new(shape, Slide { from, to, direction, count: 1, path: Vec::new() }, b"")
            .add_course(&mut parts);
        parts.add(b"},");
        (parts.used(), room)
    };
    (0..shape.cells()).map(|from| Direction::ALL.map(|direction| tail(from, direction))).collect()
});

pub struct Steps {
    shape: Shape,
    /// By cell: a move of its tile, up to the end of the label.
    heads: Vec<Padded<HEAD_BYTES>>,
}

impl Steps {
    /// `label` gives the JSON of what starts on a cell. `None` unless the board is small and its labels short.
    pub fn new<'a>(shape: Shape, label: impl Fn(usize) -> &'a [u8]) -> Option<Self> {
        if shape.width().max(shape.height()) > LONGEST_SIDE {
            return None;
        }
        let mut heads = vec![(0, [0; HEAD_BYTES]); shape.cells()];
        for (cell, (length, head)) in heads.iter_mut().enumerate() {
            let label = label(cell);
            *length = OPENING.len() + label.len();
            head[..OPENING.len()].copy_from_slice(OPENING);
            head.get_mut(OPENING.len()..*length)?.copy_from_slice(label);
        }
        Some(Self { shape, heads })
    }

    /// As an array.
    pub fn write(self, sink: &mut Sink, mut moves: impl ExactSizeIterator<Item = Move>) -> io::Result<()> {
        let (Self { shape, mut heads }, tails) = (self, &TAILS[..]);
        sink.write_all(b"[")?;
        while moves.len() > 0 {
            sink.write_parts::<{ STEPS_AT_ONCE * (HEAD_BYTES + COURSE_BYTES) }>(|parts| {
                for next in moves.by_ref().take(STEPS_AT_ONCE) {
                    let ((row, column), head) = (shape.locate(next.from()), heads[next.from()]);
                    let (length, tail) = &tails[row * LONGEST_SIDE + column][next.direction(shape) as usize];
                    heads[next.blank()] = head;
                    parts.add_first(head.0, &head.1);
                    parts.add_first(*length, tail);
                }
                // No comma follows the last.
                parts.take_back(usize::from(moves.len() == 0));
            })?;
        }
        sink.write_all(b"]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::reply::json::Json;
    use crate::api::reply::sink::unbounded;

    #[test]
    fn steps_are_written_as_any_other_moves() {
        let mut random = fastrand::Rng::with_seed(0);
        for length in (0..40).chain([3000]) {
            let shape = Shape::new(random.usize(1..=LONGEST_SIDE), random.usize(2..=LONGEST_SIDE)).unwrap();
            let labels = Vec::from_iter((0..shape.cells()).map(|cell| format!("{cell:0$}", cell % 9)));
            let (mut board, mut blank) = (Vec::from_iter(labels.iter().map(String::as_bytes)), 0);
            let steps = Steps::new(shape, |cell| board[cell]).unwrap();
            let (mut moves, mut views) = (Vec::new(), Vec::new());
            while moves.len() < length {
                let way = Direction::ALL[random.usize(..4)];
                let Some(from) = shape.step(blank, way) else { continue };
                let slide = Slide { from, to: blank, direction: way.opposite(), count: 1, path: Vec::new() };
                views.push(MoveView::new(shape, slide, board[from]));
                moves.push(Move::new(from, blank));
                board.swap(from, std::mem::replace(&mut blank, from));
            }
            assert_eq!(
                unbounded(|sink| steps.write(sink, moves.into_iter())),
                unbounded(|sink| views.write(sink))
            );
        }
    }

    #[test]
    fn long_labels_and_large_boards_are_left_out() {
        let steps = |width, label: &[u8]| Steps::new(Shape::new(width, 2).unwrap(), |_| label).is_some();
        assert_eq!([steps(10, b"12345678"), steps(10, b"123456789"), steps(11, b"1")], [true, false, false]);
    }
}

//! Boards and moves with their real labels. Each is worked out as it is written, and never held whole.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::json::{Json, write_array, write_value};
use super::move_view::{MoveView, write_label};
use super::sink::Sink;
use super::steps::Steps;
use crate::notation::{GoalLabels, Reading};
use crate::puzzle::{Metric, Move, Playback, Puzzle, Shape, TileMetric};
use crate::solver::Replayed;

/// Cells, written as an array of rows.
pub struct BoardView<'a, T = Value>(pub Shape, pub &'a [T]);

impl<T: Serialize> Serialize for BoardView<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.chunks(self.0.width()))
    }
}

impl Json for BoardView<'_> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        write_board(sink, self.0, self.1, write_value)
    }
}

fn write_board<T>(
    sink: &mut Sink,
    shape: Shape,
    cells: &[T],
    write: impl Fn(&mut Sink, &T) -> io::Result<()>,
) -> io::Result<()> {
    write_array(sink, cells.chunks(shape.width()), |sink, row| write_array(sink, row, &write))
}

/// A goal with its labels, written as an array of rows.
pub struct GoalView<'a>(pub &'a Reading, pub &'a GoalLabels);

impl Serialize for GoalView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BoardView(self.0.puzzle.shape(), &self.0.labels.spell(self.1)).serialize(serializer)
    }
}

impl Json for GoalView<'_> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let labels = self.0.labels.spell(self.1);
        write_board(sink, self.0.puzzle.shape(), &labels, |sink, label| write_value(sink, label))
    }
}

/// A start, with each label as JSON, since moves and boards repeat them.
pub struct Encoded<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
    labels: Vec<u8>,
    /// Where each label begins, and the last one ends.
    bounds: Vec<usize>,
}

impl<'a> Encoded<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let shape = reading.puzzle.shape();
        let (mut labels, mut bounds) = (Vec::with_capacity(4 * shape.cells()), vec![0; shape.cells() + 1]);
        for (label, end) in reading.labels.start.iter().zip(&mut bounds[1..]) {
            write_value(&mut labels, label).expect("a label is plain data");
            *end = labels.len();
        }
        Self { puzzle: &reading.puzzle, shape, labels, bounds }
    }

    /// Moves that are each legal at the start.
    pub fn first_moves(&self, moves: &[Move], metric: Metric) -> Vec<MoveView<'_>> {
        let mut playback = Playback::new(self.puzzle, metric);
        moves
            .iter()
            .map(|&first| MoveView::new(self.shape, playback.describe(first), self.label(first.from())))
            .collect()
    }

    fn label(&self, cell: usize) -> &[u8] {
        &self.labels[self.bounds[cell]..self.bounds[cell + 1]]
    }

    fn board(&self) -> Vec<&[u8]> {
        (0..self.shape.cells()).map(|cell| self.label(cell)).collect()
    }
}

/// Moves played one after another from the start.
pub struct Played<'a>(pub &'a Encoded<'a>, pub &'a Replayed);

impl Json for Played<'_> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let &Self(start, moves) = self;
        let shape = start.shape;
        let are_steps = start.puzzle.tile_metric(moves.metric()).is_some_and(TileMetric::counts_steps);
        if are_steps && let Some(steps) = Steps::new(shape, |cell| start.label(cell)) {
            return steps.write(sink, moves.iter());
        }
        let mut board = start.board();
        let mut playback = Playback::new(start.puzzle, moves.metric());
        write_array(sink, moves.iter(), |sink, next| {
            let view = MoveView::new(shape, playback.describe(next), board[next.from()]);
            playback.play_on(next, &mut board);
            view.write(sink)
        })
    }
}

/// The start, and the board after each move.
pub struct Positions<'a>(pub &'a Encoded<'a>, pub &'a Replayed);

impl Json for Positions<'_> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let &Self(start, moves) = self;
        let (mut board, mut playback) = (start.board(), Playback::new(start.puzzle, moves.metric()));
        write_array(sink, [None].into_iter().chain(moves.iter().map(Some)), |sink, next| {
            if let Some(next) = next {
                playback.play_on(next, &mut board);
            }
            write_board(sink, start.shape, &board, |sink, label| write_label(sink, label))
        })
    }
}

//! The positions of a set of tiles, and the moves between them.
//!
//! A position is the cells of its pieces, leaving out the commonest kind of tile. Its form and the order of its
//! children decide what a seed deals, so it shares no keys with the solver's searches, which are free to change.

use std::ops::Range;

use super::pieces::PieceSet;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Metric, Move, Playback};

/// The cells of children between two looks at the clock. One position of a roomy board has millions.
const CELLS_BETWEEN_CHECKS: usize = 1 << 17;

pub(super) struct Positions<'a> {
    pub set: &'a PieceSet,
    pub metric: Metric,
    /// The pieces that a position lists, in order of kind and so with the blanks first.
    pub listed: Vec<Cell>,
    omitted: Cell,
    /// The places in the list of each kind that has several. Their cells are kept sorted.
    alike: Vec<Range<usize>>,
    /// Between expansions, the board with the commonest tile on every open cell.
    board: Vec<Cell>,
    /// For each cell, its place in the position being expanded.
    slots: Vec<Option<u16>>,
    child: Vec<u16>,
    playback: Playback,
    budget: &'a Budget,
    unchecked: usize,
}

impl<'a> Positions<'a> {
    pub fn new(set: &'a PieceSet, metric: Metric, budget: &'a Budget) -> Self {
        let census = set.goal.counts();
        let omitted = Cell::from_index((1..census.len()).max_by_key(|&code| census[code]).unwrap_or(1));
        let mut listed: Vec<_> =
            set.pieces.iter().copied().filter(|&cell| cell != omitted && cell != Cell::WALL).collect();
        listed.sort_unstable();
        let places = |kind: &[Cell]| {
            let first = listed.partition_point(|&other| other < kind[0]);
            first..first + kind.len()
        };
        Self {
            set,
            metric,
            omitted,
            alike: listed.chunk_by(Cell::eq).filter(|kind| kind.len() > 1).map(places).collect(),
            board: set.pieces.iter().map(|&cell| if cell == Cell::WALL { cell } else { omitted }).collect(),
            slots: vec![None; set.shape.cells()],
            child: vec![0; listed.len()],
            playback: Playback::new(&set.puzzle(&set.pieces), metric),
            listed,
            budget,
            unchecked: 0,
        }
    }

    /// Another of the same, for an expansion within an expansion.
    pub fn another(&self) -> Self {
        Self::new(self.set, self.metric, self.budget)
    }

    /// What expanding one costs, in cells of positions.
    pub fn work(&self) -> usize {
        self.listed.len() * self.set.goal.blanks()
    }

    pub fn of(&self, board: &[Cell]) -> Vec<u16> {
        let listed = (0..).zip(board).filter(|&(_, &held)| held != self.omitted && held != Cell::WALL);
        let mut position = Vec::from_iter(listed.map(|(cell, _)| cell));
        position.sort_by_key(|&cell: &u16| board[usize::from(cell)]);
        position
    }

    pub fn board(&self, position: &[u16]) -> Vec<Cell> {
        let mut board = self.board.clone();
        position.iter().zip(&self.listed).for_each(|(&cell, &piece)| board[usize::from(cell)] = piece);
        board
    }

    /// After an error it is of no further use.
    #[inline]
    pub fn for_each_child(
        &mut self,
        position: &[u16],
        mut visit: impl FnMut(&[u16]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Self { set, listed, alike, board, slots, child, playback, budget, unchecked, .. } = self;
        for ((&cell, &piece), slot) in position.iter().zip(&*listed).zip(0..) {
            (board[usize::from(cell)], slots[usize::from(cell)]) = (piece, Some(slot));
        }
        let mut finish = |child: &mut [u16], next: Move| {
            child[usize::from(slots[next.blank()].expect("blanks are listed"))] = next.from() as u16;
            alike.iter().for_each(|places| child[places.clone()].sort_unstable());
            *unchecked += child.len();
            if *unchecked >= CELLS_BETWEEN_CHECKS {
                *unchecked = 0;
                budget.check()?;
            }
            visit(child)
        };
        let shift = |child: &mut [u16], step: Move| {
            slots[step.from()].into_iter().for_each(|slot| child[usize::from(slot)] = step.blank() as u16);
        };
        if let Some(metric) = self.metric.of_tiles() {
            for &blank in &position[..set.goal.blanks()] {
                set.grid.moves_into(board, blank.into(), metric).try_for_each(|next| {
                    child.copy_from_slice(position);
                    next.steps(set.shape).for_each(|step| shift(child, step));
                    finish(child, next)
                })?;
            }
        } else {
            playback.set_board(board);
            let has_room = |&cell: &usize| set.grid.neighbours(cell).any(|next| board[next] == Cell::BLANK);
            for cell in (0..board.len()).filter(has_room) {
                let Some(tile) = playback.piece(cell) else { continue };
                for next in playback.moves_of(&tile) {
                    child.copy_from_slice(position);
                    shift(child, next);
                    finish(child, next)?;
                }
            }
        }
        for cell in position.iter().map(|&cell| usize::from(cell)) {
            (board[cell], slots[cell]) = (self.omitted, None);
        }
        Ok(())
    }
}

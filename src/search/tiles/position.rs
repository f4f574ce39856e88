//! The one board that a depth-first search changes and restores, with all that is kept about it.

use crate::heuristic::Estimate;
use crate::heuristic::pdb::PdbTracker;
use crate::puzzle::{Cell, Domain, Move, MoveCursor, TileMetric, pieces};
use crate::search::hash::zobrist;
use crate::search::space::{Fingerprint, StateSpace};

#[derive(Clone)]
pub struct Position<'a> {
    domain: &'a Domain<'a>,
    board: Vec<Cell>,
    /// The cells of the blanks, or of the tiles if those are fewer.
    movers: Vec<u16>,
    /// For each cell of `movers`, its index there.
    slots: Vec<u16>,
    tiles_move: bool,
    /// Whether two moves in a row along one axis always merge into one or none.
    must_turn: bool,
    estimate: Estimate<'a>,
    tables: Option<PdbTracker<'a>>,
    /// Relative to the start's.
    fingerprint: Fingerprint,
}

impl<'a> Position<'a> {
    /// The start. Its bound is the greater of those of `estimate` and `tables`.
    pub fn new(domain: &'a Domain, estimate: Estimate<'a>, tables: Option<PdbTracker<'a>>) -> Self {
        let (board, tiles_move) = (domain.puzzle.start().to_vec(), domain.is_mostly_blank());
        let movers = pieces(&board).filter(|&(cell, _)| board[cell].is_tile() == tiles_move);
        let movers: Vec<_> = movers.map(|(cell, _)| cell as u16).collect();
        let mut slots = vec![0; board.len()];
        movers.iter().zip(0..).for_each(|(&cell, slot)| slots[usize::from(cell)] = slot);
        let must_turn = match domain.metric {
            TileMetric::Single => false,
            TileMetric::Multi => domain.has_one_blank(),
        };
        Self { domain, board, movers, slots, tiles_move, must_turn, estimate, tables, fingerprint: [0; 2] }
    }

    /// Returns the number of tiles shifted.
    #[inline]
    fn shift(&mut self, next: Move) -> usize {
        let (shape, mut shifted) = (self.domain.grid.shape(), 0);
        for (from, to) in next.steps(shape).map(|step| (step.from(), step.blank())) {
            let tile = self.board[from];
            self.board.swap(from, to);
            self.estimate.slide(tile, from, to, next.axis(shape));
            let (left, reached) = if self.tiles_move { (from, to) } else { (to, from) };
            self.slots[reached] = self.slots[left];
            self.movers[usize::from(self.slots[left])] = reached as u16;
            for (half, print) in self.fingerprint.iter_mut().enumerate() {
                *print ^= zobrist(half, tile, from) ^ zobrist(half, tile, to);
            }
            shifted += 1;
        }
        shifted
    }
}

impl StateSpace for Position<'_> {
    type Cursor = MoveCursor;

    #[inline]
    fn next_move(&self, cursor: &mut MoveCursor, last: Option<Move>) -> Option<Move> {
        let (Domain { grid, metric, .. }, shape) = (self.domain, self.domain.grid.shape());
        let is_wasted = |next: Move, last: Move| {
            last.reversed() == next || (self.must_turn && last.axis(shape) == next.axis(shape))
        };
        let mut moves = std::iter::from_fn(|| cursor.next(grid, *metric, &self.board, &self.movers));
        moves.find(|&next| !last.is_some_and(|last| is_wasted(next, last)))
    }

    #[inline]
    fn play(&mut self, next: Move) -> usize {
        if let Some(tables) = &mut self.tables {
            tables.play(&self.board, next);
        }
        self.shift(next)
    }

    #[inline]
    fn undo(&mut self, last: Move) {
        self.shift(last.reversed());
        if let Some(tables) = &mut self.tables {
            tables.undo();
        }
    }

    #[inline]
    fn bound(&mut self, enough: u32) -> u32 {
        match self.tables.as_ref().map_or(0, PdbTracker::bound) {
            bound if bound > enough => bound,
            bound => bound.max(self.estimate.bound(&self.board, &self.movers, enough)),
        }
    }

    fn is_goal(&self) -> bool {
        self.estimate.is_goal()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    fn has_transpositions(&self) -> bool {
        self.domain.goal.counts().iter().any(|&count| count > 1)
    }
}

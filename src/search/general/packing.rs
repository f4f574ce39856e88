//! Positions as short keys: the cells of everything but the commonest thing.

use std::ops::Range;
use std::rc::Rc;

use super::Space;
use super::grid::{Grid, MoveCursor, Push};
use super::stock::{BLANKS, thing, things};
use crate::puzzle::Cell;

pub type Key<const WORDS: usize> = [u32; WORDS];

/// Marks a cell that holds the commonest thing.
const NO_PIECE: u16 = u16::MAX;

/// A piece is any blank or tile but those of the commonest sort. A key lists the pieces' cells, sort by sort.
pub struct Packing<'a> {
    space: Rc<Space<'a>>,
    filler: Cell,
    pieces: Vec<Cell>,
    /// The runs of pieces that are alike, whose cells are kept in rising order.
    twins: Vec<Range<usize>>,
    /// The pieces that moves are listed from: the blanks, unless they are the filler.
    movers: usize,
    /// How many pieces the goal names.
    named: usize,
    bits: usize,
    per_word: usize,
    /// The position being expanded: its padded board, the piece on each cell, and the cell of each piece.
    board: Vec<Cell>,
    owners: Vec<u16>,
    cells: Vec<u16>,
    child: Vec<u16>,
}

impl<'a> Packing<'a> {
    pub fn new(space: &Rc<Space<'a>>) -> Self {
        let (held, start) = (&space.stock.held, space.puzzle.start());
        let commonest = (0..held.len()).max_by_key(|&code| held[code]).expect("there is a blank");
        let (mut pieces, mut twins) = (Vec::new(), Vec::new());
        for code in (0..held.len()).filter(|&code| code != commonest) {
            twins.extend((held[code] > 1).then_some(pieces.len()..pieces.len() + held[code]));
            pieces.resize(pieces.len() + held[code], thing(code));
        }
        let mut board = Grid::padded(start);
        things(start).for_each(|(cell, _)| board[cell] = thing(commonest));
        let bits = (start.len() - 1).ilog2() as usize + 1;
        Self {
            space: Rc::clone(space),
            filler: thing(commonest),
            movers: if commonest == BLANKS { pieces.len() } else { held[BLANKS] },
            named: things(space.puzzle.goal()).filter(|&(_, code)| code != commonest).count(),
            bits,
            per_word: u32::BITS as usize / bits,
            board,
            owners: vec![NO_PIECE; start.len()],
            cells: vec![0; pieces.len()],
            child: vec![0; pieces.len()],
            pieces,
            twins,
        }
    }

    /// The least length of a key.
    pub fn words(&self) -> usize {
        self.pieces.len().div_ceil(self.per_word)
    }

    pub fn key_of<const WORDS: usize>(&self, board: &[Cell]) -> Key<WORDS> {
        let mut pieces: Vec<_> = things(board).filter(|&(cell, _)| board[cell] != self.filler).collect();
        pieces.sort_by_key(|&(_, code)| code);
        self.pack(&pieces.iter().map(|&(cell, _)| cell as u16).collect::<Vec<_>>())
    }

    /// Replaces `children` with the moves from a position, and where each leads.
    pub fn expand<const WORDS: usize>(&mut self, key: Key<WORDS>, children: &mut Vec<(Push, Key<WORDS>)>) {
        self.unpack(key);
        for (piece, &cell) in self.cells.iter().enumerate() {
            (self.board[usize::from(cell)], self.owners[usize::from(cell)]) =
                (self.pieces[piece], piece as u16);
        }
        children.clear();
        let mut cursor = MoveCursor::default();
        while let Some(push) = cursor.next(&self.space.grid, &self.board, &self.cells[..self.movers]) {
            self.place_child(push);
            children.push((push, self.pack(&self.child)));
        }
        for &cell in &self.cells {
            (self.board[usize::from(cell)], self.owners[usize::from(cell)]) = (self.filler, NO_PIECE);
        }
    }

    pub fn is_goal<const WORDS: usize>(&mut self, key: Key<WORDS>) -> bool {
        self.unpack(key);
        let wishes =
            self.cells.iter().map(|&cell| self.space.puzzle.goal()[usize::from(cell)]).zip(&self.pieces);
        wishes.clone().all(|(wanted, &piece)| wanted.accepts(piece))
            && wishes.filter(|&(wanted, _)| wanted != Cell::ANY).count() == self.named
    }

    fn place_child(&mut self, push: Push) {
        self.child.copy_from_slice(&self.cells);
        let mut blank = None;
        for (from, to) in self.space.grid.slides(push) {
            let blank = *blank.get_or_insert(self.owners[to]);
            for (piece, cell) in [(self.owners[from], to), (blank, from)] {
                if piece != NO_PIECE {
                    self.child[usize::from(piece)] = cell as u16;
                }
            }
        }
        self.twins.iter().for_each(|twins| self.child[twins.clone()].sort_unstable());
    }

    fn pack<const WORDS: usize>(&self, cells: &[u16]) -> Key<WORDS> {
        let mut key = [0; WORDS];
        for (word, cells) in key.iter_mut().zip(cells.chunks(self.per_word)) {
            *word = cells.iter().rev().fold(0, |word, &cell| word << self.bits | u32::from(cell));
        }
        key
    }

    fn unpack<const WORDS: usize>(&mut self, key: Key<WORDS>) {
        for (mut word, cells) in key.into_iter().zip(self.cells.chunks_mut(self.per_word)) {
            for cell in cells {
                *cell = (word & ((1 << self.bits) - 1)) as u16;
                word >>= self.bits;
            }
        }
    }
}

//! Positions as short keys: the cells of everything but the commonest kind.

use std::ops::Range;

use crate::puzzle::{Cell, Domain, Move, MoveCursor, SolvedBoards, pieces};
use crate::search::space::PackedSpace;

/// Marks a cell that holds the commonest kind.
const NO_PIECE: u16 = u16::MAX;
/// Listing a goal position costs about as much as a node for each of this many cells.
const CELLS_A_NODE: usize = 32;

/// A key lists the cells of the blanks and tiles that are not of the commonest kind, kind by kind.
pub struct Packing<'a, const WORDS: usize> {
    domain: &'a Domain<'a>,
    goals: SolvedBoards,
    goal_count: f64,
    filler: Cell,
    pieces: Vec<Cell>,
    /// The runs of pieces that are alike, whose cells are kept in rising order.
    alike: Vec<Range<usize>>,
    /// The pieces that moves are listed from: the blanks, unless they are the filler.
    movers: usize,
    /// How many pieces the goal names.
    named: usize,
    bits: usize,
    per_word: usize,
    /// The position being expanded: its board, the piece on each cell, and the cell of each piece.
    board: Vec<Cell>,
    owners: Vec<u16>,
    cells: Vec<u16>,
    child: Vec<u16>,
}

/// The least length of a key.
pub fn words(domain: &Domain) -> usize {
    let counts = domain.goal.counts();
    (counts.iter().sum::<usize>() - counts[commonest(domain)])
        .div_ceil(u32::BITS as usize / cell_bits(domain))
}

fn commonest(domain: &Domain) -> usize {
    let counts = domain.goal.counts();
    (0..counts.len()).max_by_key(|&kind| counts[kind]).expect("there is a blank")
}

fn cell_bits(domain: &Domain) -> usize {
    (domain.grid.cells() - 1).ilog2() as usize + 1
}

impl<'a, const WORDS: usize> Packing<'a, WORDS> {
    pub fn new(domain: &'a Domain) -> Self {
        let (goal, start, commonest) = (&domain.goal, domain.puzzle.start(), commonest(domain));
        let (mut listed, mut alike, filler) = (Vec::new(), Vec::new(), Cell::from_index(commonest));
        for (kind, &count) in goal.counts().iter().enumerate().filter(|&(kind, _)| kind != commonest) {
            alike.extend((count > 1).then_some(listed.len()..listed.len() + count));
            listed.resize(listed.len() + count, Cell::from_index(kind));
        }
        Self {
            domain,
            goals: goal.solved_boards(),
            goal_count: goal.log2_solved_boards().exp2(),
            filler,
            movers: if filler == Cell::BLANK { listed.len() } else { goal.blanks() },
            named: pieces(goal.cells()).filter(|&(_, kind)| kind != commonest).count(),
            bits: cell_bits(domain),
            per_word: u32::BITS as usize / cell_bits(domain),
            board: start.iter().map(|&held| if held == Cell::WALL { held } else { filler }).collect(),
            owners: vec![NO_PIECE; start.len()],
            cells: vec![0; listed.len()],
            child: vec![0; listed.len()],
            pieces: listed,
            alike,
        }
    }

    fn place_child(&mut self, next: Move) {
        self.child.copy_from_slice(&self.cells);
        let blank = self.owners[next.blank()];
        for step in next.steps(self.domain.grid.shape()) {
            for (piece, cell) in [(self.owners[step.from()], step.blank()), (blank, step.from())] {
                if piece != NO_PIECE {
                    self.child[usize::from(piece)] = cell as u16;
                }
            }
        }
        self.alike.iter().for_each(|alike| self.child[alike.clone()].sort_unstable());
    }

    fn pack(&self, cells: &[u16]) -> [u32; WORDS] {
        let mut key = [0; WORDS];
        for (word, cells) in key.iter_mut().zip(cells.chunks(self.per_word)) {
            *word = cells.iter().rev().fold(0, |word, &cell| word << self.bits | u32::from(cell));
        }
        key
    }

    fn unpack(&mut self, key: [u32; WORDS]) {
        for (mut word, cells) in key.into_iter().zip(self.cells.chunks_mut(self.per_word)) {
            for cell in cells {
                *cell = (word & ((1 << self.bits) - 1)) as u16;
                word >>= self.bits;
            }
        }
    }
}

/// The cells of all but the filler, kind by kind.
fn listed_cells(board: &[Cell], filler: Cell) -> Vec<u16> {
    let mut listed: Vec<_> = pieces(board).filter(|&(cell, _)| board[cell] != filler).collect();
    listed.sort_by_key(|&(_, kind)| kind);
    listed.into_iter().map(|(cell, _)| cell as u16).collect()
}

impl<const WORDS: usize> PackedSpace for Packing<'_, WORDS> {
    type Key = [u32; WORDS];

    fn start(&self) -> Self::Key {
        self.pack(&listed_cells(self.domain.puzzle.start(), self.filler))
    }

    fn goal_count(&self) -> f64 {
        self.goal_count
    }

    fn next_goal(&mut self) -> Option<Self::Key> {
        let cells = listed_cells(self.goals.next_board()?, self.filler);
        Some(self.pack(&cells))
    }

    fn goal_cost(&self) -> u64 {
        self.board.len().div_ceil(CELLS_A_NODE) as u64
    }

    fn is_goal(&mut self, key: Self::Key) -> bool {
        self.unpack(key);
        let wishes =
            self.cells.iter().map(|&cell| self.domain.goal.cells()[usize::from(cell)]).zip(&self.pieces);
        wishes.clone().all(|(wanted, &piece)| wanted.accepts(piece))
            && wishes.filter(|&(wanted, _)| wanted != Cell::ANY).count() == self.named
    }

    fn expand(&mut self, key: Self::Key, children: &mut Vec<(Move, Self::Key)>) {
        self.unpack(key);
        for (piece, &cell) in self.cells.iter().enumerate() {
            (self.board[usize::from(cell)], self.owners[usize::from(cell)]) =
                (self.pieces[piece], piece as u16);
        }
        children.clear();
        let (Domain { grid, metric, .. }, mut cursor) = (self.domain, MoveCursor::default());
        while let Some(next) = cursor.next(grid, *metric, &self.board, &self.cells[..self.movers]) {
            self.place_child(next);
            children.push((next, self.pack(&self.child)));
        }
        for &cell in &self.cells {
            (self.board[usize::from(cell)], self.owners[usize::from(cell)]) = (self.filler, NO_PIECE);
        }
    }
}

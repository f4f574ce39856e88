//! Fills the dead ends of a walled board that has several blanks.
//!
//! One blank can never change what a dead end holds, so ears leave them out. With several, some can wait
//! inside while another brings the right tile to the mouth.

use super::builder::Builder;
use super::ears::Block;
use crate::budget::Budget;
use crate::puzzle::{Cell, Puzzle};
use crate::search::steps::Steps;

/// A solution in three parts, whose middle is yet to be found.
pub struct Cleared {
    pub opening: Steps,
    /// Its dead ends are right, and its blanks start and end outside them.
    pub rest: Puzzle,
    pub closing: Steps,
}

/// `None` if the puzzle is of another sort, or a dead end is too deep for its blanks.
pub fn clear(puzzle: &Puzzle, budget: &Budget) -> Option<Cleared> {
    let blank = puzzle.blanks().nth(1).filter(|_| puzzle.has_walls())?;
    let mut grid = puzzle.region();
    let home = puzzle.goal().iter().position(|&cell| cell == Cell::BLANK);
    let block = Block::nearest(&mut grid, home.unwrap_or(blank))?;
    let inside: Vec<_> = grid.open_cells().filter(|&cell| block.holds[cell]).collect();
    let mut outside = grid.by_distance(&inside);
    outside.retain(|&cell| !block.holds[cell]);
    let site = |board: &[Cell]| Site {
        builder: Builder::new(grid.clone(), board.to_vec(), Vec::new(), blank, budget.memory()),
        holds: &block.holds,
        outside: &outside,
    };

    let (mut start, mut goal) = (site(puzzle.start()), site(puzzle.goal()));
    start.gather()?;
    goal.gather()?;
    for &cell in outside.iter().rev() {
        budget.check().ok()?;
        let wanted = goal.builder.board[cell];
        if !wanted.accepts(start.builder.board[cell]) {
            start.replace(cell, wanted)?;
        }
        start.builder.grid.set_open(cell, false);
    }
    Some(Cleared {
        opening: start.builder.steps,
        rest: Puzzle::new(puzzle.shape(), start.builder.board, goal.builder.board).ok()?,
        closing: goal.builder.steps.reversed(),
    })
}

struct Site<'a> {
    builder: Builder,
    /// By cell: whether it is in the block.
    holds: &'a [bool],
    /// The other cells that the block leads to, nearest first.
    outside: &'a [usize],
}

impl Site<'_> {
    /// Brings every blank into the block.
    fn gather(&mut self) -> Option<()> {
        // Blanks in the way get pushed back out, but each walk brings a tile nearer.
        for _ in 0..self.holds.len() {
            let Builder { grid, board, .. } = &mut self.builder;
            let Some(&blank) = self.outside.iter().find(|&&cell| board[cell] == Cell::BLANK) else {
                return Some(());
            };
            let tile = grid.nearest(&[blank], |_, cell| self.holds[cell] && board[cell] != Cell::BLANK)?;
            let route = grid.way_back(tile);
            self.builder.blank = blank;
            route.into_iter().rev().skip(1).for_each(|cell| self.builder.step(cell));
        }
        None
    }

    fn replace(&mut self, cell: usize, wanted: Cell) -> Option<()> {
        let tile = self.find(wanted, cell)?;
        if !self.holds[tile] {
            let mouth = *self.empty(tile)?.first()?;
            let aside = self.builder.grid.neighbours(mouth).find(|&next| self.holds[next])?;
            self.drag(mouth, aside)?;
            self.builder.grid.set_open(aside, false);
            self.gather()?;
            self.builder.grid.set_open(aside, true);
        }
        let way_in = self.empty(cell)?;
        let tile = self.find(wanted, way_in[0]).filter(|&tile| self.holds[tile])?;
        self.drag(tile, way_in[0])?;
        for hop in way_in.windows(2) {
            self.builder.blank = hop[1];
            self.builder.step(hop[0]);
        }
        self.gather()
    }

    /// Fills the way from the block to a cell with blanks, which leaves that cell's tile at the mouth.
    /// Gives the way, mouth first.
    fn empty(&mut self, cell: usize) -> Option<Vec<usize>> {
        let mouth = self.builder.grid.nearest(&[cell], |_, cell| self.holds[cell])?;
        let way = self.builder.grid.way_back(mouth);
        for depth in (1..way.len()).rev() {
            self.in_block(mouth, |builder| builder.walk(mouth))?;
            way[1..=depth].iter().for_each(|&cell| self.builder.step(cell));
        }
        Some(way)
    }

    fn drag(&mut self, tile: usize, to: usize) -> Option<()> {
        self.in_block(tile, |builder| builder.drag(tile, to))
    }

    /// Works with the nearest blank in the block, and keeps it there.
    fn in_block(&mut self, near: usize, work: impl FnOnce(&mut Builder) -> Option<()>) -> Option<()> {
        let open: Vec<_> =
            self.outside.iter().copied().filter(|&cell| self.builder.grid.is_open(cell)).collect();
        open.iter().for_each(|&cell| self.builder.grid.set_open(cell, false));
        self.builder.blank = self.find(Cell::BLANK, near)?;
        work(&mut self.builder)?;
        open.iter().for_each(|&cell| self.builder.grid.set_open(cell, true));
        Some(())
    }

    fn find(&mut self, wanted: Cell, near: usize) -> Option<usize> {
        let Builder { grid, board, .. } = &mut self.builder;
        grid.nearest(&[near], |_, cell| board[cell] == wanted)
    }
}

//! Brings tiles home one ear at a time, without search.

use super::ears::{Block, Ear};
use crate::budget::Memory;
use crate::puzzle::Region;
use crate::puzzle::{Cell, Move};
use crate::search::steps::Steps;

/// The steps that take the blank round a square three times, which restores it.
const FULL_TURN: usize = 12;

/// A board on its way to a goal. One blank does the walking, and any others are carried like tiles.
pub struct Builder {
    pub grid: Region,
    pub board: Vec<Cell>,
    pub goal: Vec<Cell>,
    pub blank: usize,
    pub steps: Steps,
    /// By code: what is known of each kind.
    stock: Vec<Stock>,
}

#[derive(Clone, Copy, Default)]
struct Stock {
    held: u16,
    /// How many more may go on wildcards.
    spare: i16,
    /// Where one of them is.
    cell: u16,
}

impl Builder {
    pub fn new(grid: Region, board: Vec<Cell>, goal: Vec<Cell>, blank: usize, memory: &Memory) -> Self {
        Self { grid, board, goal, blank, steps: Steps::new(memory), stock: Vec::new() }
    }

    /// Closes every cell outside a block, which must hold the blank.
    pub fn confine_to(&mut self, block: &Block) {
        let codes = self.board.iter().filter(|&&cell| cell < Cell::WALL).map(|cell| code(*cell));
        self.stock = vec![Stock::default(); codes.max().unwrap_or(0) + 1];
        for (cell, &inside) in block.holds.iter().enumerate() {
            self.grid.set_open(cell, inside);
            if inside {
                let stock = &mut self.stock[code(self.board[cell])];
                *stock = Stock { held: stock.held + 1, spare: stock.spare + 1, cell: cell as u16 };
                if let Some(stock) = self.stock.get_mut(code(self.goal[cell])) {
                    stock.spare -= 1;
                }
            }
        }
    }

    /// Swaps the blank with the piece beside it.
    pub fn step(&mut self, to: usize) {
        self.steps.push(Move::new(to, self.blank));
        self.board.swap(to, self.blank);
        if let Some(stock) = self.stock.get_mut(code(self.board[self.blank])) {
            stock.cell = self.blank as u16;
        }
        self.blank = to;
    }

    /// Walks the blank to a cell, in long straight runs where it can.
    pub fn walk(&mut self, to: usize) -> Option<()> {
        while self.blank != to {
            let Some(next) = self.grid.toward(self.blank, to).next() else {
                let blank = self.blank;
                self.grid.nearest(&[to], |_, cell| cell == blank)?;
                while let Some(next) = self.grid.back(self.blank) {
                    self.step(next);
                }
                break;
            };
            self.step(next);
        }
        Some(())
    }

    /// Whether an ear holds what the goal wants, and can be closed as it is.
    pub fn is_filled(&self, ear: &Ear) -> bool {
        ear.cells.iter().enumerate().all(|(index, &cell)| {
            let is_spent =
                |&&other: &&usize| self.goal[other] == Cell::ANY && self.board[other] == self.board[cell];
            let fits = match self.goal[cell] {
                Cell::ANY => {
                    let spent = ear.cells[..index].iter().filter(is_spent).count();
                    self.stock[code(self.board[cell])].spare > spent as i16
                }
                wanted => wanted == self.board[cell],
            };
            fits && cell != self.blank
        })
    }

    /// Fills and closes the next ear. Its tiles enter at one end, like a train.
    pub fn fill(&mut self, ear: &Ear) -> Option<()> {
        if self.is_filled(ear) {
            for &cell in &ear.cells {
                self.claim(cell, self.goal[cell]);
                self.grid.set_open(cell, false);
            }
            return Some(());
        }
        let (first, last) = (ear.cells[0], *ear.cells.last()?);
        let tile = self.find(self.goal[first], last)?;
        self.claim(tile, self.goal[first]);
        self.drag(tile, last)?;
        self.grid.set_open(last, false);
        if ear.cells.contains(&self.blank) {
            self.walk(ear.exit)?;
        }
        ear.cells.iter().for_each(|&cell| self.grid.set_open(cell, false));
        for (entered, &cell) in ear.cells.iter().enumerate().skip(1) {
            let wanted = self.goal[cell];
            let tile = self.find(wanted, ear.entry).or_else(|| self.rescue(wanted, ear, entered))?;
            self.claim(tile, wanted);
            self.drag(tile, ear.entry)?;
            self.holding(ear.entry, |builder| builder.walk(ear.exit))?;
            self.advance(ear)?;
        }
        Some(())
    }

    /// Turns the last square until it meets the goal. Fails on the wrong parity.
    pub fn turn_core(&mut self, core: &[usize; 4]) -> Option<()> {
        let first = core.iter().position(|&cell| cell == self.blank)?;
        let corner = |stride: usize, steps: usize| (first + stride * steps) % core.len();
        let steps_needed = |stride: usize| {
            let mut held = core.map(|cell| self.board[cell]);
            (0..FULL_TURN).find(|&steps| {
                let is_met = core.iter().zip(held).all(|(&cell, held)| self.goal[cell].accepts(held));
                held.swap(corner(stride, steps), corner(stride, steps + 1));
                is_met
            })
        };
        let both_ways = [1, core.len() - 1].into_iter();
        let (steps, stride) = both_ways.filter_map(|stride| Some((steps_needed(stride)?, stride))).min()?;
        (1..=steps).for_each(|step| self.step(core[corner(stride, step)]));
        Some(())
    }

    fn suits(stock: &[Stock], wanted: Cell, held: Cell) -> bool {
        if wanted == Cell::ANY { stock[code(held)].spare > 0 } else { wanted == held }
    }

    fn claim(&mut self, tile: usize, wanted: Cell) {
        self.stock[code(self.board[tile])].spare -= i16::from(wanted == Cell::ANY);
    }

    /// The nearest open cell whose piece suits a cell of the goal.
    fn find(&mut self, wanted: Cell, near: usize) -> Option<usize> {
        let Self { grid, board, blank, stock, .. } = self;
        match stock.get(code(wanted)) {
            Some(only) if only.held == 1 && wanted.is_tile() => {
                Some(usize::from(only.cell)).filter(|&cell| grid.is_open(cell))
            }
            _ => grid.nearest(&[near], |_, cell| cell != *blank && Self::suits(stock, wanted, board[cell])),
        }
    }

    /// Frees a tile that lies ahead of the train: runs it out, parks it, and backs the train up again.
    fn rescue(&mut self, wanted: Cell, ear: &Ear, entered: usize) -> Option<usize> {
        let ahead = &ear.cells[..ear.cells.len() - entered];
        let depth = ahead.iter().position(|&cell| Self::suits(&self.stock, wanted, self.board[cell]))?;
        (0..=depth).try_for_each(|_| self.advance(ear))?;
        let parking = self.grid.neighbours(ear.exit).find(|&cell| cell != ear.entry)?;
        self.drag(ear.exit, parking)?;
        for _ in 0..=depth {
            self.holding(parking, |builder| builder.walk(ear.entry))?;
            ear.cells.iter().rev().chain([&ear.exit]).for_each(|&cell| self.step(cell));
        }
        Some(parking)
    }

    /// Shifts everything in an ear one cell toward its exit.
    fn advance(&mut self, ear: &Ear) -> Option<()> {
        self.walk(ear.exit)?;
        ear.cells.iter().chain([&ear.entry]).for_each(|&cell| self.step(cell));
        Some(())
    }

    /// Moves a tile to a cell. It zigzags where it can, as a turn takes three steps and a straight five.
    pub fn drag(&mut self, mut tile: usize, to: usize) -> Option<()> {
        while tile != to {
            let handiest =
                self.grid.toward(tile, to).min_by_key(|&next| self.grid.distance(next, self.blank));
            let Some(next) = handiest else {
                return self.grid.route(tile, to)?.windows(2).try_for_each(|hop| self.nudge(hop[0], hop[1]));
            };
            self.nudge(tile, next)?;
            tile = next;
        }
        Some(())
    }

    fn nudge(&mut self, tile: usize, next: usize) -> Option<()> {
        self.holding(tile, |builder| builder.walk(next))?;
        self.step(tile);
        Some(())
    }

    fn holding(&mut self, cell: usize, work: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.grid.set_open(cell, false);
        let outcome = work(self);
        self.grid.set_open(cell, true);
        outcome
    }
}

pub fn code(cell: Cell) -> usize {
    cell.code().into()
}

//! Brings tiles home one ear at a time, without search.

use super::ears::{Block, Ear};
use crate::budget::{Budget, Memory, Stop};
use crate::puzzle::{Cell, Goal, Move, Region};
use crate::search::steps::Steps;

/// A tick takes up to some 20 microseconds on the largest boards.
const TICKS_PER_CHECK: usize = 64;

/// A board on its way to a goal. One blank does the walking, and any others are carried like tiles.
pub struct Builder {
    pub grid: Region,
    pub board: Vec<Cell>,
    pub goal: Vec<Cell>,
    pub blank: usize,
    pub steps: Steps,
    /// By [`Cell::index`].
    supply: Vec<Supply>,
    budget: Option<Budget>,
    ticks: usize,
    stopped: Result<(), Stop>,
}

/// What is known of a kind.
struct Supply {
    is_alone: bool,
    /// How many more may go on wildcards.
    spare: i16,
    /// Where one of them is.
    cell: u16,
}

impl Builder {
    pub fn new(grid: Region, board: Vec<Cell>, goal: Vec<Cell>, blank: usize, memory: &Memory) -> Self {
        Self {
            grid,
            board,
            goal,
            blank,
            steps: Steps::new(memory),
            supply: Vec::new(),
            budget: None,
            ticks: 0,
            stopped: Ok(()),
        }
    }

    /// Makes its work fail once the budget is spent.
    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: Some(budget.clone()), ..self }
    }

    /// Why some work failed, unless it could not be done.
    pub fn check(&self) -> Result<(), Stop> {
        self.steps.check().and(self.stopped)
    }

    /// Counts a piece of work that takes at most a flood and a walk. Fails if it is time to stop.
    pub fn tick(&mut self) -> Option<()> {
        if self.ticks.is_multiple_of(TICKS_PER_CHECK) {
            self.stopped = self.stopped.and(self.budget.as_ref().map_or(Ok(()), Budget::check));
        }
        self.ticks += 1;
        self.check().ok()
    }

    /// Closes every cell outside a block, which must hold the blank.
    pub fn confine_to(&mut self, block: &Block) {
        block.holds.iter().enumerate().for_each(|(cell, &inside)| self.grid.set_open(cell, inside));
        self.take_stock();
    }

    /// Notes what the open cells hold and want.
    pub fn take_stock(&mut self) {
        let goal = Goal::within(&self.board, &self.goal, |cell| self.grid.is_open(cell));
        let supply = |(kind, &held)| Supply { is_alone: held == 1, spare: goal.spare(kind) as i16, cell: 0 };
        self.supply = goal.counts().iter().enumerate().map(supply).collect();
        self.grid.open_cells().for_each(|cell| self.supply[self.board[cell].index()].cell = cell as u16);
    }

    /// Swaps the blank with the piece beside it.
    pub fn step(&mut self, to: usize) {
        self.steps.push(Move::new(to, self.blank));
        self.board.swap(to, self.blank);
        if let Some(supply) = self.supply.get_mut(self.board[self.blank].index()) {
            supply.cell = self.blank as u16;
        }
        self.blank = to;
    }

    /// Moves a blank along a path that starts on it, and makes it the one that walks.
    pub fn follow(&mut self, path: impl IntoIterator<Item = usize>) {
        let mut path = path.into_iter();
        self.blank = path.next().unwrap_or(self.blank);
        path.for_each(|cell| self.step(cell));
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
        self.are_met(&ear.cells) && !ear.cells.contains(&self.blank)
    }

    /// Whether some cells can keep what they hold, with enough left for the others.
    pub fn are_met(&self, cells: &[usize]) -> bool {
        cells.iter().enumerate().all(|(index, &cell)| {
            let is_spent =
                |&&other: &&usize| self.goal[other] == Cell::ANY && self.board[other] == self.board[cell];
            match self.goal[cell] {
                Cell::ANY => {
                    let spent = cells[..index].iter().filter(is_spent).count();
                    self.supply[self.board[cell].index()].spare > spent as i16
                }
                wanted => wanted == self.board[cell],
            }
        })
    }

    /// Closes cells that are met.
    pub fn keep(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.claim(cell, self.goal[cell]);
            self.grid.set_open(cell, false);
        }
    }

    /// Fills and closes the next ear. Its tiles enter at one end, like a train.
    pub fn fill(&mut self, ear: &Ear) -> Option<()> {
        if self.is_filled(ear) {
            self.keep(&ear.cells);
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

    fn suits(supply: &[Supply], wanted: Cell, held: Cell) -> bool {
        if wanted == Cell::ANY { supply[held.index()].spare > 0 } else { wanted == held }
    }

    /// Sets the piece on a cell aside for a wish of the goal.
    pub fn claim(&mut self, tile: usize, wanted: Cell) {
        self.supply[self.board[tile].index()].spare -= i16::from(wanted == Cell::ANY);
    }

    /// The nearest open cell whose piece suits a cell of the goal.
    fn find(&mut self, wanted: Cell, near: usize) -> Option<usize> {
        let blank = self.blank;
        self.find_among(wanted, near, |cell, _| cell != blank)
    }

    /// The same among some cells and their pieces. A tile that is alone of its kind is taken as it is.
    pub fn find_among(
        &mut self,
        wanted: Cell,
        near: usize,
        among: impl Fn(usize, Cell) -> bool,
    ) -> Option<usize> {
        let Self { grid, board, supply, .. } = self;
        match supply.get(wanted.index()) {
            Some(only) if only.is_alone && wanted.is_tile() => {
                Some(usize::from(only.cell)).filter(|&cell| grid.is_open(cell))
            }
            _ => grid.nearest(&[near], |_, cell| {
                Self::suits(supply, wanted, board[cell]) && among(cell, board[cell])
            }),
        }
    }

    /// Frees a tile that lies ahead of the train: runs it out, parks it, and backs the train up again.
    fn rescue(&mut self, wanted: Cell, ear: &Ear, entered: usize) -> Option<usize> {
        let ahead = &ear.cells[..ear.cells.len() - entered];
        let depth = ahead.iter().position(|&cell| Self::suits(&self.supply, wanted, self.board[cell]))?;
        (0..=depth).try_for_each(|_| self.advance(ear))?;
        let parking = self.grid.neighbours(ear.exit).find(|&cell| cell != ear.entry)?;
        self.drag(ear.exit, parking)?;
        for _ in 0..=depth {
            self.holding(parking, |builder| builder.walk(ear.entry))?;
            self.retreat(ear)?;
        }
        Some(parking)
    }

    /// Shifts everything in an ear one cell toward its exit.
    pub fn advance(&mut self, ear: &Ear) -> Option<()> {
        self.walk(ear.exit)?;
        ear.cells.iter().chain([&ear.entry]).for_each(|&cell| self.step(cell));
        self.tick()
    }

    /// Shifts everything in an ear one cell toward its entry.
    pub fn retreat(&mut self, ear: &Ear) -> Option<()> {
        self.walk(ear.entry)?;
        ear.cells.iter().rev().chain([&ear.exit]).for_each(|&cell| self.step(cell));
        self.tick()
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
        self.tick()
    }

    /// Does some work with an open cell closed, so that its piece stays.
    pub fn holding<T>(&mut self, cell: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.grid.set_open(cell, false);
        let outcome = work(self);
        self.grid.set_open(cell, true);
        outcome
    }
}

//! How far tiles are from any cell where they may end. This module has its own measure, as the
//! solver's are free to improve.

use std::collections::VecDeque;

use super::deck::Deck;
use crate::budget::{Budget, Reservation, Stop};
use crate::puzzle::{Cell, Move, Shape};

pub(super) struct Manhattan {
    shape: Shape,
    /// By kind.
    homes: Vec<Homes>,
    _memory: Reservation,
}

enum Homes {
    One(usize),
    /// The distance from each cell to the nearest.
    Several(Vec<u8>),
}

impl Manhattan {
    pub fn new(deck: &Deck, budget: &Budget) -> Result<Self, Stop> {
        let shape = deck.shape;
        let mut memory = budget.memory().reserve(0)?;
        let homes = |kind: usize| {
            let tile = Cell::tile(kind);
            let is_spare = deck.spare.binary_search(&tile).is_ok();
            let is_home =
                |&cell: &usize| deck.goal[cell] == tile || (is_spare && deck.goal[cell] == Cell::ANY);
            let cells: VecDeque<_> = (0..shape.cells()).filter(is_home).collect();
            if cells.len() == 1 {
                return Ok(Homes::One(cells[0]));
            }
            budget.check()?;
            memory.resize(memory.bytes() + shape.cells())?;
            Ok(Homes::Several(nearest(shape, cells)))
        };
        let homes = (0..deck.census().len() - 1).map(homes).collect::<Result<_, Stop>>()?;
        Ok(Self { shape, homes, _memory: memory })
    }

    /// What a legal move adds to the sum over all tiles, which is 0 on a solved board.
    pub fn gain(&self, board: &[Cell], next: Move) -> i32 {
        let gain = |step: Move| {
            self.away(board[step.from()], step.blank()) - self.away(board[step.from()], step.from())
        };
        next.steps(self.shape).map(gain).sum()
    }

    fn away(&self, tile: Cell, cell: usize) -> i32 {
        match tile.kind().map(|kind| &self.homes[kind]) {
            Some(Homes::One(home)) => self.shape.distance(cell, *home) as i32,
            Some(Homes::Several(distances)) => distances[cell].into(),
            None => 0,
        }
    }
}

fn nearest(shape: Shape, mut queue: VecDeque<usize>) -> Vec<u8> {
    let mut distances = vec![u8::MAX; shape.cells()];
    queue.iter().for_each(|&home| distances[home] = 0);
    while let Some(cell) = queue.pop_front() {
        for next in crate::puzzle::Direction::ALL.into_iter().filter_map(|way| shape.step(cell, way)) {
            if distances[next] == u8::MAX {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

//! Each tile's distance, around walls, to the nearest cell where it may end.

use super::super::Space;
use super::super::stock::{BLANKS, thing, things};

/// Caps the set-up at a fraction of a millisecond.
const MOST_ENTRIES: usize = 40_000;

pub struct Routes {
    /// By kind, then cell.
    distances: Vec<Vec<u16>>,
    pub total: u32,
}

impl Routes {
    /// `None` where these would cost too much, or tell no more than the cuts do.
    pub fn new(space: &Space) -> Option<Self> {
        let (stock, goal) = (&space.stock, space.puzzle.goal());
        let kinds = BLANKS + 1..stock.held.len();
        let has_named_twins = kinds.clone().any(|code| stock.held[code] > stock.spare[code].max(1));
        if kinds.len() * goal.len() > MOST_ENTRIES || !(has_named_twins || space.puzzle.has_walls()) {
            return None;
        }
        let distances = kinds.map(|code| {
            let may_end = |&cell: &usize| match stock.spare[code] {
                0 => goal[cell] == thing(code),
                _ => goal[cell].accepts(thing(code)),
            };
            space.grid.distances((0..goal.len()).filter(may_end))
        });
        let mut routes = Self { distances: distances.collect(), total: 0 };
        let tiles = things(space.puzzle.start()).filter(|&(_, code)| code != BLANKS);
        routes.total = tiles.map(|(cell, code)| routes.distance(code, cell)).sum();
        Some(routes)
    }

    pub fn distance(&self, code: usize, cell: usize) -> u32 {
        self.distances[code - 1][cell].into()
    }

    #[inline]
    pub fn slide(&mut self, code: usize, from: usize, to: usize) {
        self.total = self.total + self.distance(code, to) - self.distance(code, from);
    }
}

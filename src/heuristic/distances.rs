//! Each tile's distance to the nearest cell where it may end. Without walls, their sum is the Manhattan distance.

use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Goal, Region, pieces};

/// Seeded scrambles depend on these very numbers.
pub struct TileDistances {
    region: Region,
    /// By kind.
    ends: Vec<Ends>,
    tables: ChargedVec<u16>,
}

#[derive(Clone, Copy)]
enum Ends {
    /// The blank, which is no tile.
    Anywhere,
    /// One cell, with no wall on the way to it.
    One(u16),
    /// Where the kind's distances by cell begin.
    Table(u32),
}

impl TileDistances {
    /// Tiles keep to the open cells of `region`. One that has no way counts 0.
    pub fn new(goal: &Goal, mut region: Region, budget: &Budget) -> Result<Self, Stop> {
        let has_walls = region.open_cells().count() < region.shape().cells();
        let (mut ends, mut tables) = (vec![Ends::Anywhere], ChargedVec::new(budget.memory()));
        for kind in 1..goal.counts().len() {
            ends.push(match goal.ends(kind).collect::<Vec<_>>()[..] {
                [only] if !has_walls => Ends::One(only as u16),
                ref cells => {
                    let first = tables.len() as u32;
                    budget.check()?;
                    tables.extend(region.distances(cells).into_iter())?;
                    Ends::Table(first)
                }
            });
        }
        Ok(Self { region, ends, tables })
    }

    #[inline]
    pub fn of(&self, piece: Cell, cell: usize) -> u32 {
        match self.ends[piece.index()] {
            Ends::Anywhere => 0,
            Ends::One(home) => self.region.distance(cell, home.into()) as u32,
            Ends::Table(first) => self.tables[first as usize + cell].into(),
        }
    }

    /// What a step of this tile adds to the sum.
    #[inline]
    pub fn change(&self, tile: Cell, from: usize, to: usize) -> i32 {
        self.of(tile, to) as i32 - self.of(tile, from) as i32
    }

    pub fn sum(&self, board: &[Cell]) -> u32 {
        pieces(board).map(|(cell, _)| self.of(board[cell], cell)).sum()
    }
}

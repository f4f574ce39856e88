//! The least-cost assignment of like tiles to the cells where they may end, by distances round walls.
//!
//! Each kind is a transport problem on the grid itself, which has far fewer edges than there are pairs of a
//! tile and a home.

use super::flow::Network;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Domain, Region, TileMetric, pieces};

/// A cell's edges in the network and in its copy, and its part of the searches' arrays.
const BYTES_A_CELL: usize = 400;

/// Works kind by kind, and can be resumed.
pub struct Assignment<'a> {
    domain: &'a Domain<'a>,
    /// By kind: the cells that hold it at the start.
    starts: Vec<Vec<usize>>,
    region: Region,
    next_kind: usize,
    steps: u32,
}

impl<'a> Assignment<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        let mut starts = vec![Vec::new(); domain.goal.counts().len()];
        pieces(domain.puzzle.start()).for_each(|(cell, kind)| starts[kind].push(cell));
        Self { domain, starts, region: domain.puzzle.region(), next_kind: Cell::BLANK.index() + 1, steps: 0 }
    }

    /// Whether it can say more than the Manhattan distance does.
    pub fn is_informative(domain: &Domain) -> bool {
        let (goal, mut kinds) = (&domain.goal, 1..domain.goal.counts().len());
        domain.puzzle.has_walls() || kinds.any(|kind| goal.counts()[kind] > 1)
    }

    /// A true bound at any time, from the kinds that are done.
    pub fn bound(&self) -> u32 {
        let [height, width] = self.domain.grid.shape().lines();
        match self.domain.metric {
            TileMetric::Single => self.steps,
            TileMetric::Multi => self.steps.div_ceil(height.max(width) as u32 - 1),
        }
    }

    pub fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let _scratch = budget.memory().reserve(BYTES_A_CELL * self.domain.grid.cells())?;
        let mut roads = None;
        while let Some(starts) = self.starts.get(self.next_kind) {
            budget.check()?;
            self.steps += match (&starts[..], self.domain.goal.only_home(self.next_kind)) {
                (&[start], Some(home)) => {
                    self.region.route(start, home).map_or(0, |way| way.len() as u32 - 1)
                }
                _ => self.transport(
                    self.next_kind,
                    roads.get_or_insert_with(|| roads_of(self.domain)),
                    budget,
                )?,
            };
            self.next_kind += 1;
        }
        Ok(())
    }

    fn transport(&self, kind: usize, roads: &Network, budget: &Budget) -> Result<u32, Stop> {
        let (goal, cells, mut network) = (&self.domain.goal, self.domain.grid.cells(), roads.clone());
        let [source, spare, sink] = [cells, cells + 1, cells + 2];
        self.starts[kind].iter().for_each(|&start| network.connect(source, start, 1, 0));
        goal.homes(kind).for_each(|home| network.connect(home, sink, 1, 0));
        if goal.spare(kind) > 0 {
            goal.wildcards().for_each(|wildcard| network.connect(wildcard, spare, 1, 0));
            network.connect(spare, sink, goal.spare(kind) as u16, 0);
        }
        network.least_cost(source, sink, budget)
    }
}

/// The grid, in which any number of tiles may cross a side at a step each, and three more nodes.
fn roads_of(Domain { grid, puzzle, .. }: &Domain) -> Network {
    let mut network = Network::new(grid.cells() + 3);
    for (cell, _) in pieces(puzzle.start()) {
        grid.neighbours(cell).for_each(|next| network.connect(cell, next, grid.cells() as u16, 1));
    }
    network
}

//! An order in which to finish cells, so that the blank can always get round any tile in the rest.
//!
//! This is an ear decomposition, read backward. Without walls it peels one ring after another toward
//! the blank's home, a cell at a time and in pairs at corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::Region;

/// A path of cells that joins two others, which are finished later.
#[derive(Clone, Debug)]
pub struct Ear {
    pub cells: Vec<usize>,
    /// Beside the first cell.
    pub exit: usize,
    /// Beside the last cell. It is the exit too if the ear is a ring or a single cell on a bridge.
    pub entry: usize,
}

/// A biconnected component with a cycle. One blank cannot take a tile out of it.
#[derive(Clone, Debug)]
pub struct Block {
    /// In the order of finishing.
    pub ears: Vec<Ear>,
    /// The ring that is left at the end, in order around it.
    pub core: Vec<usize>,
    pub holds: Vec<bool>,
}

impl Block {
    /// The block whose core is a shortest ring through `first`, which is its first cell.
    pub fn through(grid: &mut Region, first: usize) -> Option<Self> {
        let core = square_at(grid, first).map(Vec::from).or_else(|| shortest_ring(grid, first))?;
        Some(Self::around(grid, &core))
    }

    fn around(grid: &Region, core: &[usize]) -> Self {
        let mut block =
            Self { ears: Vec::new(), core: core.to_vec(), holds: vec![false; grid.shape().cells()] };
        let mut outside = grid.clone();
        let mut queued = block.holds.clone();
        let mut frontier = BinaryHeap::new();
        let mut added = core.to_vec();
        loop {
            for &cell in &added {
                block.holds[cell] = true;
                outside.set_open(cell, false);
            }
            for next in added.drain(..).flat_map(|cell| outside.neighbours(cell)) {
                if !std::mem::replace(&mut queued[next], true) {
                    frontier.push(Reverse((turn(grid, core, next), next)));
                }
            }
            let Some(Reverse((_, first))) = frontier.pop() else { break };
            if let Some(ear) = block.shortest_ear(grid, &mut outside, first) {
                added.extend(&ear.cells);
                block.ears.push(ear);
            }
        }
        block.ears.reverse();
        block
    }

    /// The block whose core is the square nearest to a cell.
    pub fn nearest(grid: &mut Region, cell: usize) -> Option<Self> {
        let corner = grid.nearest(&[cell], |grid, corner| square_at(grid, corner).is_some())?;
        Self::through(grid, corner)
    }

    fn shortest_ear(&self, grid: &Region, outside: &mut Region, first: usize) -> Option<Ear> {
        let held_beside = |cell| grid.neighbours(cell).filter(|&next| self.holds[next]);
        let exit = held_beside(first).next().filter(|_| !self.holds[first])?;
        let entry_from = |cell| held_beside(cell).find(|&next| next != exit);
        let last = outside.nearest(&[first], |_, cell| entry_from(cell).is_some())?;
        let mut cells = outside.way_back(last);
        cells.reverse();
        Some(Ear { cells, exit, entry: entry_from(last)? })
    }
}

fn square_at(grid: &Region, corner: usize) -> Option<[usize; 4]> {
    let pairs = grid.neighbours(corner).flat_map(|a| grid.neighbours(corner).map(move |b| (a, b)));
    pairs
        .filter(|&(a, b)| grid.place(a).0 != grid.place(corner).0 && grid.place(b).0 == grid.place(corner).0)
        .map(|(a, b)| [corner, a, a + b - corner, b])
        .find(|square| grid.is_open(square[2]))
}

fn shortest_ring(grid: &mut Region, first: usize) -> Option<Vec<usize>> {
    let beside: Vec<_> = grid.neighbours(first).collect();
    grid.set_open(first, false);
    let ways_round = beside.iter().filter_map(|&from| {
        let to = grid.nearest(&[from], |_, cell| cell != from && beside.contains(&cell))?;
        Some([vec![first], grid.way_back(to)].concat())
    });
    let ring = ways_round.min_by_key(Vec::len);
    grid.set_open(first, true);
    ring
}

/// Orders cells by their ring around the core, then along it. Rings run in alternate directions, so
/// that each starts where the last one ended.
fn turn(grid: &Region, core: &[usize], cell: usize) -> (isize, isize) {
    let (near, far, at) = (grid.place(core[0]), grid.place(core[core.len() / 2]), grid.place(cell));
    // In half cells from the core's centre.
    let down = (2 * at.0) as isize - (near.0 + far.0) as isize;
    let right = (2 * at.1) as isize - (near.1 + far.1) as isize;
    let ring = down.abs().max(right.abs());
    // From the ring's bottom right corner, so that the seam lies where a canonical goal has no cells.
    let along = (2 * ring - down - right) * if down > right { -1 } else { 1 };
    (ring, if ring / 2 % 2 == 0 { along } else { -along })
}

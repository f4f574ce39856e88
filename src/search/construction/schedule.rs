//! The order in which a room with several blanks is finished: from the leaves of its tree of components inward.
//!
//! It never takes away a junction or a cycle that the tiles of some open cell still need for passing each other.

use super::ears::{Block, Ear};
use crate::puzzle::Region;
use crate::puzzle::solvability::components::{Component, Components};

pub struct Schedule {
    /// A bridge's far cell is an ear of its own, and so is a ring less the cell where it is attached.
    pub ears: Vec<Ear>,
    /// How many of them lie outside the largest block. They come first.
    pub outer_ears: usize,
    /// All the room's cells in the order of finishing. The last two are never closed.
    pub cells: Vec<usize>,
}

impl Schedule {
    /// For the open cells, which have a junction. The work ends near `home` in the largest component.
    pub fn new(grid: &Region, home: usize) -> Option<Self> {
        let mut grid = grid.clone();
        let largest =
            Components::new(&grid, home).all.into_iter().max_by_key(|component| component.cells.len())?;
        let (room, first) = (grid.clone(), largest.cells[0]);
        let block = (largest.cycles > 0).then(|| {
            grid.open_only(&largest.cells);
            Block::nearest(&mut grid, first).or_else(|| Block::through(&mut grid, first))
        });
        let block = block.flatten();
        let root = match &block {
            Some(block) => block.core[0],
            None => grid.nearest(&[home], |grid, cell| grid.degree(cell) > 2)?,
        };

        let mut others = Components::new(&room, root).all;
        others.retain(|component| !block.as_ref().is_some_and(|block| block.holds[component.cells[1]]));
        let (inner_ears, mut ring) = block.map_or_else(Default::default, |block| (block.ears, block.core));
        let inner_cells = inner_ears.iter().flat_map(|ear| &ear.cells).chain(ring.iter().skip(1));
        let mut ears = hanging_ears(&mut grid, &others, inner_cells.copied().chain([root]).collect())?;
        let outer_ears = ears.len();
        ears.extend(inner_ears);

        // The last ring needs a cell beside it, for one tile to wait on while the others go round.
        let mut cells: Vec<_> = ears.iter().flat_map(|ear| &ear.cells).copied().collect();
        let (siding, junction) = (cells.pop()?, ears.last()?.entry);
        if let Some(place) = ring.iter().position(|&cell| cell == junction) {
            ring.rotate_left(place);
            cells.extend(&ring[1..]);
            ears.push(attached(&ring));
        }
        cells.extend([junction, siding]);
        Some(Self { ears, outer_ears, cells })
    }
}

/// The ears of the components that hang from some cells, and from theirs in turn. They are found last first.
fn hanging_ears(grid: &mut Region, components: &[Component], mut cells: Vec<usize>) -> Option<Vec<Ear>> {
    let mut hanging = vec![Vec::new(); grid.shape().cells()];
    components.iter().for_each(|component| hanging[component.cells[0]].push(component));
    let mut ears = Vec::new();
    while let Some(cell) = cells.pop() {
        let first = ears.len();
        for component in &hanging[cell] {
            if component.cycles == 0 {
                ears.push(attached(&component.cells));
            } else {
                grid.open_only(&component.cells);
                let block = Block::through(grid, cell)?;
                ears.extend([attached(&block.core)].into_iter().chain(block.ears.into_iter().rev()));
            }
        }
        // All of these outlast whatever lies beyond any of them, as they make this cell a junction.
        cells.extend(ears[first..].iter().rev().flat_map(|ear| &ear.cells));
    }
    ears.reverse();
    Some(ears)
}

/// A ring or a bridge, as an ear on its first cell.
fn attached(cells: &[usize]) -> Ear {
    Ear { cells: cells[1..].to_vec(), exit: cells[0], entry: cells[0] }
}

//! The order in which a room with several blanks is finished: from the leaves of its tree of components inward.
//!
//! It never takes away a junction or a cycle that the tiles of some open cell still need for passing each other.

use super::ears::{Block, Ear};
use crate::puzzle::Region;
use crate::puzzle::solvability::components::Components;

pub struct Schedule {
    /// A bridge's far cell is an ear of its own, and so is a ring less the cell where it is attached.
    pub ears: Vec<Ear>,
    /// How many of them lie outside the largest block. They come first.
    pub outer_ears: usize,
    /// All the room's cells in the order of finishing. The last two are never closed.
    pub cells: Vec<usize>,
}

struct Planner {
    grid: Region,
    components: Components,
    /// By cell: the components that hang from it.
    hanging: Vec<Vec<usize>>,
    ears: Vec<Ear>,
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

        let components = Components::new(&room, root);
        let mut hanging = vec![Vec::new(); grid.shape().cells()];
        for (number, component) in components.all.iter().enumerate() {
            if !block.as_ref().is_some_and(|block| block.holds[component.cells[1]]) {
                hanging[component.cells[0]].push(number);
            }
        }
        let mut planner = Planner { grid, components, hanging, ears: Vec::new() };
        let (inner_ears, mut ring) = block.map_or_else(Default::default, |block| (block.ears, block.core));
        planner.finish_below_block(&inner_ears, &ring)?;
        planner.finish_below(root)?;
        let outer_ears = planner.ears.len();

        // The last ring needs a cell beside it, for one tile to wait on while the others go round.
        let mut ears = planner.ears;
        ears.extend(inner_ears);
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

impl Planner {
    /// Everything that hangs from a cell. The first cells of its bridges come last, as they make it a junction.
    fn finish_below(&mut self, cell: usize) -> Option<()> {
        let hanging = std::mem::take(&mut self.hanging[cell]).into_iter();
        let (bridges, blocks): (Vec<_>, Vec<_>) =
            hanging.partition(|&number| self.components.all[number].cycles == 0);
        let bridges: Vec<_> =
            bridges.into_iter().map(|number| attached(&self.components.all[number].cells)).collect();
        bridges.iter().try_for_each(|bridge| self.finish_below(bridge.cells[0]))?;
        for number in blocks {
            self.grid.open_only(&self.components.all[number].cells);
            let (ears, ring) = Block::through(&mut self.grid, cell).map(|block| (block.ears, block.core))?;
            self.finish_below_block(&ears, &ring)?;
            self.ears.extend(ears.into_iter().chain([attached(&ring)]));
        }
        self.ears.extend(bridges);
        Some(())
    }

    /// All that hangs from a block, but from its first cell.
    fn finish_below_block(&mut self, ears: &[Ear], core: &[usize]) -> Option<()> {
        let mut cells = ears.iter().flat_map(|ear| &ear.cells).chain(core.iter().skip(1));
        cells.try_for_each(|&cell| self.finish_below(cell))
    }
}

/// A ring or a bridge, as an ear on its first cell.
fn attached(cells: &[usize]) -> Ear {
    Ear { cells: cells[1..].to_vec(), exit: cells[0], entry: cells[0] }
}

//! The order in which a room with several blanks is finished: from the leaves of its tree of components inward.
//!
//! It never takes away a junction or a cycle that the tiles of some open cell still need for passing each other.

use super::ears::{Block, Ear};
use crate::puzzle::Region;
use crate::puzzle::solvability::components::Components;

pub struct Schedule {
    /// A bridge's far cell is an ear of its own, and so is a ring less the cell where it is attached.
    pub ears: Vec<Ear>,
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
        let mut ring = block.map_or(Some(Vec::new()), |block| planner.finish_all_but_core(block))?;
        planner.finish_below(root)?;

        // The last ring needs a cell beside it, for one tile to wait on while the others go round.
        let mut ears = planner.ears;
        let mut cells: Vec<_> = ears.iter().flat_map(|ear| &ear.cells).copied().collect();
        let (siding, junction) = (cells.pop()?, ears.last()?.entry);
        if let Some(place) = ring.iter().position(|&cell| cell == junction) {
            ring.rotate_left(place);
            cells.extend(&ring[1..]);
            ears.push(attached(&ring));
        }
        cells.extend([junction, siding]);
        Some(Self { ears, cells })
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
            let block = Block::through(&mut self.grid, cell)?;
            let ring = self.finish_all_but_core(block)?;
            self.ears.push(attached(&ring));
        }
        self.ears.extend(bridges);
        Some(())
    }

    /// A block's ears, and all that hangs from it but from its first cell. Gives its core.
    fn finish_all_but_core(&mut self, Block { ears, core, holds }: Block) -> Option<Vec<usize>> {
        // Blocks nest deeply, and each of these is as large as the board.
        drop(holds);
        for ear in ears {
            ear.cells.iter().try_for_each(|&cell| self.finish_below(cell))?;
            self.ears.push(ear);
        }
        core[1..].iter().try_for_each(|&cell| self.finish_below(cell))?;
        Some(core)
    }
}

/// A ring or a bridge, as an ear on its first cell.
fn attached(cells: &[usize]) -> Ear {
    Ear { cells: cells[1..].to_vec(), exit: cells[0], entry: cells[0] }
}

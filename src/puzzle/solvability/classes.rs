//! Which tiles can trade places in a room with a junction and several blanks.
//!
//! To pass from one junction or cycle to the next, a tile needs a blank for each cell of the corridor between
//! them, ends included, and one more. Corridors that are too long for that cut the room into areas. The tiles
//! of an area are one class, in which every permutation can be reached (Kornhauser, Miller and Spirakis 1984).
//! A long corridor also traps as many tiles as it has cells beyond the number of blanks, each a class alone.

use super::components::Components;
use crate::puzzle::Region;

/// A path of bridges with at least as many cells as there are blanks.
pub struct Corridor {
    /// From the junction, cycle or dead end that is further from the root to the nearer one, both included.
    pub cells: Vec<usize>,
    /// The area at its nearer end.
    pub parent: usize,
}

pub struct Classes {
    pub blanks: usize,
    /// The fewest blanks that would give the same classes.
    pub blanks_needed: usize,
    /// The cells of each area. Parents come first, and an area's class has its number.
    pub areas: Vec<Vec<usize>>,
    /// One for each area but the first, which it joins to its parent.
    pub corridors: Vec<Corridor>,
    area_of: Vec<u16>,
    tree: Components,
}

impl Classes {
    /// For the room that holds `junction`, a cell with three or four neighbours.
    pub fn new(region: &Region, junction: usize, blanks: usize) -> Self {
        let tree = Components::new(region, junction);
        let is_in_corridor = |cell: usize| tree.hangs_by_bridge(cell) && region.degree(cell) == 2;
        let (mut areas, mut corridors, mut longest) = (vec![vec![junction]], Vec::new(), 1);
        let mut area_of = vec![0; region.shape().cells()];
        for &last in tree.preorder[1..].iter().filter(|&&cell| !is_in_corridor(cell)) {
            let (mut cells, mut first) = (vec![last], tree.parent(last));
            while is_in_corridor(first) {
                cells.push(first);
                first = tree.parent(first);
            }
            let parent = area_of[first];
            let length = if tree.hangs_by_bridge(last) { cells.len() + 1 } else { 0 };
            longest = longest.max(length);
            if length >= blanks {
                area_of[last] = areas.len() as u16;
                areas.push(vec![last]);
                cells.push(first);
                corridors.push(Corridor { cells, parent: parent.into() });
            } else {
                cells.iter().for_each(|&cell| area_of[cell] = parent);
                areas[usize::from(parent)].extend(cells);
            }
        }
        Self { blanks, blanks_needed: blanks.min(longest + 1), areas, corridors, area_of, tree }
    }

    /// By cell: the class of the tile on it, while the blanks are on these cells.
    ///
    /// Each blank beyond an end of a corridor has pushed one of that area's tiles into it.
    pub fn of_tiles(&self, is_blank: impl Fn(usize) -> bool) -> Vec<u16> {
        let mut classes = self.area_of.clone();
        let mut blanks_below = vec![0_u16; classes.len()];
        for &cell in self.tree.preorder[1..].iter().rev() {
            blanks_below[self.tree.parent(cell)] += blanks_below[cell] + u16::from(is_blank(cell));
        }
        let mut trapped_classes = self.areas.len()..;
        for (corridor, area) in self.corridors.iter().zip(1..) {
            let cells = &corridor.cells;
            let far = std::iter::repeat_n(area, blanks_below[cells[0]].into());
            let trapped = trapped_classes.by_ref().take(cells.len() - self.blanks);
            let in_order = far.chain(trapped).chain(std::iter::repeat(corridor.parent));
            for (&cell, class) in cells.iter().filter(|&&cell| !is_blank(cell)).zip(in_order) {
                // An end may also be that of another corridor, which has the say if it holds the blanks.
                let is_at_home = (cell == cells[0] && class == area)
                    || (cell == cells[cells.len() - 1] && class == corridor.parent);
                if !is_at_home {
                    classes[cell] = class as u16;
                }
            }
        }
        classes
    }
}

//! Cuts a room at its bottlenecks: the cells that alone join two of its parts.

use std::ops::Range;

use super::room::Room;

/// A largest part of a room that has no bottleneck, less its entry: the cell nearest to the root.
pub struct Block {
    /// For a ring, in order around it.
    pub cells: Vec<usize>,
    /// The number of independent loops: none in a passage, one in a ring.
    pub loops: usize,
}

/// A depth-first tree of a room, and the blocks that it reveals (Hopcroft and Tarjan).
pub struct Blocks {
    /// Every cell but the root is in exactly one.
    pub all: Vec<Block>,
    /// The next cell on a way to the root.
    pub parents: Vec<usize>,
    /// The visiting times of each cell's subtree, its own first.
    times: Vec<Range<usize>>,
}

impl Blocks {
    pub fn new(room: &Room, root: usize) -> Self {
        let (order, parents) = depth_first(room, root);
        let mut times = vec![0..0; order.len()];
        order.iter().enumerate().for_each(|(time, &cell)| times[cell] = time..time + 1);

        // The earliest cell that each subtree touches.
        let mut earliest = vec![usize::MAX; order.len()];
        for &cell in order[1..].iter().rev() {
            let touched = room.neighbours(cell).map(|next| times[next].start);
            earliest[cell] = touched.fold(earliest[cell], usize::min);
            let parent = parents[cell];
            earliest[parent] = earliest[parent].min(earliest[cell]);
            times[parent].end = times[parent].end.max(times[cell].end);
        }

        let (mut all, mut block_of) = (Vec::new(), vec![0; order.len()]);
        for &cell in &order[1..] {
            block_of[cell] = block_of[parents[cell]];
            if earliest[cell] == times[parents[cell]].start {
                block_of[cell] = all.len();
                all.push(Block { cells: Vec::new(), loops: 0 });
            }
            let block = &mut all[block_of[cell]];
            block.cells.push(cell);
            block.loops +=
                room.neighbours(cell).filter(|&next| times[next].start < times[cell].start).count() - 1;
        }
        Self { all, parents, times }
    }

    /// Whether the way from the root to `cell` enters `block`.
    pub fn leads_to(&self, block: &Block, cell: usize) -> bool {
        self.times[block.cells[0]].contains(&self.times[cell].start)
    }
}

/// The cells in visiting order, and the parent of each.
fn depth_first(room: &Room, root: usize) -> (Vec<usize>, Vec<usize>) {
    const UNSEEN: usize = usize::MAX;
    let (mut order, mut parents) = (vec![root], vec![UNSEEN; room.size()]);
    parents[root] = root;
    let mut cell = root;
    while order.len() < room.size() {
        if let Some(next) = room.neighbours(cell).find(|&next| parents[next] == UNSEEN) {
            parents[next] = cell;
            order.push(next);
            cell = next;
        } else {
            cell = parents[cell];
        }
    }
    (order, parents)
}

//! Lists the moves worth trying from a node, leaving out those that only repeat other lines.

use super::automaton::{Automaton, NO_DUPLICATES, NO_UNDOING};
use super::pile::Node;
use crate::puzzle::Metric;
use crate::tables::{Grid, NO_CELL, Target};

/// Enough moves to cover the wait for memory, and few enough to stay in the first-level cache.
pub const BATCH: usize = 32;
/// A batch's moves are numbered in a byte, and so are cells and tiles, so these arrays need no bounds checks.
pub type ByByte<T> = [T; 256];

/// For each set of directions, its members in order, a byte each.
const WAYS_IN: [u32; 16] = {
    let (mut lists, mut ways) = ([0; 16], 1_usize);
    while ways < 16 {
        lists[ways] = lists[ways & (ways - 1)] << 8 | ways.trailing_zeros();
        ways += 1;
    }
    lists
};

/// A move from one of a batch's nodes.
#[derive(Clone, Copy)]
pub struct Edge {
    parent: u8,
    pub from: u8,
    pub blank: u8,
    /// The direction from `blank` to `from`. Set only for runs.
    pub way: u8,
    pub state: u32,
}

impl Edge {
    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.parent) % BATCH
    }
}

/// A field an array, so that a node's four directions are written at once.
pub struct Edges {
    parents: ByByte<u8>,
    froms: ByByte<u8>,
    blanks: ByByte<u8>,
    ways: ByByte<u8>,
    states: ByByte<u32>,
}

impl Edges {
    pub fn new() -> Self {
        Self { parents: [0; _], froms: [0; _], blanks: [0; _], ways: [0; _], states: [0; _] }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Edge {
        Edge {
            parent: self.parents[index],
            from: self.froms[index],
            blank: self.blanks[index],
            way: self.ways[index],
            state: self.states[index],
        }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, edge: Edge) {
        (self.parents[index], self.froms[index], self.blanks[index]) = (edge.parent, edge.from, edge.blank);
        (self.ways[index], self.states[index]) = (edge.way, edge.state);
    }
}

#[derive(Clone, Copy)]
pub enum Rules {
    /// One blank, one tile at a time. The state is the automaton's.
    Slides(&'static Automaton),
    /// One blank, runs of tiles. Two moves along one line make one, so the state is the last axis plus one.
    Runs,
    /// Several blanks, one tile at a time. The state is the cell that the last tile went to, plus one.
    Blanks { sorts_independent_moves: bool },
}

impl Rules {
    /// A transposition table keeps the first road to a position, and the stronger rules keep a road of their
    /// own choosing. Together they could drop both.
    pub fn new(target: &Target, has_transpositions: bool) -> Self {
        match (target.metric, target.blanks.count) {
            (Metric::Multi, _) => Self::Runs,
            (_, 1) if has_transpositions || target.grid.has_walls() => Self::Slides(&NO_UNDOING),
            (_, 1) => Self::Slides(&NO_DUPLICATES),
            _ => Self::Blanks { sorts_independent_moves: !has_transpositions },
        }
    }

    /// The room that [`Rules::list`] needs for each node.
    pub fn most_moves(target: &Target) -> usize {
        let shape = target.grid.shape();
        4 * target.blanks.count
            + if target.metric == Metric::Multi { shape.width() + shape.height() } else { 0 }
    }

    /// Writes edges, and the indices of the wanted ones to `wanted`. Returns how many those are.
    #[inline(always)]
    pub fn list<const CELLS: usize, const LOOKUPS: usize>(
        self,
        grid: &Grid,
        parents: &[Node<CELLS, LOOKUPS>],
        edges: &mut Edges,
        wanted: &mut ByByte<u8>,
    ) -> usize {
        let mut count = 0;
        let add = |edge: Edge| {
            edges.set(count, edge);
            wanted[count] = count as u8;
            count += 1;
        };
        match self {
            Self::Slides(automaton) => return list_slides(automaton, grid, parents, edges, wanted),
            Self::Runs => list_runs(grid, parents, add),
            Self::Blanks { sorts_independent_moves } => {
                list_for_blanks(sorts_independent_moves, grid, parents, add)
            }
        }
        count
    }
}

/// Writes all four edges of a node and counts only the wanted ones, to spare a branch that cannot be predicted.
#[inline(always)]
fn list_slides<const CELLS: usize, const LOOKUPS: usize>(
    automaton: &Automaton,
    grid: &Grid,
    parents: &[Node<CELLS, LOOKUPS>],
    edges: &mut Edges,
    wanted: &mut ByByte<u8>,
) -> usize {
    let mut count = 0;
    for (parent, node) in parents.iter().enumerate().take(BATCH) {
        let (states, blank) = (automaton.next(node.state), usize::from(node.blank));
        edges.parents.as_chunks_mut().0[parent] = [parent as u8; 4];
        edges.froms.as_chunks_mut().0[parent] = grid.neighbours(blank);
        edges.blanks.as_chunks_mut().0[parent] = [node.blank; 4];
        edges.states.as_chunks_mut().0[parent] = states;
        let ways = automaton.ways(node.state) & grid.ways(blank);
        let indices = WAYS_IN[usize::from(ways % 16)] + u32::from_le_bytes([4 * parent as u8; 4]);
        wanted[count..count + 4].copy_from_slice(&indices.to_le_bytes());
        count += ways.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn list_runs<const CELLS: usize, const LOOKUPS: usize>(
    grid: &Grid,
    parents: &[Node<CELLS, LOOKUPS>],
    mut add: impl FnMut(Edge),
) {
    for (node, parent) in parents.iter().zip(0..) {
        for way in 0..4 {
            let state = u32::from(way / 2) + 1;
            if state != node.state {
                for from in grid.ray(node.blank.into(), way.into()) {
                    add(Edge { parent, from: from as u8, blank: node.blank, way, state });
                }
            }
        }
    }
}

#[inline(always)]
fn list_for_blanks<const CELLS: usize, const LOOKUPS: usize>(
    sorts_independent_moves: bool,
    grid: &Grid,
    parents: &[Node<CELLS, LOOKUPS>],
    mut add: impl FnMut(Edge),
) {
    for (node, parent) in parents.iter().zip(0..) {
        let last_to = node.state.checked_sub(1).map(|cell| cell as u8);
        for blank in (0..grid.cells() as u8).filter(|&cell| node.board[usize::from(cell)] == 0) {
            for from in grid.neighbours(blank.into()) {
                let is_pruned = last_to.is_some_and(|last_to| match (from == last_to, blank == node.blank) {
                    (true, true) => true,
                    (false, false) => sorts_independent_moves && blank < last_to,
                    _ => false,
                });
                if from != NO_CELL && node.board[usize::from(from)] != 0 && !is_pruned {
                    add(Edge { parent, from, blank, way: 0, state: u32::from(blank) + 1 });
                }
            }
        }
    }
}

//! Lists the moves worth trying from a node, leaving out those that only repeat other paths.
//!
//! This specialises the move generator for batches of small boards.

use super::pruning::{Automaton, NO_DUPLICATES, NO_UNDOING};
use super::stack::Node;
use crate::heuristic::pdb::{BitGoal, BitGrid, NO_CELL};
use crate::puzzle::TileMetric;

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
    pub pruning: u32,
}

impl Edge {
    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.parent) % BATCH
    }
}

/// A field an array, so that a node's four directions are written at once.
#[derive(Clone)]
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
            pruning: self.states[index],
        }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, edge: Edge) {
        (self.parents[index], self.froms[index], self.blanks[index]) = (edge.parent, edge.from, edge.blank);
        (self.ways[index], self.states[index]) = (edge.way, edge.pruning);
    }
}

#[derive(Clone, Copy)]
pub enum MoveLister {
    /// One blank, one tile at a time. The state is the automaton's.
    Slides(&'static Automaton),
    /// One blank, runs of tiles. Two moves along one line make one, so the state is the last axis plus one.
    Runs,
    /// Several blanks, one tile at a time. The state is the cell that the last tile went to, plus one.
    Blanks { sorts_independent_moves: bool },
}

impl MoveLister {
    /// A transposition table keeps the first path to a position, and the stronger rules keep a path of their
    /// own choosing. Together they could drop both.
    pub fn new(goal: &BitGoal, has_transpositions: bool) -> Self {
        match (goal.metric, goal.blanks.count) {
            (TileMetric::Multi, 1) => Self::Runs,
            (TileMetric::Multi, _) => unreachable!("runs with several blanks have only exact tables"),
            (TileMetric::Single, 1) if has_transpositions || goal.grid.has_walls() => {
                Self::Slides(&NO_UNDOING)
            }
            (TileMetric::Single, 1) => Self::Slides(&NO_DUPLICATES),
            (TileMetric::Single, _) => Self::Blanks { sorts_independent_moves: !has_transpositions },
        }
    }

    /// The room that [`MoveLister::list`] needs for each node.
    pub fn most_moves(goal: &BitGoal) -> usize {
        let shape = goal.grid.shape();
        4 * goal.blanks.count
            + match goal.metric {
                TileMetric::Single => 0,
                TileMetric::Multi => shape.width() + shape.height(),
            }
    }

    /// Writes edges, and the indices of the wanted ones to `wanted`. Returns how many those are.
    #[inline(always)]
    pub fn list<const CELLS: usize, const LOOKUPS: usize>(
        self,
        grid: &BitGrid,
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
    grid: &BitGrid,
    parents: &[Node<CELLS, LOOKUPS>],
    edges: &mut Edges,
    wanted: &mut ByByte<u8>,
) -> usize {
    let mut count = 0;
    for (parent, node) in parents.iter().enumerate().take(BATCH) {
        let (states, blank) = (automaton.next(node.pruning), usize::from(node.blank));
        edges.parents.as_chunks_mut().0[parent] = [parent as u8; 4];
        edges.froms.as_chunks_mut().0[parent] = grid.neighbours(blank);
        edges.blanks.as_chunks_mut().0[parent] = [node.blank; 4];
        edges.states.as_chunks_mut().0[parent] = states;
        let ways = automaton.ways(node.pruning) & grid.ways(blank);
        let indices = WAYS_IN[usize::from(ways % 16)] + u32::from_le_bytes([4 * parent as u8; 4]);
        wanted[count..count + 4].copy_from_slice(&indices.to_le_bytes());
        count += ways.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn list_runs<const CELLS: usize, const LOOKUPS: usize>(
    grid: &BitGrid,
    parents: &[Node<CELLS, LOOKUPS>],
    mut add: impl FnMut(Edge),
) {
    for (node, parent) in parents.iter().zip(0..) {
        for way in 0..4 {
            let state = u32::from(way / 2) + 1;
            if state != node.pruning {
                for from in grid.ray(node.blank.into(), way.into()) {
                    add(Edge { parent, from: from as u8, blank: node.blank, way, pruning: state });
                }
            }
        }
    }
}

#[inline(always)]
fn list_for_blanks<const CELLS: usize, const LOOKUPS: usize>(
    sorts_independent_moves: bool,
    grid: &BitGrid,
    parents: &[Node<CELLS, LOOKUPS>],
    mut add: impl FnMut(Edge),
) {
    for (node, parent) in parents.iter().zip(0..) {
        let last_to = node.pruning.checked_sub(1).map(|cell| cell as u8);
        for blank in (0..grid.cells() as u8).filter(|&cell| node.board[usize::from(cell)] == 0) {
            for from in grid.neighbours(blank.into()) {
                let is_pruned = last_to.is_some_and(|last_to| match (from == last_to, blank == node.blank) {
                    (true, true) => true,
                    (false, false) => sorts_independent_moves && blank < last_to,
                    _ => false,
                });
                if from != NO_CELL && node.board[usize::from(from)] != 0 && !is_pruned {
                    add(Edge { parent, from, blank, way: 0, pruning: u32::from(blank) + 1 });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heuristic::pdb::MAX_OPEN;
    use crate::testing::problems::canonical;
    use crate::testing::random_puzzle;

    #[test]
    fn before_any_pruning_the_moves_are_those_of_the_plain_generator() {
        for (seed, metric) in (0..400).flat_map(|seed| TileMetric::ALL.map(|metric| (seed, metric))) {
            let puzzle = canonical(&random_puzzle(seed, MAX_OPEN), metric).puzzle;
            let goal = BitGoal::new(&puzzle, metric).unwrap();
            if goal.blanks.count > 1 && !metric.counts_steps() {
                continue;
            }
            let board = goal.encode(puzzle.start());
            let blank = board.iter().position(|&code| code == 0).unwrap() as u8;
            let root = Node {
                states: [],
                key: 0,
                board,
                distances: [],
                sums: [0; _],
                step: 0,
                pruning: 0,
                blank,
                left: 0,
            };
            let (mut edges, mut wanted) = (Edges::new(), [0; _]);
            let count = MoveLister::new(&goal, false).list(&goal.grid, &[root], &mut edges, &mut wanted);
            let edges = wanted[..count].iter().map(|&index| edges.get(index.into()));
            let listed: Vec<_> =
                edges.map(|edge| goal.grid.board_move(edge.from.into(), edge.blank.into())).collect();
            assert_eq!(listed, puzzle.first_moves(metric), "seed {seed}, {metric:?}");
            assert!(count <= MoveLister::most_moves(&goal));
        }
    }
}

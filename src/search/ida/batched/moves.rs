//! Lists the moves worth trying from a node, leaving out those that only repeat other paths.
//!
//! This specialises the move generator for batches of small boards.

use super::column::{Column, MOST_MOVES, vectors};
use super::pruning::{Automaton, NO_DUPLICATES, NO_UNDOING, PRUNED};
use super::stack::Node;
use crate::heuristic::pdb::lanes::{Lanes, Mask};
use crate::heuristic::pdb::{BitGoal, BitGrid, MAX_OPEN, NO_CELL};
use crate::puzzle::TileMetric;

pub const MOST_PARENTS: usize = MOST_MOVES / 4;

/// A move from one of a batch's nodes: a byte for each field, and two for the state of pruning.
#[derive(Clone, Copy)]
pub struct Edge<L = u64>(pub L);

impl Edge {
    /// `way` is the direction from `blank` to `from`.
    #[inline(always)]
    fn new(parent: usize, from: u8, blank: u8, way: u8, pruning: u16) -> Self {
        let [low, high] = pruning.to_le_bytes();
        Self(u64::from_le_bytes([0, from, blank, way, parent as u8, 0, low, high]))
    }
}

impl<L: Lanes> Edge<L> {
    /// Once the code of the tile is known.
    #[inline(always)]
    pub fn with_code(self, code: L) -> Self {
        Self(self.0 | code)
    }

    #[inline(always)]
    pub fn code(self) -> L {
        self.0.field(0, 6)
    }

    /// [`Edge::from`] and [`Edge::blank`] in the two low bytes.
    #[inline(always)]
    pub fn cells(self) -> L {
        self.0 >> 8.into()
    }

    #[inline(always)]
    pub fn from(self) -> L {
        self.0.field(8, 8)
    }

    #[inline(always)]
    pub fn blank(self) -> L {
        self.0.field(16, 8)
    }

    #[inline(always)]
    pub fn way(self) -> L {
        self.0.field(24, 2)
    }

    #[inline(always)]
    pub fn parent(self) -> L {
        self.0.field(32, MOST_PARENTS.ilog2())
    }

    #[inline(always)]
    pub fn pruning(self) -> L {
        self.0.field(48, 16)
    }

    #[inline(always)]
    fn is_allowed(self) -> Mask {
        (!self.0).meets((u64::from(PRUNED) << 48).into())
    }
}

pub enum MoveLister {
    /// One blank, one tile at a time. The state is the automaton's.
    /// The edges are those of a blank on each cell.
    Slides(&'static Automaton, Box<[[u64; 4]; MAX_OPEN]>),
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
                Self::slides(&NO_UNDOING, &goal.grid)
            }
            (TileMetric::Single, 1) => Self::slides(&NO_DUPLICATES, &goal.grid),
            (TileMetric::Single, _) => Self::Blanks { sorts_independent_moves: !has_transpositions },
        }
    }

    fn slides(automaton: &'static Automaton, grid: &BitGrid) -> Self {
        let mut around = Box::new([[0; 4]; _]);
        for (blank, edges) in (0..grid.cells() as u8).zip(around.iter_mut()) {
            for ((edge, from), way) in edges.iter_mut().zip(grid.neighbours(blank.into())).zip(0..) {
                *edge = Edge::new(0, from, blank, way, if from == NO_CELL { PRUNED } else { 0 }).0;
            }
        }
        Self::Slides(automaton, around)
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

    /// Writes edges without their codes, and counts them.
    #[inline(always)]
    pub fn list<L: Lanes, const CELLS: usize, const LOOKUPS: usize>(
        &self,
        grid: &BitGrid,
        parents: &[Node<CELLS, LOOKUPS>],
        edges: &mut Column,
    ) -> usize {
        let mut count = 0;
        let add = |edge: Edge| {
            edges.set(count, edge.0);
            count += 1;
        };
        match self {
            Self::Slides(automaton, around) => {
                return list_slides::<L, _, _>(automaton, around, parents, edges);
            }
            Self::Runs => list_runs(grid, parents, add),
            Self::Blanks { sorts_independent_moves } => {
                list_for_blanks(*sorts_independent_moves, grid, parents, add)
            }
        }
        count
    }
}

/// Writes all four edges of a node and then drops the unwanted ones, to spare a branch that cannot be predicted.
#[inline(always)]
fn list_slides<L: Lanes, const CELLS: usize, const LOOKUPS: usize>(
    automaton: &Automaton,
    around: &[[u64; 4]; MAX_OPEN],
    parents: &[Node<CELLS, LOOKUPS>],
    edges: &mut Column,
) -> usize {
    for (parent, (node, four)) in parents.iter().zip(edges.0.as_chunks_mut::<4>().0).enumerate() {
        let (states, around) = (automaton.next(node.pruning), around[usize::from(node.blank)]);
        for way in 0..4 {
            four[way] = around[way] | Edge::new(parent, 0, 0, 0, states[way]).0;
        }
    }
    let mut kept = 0;
    for (first, mask) in vectors::<L>(4 * parents.len()) {
        let edge = Edge::<L>(edges.get(first));
        let allowed = edge.is_allowed() & mask;
        edges.set(kept, edge.0.compress(allowed));
        kept += allowed.count_ones() as usize;
    }
    kept
}

#[inline(always)]
fn list_runs<const CELLS: usize, const LOOKUPS: usize>(
    grid: &BitGrid,
    parents: &[Node<CELLS, LOOKUPS>],
    mut add: impl FnMut(Edge),
) {
    for (node, parent) in parents.iter().zip(0..) {
        for way in 0..4 {
            let state = u16::from(way / 2) + 1;
            if state != node.pruning {
                for from in grid.ray(node.blank.into(), way.into()) {
                    add(Edge::new(parent, from as u8, node.blank, way, state));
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
            for (from, way) in grid.neighbours(blank.into()).into_iter().zip(0..) {
                let is_pruned = last_to.is_some_and(|last_to| match (from == last_to, blank == node.blank) {
                    (true, true) => true,
                    (false, false) => sorts_independent_moves && blank < last_to,
                    _ => false,
                });
                if from != NO_CELL && node.board[usize::from(from)] != 0 && !is_pruned {
                    add(Edge::new(parent, from, blank, way, u16::from(blank) + 1));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
            let root = Node::<MAX_OPEN, 0> { board, blank, ..Node::zeroed() };
            let mut edges = Column::EMPTY;
            let count = MoveLister::new(&goal, false).list::<u64, _, _>(&goal.grid, &[root], &mut edges);
            let real = |edge: Edge| goal.grid.board_move(edge.from() as usize, edge.blank() as usize);
            let listed: Vec<_> = edges.0[..count].iter().map(|&edge| real(Edge(edge))).collect();
            assert_eq!(listed, puzzle.first_moves(metric), "seed {seed}, {metric:?}");
            assert!(count <= MoveLister::most_moves(&goal));
        }
    }
}

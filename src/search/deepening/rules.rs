//! Lists the moves worth trying from a node, leaving out those that only repeat other lines.

use super::automaton::{Automaton, NO_DUPLICATES, NO_UNDOING, PRUNED};
use super::pile::Node;
use crate::puzzle::Metric;
use crate::tables::{Grid, NO_CELL, Target};

/// A move from one of a batch's nodes.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub parent: u8,
    pub from: u8,
    pub blank: u8,
    /// The direction from `blank` to `from`.
    pub way: u8,
    pub state: u32,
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
        edges: &mut [Edge; 256],
        wanted: &mut [u8; 256],
    ) -> usize {
        let (mut written, mut count) = (0_u8, 0);
        // Writing every edge and counting only the wanted ones spares a branch that no processor can predict.
        let mut add = |edge: Edge, is_wanted: bool| {
            edges[usize::from(written)] = edge;
            wanted[count % 256] = written;
            (written, count) = (written.wrapping_add(1), count + usize::from(is_wanted));
        };
        for (node, parent) in parents.iter().zip(0..) {
            match self {
                Self::Slides(automaton) => {
                    let (states, around) = (automaton.next(node.state), grid.neighbours(node.blank.into()));
                    for way in 0..4 {
                        let edge = Edge {
                            parent,
                            from: around[way],
                            blank: node.blank,
                            way: way as u8,
                            state: states[way],
                        };
                        add(edge, (edge.from != NO_CELL) & (edge.state != PRUNED));
                    }
                }
                Self::Runs => {
                    for way in (0..4_u8).filter(|&way| u32::from(way / 2) + 1 != node.state) {
                        for from in grid.ray(node.blank.into(), way.into()) {
                            add(
                                Edge {
                                    parent,
                                    from: from as u8,
                                    blank: node.blank,
                                    way,
                                    state: u32::from(way / 2) + 1,
                                },
                                true,
                            );
                        }
                    }
                }
                Self::Blanks { sorts_independent_moves } => {
                    let last_to = node.state.checked_sub(1).map(|cell| cell as u8);
                    for blank in (0..grid.cells() as u8).filter(|&cell| node.board[usize::from(cell)] == 0) {
                        for (from, way) in grid.neighbours(blank.into()).into_iter().zip(0..) {
                            let is_pruned =
                                last_to.is_some_and(|last_to| match (from == last_to, blank == node.blank) {
                                    (true, true) => true,
                                    (false, false) => sorts_independent_moves && blank < last_to,
                                    _ => false,
                                });
                            let is_tile = from != NO_CELL && node.board[usize::from(from)] != 0;
                            add(
                                Edge { parent, from, blank, way, state: u32::from(blank) + 1 },
                                is_tile && !is_pruned,
                            );
                        }
                    }
                }
            }
        }
        count
    }
}

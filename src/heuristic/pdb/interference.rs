//! How much each two tiles get in each other's way, on the boards that one search meets.
//!
//! It is the moves that the two need together beyond those that they need alone. A table sees that excess only if
//! it holds both, so these pairs are worth keeping in one group.

use super::bit_goal::BitGoal;
use super::bit_grid::{BitGrid, MAX_OPEN, NO_CELL, bits};
use crate::budget::{Budget, Stop};

/// Stands for the second tile, where there is only one.
const ABSENT: usize = MAX_OPEN;
const PLACES: usize = MAX_OPEN + 1;
const UNREACHED: u8 = u8::MAX;
/// A generous bound on a [`PairGraph`] and its search, whose size the largest board fixes.
const GRAPH_BYTES: usize = 512 << 10;

/// By two kinds: their mean excess. `boards` are encoded, and can reach the goal.
/// That has one blank, and one home for it and for each tile.
pub fn measure(goal: &BitGoal, boards: &[[u8; MAX_OPEN]], budget: &Budget) -> Result<Vec<Vec<f32>>, Stop> {
    let _memory = budget.memory().reserve(GRAPH_BYTES)?;
    let graph = PairGraph::new(&goal.grid);
    let things = std::iter::once(&goal.blanks).chain(&goal.kinds);
    let homes: Vec<_> = things.map(|kind| kind.homes.trailing_zeros() as u8).collect();
    let locate = |board: &[u8; MAX_OPEN]| {
        let mut cells = [0; MAX_OPEN];
        (0..goal.grid.cells()).for_each(|cell| cells[usize::from(board[cell])] = cell as u8);
        cells
    };
    let whereabouts: Vec<_> = boards.iter().map(locate).collect();
    let mean_moves = |first: usize, second: Option<usize>| {
        let state = |cells: &[u8]| {
            let second = second.map_or(ABSENT, |kind| cells[kind + 1].into());
            graph.state([cells[first + 1].into(), second], cells[0].into())
        };
        let distances = graph.distances(state(&homes));
        let sum: u32 = whereabouts.iter().map(|cells| u32::from(distances[usize::from(state(cells))])).sum();
        sum as f32 / boards.len().max(1) as f32
    };
    let alone: Vec<_> = (0..goal.kinds.len()).map(|kind| mean_moves(kind, None)).collect();
    let mut excess = vec![vec![0.0; alone.len()]; alone.len()];
    for a in 0..alone.len() {
        budget.check()?;
        for b in 0..a {
            let both = mean_moves(a, Some(b)) - alone[a] - alone[b];
            (excess[a][b], excess[b][a]) = (both, both);
        }
    }
    Ok(excess)
}

/// The positions of one tile or two with the blank's region, and the slides between them. Every pair has the
/// same graph, which makes its search far cheaper than a table of its own.
struct PairGraph {
    /// By the tiles' cells and the blank's.
    states: Vec<u16>,
    /// By state and slide. One that cannot be made leads back to the state itself.
    neighbours: Vec<[u16; 8]>,
}

impl PairGraph {
    fn new(grid: &BitGrid) -> Self {
        let mut graph = Self { states: vec![0; PLACES.pow(3)], neighbours: Vec::new() };
        let mut positions = Vec::new();
        for a in 0..grid.cells() {
            for b in (0..grid.cells()).chain([ABSENT]).filter(|&b| b != a) {
                let mut free = grid.all() & !(1 << a | 1 << b);
                while free != 0 {
                    let zone = grid.region(free, 1 << free.trailing_zeros());
                    bits(zone).for_each(|blank| graph.states[index([a, b], blank)] = positions.len() as u16);
                    positions.push(([a, b], zone));
                    free &= !zone;
                }
            }
        }
        let slides = |(&(tiles, zone), state): (&([usize; 2], u64), u16)| {
            std::array::from_fn(|slide| {
                let (from, mut moved) = (tiles[slide / 4], tiles);
                let to = if from == ABSENT { NO_CELL } else { grid.neighbours(from)[slide % 4] };
                moved[slide / 4] = to.into();
                if to != NO_CELL && zone >> to & 1 == 1 { graph.state(moved, from) } else { state }
            })
        };
        graph.neighbours = positions.iter().zip(0..).map(slides).collect();
        graph
    }

    fn state(&self, tiles: [usize; 2], blank: usize) -> u16 {
        self.states[index(tiles, blank)]
    }

    /// By state, from a breadth-first search.
    fn distances(&self, goal: u16) -> Vec<u8> {
        let mut distances = vec![UNREACHED; self.neighbours.len()];
        let (mut queue, mut head, mut tail) = (vec![goal; distances.len() + 1], 0, 1);
        distances[usize::from(goal)] = 0;
        while head < tail {
            let state = usize::from(queue[head]);
            let further = (distances[state] + 1).min(UNREACHED - 1);
            for next in self.neighbours[state] {
                let distance = &mut distances[usize::from(next)];
                queue[tail] = next;
                tail += usize::from(*distance == UNREACHED);
                *distance = further.min(*distance);
            }
            head += 1;
        }
        distances
    }
}

fn index([a, b]: [usize; 2], blank: usize) -> usize {
    (a * PLACES + b) * PLACES + blank
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::TileMetric;
    use crate::testing::{ample_budget, puzzle};

    #[test]
    fn only_tiles_that_must_pass_each_other_interfere() {
        let swapped =
            puzzle("1 2 3 4/5 7 6 8/9 10 11 12/13 14 15 .", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 .");
        let goal = BitGoal::new(&swapped, TileMetric::Single).unwrap();
        let boards = [goal.encode(swapped.start()), goal.encode(swapped.goal())];
        let excess = measure(&goal, &boards, &ample_budget()).unwrap();
        let [a, b] = [5, 6].map(|cell| usize::from(boards[0][cell]) - 1);
        // Two moves on one board of the two.
        assert_eq!((excess[a][b], excess[b][a], excess.concat().iter().sum::<f32>()), (1.0, 1.0, 2.0));
    }
}

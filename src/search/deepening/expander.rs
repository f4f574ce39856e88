//! The inner loop: expands a batch of nodes at a time.
//!
//! Tables are far larger than the processor's caches, so a plain depth-first search mostly waits for memory.
//! Here each layer first asks for the entries of all the batch's moves, then reads them, and drops the moves
//! that it rules out before the next layer spends anything on them. Only the survivors become nodes.

use std::cmp::Reverse;

use super::pile::{Node, Pile, Step};
use super::rules::{BATCH, ByByte, Edge, Edges, Rules};
use super::transpositions::Seen;
use crate::tables::cpu::accelerated;
use crate::tables::{Grid, Heuristic, Reader, Spot, Target};

/// Deeper batches are too many to be worth sorting.
const SORTED_DEPTH: u8 = 14;
const NO_LOOKUP: u8 = u8::MAX;

/// What one layer says about one move.
#[derive(Clone, Copy, Default)]
struct Reading {
    spot: Spot,
    lookup: u8,
    distance: u8,
    sum: u8,
}

struct Layer {
    /// For each tile code, the look-up that counts its moves.
    counters: ByByte<u8>,
    readings: ByByte<Reading>,
}

pub struct Expander<'a, const CELLS: usize, const LOOKUPS: usize> {
    target: &'a Target,
    rules: Rules,
    seen: Option<Seen<'a>>,
    lookups: [(Reader<'a>, ByByte<u8>); LOOKUPS],
    layers: Vec<Layer>,
    parents: [Node<CELLS, LOOKUPS>; BATCH],
    edges: Edges,
    /// The moves that nothing has ruled out yet.
    alive: ByByte<u8>,
    entries: ByByte<usize>,
    keys: ByByte<u128>,
    sorted_while_left: u8,
    /// Moves tried.
    pub nodes: u64,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> Expander<'a, CELLS, LOOKUPS> {
    pub fn new(heuristic: &'a Heuristic, seen: Option<Seen<'a>>, root: Node<CELLS, LOOKUPS>) -> Self {
        let target = &*heuristic.target;
        let layer = |_| Layer { counters: [NO_LOOKUP; _], readings: [Reading::default(); _] };
        let mut layers: Vec<_> = (0..heuristic.layers).map(layer).collect();
        for (lookup, index) in heuristic.lookups.iter().zip(0..) {
            for code in (1..=target.kinds.len()).filter(|&code| lookup.counts(code as u8)) {
                layers[lookup.layer].counters[code] = index;
            }
        }
        let lookups = std::array::from_fn(|index| {
            let (lookup, mut cells) = (&heuristic.lookups[index % heuristic.lookups.len()], [0; _]);
            cells[..lookup.cells().len()].copy_from_slice(lookup.cells());
            (lookup.reader(), cells)
        });
        Self {
            target,
            rules: Rules::new(target, seen.is_some()),
            seen,
            lookups,
            layers,
            parents: [root; _],
            edges: Edges::new(),
            alive: [0; _],
            entries: [0; _],
            keys: [0; _],
            sorted_while_left: root.left.saturating_sub(SORTED_DEPTH),
            nodes: 0,
        }
    }

    /// Expands up to so many batches from the top of the pile. Returns a solution as soon as there is one.
    pub fn advance(&mut self, pile: &mut Pile<CELLS, LOOKUPS>, batches: usize) -> Option<Vec<Step>> {
        let size = BATCH.min(self.alive.len() / Rules::most_moves(self.target));
        let has_runs = matches!(self.rules, Rules::Runs);
        accelerated(
            #[inline(always)]
            || {
                for _ in 0..batches {
                    pile.trail.truncate(pile.nodes.last()?.step as usize + 1);
                    let last = if has_runs {
                        self.batch::<true>(pile, size)
                    } else {
                        self.batch::<false>(pile, size)
                    };
                    if let Some(last) = last {
                        return Some(pile.path(last));
                    }
                }
                None
            },
        )
    }

    /// Returns the last step of a solution. `RUNS` says whether a move may shift several tiles.
    #[inline(always)]
    fn batch<const RUNS: bool>(&mut self, pile: &mut Pile<CELLS, LOOKUPS>, size: usize) -> Option<Step> {
        let size = size.min(pile.nodes.len());
        let first = pile.nodes.len() - size;
        self.parents[..size].copy_from_slice(&pile.nodes[first..]);
        pile.nodes.truncate(first);
        let mut alive =
            self.rules.list(&self.target.grid, &self.parents[..size], &mut self.edges, &mut self.alive);
        self.nodes += alive as u64;
        for layer in 0..self.layers.len() {
            self.locate::<RUNS>(layer, alive);
            alive = self.judge(layer, alive);
        }
        if let Some(seen) = self.seen {
            alive = self.drop_seen::<RUNS>(seen, alive);
        }
        if self.parents[size - 1].left >= self.sorted_while_left {
            self.sort(alive);
        }
        self.push::<RUNS>(pile, alive)
    }

    /// Puts the most promising moves of each depth last, to be searched first. The last iteration then ends sooner.
    fn sort(&mut self, alive: usize) {
        self.alive[..alive].sort_by_key(|&index| {
            let bound = self.layers.iter().map(|layer| layer.readings[usize::from(index)].sum).max();
            Reverse((self.parents[self.edges.get(index.into()).parent()].left, bound))
        });
    }

    /// Moves the pattern that each move touches in this layer, and asks for its entry.
    #[inline(always)]
    fn locate<const RUNS: bool>(&mut self, layer: usize, alive: usize) {
        let (grid, layer) = (&*self.target.grid, &mut self.layers[layer]);
        for index in self.alive[..alive].iter().map(|&index| usize::from(index)) {
            let (edge, reading) = (self.edges.get(index), &mut layer.readings[index]);
            let parent = &self.parents[edge.parent()];
            reading.lookup = layer.counters[usize::from(parent.board[usize::from(edge.from)])];
            let Some((reader, cells)) = self.lookups.get(usize::from(reading.lookup)) else { continue };
            let mut spot = parent.spots[usize::from(reading.lookup)];
            for_each_slide::<RUNS>(grid, edge, |from, to| {
                spot = reader.slide(spot, cells[from].into(), cells[to].into())
            });
            reading.spot = spot;
            self.entries[index] = reader.entry(spot, cells[usize::from(edge.from)].into());
            reader.prefetch(self.entries[index]);
        }
    }

    /// Reads the entries, and keeps the moves after which this layer still allows a finish in time.
    #[inline(always)]
    fn judge(&mut self, layer: usize, alive: usize) -> usize {
        let readings = &mut self.layers[layer].readings;
        retain(&mut self.alive, alive, |index| {
            let (parent, reading) = (&self.parents[self.edges.get(index).parent()], &mut readings[index]);
            let mut sum = parent.sums[layer];
            if let Some((reader, _)) = self.lookups.get(usize::from(reading.lookup)) {
                let before = parent.distances[usize::from(reading.lookup)];
                reading.distance = reader.follow(self.entries[index], before.into()) as u8;
                sum = sum - before + reading.distance;
            }
            reading.sum = sum;
            sum < parent.left
        })
    }

    #[inline(always)]
    fn drop_seen<const RUNS: bool>(&mut self, seen: Seen, alive: usize) -> usize {
        for index in self.alive[..alive].iter().map(|&index| usize::from(index)) {
            let (edge, key) = (self.edges.get(index), &mut self.keys[index]);
            let parent = &self.parents[edge.parent()];
            *key = parent.key;
            for_each_slide::<RUNS>(&self.target.grid, edge, |from, to| {
                *key ^= seen.keys.slide(parent.board[from], from, to)
            });
            seen.prefetch(*key);
        }
        retain(&mut self.alive, alive, |index| {
            seen.is_new(self.keys[index], self.parents[self.edges.get(index).parent()].left)
        })
    }

    /// Makes nodes of the surviving moves. Returns the last step of a solution.
    #[inline(always)]
    fn push<const RUNS: bool>(&self, pile: &mut Pile<CELLS, LOOKUPS>, alive: usize) -> Option<Step> {
        let edges =
            self.alive[..alive].iter().map(|&index| (usize::from(index), self.edges.get(index.into())));
        let parent = |edge: Edge| &self.parents[edge.parent()];
        let (first_node, first_step) = (pile.nodes.len(), pile.trail.len());
        pile.nodes.extend(edges.clone().map(|(_, edge)| *parent(edge)));
        pile.trail.extend(edges.clone().map(|(_, edge)| Step {
            previous: parent(edge).step,
            from: edge.from,
            blank: edge.blank,
        }));
        for (((index, edge), child), step) in edges.zip(&mut pile.nodes[first_node..]).zip(first_step..) {
            (child.step, child.state, child.blank, child.key) =
                (step as u32, edge.state, edge.from, self.keys[index]);
            child.left -= 1;
            for_each_slide::<RUNS>(&self.target.grid, edge, |from, to| child.board.swap(from, to));
            for (layer, sum) in self.layers.iter().zip(&mut child.sums) {
                let reading = layer.readings[index];
                *sum = reading.sum;
                if let Some(spot) = child.spots.get_mut(usize::from(reading.lookup)) {
                    (*spot, child.distances[usize::from(reading.lookup)]) = (reading.spot, reading.distance);
                }
            }
        }
        // No solution is shorter than the bound, so only its last move can reach the goal. The deepest
        // nodes are on top.
        while let Some(leaf) = pile.nodes.pop_if(|node| node.left == 0) {
            if self.target.is_goal(&leaf.board) {
                return Some(pile.trail[leaf.step as usize]);
            }
        }
        None
    }
}

/// Visits the start and end of each tile that a move shifts, the one beside the blank first.
#[inline(always)]
fn for_each_slide<const RUNS: bool>(grid: &Grid, edge: Edge, mut visit: impl FnMut(usize, usize)) {
    let mut to = edge.blank;
    loop {
        let from = if RUNS { grid.neighbours(to.into())[usize::from(edge.way % 4)] } else { edge.from };
        visit(from.into(), to.into());
        if from == edge.from {
            return;
        }
        to = from;
    }
}

/// Moves the kept items among the first `count` to the front without branching on them, and counts them.
#[inline(always)]
fn retain(items: &mut ByByte<u8>, count: usize, mut keep: impl FnMut(usize) -> bool) -> usize {
    let mut kept = 0;
    for position in 0..count.min(items.len()) {
        let item = items[position];
        let is_kept = keep(item.into());
        items[kept % 256] = item;
        kept += usize::from(is_kept);
    }
    kept
}

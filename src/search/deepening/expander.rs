//! The inner loop: expands a batch of nodes at a time.
//!
//! Tables are far larger than the processor's caches, so a plain depth-first search mostly waits for memory.
//! Here each layer first asks for the entries of all the batch's children, then reads them, and drops the
//! children that it rules out before the next layer spends anything on them.

use super::pile::{Node, Pile, Step};
use super::rules::{Edge, Rules};
use super::transpositions::{Keys, Transpositions};
use crate::tables::cpu::accelerated;
use crate::tables::{Grid, Heuristic, MAX_OPEN, Reader, Target};

/// Enough children to cover the wait for memory, and few enough to stay in the first-level cache.
const BATCH: usize = 32;
const NO_LOOKUP: u8 = u8::MAX;

/// A child that no layer has ruled out yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// Where the layer at hand has its distance.
    entry: usize,
    child: u16,
    from: u8,
    blank: u8,
    way: u8,
    /// The tile that moved.
    code: u8,
}

pub struct Expander<'a, const CELLS: usize, const LOOKUPS: usize> {
    target: &'a Target,
    rules: Rules,
    seen: Option<(&'a Keys, &'a Transpositions)>,
    lookups: [(Reader<'a>, [u8; MAX_OPEN]); LOOKUPS],
    /// For each layer and tile code, the look-up that counts the tile's moves.
    counters: Vec<[u8; MAX_OPEN]>,
    edges: Vec<Edge>,
    children: Vec<Node<CELLS, LOOKUPS>>,
    candidates: Vec<Candidate>,
    /// Children generated.
    pub nodes: u64,
}

impl<'a, const CELLS: usize, const LOOKUPS: usize> Expander<'a, CELLS, LOOKUPS> {
    pub fn new(
        heuristic: &'a Heuristic,
        seen: Option<(&'a Keys, &'a Transpositions)>,
        root: Node<CELLS, LOOKUPS>,
    ) -> Self {
        let target = &*heuristic.target;
        let mut counters = vec![[NO_LOOKUP; MAX_OPEN]; heuristic.layers];
        for (lookup, index) in heuristic.lookups.iter().zip(0..) {
            for code in (1..=target.kinds.len()).filter(|&code| lookup.counts(code as u8)) {
                counters[lookup.layer][code] = index;
            }
        }
        let lookup = |index: usize| &heuristic.lookups[index % heuristic.lookups.len()];
        let room = BATCH * Rules::most_moves(target);
        Self {
            target,
            rules: Rules::new(target, seen.is_some()),
            seen,
            lookups: std::array::from_fn(|index| (lookup(index).reader(), *lookup(index).cells())),
            counters,
            edges: vec![Edge::default(); room],
            children: vec![root; room],
            candidates: vec![Candidate::default(); room],
            nodes: 0,
        }
    }

    /// Expands up to so many batches from the top of the pile. Returns a solution as soon as there is one.
    pub fn advance(&mut self, pile: &mut Pile<CELLS, LOOKUPS>, batches: usize) -> Option<Vec<Step>> {
        accelerated(
            #[inline(always)]
            || {
                for _ in 0..batches {
                    pile.trail.truncate(pile.nodes.last()?.step as usize + 1);
                    let last = if matches!(self.rules, Rules::Runs) {
                        self.batch::<true>(pile)
                    } else {
                        self.batch::<false>(pile)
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
    fn batch<const RUNS: bool>(&mut self, pile: &mut Pile<CELLS, LOOKUPS>) -> Option<Step> {
        let first = pile.nodes.len().saturating_sub(BATCH);
        let mut alive = self.generate::<RUNS>(&pile.nodes[first..]);
        pile.nodes.truncate(first);
        self.nodes += alive as u64;
        for layer in 0..self.counters.len() {
            self.locate::<RUNS>(layer, alive);
            alive = self.judge(layer, alive);
        }
        if let Some((_, table)) = self.seen {
            alive = self.drop_seen(table, alive);
        }
        for candidate in &self.candidates[..alive] {
            let child = &self.children[usize::from(candidate.child)];
            let step = Step { previous: child.step, from: candidate.from, blank: candidate.blank };
            // No solution is shorter than the bound, so only its last move can reach the goal.
            if child.left > 0 {
                pile.nodes.push(*child);
                pile.nodes.last_mut().expect("just pushed").step = pile.trail.len() as u32;
                pile.trail.push(step);
            } else if self.target.is_goal(&child.board) {
                return Some(step);
            }
        }
        None
    }

    #[inline(always)]
    fn generate<const RUNS: bool>(&mut self, parents: &[Node<CELLS, LOOKUPS>]) -> usize {
        let (grid, keys) = (&*self.target.grid, self.seen.map(|(keys, _)| keys));
        let count = self.rules.list(grid, parents, &mut self.edges);
        let slots = self.children.iter_mut().zip(&mut self.candidates);
        for (index, (edge, (child, candidate))) in self.edges[..count].iter().zip(slots).enumerate() {
            let Edge { parent, from, blank, way, state } = *edge;
            let parent = &parents[usize::from(parent)];
            *candidate = Candidate {
                entry: 0,
                child: index as u16,
                from,
                blank,
                way,
                code: parent.board[usize::from(from)],
            };
            *child = *parent;
            (child.blank, child.state, child.left) = (from, state, parent.left - 1);
            candidate.for_each_slide::<RUNS>(grid, |from, to| {
                child.board[to] = parent.board[from];
                if let Some(keys) = keys {
                    child.key ^= keys.slide(parent.board[from], from, to);
                }
            });
            child.board[usize::from(from)] = 0;
        }
        count
    }

    /// Moves each child's pattern in this layer, and asks for its entry.
    #[inline(always)]
    fn locate<const RUNS: bool>(&mut self, layer: usize, alive: usize) {
        let (grid, counters, children) = (&*self.target.grid, &self.counters[layer], &mut self.children[..]);
        for candidate in &mut self.candidates[..alive] {
            let index = usize::from(counters[usize::from(candidate.code)]);
            let Some((reader, cells)) = self.lookups.get(index) else { continue };
            let stored = &mut children[usize::from(candidate.child)].spots[index];
            let mut spot = *stored;
            candidate.for_each_slide::<RUNS>(grid, |from, to| {
                spot = reader.slide(spot, cells[from].into(), cells[to].into())
            });
            *stored = spot;
            candidate.entry = reader.entry(spot, cells[usize::from(candidate.from)].into());
            reader.prefetch(candidate.entry);
        }
    }

    /// Reads the entries, and keeps the children that this layer allows to finish in time.
    #[inline(always)]
    fn judge(&mut self, layer: usize, alive: usize) -> usize {
        let (counters, children) = (&self.counters[layer], &mut self.children[..]);
        retain(&mut self.candidates[..alive], |candidate| {
            let (index, child) = (
                usize::from(counters[usize::from(candidate.code)]),
                &mut children[usize::from(candidate.child)],
            );
            if let Some((reader, _)) = self.lookups.get(index) {
                let before = child.distances[index];
                child.distances[index] = reader.follow(candidate.entry, before.into()) as u8;
                child.sums[layer] = child.sums[layer] - before + child.distances[index];
            }
            child.sums[layer] <= child.left
        })
    }

    #[inline(always)]
    fn drop_seen(&mut self, table: &Transpositions, alive: usize) -> usize {
        let child = |candidate: &Candidate| &self.children[usize::from(candidate.child)];
        self.candidates[..alive].iter().for_each(|candidate| table.prefetch(child(candidate).key));
        retain(&mut self.candidates[..alive], |candidate| {
            let child = child(candidate);
            child.left == 0 || table.is_new(child.key, child.left)
        })
    }
}

impl Candidate {
    /// Visits the start and end of each tile that the move shifts, the one beside the blank first.
    #[inline(always)]
    fn for_each_slide<const RUNS: bool>(&self, grid: &Grid, mut visit: impl FnMut(usize, usize)) {
        let mut to = self.blank;
        loop {
            let from = if RUNS { grid.neighbours(to.into())[usize::from(self.way % 4)] } else { self.from };
            visit(from.into(), to.into());
            if from == self.from {
                return;
            }
            to = from;
        }
    }
}

/// Moves the kept candidates to the front without branching on them, and counts them.
#[inline(always)]
fn retain(candidates: &mut [Candidate], mut keep: impl FnMut(&Candidate) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..candidates.len() {
        let candidate = candidates[index];
        let is_kept = keep(&candidate);
        candidates[kept] = candidate;
        kept += usize::from(is_kept);
    }
    kept
}

//! Beam search: at each depth, only the best-scored positions go on.
//!
//! A position's first surviving child takes over its slot, so only the others copy a board.

use super::lure::Lure;
use super::pace::Pace;
use super::rules::{Child, Node, Piece, Rules};
use super::trail::{Tail, Trail};
use crate::budget::Stop;
use crate::puzzle::Move;
use crate::search::construction::builder::{Builder, code};

/// Positions handled between two looks at the budget.
const BATCH: usize = 4096;
const MOST_BUCKETS: usize = 2048;
/// Hashes remembered for each slot. Older ones are overwritten.
const HASHES_PER_SLOT: usize = 2;
const FEWEST_HASHES: usize = 4096;
/// How many more children are picked, at most, to make up for those that prove to be repeats.
const MOST_SURPLUS: f32 = 4.0;

/// The way to the best position found.
pub struct Outcome {
    pub steps: Vec<Move>,
    pub finished: bool,
}

/// A search gives up when its best score falls by less than `gain` in `moves` moves.
#[derive(Clone, Copy)]
pub struct Patience {
    pub moves: usize,
    pub gain: i32,
}

pub fn search(
    rules: &Rules,
    start: &Builder,
    lure: &mut Lure,
    patience: Patience,
    pace: &mut Pace,
) -> Result<Outcome, Stop> {
    match (rules.score.kinds() <= usize::from(u8::MAX), rules.is_plain()) {
        (true, true) => Beam::<u8, true>::new(rules, start, lure).run(patience, pace),
        (true, false) => Beam::<u8, false>::new(rules, start, lure).run(patience, pace),
        (false, true) => Beam::<u16, true>::new(rules, start, lure).run(patience, pace),
        (false, false) => Beam::<u16, false>::new(rules, start, lure).run(patience, pace),
    }
}

struct Beam<'a, P, const PLAIN: bool> {
    rules: &'a Rules<'a>,
    cells: usize,
    /// By slot.
    nodes: Vec<Node>,
    boards: Vec<P>,
    live: Vec<bool>,
    children: Vec<Child>,
    /// The surviving children that need a slot of their own.
    forks: Vec<Child>,
    seen: Vec<u32>,
    buckets: Vec<u32>,
    surplus: f32,
    trail: Trail,
    /// The best node of the latest depth.
    leader: Node,
    leader_slot: usize,
    lure: &'a mut Lure,
    first_blank: usize,
}

impl<'a, P: Piece, const PLAIN: bool> Beam<'a, P, PLAIN> {
    fn new(rules: &'a Rules, start: &Builder, lure: &'a mut Lure) -> Self {
        let Builder { grid, board, blank, .. } = start;
        // Nothing enters a closed cell, so it may pass for a blank, which is in no tile's way.
        let piece = |cell: usize| P::try_from(code(board[cell])).ok().filter(|_| grid.is_open(cell));
        let boards: Vec<P> = (0..board.len()).map(|cell| piece(cell).unwrap_or_default()).collect();
        lure.fit(grid);
        let root = rules.root(&boards, *blank);
        Self {
            rules,
            cells: board.len(),
            nodes: vec![root],
            boards,
            live: vec![true],
            children: Vec::new(),
            forks: Vec::new(),
            seen: vec![0; FEWEST_HASHES],
            buckets: Vec::new(),
            surplus: 1.0,
            trail: Trail::new(rules.codes()),
            leader: root,
            leader_slot: 0,
            lure,
            first_blank: *blank,
        }
    }

    fn bytes_per_slot(&self) -> usize {
        let children = (self.rules.branching() + 1) * size_of::<Child>();
        let history = 3 * size_of::<Tail>() + 2 * HASHES_PER_SLOT * size_of::<u32>();
        size_of::<Node>() + self.cells * size_of::<P>() + children + history
    }

    fn run(mut self, patience: Patience, pace: &mut Pace) -> Result<Outcome, Stop> {
        let slots = pace.make_room(self.bytes_per_slot())?;
        self.nodes.reserve_exact(slots);
        self.boards.reserve_exact(slots * self.cells);
        self.children.reserve_exact(slots * self.rules.branching());
        self.forks.reserve_exact(slots);
        let (mut best, mut best_depth) = (self.leader, 0);
        let (mut milestone, mut milestone_depth) = (best.score, 0);
        let (mut depth, mut next_lure) = (0, 0);
        while !self.rules.is_finished(&best) && depth - milestone_depth < patience.moves && !pace.is_spent() {
            if depth > 0 && self.trail.is_due(depth) {
                self.store_tails(&mut best.tail);
            }
            let width = pace.width().min(slots - slots / 8);
            if depth == next_lure {
                let board = &self.boards[self.leader_slot * self.cells..][..self.cells];
                self.lure.update(self.rules.grid, self.rules.score, board);
                next_lure += self.lure.period(width);
            }
            self.expand(pace)?;
            let children = self.children.len();
            self.select(width, pace)?;
            if self.children.is_empty() {
                break;
            }
            let kept = self.children.len();
            self.descend(pace)?;
            pace.note_layer(children, kept)?;
            depth += 1;
            if self.leader.score < best.score || self.rules.is_finished(&self.leader) {
                (best, best_depth) = (self.leader, depth);
            }
            if best.score < milestone - patience.gain {
                (milestone, milestone_depth) = (best.score, depth);
            }
        }
        let steps = self.rules.steps(self.first_blank, &self.trail.codes(best.tail, best_depth));
        Ok(Outcome { steps, finished: self.rules.is_finished(&best) })
    }

    fn expand(&mut self, pace: &mut Pace) -> Result<(), Stop> {
        self.children.clear();
        let mut next_check = 4 * BATCH;
        let slots = self.nodes.iter().zip(self.boards.chunks_exact(self.cells)).zip(&self.live);
        for (slot, ((node, board), &live)) in slots.enumerate() {
            if live {
                self.rules.expand::<P, PLAIN>(slot, node, board, &self.lure.at, &mut self.children);
            }
            if self.children.len() > next_check {
                next_check += 4 * BATCH;
                pace.check()?;
            }
        }
        Ok(())
    }

    /// Keeps up to `width` of the best children that are new, in their order.
    fn select(&mut self, width: usize, pace: &mut Pace) -> Result<(), Stop> {
        let picked = (width as f32 * self.surplus) as usize;
        if self.children.len() > picked {
            pace.was_full = true;
            self.keep_best(picked);
        }
        let (picked, wanted) = (self.children.len(), self.children.len() * HASHES_PER_SLOT);
        if wanted.min(width * HASHES_PER_SLOT) > self.seen.len() {
            self.seen = vec![0; 2 * wanted.min(width * HASHES_PER_SLOT)];
        }
        let mut kept = 0;
        for first in (0..picked).step_by(BATCH) {
            for index in first..picked.min(first + BATCH) {
                let child = self.children[index];
                let place = (u64::from(child.hash) * self.seen.len() as u64) >> u32::BITS;
                let is_new = std::mem::replace(&mut self.seen[place as usize], child.hash) != child.hash;
                self.children[kept] = child;
                kept += usize::from(is_new);
            }
            if first > 0 {
                pace.check()?;
            }
        }
        self.children.truncate(kept);
        self.surplus = (picked as f32 / kept.max(1) as f32).min(MOST_SURPLUS);
        if kept > width + width / 8 {
            self.keep_best(width);
        }
        Ok(())
    }

    /// Counts scores in buckets to find the cut, which is much faster than sorting.
    fn keep_best(&mut self, count: usize) {
        let scores = self.children.iter().map(|child| child.score);
        let (least, most) = scores.fold((i32::MAX, i32::MIN), |(a, b), score| (a.min(score), b.max(score)));
        let buckets = (4 * self.children.len()).min(MOST_BUCKETS) as u32;
        let shift = (most.abs_diff(least) / buckets + 1).next_power_of_two().ilog2();
        let bucket = |score: i32| (score.wrapping_sub(least) as u32 >> shift) as usize;
        self.buckets.clear();
        self.buckets.resize(bucket(most) + 1, 0);
        self.children.iter().for_each(|child| self.buckets[bucket(child.score)] += 1);
        let (mut cut, mut room) = (0, count);
        while room > self.buckets[cut] as usize {
            room -= self.buckets[cut] as usize;
            cut += 1;
        }
        let mut kept = 0;
        let children = &mut self.children[..];
        for index in 0..children.len() {
            let child = children[index];
            let is_let_in = (bucket(child.score) == cut) & (room > 0);
            room -= usize::from(is_let_in);
            children[kept] = child;
            kept += usize::from((bucket(child.score) < cut) | is_let_in);
        }
        self.children.truncate(kept);
    }

    /// Replaces the nodes by the children that were kept.
    fn descend(&mut self, pace: &mut Pace) -> Result<(), Stop> {
        let slots = self.children.len().max(self.nodes.len());
        self.nodes.resize(slots, Node::default());
        self.boards.resize(slots * self.cells, P::default());
        self.live.clear();
        self.live.resize(slots, false);
        let (heirs, forks) = self.part_heirs_from_forks();
        self.leader.score = i32::MAX;
        let mut slot = 0;
        for index in 0..forks {
            let child = self.forks[index];
            let parent = child.parent as usize;
            slot += self.live[slot..].iter().position(|&live| !live).unwrap_or_default();
            self.live[slot] = true;
            self.boards.copy_within(parent * self.cells..(parent + 1) * self.cells, slot * self.cells);
            self.play(parent, slot, &child);
            if index % BATCH == BATCH - 1 {
                pace.check()?;
            }
        }
        for index in 0..heirs {
            let child = self.children[index];
            self.play(child.parent as usize, child.parent as usize, &child);
            if index % BATCH == BATCH - 1 {
                pace.check()?;
            }
        }
        self.nodes.truncate(self.live.iter().rposition(|&live| live).map_or(0, |last| last + 1));
        Ok(())
    }

    /// Leaves each parent's first child in `children`, puts the others in `forks`, and counts both.
    fn part_heirs_from_forks(&mut self) -> (usize, usize) {
        if self.forks.len() < self.children.len() {
            self.forks.resize(self.children.len(), Child::default());
        }
        let (mut heirs, mut forks, mut last_parent) = (0, 0, u32::MAX);
        for index in 0..self.children.len() {
            let child = self.children[index];
            let is_heir = std::mem::replace(&mut last_parent, child.parent) != child.parent;
            self.live[child.parent as usize] = true;
            (self.children[heirs], self.forks[forks]) = (child, child);
            heirs += usize::from(is_heir);
            forks += usize::from(!is_heir);
        }
        (heirs, forks)
    }

    #[inline(always)]
    fn play(&mut self, parent: usize, slot: usize, child: &Child) {
        let mut node = self.nodes[parent];
        node.tail = node.tail.then(child.code, &self.trail);
        self.rules.play::<P, PLAIN>(
            &mut node,
            &mut self.boards[slot * self.cells..][..self.cells],
            &self.lure.at,
            child,
        );
        self.nodes[slot] = node;
        if node.score < self.leader.score {
            (self.leader, self.leader_slot) = (node, slot);
        }
    }

    fn store_tails(&mut self, best: &mut Tail) {
        let Self { nodes, live, trail, .. } = self;
        trail.prune(|visit| {
            nodes
                .iter_mut()
                .zip(&*live)
                .filter(|(_, live)| **live)
                .for_each(|(node, _)| visit(&mut node.tail));
            visit(best);
        });
        for (node, _) in nodes.iter_mut().zip(&*live).filter(|(_, live)| **live) {
            node.tail = trail.store(node.tail);
        }
    }
}

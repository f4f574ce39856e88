//! Breadth-first search from the start and from every goal position at once, a slice at a time.
//!
//! It needs no estimate, so it suits small spaces with long solutions, and it proves a puzzle unsolvable
//! by running out of positions. The narrower side grows by a layer, until the two meet.

use std::rc::Rc;

use super::Space;
use super::goals::Goals;
use super::grid::Push;
use super::packing::{Key, Packing};
use super::visited::Visited;
use crate::budget::{Memory, Reservation, Stop};
use crate::puzzle::Move;
use crate::search::Progress;

/// Listing a goal position costs about as much as a node for each of this many cells.
const CELLS_A_NODE: usize = 32;

/// Hides the length of the keys.
pub trait TwoWay {
    /// Visits about `work` more positions and records what it has proven. Fails only for want of memory.
    fn advance(&mut self, work: u64, progress: &Progress, nodes: &mut u64) -> Result<(), Stop>;
}

/// `None` if the positions are too large to store. The start must miss the goal.
pub fn new<'a>(space: &Rc<Space<'a>>, memory: &Memory) -> Option<Box<dyn TwoWay + 'a>> {
    let packing = Packing::new(space);
    match packing.words() {
        0..=1 => Search::<1>::boxed(space, packing, memory),
        2 => Search::<2>::boxed(space, packing, memory),
        3..=4 => Search::<4>::boxed(space, packing, memory),
        5..=16 => Search::<16>::boxed(space, packing, memory),
        _ => None,
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The side that reached a position, and in how many moves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u32);

impl Mark {
    fn new(side: usize, depth: u32) -> Self {
        Self(depth << 1 | side as u32)
    }

    fn side(self) -> usize {
        self.0 as usize & 1
    }

    fn depth(self) -> u32 {
        self.0 >> 1
    }
}

struct Search<'a, const WORDS: usize> {
    space: Rc<Space<'a>>,
    packing: Packing<'a>,
    marks: Visited<Key<WORDS>, Mark>,
    /// Each side's last whole layer, and its depth.
    layers: [Vec<Key<WORDS>>; 2],
    depths: [u32; 2],
    /// The side whose next layer is being filled.
    side: usize,
    next_layer: Vec<Key<WORDS>>,
    layer_memory: Reservation,
    /// The backward side's first layer, until it is listed. That waits until the forward side is as wide.
    goals: Option<Goals>,
    children: Vec<(Push, Key<WORDS>)>,
}

impl<const WORDS: usize> TwoWay for Search<'_, WORDS> {
    fn advance(&mut self, work: u64, progress: &Progress, nodes: &mut u64) -> Result<(), Stop> {
        let pause = *nodes + work;
        while *nodes < pause {
            if let (BACKWARD, Some(goals)) = (self.side, &mut self.goals) {
                *nodes += self.space.grid.cells().div_ceil(CELLS_A_NODE) as u64;
                match goals.next_board().map(|board| self.packing.key_of(board)) {
                    Some(key) => self.add(key, Mark::new(BACKWARD, 0))?,
                    None => {
                        self.goals = None;
                        self.end_layer();
                    }
                }
            } else if let Some(key) = self.layers[self.side].pop() {
                if let Some(solution) = self.expand(key)? {
                    progress.prove(crate::search::Path::uncharged(solution));
                    break;
                }
                *nodes += 1 + self.children.len() as u64;
            } else if self.next_layer.is_empty() {
                progress.prove_unsolvable();
                break;
            } else {
                self.depths[self.side] += 1;
                progress.raise_bound(self.space.round_up(self.depths[FORWARD] + self.depths[BACKWARD] + 1));
                self.end_layer();
            }
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    fn boxed(space: &Rc<Space<'a>>, packing: Packing<'a>, memory: &Memory) -> Option<Box<dyn TwoWay + 'a>> {
        let start = packing.key_of(space.puzzle.start());
        let mut search = Self {
            space: Rc::clone(space),
            packing,
            marks: Visited::new(memory),
            layers: [vec![start], Vec::new()],
            depths: [0; 2],
            side: FORWARD,
            next_layer: Vec::new(),
            layer_memory: memory.reserve(0).ok()?,
            goals: Some(Goals::new(space)),
            children: Vec::new(),
        };
        search.marks.set(start, Mark::new(FORWARD, 0)).ok()?;
        Some(Box::new(search))
    }

    fn end_layer(&mut self) {
        std::mem::swap(&mut self.layers[self.side], &mut self.next_layer);
        let backward = self.goals.as_ref().map_or(self.layers[BACKWARD].len() as f64, |goals| goals.count);
        self.side = if backward < self.layers[FORWARD].len() as f64 { BACKWARD } else { FORWARD };
    }

    /// Adds a position's new neighbours to the next layer, unless one of them completes a solution.
    fn expand(&mut self, key: Key<WORDS>) -> Result<Option<Vec<Move>>, Stop> {
        self.packing.expand(key, &mut self.children);
        let mark = Mark::new(self.side, self.depths[self.side] + 1);
        for index in 0..self.children.len() {
            let (push, child) = self.children[index];
            match self.marks.get(&child) {
                Some(met) if met.side() == self.side => {}
                None if self.goals.is_none() || !self.packing.is_goal(child) => self.add(child, mark)?,
                _ => return Ok(Some(self.join(key, push, child))),
            }
        }
        Ok(None)
    }

    fn add(&mut self, key: Key<WORDS>, mark: Mark) -> Result<(), Stop> {
        const LEAST_GROWTH: usize = 64;
        if self.next_layer.len() == self.next_layer.capacity() {
            let more = self.next_layer.len().max(LEAST_GROWTH);
            self.layer_memory.resize(self.layer_memory.bytes() + more * size_of::<Key<WORDS>>())?;
            self.next_layer.reserve_exact(more);
        }
        self.next_layer.push(key);
        self.marks.set(key, mark)
    }

    /// The solution that passes from `near`, on the growing side, to `far`.
    fn join(&mut self, near: Key<WORDS>, push: Push, far: Key<WORDS>) -> Vec<Move> {
        let (early, push, late) =
            if self.side == FORWARD { (near, push, far) } else { (far, push.reversed(), near) };
        let mut moves: Vec<_> = self.retrace(early).into_iter().rev().map(Move::reversed).collect();
        moves.push(push.into());
        moves.extend(self.retrace(late));
        moves
    }

    /// The moves from a position back to where its side began. A goal that was never listed has none.
    fn retrace(&mut self, mut key: Key<WORDS>) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(mark) = self.marks.get(&key).filter(|mark| mark.depth() > 0) {
            self.packing.expand(key, &mut self.children);
            let earlier = Some(Mark::new(mark.side(), mark.depth() - 1));
            let step = self.children.iter().find(|(_, child)| self.marks.get(child) == earlier);
            let &(push, parent) = step.expect("each layer comes from the one before");
            moves.push(push.into());
            key = parent;
        }
        moves
    }
}

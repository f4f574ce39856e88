//! Breadth-first search from the start and from every goal position at once, a slice at a time.
//!
//! It needs no heuristic, so it suits small spaces with long solutions, and it proves a puzzle unsolvable
//! by running out of positions. The narrower side grows by a layer, until the two meet.

use std::num::NonZero;

use super::marks::{Hashed, Marks};
use super::path::Path;
use super::progress::Progress;
use super::space::PackedSpace;
use crate::budget::{Budget, ChargedVec, Memory, Stop};
use crate::puzzle::{Move, Parity};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;
/// About 0.1 ms.
const NODES_BETWEEN_CHECKS: u64 = 1000;
/// So many children are prefetched before any is looked up.
const BATCH: usize = 48;
/// A forecast takes its pace from the layers finished while the work grew by this factor.
const FORECAST_SPAN: u64 = 4;
/// Milestones closer than this share of the work tell a forecast nothing, and corridors would make millions.
const MILESTONES_A_DOUBLING: u64 = 16;

/// A search of one start, whatever its keys.
pub trait Meet {
    /// Searches until `progress` is settled or its bound passes `longest`. A later call resumes, even after
    /// memory ran out.
    fn run(
        &mut self,
        budget: &Budget,
        progress: &Progress,
        longest: u32,
        nodes: &mut u64,
    ) -> Result<(), Stop>;

    /// A guess at the further nodes needed to raise its bound to `length`, at the pace so far.
    fn forecast(&self, length: u32) -> f64;
}

/// The side that reached a position, and in how many moves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(NonZero<u32>);

impl Mark {
    fn new(side: usize, depth: u32) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(depth << 1 | side as u32))
    }

    fn side(self) -> usize {
        (self.0.get() - 1) as usize & 1
    }

    fn depth(self) -> u32 {
        (self.0.get() - 1) >> 1
    }
}

/// A position, and the move that reached it.
type Arrival<Key> = (Option<Move>, Key);

pub struct Bidirectional<S: PackedSpace> {
    parity: Parity,
    space: S,
    marks: Marks<S::Key>,
    /// Each side's last whole layer, and its depth.
    layers: [ChargedVec<Arrival<S::Key>>; 2],
    depths: [u32; 2],
    /// The side whose next layer is being filled.
    side: usize,
    next_layer: ChargedVec<Arrival<S::Key>>,
    /// The backward side's first layer waits until the forward side is as wide.
    are_goals_listed: bool,
    /// One that was refused memory.
    pending_goal: Option<S::Key>,
    children: Vec<(Move, S::Key)>,
    /// The children of several positions, each with the index of its parent in the layer.
    batch: Vec<(usize, Move, Hashed<S::Key>)>,
    nodes: u64,
    /// Bounds reached, and the nodes visited by then.
    milestones: Vec<(u32, u64)>,
}

impl<S: PackedSpace> Meet for Bidirectional<S> {
    fn run(
        &mut self,
        budget: &Budget,
        progress: &Progress,
        longest: u32,
        nodes: &mut u64,
    ) -> Result<(), Stop> {
        while !progress.is_settled() && progress.lower_bound() <= longest {
            budget.check()?;
            let before = self.nodes;
            let outcome = self.advance(progress);
            *nodes += self.nodes - before;
            outcome?;
        }
        Ok(())
    }

    fn forecast(&self, length: u32) -> f64 {
        let work = self.nodes.max(NODES_BETWEEN_CHECKS);
        let earlier = self.milestones.iter().rfind(|&&(_, nodes)| nodes <= work / FORECAST_SPAN);
        let gained = (self.bound() - earlier.map_or(0, |&(bound, _)| bound)).max(1);
        let spans = f64::from(length.saturating_sub(self.bound())) / f64::from(gained);
        work as f64 * ((FORECAST_SPAN as f64).powf(spans) - 1.0)
    }
}

impl<S: PackedSpace> Bidirectional<S> {
    /// The start must miss the goal.
    pub fn new(parity: Parity, space: S, memory: &Memory) -> Result<Self, Stop> {
        let mut search = Self {
            parity,
            are_goals_listed: false,
            pending_goal: None,
            space,
            marks: Marks::new(memory),
            layers: [(); 2].map(|()| ChargedVec::new(memory)),
            depths: [0; 2],
            side: FORWARD,
            next_layer: ChargedVec::new(memory),
            children: Vec::new(),
            batch: Vec::new(),
            nodes: 0,
            milestones: Vec::new(),
        };
        search.add(None, Hashed::new(search.space.start()), Mark::new(FORWARD, 0))?;
        std::mem::swap(&mut search.layers[FORWARD], &mut search.next_layer);
        Ok(search)
    }

    /// No solution is shorter, or the whole layers would have met.
    fn bound(&self) -> u32 {
        self.depths[FORWARD] + self.depths[BACKWARD] + 1
    }

    /// Nothing leaves its queue until it has been dealt with, so a refusal of memory loses no position.
    fn advance(&mut self, progress: &Progress) -> Result<(), Stop> {
        let pause = self.nodes + NODES_BETWEEN_CHECKS;
        while self.nodes < pause {
            if self.side == BACKWARD && !self.are_goals_listed {
                self.list_goal()?;
            } else if !self.layers[self.side].is_empty() {
                if let Some(solution) = self.expand()? {
                    progress.prove(Path::uncharged(solution));
                    break;
                }
            } else if self.next_layer.is_empty() {
                progress.prove_unsolvable();
                break;
            } else {
                self.depths[self.side] += 1;
                progress.raise_bound(self.parity.round_up(self.bound()));
                if self
                    .milestones
                    .last()
                    .is_none_or(|&(_, nodes)| self.nodes > nodes + nodes / MILESTONES_A_DOUBLING)
                {
                    self.milestones.push((self.bound(), self.nodes));
                }
                self.end_layer();
            }
        }
        Ok(())
    }

    fn list_goal(&mut self) -> Result<(), Stop> {
        self.pending_goal = self.pending_goal.or_else(|| self.space.next_goal());
        if let Some(goal) = self.pending_goal {
            if self.mark(goal).is_none() {
                self.add(None, Hashed::new(goal), Mark::new(BACKWARD, 0))?;
            }
            (self.pending_goal, self.nodes) = (None, self.nodes + self.space.goal_cost());
        } else {
            self.are_goals_listed = true;
            self.end_layer();
        }
        Ok(())
    }

    fn end_layer(&mut self) {
        std::mem::swap(&mut self.layers[self.side], &mut self.next_layer);
        let backward =
            if self.are_goals_listed { self.layers[BACKWARD].len() as f64 } else { self.space.goal_count() };
        self.side = if backward < self.layers[FORWARD].len() as f64 { BACKWARD } else { FORWARD };
    }

    /// Adds the new neighbours of the layer's last few positions to the next, unless one completes a solution.
    fn expand(&mut self) -> Result<Option<Vec<Move>>, Stop> {
        let mut kept = self.layers[self.side].len();
        self.batch.clear();
        while kept > 0 && self.batch.len() < BATCH {
            kept -= 1;
            let (last, key) = self.layers[self.side][kept];
            self.space.expand_after(key, last, &mut self.children);
            let hashed = self.children.iter().map(|&(next, child)| (kept, next, Hashed::new(child)));
            self.batch.extend(hashed.inspect(|&(_, _, child)| self.marks.prefetch(child)));
        }
        let mark = Mark::new(self.side, self.depths[self.side] + 1);
        for index in 0..self.batch.len() {
            let (parent, next, child) = self.batch[index];
            match self.marks.get(child).map(Mark) {
                Some(met) if met.side() == self.side => {}
                None if self.are_goals_listed || !self.space.is_goal(child.key) => {
                    self.add(Some(next), child, mark)?
                }
                _ => return Ok(Some(self.join(self.layers[self.side][parent].1, child.key))),
            }
        }
        self.nodes += (self.layers[self.side].len() - kept + self.batch.len()) as u64;
        self.layers[self.side].truncate(kept);
        Ok(None)
    }

    /// For a new position. A refusal leaves it in neither the layer nor the marks.
    #[inline]
    fn add(&mut self, last: Option<Move>, key: Hashed<S::Key>, mark: Mark) -> Result<(), Stop> {
        self.next_layer.reserve(1)?;
        self.marks.add(key, mark.0)?;
        self.next_layer.push((last, key.key))
    }

    fn mark(&self, key: S::Key) -> Option<Mark> {
        self.marks.get(Hashed::new(key)).map(Mark)
    }

    /// The solution that passes from `near`, on the growing side, to `far`.
    fn join(&mut self, near: S::Key, far: S::Key) -> Vec<Move> {
        let (early, late) = if self.side == FORWARD { (near, far) } else { (far, near) };
        let mut keys = self.retrace(early);
        keys.reverse();
        keys.extend(self.retrace(late));
        self.space.moves_through(&keys[1..])
    }

    /// The positions from this one back to where its side began. A goal that was never listed is alone.
    fn retrace(&mut self, mut key: S::Key) -> Vec<S::Key> {
        let mut keys = vec![key];
        while let Some(mark) = self.mark(key).filter(|mark| mark.depth() > 0) {
            self.space.expand(key, &mut self.children);
            let earlier = Some(Mark::new(mark.side(), mark.depth() - 1));
            let step = self.children.iter().find(|&&(_, child)| self.mark(child) == earlier);
            key = step.expect("each layer comes from the one before").1;
            keys.push(key);
        }
        keys
    }
}

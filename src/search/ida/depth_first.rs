//! Depth-first search for the solutions of one length, in a problem that has none shorter.
//!
//! It is one iteration of IDA*, and also the way to count. Such solutions reach each of their positions as early
//! as can be, so a position is dropped if it was met sooner, and counted from memory if it was met as soon.

use super::history::Growth;
use super::tree::{Expander, Stack, Tree};
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::Move;
use crate::search::space::{Fingerprint, StateSpace};
use crate::search::visited::Visited;

/// Where positions seldom repeat, a fruitless one is worth remembering only after this many nodes.
const WORTH_REMEMBERING: u64 = 32;
/// The steps between two pauses: about 0.1 ms.
const WORK_BETWEEN_PAUSES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The search stands at the end of a solution.
    Solution,
    Pause,
    Finished,
}

#[derive(Clone, Copy)]
struct Visit {
    depth: u32,
    solutions: u64,
}

/// A position on the current path.
#[derive(Default)]
struct Frame<Cursor> {
    arrival: Option<Move>,
    cursor: Cursor,
    solutions_before: u64,
    nodes_before: u64,
}

pub struct DepthFirst<S: StateSpace> {
    position: S,
    path: ChargedVec<Frame<S::Cursor>>,
    visited: Visited<Fingerprint, Visit>,
    has_transpositions: bool,
    length: u32,
    /// Whether to stop at every solution, even those that could be counted from memory.
    pub visits_all: bool,
    pub solutions: u64,
    nodes: u64,
    /// The least length that would let the search go further; `None` if nothing held it back.
    next_length: Option<u32>,
}

impl<S: StateSpace> DepthFirst<S> {
    /// The start must miss the goal.
    pub fn new(start: S, length: u32, memory: &Memory) -> Result<Self, Stop> {
        let mut path = ChargedVec::new(memory);
        path.push(Frame::default())?;
        Ok(Self {
            has_transpositions: start.has_transpositions(),
            position: start,
            path,
            visited: Visited::new(memory),
            length,
            visits_all: true,
            solutions: 0,
            nodes: 0,
            next_length: None,
        })
    }

    /// The moves from the start to where the search stands.
    pub fn moves(&self) -> Vec<Move> {
        self.path.iter().filter_map(|frame| frame.arrival).collect()
    }

    /// Goes on to the next solution or pause. Running out of memory loses no work.
    pub fn advance(&mut self) -> Result<Event, Stop> {
        let mut work = WORK_BETWEEN_PAUSES;
        while work > 0 {
            self.path.reserve(1)?;
            let Some(frame) = self.path.last_mut() else { return Ok(Event::Finished) };
            let Some(next) = self.position.next_move(&mut frame.cursor, frame.arrival) else {
                self.leave();
                continue;
            };
            work = work.saturating_sub(self.position.play(next));
            self.nodes += 1;
            if !self.is_worth_entering() {
                self.position.undo(next);
                continue;
            }
            let (solutions_before, nodes_before) = (self.solutions, self.nodes);
            self.path.push(Frame {
                arrival: Some(next),
                solutions_before,
                nodes_before,
                ..Frame::default()
            })?;
            if self.position.is_goal() {
                self.solutions = self.solutions.saturating_add(1);
                return Ok(Event::Solution);
            }
        }
        Ok(Event::Pause)
    }

    /// Whether the position just reached is neither hopeless nor known.
    fn is_worth_entering(&mut self) -> bool {
        let depth = self.path.len() as u32;
        let bound = self.position.bound(self.length.saturating_sub(depth));
        if depth + bound > self.length {
            self.next_length = Some(self.next_length.unwrap_or(u32::MAX).min(depth + bound));
            return false;
        }
        match self.visited.get(&self.position.fingerprint()) {
            Some(visit) if visit.depth < depth => return false,
            Some(visit) if visit.depth == depth && (visit.solutions == 0 || !self.visits_all) => {
                self.solutions = self.solutions.saturating_add(visit.solutions);
                return false;
            }
            _ if self.has_transpositions => self.remember(Visit { depth, solutions: 0 }),
            _ => {}
        }
        true
    }

    fn leave(&mut self) {
        let Some(Frame { arrival: Some(last), solutions_before, nodes_before, .. }) = self.path.pop() else {
            return;
        };
        let solutions = self.solutions - solutions_before;
        if solutions > 0 || (!self.has_transpositions && self.nodes - nodes_before >= WORTH_REMEMBERING) {
            self.remember(Visit { depth: self.path.len() as u32, solutions });
        }
        self.position.undo(last);
    }

    fn remember(&mut self, visit: Visit) {
        // Without memory the search is only slower. Replacing an entry needs none, so no count goes stale.
        let _ = self.visited.set(self.position.fingerprint(), visit);
    }
}

/// The tree of any state space, searched a node at a time by one thread.
pub struct PlainTree<S> {
    start: S,
    first_bound: u32,
}

impl<S: StateSpace> PlainTree<S> {
    /// `known` is a lower bound that was too costly for the state space to keep up to date.
    pub fn new(mut start: S, known: u32) -> Self {
        Self { first_bound: start.bound(u32::MAX).max(known), start }
    }
}

impl<S: StateSpace + Clone + Send> Tree for PlainTree<S> {
    type Stack = DepthFirst<S>;

    const DEEPEST: u32 = u32::MAX;
    /// Corridors leave a tree hardly any branches.
    const GROWTH: Growth = Growth { least: 1.05, most: 4.0, unmeasured: 2.0 };

    fn first_bound(&self) -> u32 {
        self.first_bound
    }

    fn root(&mut self, bound: u32, _: u64, memory: &Memory) -> Result<DepthFirst<S>, Stop> {
        DepthFirst::new(self.start.clone(), bound, memory)
    }

    fn expander(&mut self) -> impl Expander<DepthFirst<S>> {
        NodeByNode
    }
}

impl<S: StateSpace + Send> Stack for DepthFirst<S> {
    const SPLITS: bool = false;

    fn is_empty(&self) -> bool {
        self.path.is_empty()
    }

    fn split(&mut self) -> Option<Self> {
        None
    }

    fn next_bound(&self) -> Option<u32> {
        self.next_length
    }
}

#[derive(Clone)]
struct NodeByNode;

impl<S: StateSpace> Expander<DepthFirst<S>> for NodeByNode {
    fn advance(&mut self, search: &mut DepthFirst<S>, nodes: &mut u64) -> Result<Option<Vec<Move>>, Stop> {
        let before = search.nodes;
        let event = search.advance();
        *nodes += search.nodes - before;
        Ok((event? == Event::Solution).then(|| search.moves()))
    }
}

//! A depth-first walk over the solutions of one length, for a problem that has none shorter.
//!
//! It is one pass of IDA*, and also the way to count. Such solutions reach each of their positions as early
//! as can be, so a position is dropped if it was met sooner, and counted from memory if it was met as soon.

use std::rc::Rc;

use super::estimate::Estimate;
use super::grid::{MoveCursor, Push};
use super::position::{Fingerprint, Position};
use super::visited::Visited;
use super::{Guide, Space};
use crate::budget::Memory;
use crate::puzzle::{Metric, Move};

/// Where positions seldom repeat, a fruitless one is worth remembering only after this many nodes.
const WORTH_REMEMBERING: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The walk stands at the end of a solution.
    Solution,
    /// A slice of work is done.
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
struct Frame {
    arrival: Option<Push>,
    cursor: MoveCursor,
    solutions_before: u64,
    nodes_before: u64,
}

pub struct Walk<'a, 'g> {
    position: Position<'a>,
    guide: Option<&'g mut dyn Guide>,
    path: Vec<Frame>,
    memory: Memory,
    visited: Visited<Fingerprint, Visit>,
    has_twins: bool,
    /// Whether two moves in a row along one axis always merge into one or none.
    must_turn: bool,
    length: u32,
    /// Whether to stop at every solution, even those that could be counted from memory.
    pub visits_all: bool,
    pub solutions: u64,
    pub nodes: u64,
    /// The least length that would let the walk go further; `None` if nothing held it back.
    pub next_length: Option<u32>,
}

impl<'a, 'g> Walk<'a, 'g> {
    /// The start must miss the goal.
    pub fn new(
        space: &Rc<Space<'a>>,
        estimate: Estimate<'a>,
        length: u32,
        guide: Option<&'g mut dyn Guide>,
        memory: &Memory,
    ) -> Self {
        Self {
            position: Position::new(space, estimate),
            guide,
            path: vec![Frame::default()],
            memory: memory.clone(),
            visited: Visited::new(memory),
            has_twins: space.stock.has_twins(),
            must_turn: space.grid.metric == Metric::Multi && space.stock.has_one_blank(),
            length,
            visits_all: true,
            solutions: 0,
            nodes: 0,
            next_length: None,
        }
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    /// Starts again from the start, for another length.
    pub fn restart(&mut self, length: u32) {
        while let Some(Frame { arrival: Some(push), .. }) = self.path.pop() {
            self.take_back(push);
        }
        self.path.push(Frame::default());
        self.visited = Visited::new(&self.memory);
        (self.length, self.solutions, self.next_length) = (length, 0, None);
    }

    /// The moves from the start to where the walk stands.
    pub fn moves(&self) -> Vec<Move> {
        self.path.iter().filter_map(|frame| frame.arrival).map(Push::into).collect()
    }

    /// Walks on to the next solution, or until about `work` tiles have slid.
    pub fn advance(&mut self, mut work: usize) -> Event {
        while let Some(frame) = self.path.last_mut() {
            if work == 0 {
                return Event::Pause;
            }
            let Some(push) = self.position.next_move(&mut frame.cursor) else {
                self.leave();
                continue;
            };
            let is_wasted =
                |last: Push| last.reversed() == push || (self.must_turn && last.axis() == push.axis());
            if frame.arrival.is_some_and(is_wasted) {
                continue;
            }
            if let Some(guide) = &mut self.guide {
                guide.play(self.position.board(), push.into());
            }
            work = work.saturating_sub(self.position.play(push));
            self.nodes += 1;
            if !self.enter(push) {
                self.take_back(push);
            } else if self.position.is_goal() {
                self.solutions = self.solutions.saturating_add(1);
                return Event::Solution;
            }
        }
        Event::Finished
    }

    /// Adds the position just reached to the path, unless it is hopeless or known.
    fn enter(&mut self, arrival: Push) -> bool {
        let depth = self.path.len() as u32;
        let left = self.length.saturating_sub(depth);
        let mut bound = self.guide.as_ref().map_or(0, |guide| guide.bound());
        if bound <= left {
            bound = self.position.bound(left);
        }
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
            _ if self.has_twins => self.remember(Visit { depth, solutions: 0 }),
            _ => {}
        }
        let (solutions_before, nodes_before) = (self.solutions, self.nodes);
        self.path.push(Frame { arrival: Some(arrival), solutions_before, nodes_before, ..Frame::default() });
        true
    }

    fn leave(&mut self) {
        let Some(Frame { arrival: Some(push), solutions_before, nodes_before, .. }) = self.path.pop() else {
            return;
        };
        let solutions = self.solutions - solutions_before;
        if solutions > 0 || (!self.has_twins && self.nodes - nodes_before >= WORTH_REMEMBERING) {
            self.remember(Visit { depth: self.path.len() as u32, solutions });
        }
        self.take_back(push);
    }

    fn remember(&mut self, visit: Visit) {
        // Without memory the walk is only slower. Replacing an entry needs none, so no count goes stale.
        let _ = self.visited.set(self.position.fingerprint(), visit);
    }

    fn take_back(&mut self, push: Push) {
        self.position.play(push.reversed());
        if let Some(guide) = &mut self.guide {
            guide.undo();
        }
    }
}

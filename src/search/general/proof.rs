//! The search for a shortest solution, which runs IDA* and two-way search in turns, and can be resumed.

use std::rc::Rc;

use super::estimate::Estimate;
use super::stock::log2_arrangements;
use super::two_way::{self, TwoWay};
use super::walk::{Event, Walk};
use super::{SLICE, Space};
use crate::budget::{Budget, Memory, Stop};
use crate::puzzle::Metric;
use crate::search::{Problem, Progress};

/// The searches share their first turns equally, in case the less promising one is lucky.
const EQUAL_TURNS: u64 = 100;
/// After that, the less promising one works in one turn of this many.
const UNDERDOG_TURNS: u64 = 8;
/// Two-way search is the more promising in a space up to this size.
const TWO_WAY_LOG2_STATES: f64 = 36.0;
/// A forecast takes its pace from the bounds proven while the work grew by this factor.
const FORECAST_SPAN: u64 = 4;
/// Exhausting a space visits each position from each of its neighbours.
const NODES_A_STATE: f64 = 4.0;

/// Holds its memory until it is dropped. Short of memory, it carries on more slowly.
pub struct Proof<'a> {
    space: Rc<Space<'a>>,
    memory: Memory,
    first_bound: u32,
    walk: Walk<'a, 'a>,
    two_way: Option<Box<dyn TwoWay + 'a>>,
    turn: u64,
    /// Of how many turns IDA* and two-way search each work in one.
    periods: [u64; 2],
    nodes: u64,
    /// Each bound reached, and the nodes visited by then.
    milestones: Vec<(u32, u64)>,
}

impl<'a> Proof<'a> {
    pub fn new(problem: &'a Problem, memory: &Memory) -> Self {
        let space = Space::new(problem);
        let mut estimate = Estimate::new(&space);
        let first_bound = space.round_up(estimate.thorough_bound());
        Self {
            walk: Walk::new(&space, estimate, first_bound, None, memory),
            space,
            memory: memory.clone(),
            first_bound,
            two_way: None,
            turn: 0,
            periods: [1, 1],
            nodes: 0,
            milestones: vec![(first_bound, 0)],
        }
    }

    /// Searches until the problem is settled, or shown to have no solution within `longest` moves.
    /// Raises the lower bound on the way, and adds its work to `nodes`.
    pub fn run(
        &mut self,
        longest: u32,
        budget: &Budget,
        progress: &Progress,
        nodes: &mut u64,
    ) -> Result<(), Stop> {
        if let Some(answer) = self.space.solve_directly() {
            answer.map_or_else(
                || progress.prove_unsolvable(),
                |solution| progress.prove(crate::search::Path::uncharged(solution)),
            );
        }
        progress.raise_bound(self.first_bound);
        while !progress.is_settled() && progress.findings().lower_bound <= longest {
            budget.check()?;
            let nodes_before = self.nodes;
            self.take_turn(progress);
            *nodes += self.nodes - nodes_before;
        }
        Ok(())
    }

    /// A guess at the further nodes needed to raise the bound to `length`, at the pace so far.
    pub fn forecast(&self, length: u32) -> f64 {
        let exhaustive = NODES_A_STATE * log2_arrangements(&self.space.stock.held).exp2();
        let work = self.nodes.max(SLICE as u64);
        let bound = self.milestones.last().map_or(self.first_bound, |&(bound, _)| bound);
        let earlier = self.milestones.iter().rfind(|&&(_, nodes)| nodes <= work / FORECAST_SPAN);
        let gained = earlier.map_or(0, |&(earlier, _)| bound - earlier).max(1);
        let spans = f64::from(length.saturating_sub(bound)) / f64::from(gained);
        (work as f64 * ((FORECAST_SPAN as f64).powf(spans) - 1.0)).min(exhaustive)
    }

    fn take_turn(&mut self, progress: &Progress) {
        match self.turn {
            // The easiest problems are over before this set-up.
            1 => self.two_way = two_way::new(&self.space, &self.memory),
            EQUAL_TURNS => self.periods = periods(&self.space),
            _ => {}
        }
        if self.two_way.is_none() || self.turn.is_multiple_of(self.periods[0]) {
            self.deepen(progress);
        }
        if self.turn.is_multiple_of(self.periods[1]) && !progress.is_settled() {
            self.two_way.take_if(|search| search.advance(SLICE as u64, progress, &mut self.nodes).is_err());
        }
        self.turn += 1;
        let bound = progress.findings().lower_bound;
        if self.milestones.last().is_some_and(|&(last, _)| last < bound) {
            self.milestones.push((bound, self.nodes));
        }
    }

    /// Runs a slice of IDA*, at the best bound that anyone has proven.
    fn deepen(&mut self, progress: &Progress) {
        let Self { space, walk, .. } = self;
        let (bound, nodes_before) = (space.round_up(progress.findings().lower_bound), walk.nodes);
        progress.raise_bound(bound);
        if bound > walk.length() {
            walk.restart(bound);
        }
        match (walk.advance(SLICE), walk.next_length) {
            (Event::Solution, _) => progress.prove(crate::search::Path::uncharged(walk.moves())),
            (Event::Finished, Some(length)) => progress.raise_bound(space.round_up(length)),
            (Event::Finished, None) => progress.prove_unsolvable(),
            (Event::Pause, _) => {}
        }
        self.nodes += walk.nodes - nodes_before;
    }
}

fn periods(space: &Space) -> [u64; 2] {
    if log2_arrangements(&space.stock.held) <= TWO_WAY_LOG2_STATES {
        [UNDERDOG_TURNS, 1]
    } else if space.puzzle.has_walls() || space.grid.metric == Metric::Multi {
        [1, 1]
    } else {
        [1, UNDERDOG_TURNS]
    }
}

//! A* (Hart, Nilsson and Raphael 1968), which also counts the shortest solutions.

use super::bidirectional::Meet;
use super::bucket_queue::BucketQueue;
use super::count::Solutions;
use super::path::Path;
use super::progress::Progress;
use super::space::InformedSpace;
use super::visited::Visited;
use crate::budget::{Budget, Memory, Stop};
use crate::puzzle::Move;

/// About 0.1 ms.
const NODES_BETWEEN_CHECKS: u64 = 1000;

#[derive(Clone, Copy)]
struct Visit {
    depth: u32,
    /// The paths of that length. It is whole only when counting.
    ways: u64,
}

pub struct AStar<S: InformedSpace> {
    space: S,
    visits: Visited<S::Key, Visit>,
    /// By depth plus bound, and then by a rank of the depth.
    open: BucketQueue<(u32, u32), S::Key>,
    /// When counting, the length of the solutions.
    length: Option<u32>,
    children: Vec<(Move, S::Key)>,
    nodes: u64,
}

enum Event<Key> {
    Goal(Key, Visit),
    Pause,
    Exhausted,
}

impl<S: InformedSpace> Meet for AStar<S> {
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
            let event = self.advance();
            *nodes += self.nodes - before;
            match event? {
                Event::Goal(goal, _) => {
                    let mut found = Vec::new();
                    self.retrace(goal, |moves| found = moves, 1);
                    progress.prove(Path::uncharged(found));
                }
                Event::Pause => progress.raise_bound(self.open.least().map_or(0, |(least, _)| least)),
                Event::Exhausted => progress.prove_unsolvable(),
            }
        }
        Ok(())
    }

    fn forecast(&self, _: u32) -> f64 {
        f64::INFINITY
    }
}

/// Counts the solutions as long as `shortest`, which is proven, and lists up to `most` of them, that one first.
pub fn count(space: impl InformedSpace, shortest: &Path, most: usize, budget: &Budget) -> Solutions {
    let mut found = Solutions { count: 0, exact: false, listed: vec![shortest.clone(); most.min(1)] };
    let list_memory = budget.memory().reserve(most.saturating_mul(size_of_val(&**shortest)));
    let most = if list_memory.is_ok() { most } else { found.listed.len() };
    if let Ok(mut search) = AStar::begin(space, Some(shortest.len() as u32), budget.memory()) {
        while !found.exact && budget.check().is_ok() {
            match search.advance() {
                Ok(Event::Goal(goal, visit)) => {
                    found.count = found.count.saturating_add(visit.ways);
                    // One more, in case `shortest` is among them.
                    let wanted = if found.listed.len() < most { most - found.listed.len() + 1 } else { 0 };
                    let keep = |moves: Vec<_>| {
                        let is_wanted = found.listed.len() < most && moves != **shortest;
                        found.listed.extend(is_wanted.then(|| Path::uncharged(moves)));
                    };
                    search.retrace(goal, keep, wanted);
                }
                Ok(Event::Pause) => {}
                Ok(Event::Exhausted) => found.exact = true,
                Err(_) => break,
            }
        }
    }
    Solutions::tallied(found.count, found.exact, found.listed)
}

impl<S: InformedSpace> AStar<S> {
    pub fn new(space: S, memory: &Memory) -> Result<Self, Stop> {
        Self::begin(space, None, memory)
    }

    fn begin(space: S, length: Option<u32>, memory: &Memory) -> Result<Self, Stop> {
        let (visits, open) = (Visited::new(memory), BucketQueue::new(memory));
        let mut search = Self { space, visits, open, length, children: Vec::new(), nodes: 0 };
        search.reach(search.space.start(), Visit { depth: 0, ways: 1 })?;
        Ok(search)
    }

    /// Deep positions are likelier to end a proof. A count takes shallow ones first, so that every path to a
    /// position is known before it is expanded. The rank of a rank is the depth.
    fn rank(&self, depth: u32) -> u32 {
        if self.length.is_some() { depth } else { !depth }
    }

    /// A position stays open until it is expanded whole, so a proof can go on after a refusal of memory.
    fn advance(&mut self) -> Result<Event<S::Key>, Stop> {
        let pause = self.nodes + NODES_BETWEEN_CHECKS;
        while self.nodes < pause {
            let Some((order, key)) = self.open.pop() else { return Ok(Event::Exhausted) };
            self.nodes += 1;
            let depth = self.rank(order.1);
            let Some(visit) = self.visits.get(&key).filter(|visit| visit.depth == depth) else { continue };
            if order.0 == depth && self.space.is_goal(key) {
                return Ok(Event::Goal(key, visit));
            }
            if self.length != Some(depth)
                && let Err(stop) = self.expand(key, visit)
            {
                self.open.put_back(order, key);
                return Err(stop);
            }
        }
        Ok(Event::Pause)
    }

    fn expand(&mut self, key: S::Key, visit: Visit) -> Result<(), Stop> {
        self.space.expand(key, &mut self.children);
        self.nodes += self.children.len() as u64;
        let visit = Visit { depth: visit.depth + 1, ..visit };
        for index in 0..self.children.len() {
            let (_, child) = self.children[index];
            match self.visits.get(&child) {
                Some(known) if known.depth < visit.depth => {}
                Some(known) if known.depth == visit.depth => {
                    self.visits.set(child, Visit { ways: known.ways.saturating_add(visit.ways), ..visit })?;
                }
                _ => self.reach(child, visit)?,
            }
        }
        Ok(())
    }

    fn reach(&mut self, key: S::Key, visit: Visit) -> Result<(), Stop> {
        let order = (visit.depth + self.space.bound(key), self.rank(visit.depth));
        if self.length.is_some_and(|length| order.0 > length) {
            return Ok(());
        }
        let bucket = self.open.reserve(order)?;
        self.visits.set(key, visit)?;
        bucket.push(key)
    }

    /// Shows up to `most` of the shortest ways from the start to a position.
    fn retrace(&mut self, end: S::Key, mut show: impl FnMut(Vec<Move>), mut most: usize) {
        // Each position on the way back, how many of its neighbours were tried, and the move to the last of them.
        let mut trail = vec![(end, 0, None::<Move>)];
        while most > 0
            && let Some(&(key, tried, _)) = trail.last()
        {
            let depth = self.visits.get(&key).map_or(0, |visit| visit.depth);
            if depth == 0 {
                trail.pop();
                show(trail.iter().rev().filter_map(|&(_, _, back)| back).map(Move::reversed).collect());
                most -= 1;
                continue;
            }
            self.space.expand(key, &mut self.children);
            let is_earlier = |child| self.visits.get(child).is_some_and(|visit| visit.depth == depth - 1);
            let found =
                self.children.iter().enumerate().skip(tried).find(|(_, (_, child))| is_earlier(child));
            trail.pop();
            if let Some((index, &(back, earlier))) = found {
                trail.extend([(key, index + 1, Some(back)), (earlier, 0, None)]);
            }
        }
    }
}

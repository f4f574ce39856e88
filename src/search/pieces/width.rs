//! Best-first width search (Lipovetzky and Geffner 2017), for a first solution where the space is too large.
//!
//! A greedy search drowns in moves that do not matter. This one keeps only the positions that show something
//! new for their score: first a piece on a new place, and then a new pair of such.

use std::sync::Arc;

use super::guide::{Guide, Judgement, Score, Sight};
use super::model::{Model, Step};
use super::occupancy::Mailbox;
use super::position::Position;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::Metric;
use crate::search::bucket_queue::BucketQueue;
use crate::search::hash::scatter;
use crate::search::visited::Visited;

/// Facts are numbered modulo this many bits. Two that share a number only make a position look less new.
const FACT_WORDS: usize = 32;
/// In pieces looked at: about 0.1 ms.
const WORK_BETWEEN_CHECKS: usize = 2000;

/// How one search goes about it.
#[derive(Clone, Copy)]
pub struct Tactic {
    /// Whether progress ranks above novelty.
    pub is_greedy: bool,
    pub sight: Sight,
    /// A step of a named piece is worth this many cleared cells.
    pub step_weight: u32,
    /// Whether only the pieces within sight may move.
    pub is_local: bool,
    /// Whether positions with nothing new are kept for last.
    pub is_complete: bool,
    /// The most that is added at random to a position's crowding.
    pub noise: u64,
}

type Facts = [u64; FACT_WORDS];

/// A position that is a step from one that was expanded.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    piece: u32,
    to: u32,
}

pub enum End {
    Solved(ChargedVec<Step>),
    GaveUp,
}

/// For the first goal, in steps of one cell.
pub struct WidthSearch {
    position: Position<Mailbox>,
    guide: Guide,
    /// By class: what takes a place to the number of the fact that a piece is there.
    fact_offsets: Vec<usize>,
    open: BucketQueue<(u32, u32, i32), Node>,
    expanded: ChargedVec<Node>,
    /// Their positions, end to end.
    positions: ChargedVec<u32>,
    seen: Visited<u64, ()>,
    /// For a score and a fact: the facts that have held when a step made it true.
    companions: Visited<(u32, u32, u32), u32>,
    sets: ChargedVec<Facts>,
    steps: Vec<(usize, u32)>,
    tactic: Tactic,
    seed: u64,
}

impl WidthSearch {
    /// `None` if the goal cannot be met.
    pub fn new(model: &Arc<Model>, tactic: Tactic, seed: u64, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (Some(guide), memory) = (Guide::new(model, seed, tactic.sight, budget)?, budget.memory()) else {
            return Ok(None);
        };
        let (mut facts, mut open) = (0, BucketQueue::new(memory));
        let offset = |class| {
            let places = model.places_of(class);
            facts += places.len();
            (facts - places.len()).wrapping_sub(places.start as usize)
        };
        let root = Node { parent: 0, piece: 0, to: model.start[0] };
        open.reserve((0, 0, 0))?.push(root)?;
        Ok(Some(Self {
            position: Position::new(model, memory)?,
            guide,
            fact_offsets: (0..model.classes.len()).map(offset).collect(),
            open,
            expanded: ChargedVec::new(memory),
            positions: ChargedVec::new(memory),
            seen: Visited::new(memory),
            companions: Visited::new(memory),
            sets: ChargedVec::new(memory),
            steps: Vec::new(),
            tactic,
            seed,
        }))
    }

    /// Gives up after `most` positions. It can be resumed after any stop but for memory.
    pub fn run(&mut self, most: usize, budget: &Budget, nodes: &mut u64) -> Result<End, Stop> {
        let model = Arc::clone(&self.position.model);
        loop {
            budget.check()?;
            for _ in 0..WORK_BETWEEN_CHECKS.div_ceil(model.start.len()) {
                let Some((_, node)) = self.open.pop().filter(|_| self.expanded.len() < most) else {
                    return Ok(End::GaveUp);
                };
                if !self.enter(node)? {
                    continue;
                }
                let judgement = self.guide.judge(&self.position.places)?;
                if judgement.score.steps == 0 && self.position.meets(&model.goals[0]) {
                    return self.retrace().map(End::Solved);
                }
                self.expand(judgement)?;
                *nodes += self.steps.len() as u64;
            }
        }
    }

    fn fact(&self, piece: usize, place: u32) -> usize {
        self.fact_offsets[self.position.model.class_of[piece]].wrapping_add(place as usize)
    }

    /// Makes a node the position, and the last that was expanded, unless it has been so before.
    fn enter(&mut self, node: Node) -> Result<bool, Stop> {
        let places = &mut self.position.places;
        if !self.expanded.is_empty() {
            let pieces = places.len();
            places.copy_from_slice(&self.positions[node.parent as usize * pieces..][..pieces]);
        }
        places[node.piece as usize] = node.to;
        let facts = self.position.places.iter().enumerate().map(|(piece, &place)| self.fact(piece, place));
        let hash = facts.fold(0, |hash, fact| hash ^ scatter(fact as u64 + 1));
        if self.seen.get(&hash).is_some() {
            return Ok(false);
        }
        self.seen.set(hash, ())?;
        self.expanded.push(node)?;
        self.positions.extend(self.position.places.iter().copied())?;
        self.position.refresh();
        Ok(true)
    }

    fn expand(&mut self, judgement: Judgement) -> Result<(), Stop> {
        let flip = |facts: &mut Facts, fact: usize| facts[fact / 64 % FACT_WORDS] ^= 1 << (fact % 64);
        let mut facts = [0; FACT_WORDS];
        self.steps.clear();
        for piece in 0..self.position.places.len() {
            if self.tactic.is_local && !self.guide.matters(judgement, piece, self.position.places[piece]) {
                continue;
            }
            flip(&mut facts, self.fact(piece, self.position.places[piece]));
            self.position.for_each_move(piece, Metric::Single, |to| self.steps.push((piece, to)));
        }
        for index in 0..self.steps.len() {
            let (piece, to) = self.steps[index];
            let left = self.fact(piece, self.position.places[piece]);
            let score = self.guide.judge_move(judgement, &mut self.position.places, piece, to)?.score;
            flip(&mut facts, left);
            let novelty = self.novelty(score, self.fact(piece, to), &facts)?;
            flip(&mut facts, left);
            if let Some(novelty) = novelty {
                let node = Node { parent: self.expanded.len() as u32 - 1, piece: piece as u32, to };
                self.seed = scatter(self.seed);
                let Tactic { is_greedy, noise, .. } = self.tactic;
                let (progress, novelty) =
                    (self.tactic.step_weight * score.steps + score.blocked, u32::from(novelty));
                let (first, second) = if is_greedy { (progress, novelty) } else { (novelty, progress) };
                let crowding = score.crowding + (self.seed % (noise + 1)) as i32;
                self.open.reserve((first, second, crowding))?.push(node)?;
            }
        }
        Ok(())
    }

    /// The size of the least set of facts, `made` among them, that is new for this score. It records them all.
    fn novelty(&mut self, score: Score, made: usize, others: &Facts) -> Result<Option<u8>, Stop> {
        let key = (score.steps, score.blocked, made as u32);
        let Some(set) = self.companions.get(&key) else {
            self.companions.set(key, self.sets.len() as u32)?;
            return self.sets.push(*others).map(|()| Some(1));
        };
        let mut news = 0;
        for (known, &word) in self.sets[set as usize].iter_mut().zip(others) {
            news |= word & !*known;
            *known |= word;
        }
        Ok(if news != 0 { Some(2) } else { self.tactic.is_complete.then_some(3) })
    }

    /// The steps to the last position that was expanded.
    fn retrace(&self) -> Result<ChargedVec<Step>, Stop> {
        let (mut steps, mut at) = (ChargedVec::new(self.expanded.memory()), self.expanded.len() - 1);
        while at > 0 {
            let Node { parent, piece, to } = self.expanded[at];
            steps.push(Step { piece, to })?;
            at = parent as usize;
        }
        steps.reverse();
        Ok(steps)
    }
}

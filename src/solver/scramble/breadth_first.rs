//! Breadth-first search outward from every solved board, which finds all the boards at a distance.
//!
//! Its order of finding and its count of work decide what a seed deals.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::pieces::PieceSet;
use super::positions::Positions;
use super::random::Random;
use crate::budget::{Budget, Reservation, Stop};
use crate::puzzle::{Cell, Metric};

/// The work between two looks at the clock and the memory.
const WORK_BETWEEN_CHECKS: usize = 1 << 13;
/// An index entry with its control byte, in a table that has just doubled and still holds its old half.
const INDEX_BYTES: usize = 18;
/// A layer may grow by this much before the shared count of memory is touched.
const UNCHARGED_BYTES: usize = 1 << 15;
/// Safely within the 32 bits of an index entry.
const MOST_IN_A_LAYER: usize = 1 << 31;

pub(super) enum Reached {
    Depth,
    /// There is no board beyond this distance.
    End(u32),
    WorkLimit,
}

/// Frontier search. Work is counted in the cells of positions.
pub(super) struct Layers<'a> {
    pub positions: Positions<'a>,
    budget: &'a Budget,
    memory: Reservation,
    /// Moves can be undone, so these two are all that a new position may repeat.
    pub previous: Layer,
    pub current: Layer,
    depth: u32,
    work: usize,
    next_check: usize,
}

impl<'a> Layers<'a> {
    pub fn new(set: &'a PieceSet, metric: Metric, budget: &'a Budget) -> Self {
        let (positions, memory) = (Positions::new(set, metric, budget), budget.memory().nothing());
        let [previous, current] = [(); 2].map(|()| Layer::new(positions.listed.len()));
        Self { positions, budget, memory, previous, current, depth: 0, work: 0, next_check: 0 }
    }

    /// Goes on from the last call, until a new layer would take the work in all past `limit`.
    pub fn reach(&mut self, depth: u32, limit: usize) -> Result<Reached, Stop> {
        let set = self.positions.set;
        if self.current.is_empty() {
            let solved = usize::try_from(set.solved_boards()).unwrap_or(usize::MAX);
            if solved.saturating_mul(set.shape.cells()) > limit {
                return Ok(Reached::WorkLimit);
            }
            self.current = self.solved()?;
        }
        while self.depth < depth {
            if self.work.saturating_add(self.current.len().saturating_mul(self.positions.work())) > limit {
                return Ok(Reached::WorkLimit);
            }
            let next = self.expand()?;
            if next.is_empty() {
                return Ok(Reached::End(self.depth));
            }
            self.previous = std::mem::replace(&mut self.current, next);
            self.depth += 1;
        }
        Ok(Reached::Depth)
    }

    /// Any board of the last layer.
    pub fn pick(&self, random: &mut Random) -> Vec<Cell> {
        self.positions.board(self.current.get(random.below(self.current.len())))
    }

    fn solved(&mut self) -> Result<Layer, Stop> {
        let (mut layer, mut boards) =
            (Layer::new(self.current.stride), self.positions.set.goal.solved_boards());
        while let Some(board) = boards.next_board() {
            let position = self.positions.of(board);
            layer.add(&position, hash(&position));
            self.spend(board.len(), &layer)?;
        }
        Ok(layer)
    }

    fn expand(&mut self) -> Result<Layer, Stop> {
        let mut next = Layer::new(self.current.stride);
        let held = self.previous.bytes() + self.current.bytes();
        for index in 0..self.current.len() {
            self.positions.for_each_child(self.current.get(index), |child| {
                let hash = hash(child);
                if !self.previous.has(child, hash) && !self.current.has(child, hash) {
                    next.add(child, hash);
                }
                // One position may have more children than the memory holds.
                let needed = held + 2 * next.bytes();
                if needed > self.memory.bytes() + UNCHARGED_BYTES {
                    self.memory.resize_spare(needed)
                } else {
                    Ok(())
                }
            })?;
            self.spend(self.positions.work(), &next)?;
        }
        Ok(next)
    }

    fn spend(&mut self, work: usize, growing: &Layer) -> Result<(), Stop> {
        self.work += work;
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.budget.check()?;
            if growing.len() > MOST_IN_A_LAYER {
                return Err(Stop::Memory);
            }
            self.memory.resize_spare(self.previous.bytes() + self.current.bytes() + 2 * growing.bytes())?;
        }
        Ok(())
    }
}

/// A set of positions in the order of their finding, which no hash affects.
pub(super) struct Layer {
    stride: usize,
    cells: Vec<u16>,
    index: HashTable<u32>,
}

impl Layer {
    fn new(stride: usize) -> Self {
        Self { stride, cells: Vec::new(), index: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.cells.chunks_exact(self.stride)
    }

    pub fn contains(&self, position: &[u16]) -> bool {
        self.has(position, hash(position))
    }

    fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<u16>() + self.index.len() * INDEX_BYTES
    }

    fn get(&self, index: usize) -> &[u16] {
        &self.cells[index * self.stride..][..self.stride]
    }

    fn has(&self, position: &[u16], hash: u64) -> bool {
        self.index.find(hash, |&index| self.get(index as usize) == position).is_some()
    }

    fn add(&mut self, position: &[u16], key: u64) {
        if !self.has(position, key) {
            let Self { stride, cells, index } = self;
            let rehash = |&index: &u32| hash(&cells[index as usize * *stride..][..*stride]);
            index.insert_unique(key, index.len() as u32, rehash);
            cells.extend_from_slice(position);
        }
    }
}

fn hash(position: &[u16]) -> u64 {
    FixedState::default().hash_one(position)
}

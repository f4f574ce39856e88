//! Breadth-first search outward from every solved board, which finds all the boards at a distance.
//!
//! Its order of finding and its count of work decide what a seed deals, so it shares no keys with the solver's
//! searches, which are free to change.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::pieces::PieceSet;
use super::random::Random;
use crate::budget::{Budget, Reservation, Stop};
use crate::puzzle::{Cell, TileMetric};

/// The work between two looks at the clock and the memory.
const WORK_BETWEEN_CHECKS: usize = 1 << 13;
/// An index entry with its control byte, in a table that has just doubled and still holds its old half.
const INDEX_BYTES: usize = 18;

pub(super) enum Reached {
    Depth,
    /// There is no board beyond this distance.
    End(u32),
    WorkLimit,
}

/// A position is the cells of its pieces, leaving out the commonest kind of tile. Work is counted in
/// those cells.
pub(super) struct Layers<'a> {
    set: &'a PieceSet,
    metric: TileMetric,
    budget: &'a Budget,
    memory: Reservation,
    /// The pieces that a position lists, in order of kind and so with the blanks first.
    listed: Vec<Cell>,
    blanks: usize,
    /// The places in the list of each kind that has several. Their cells are kept sorted.
    alike: Vec<Range<usize>>,
    /// The board with the commonest tile on every open cell.
    backdrop: Vec<Cell>,
    /// Moves can be undone, so these two are all that a new position may repeat.
    previous: Layer,
    current: Layer,
    depth: u32,
    work: usize,
    next_check: usize,
}

impl<'a> Layers<'a> {
    pub fn new(set: &'a PieceSet, metric: TileMetric, budget: &'a Budget) -> Self {
        let census = set.goal.counts();
        let commonest = (1..census.len()).max_by_key(|&code| census[code]).map(|code| Cell::tile(code - 1));
        let commonest = commonest.expect("a set without tiles is always solved");
        let mut listed: Vec<_> =
            set.pieces.iter().copied().filter(|&cell| cell != commonest && cell != Cell::WALL).collect();
        listed.sort_unstable();
        let places = |kind: &[Cell]| {
            let first = listed.partition_point(|&other| other < kind[0]);
            first..first + kind.len()
        };
        Self {
            set,
            metric,
            budget,
            memory: budget.memory().nothing(),
            blanks: census[0],
            alike: listed.chunk_by(Cell::eq).filter(|kind| kind.len() > 1).map(places).collect(),
            backdrop: set
                .goal
                .cells()
                .iter()
                .map(|&cell| if cell == Cell::WALL { cell } else { commonest })
                .collect(),
            previous: Layer::new(listed.len()),
            current: Layer::new(listed.len()),
            listed,
            depth: 0,
            work: 0,
            next_check: 0,
        }
    }

    /// Goes on from the last call, until a new layer would take the work in all past `limit`.
    pub fn reach(&mut self, depth: u32, limit: usize) -> Result<Reached, Stop> {
        if self.current.is_empty() {
            let solved = usize::try_from(self.set.solved_boards()).unwrap_or(usize::MAX);
            if solved.saturating_mul(self.set.shape.cells()) > limit {
                return Ok(Reached::WorkLimit);
            }
            self.current = self.solved()?;
        }
        while self.depth < depth {
            if self.work.saturating_add(self.current.cells.len().saturating_mul(self.blanks)) > limit {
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
        let mut board = self.backdrop.clone();
        let position = self.current.get(random.below(self.current.index.len()));
        position.iter().zip(&self.listed).for_each(|(&cell, &piece)| board[usize::from(cell)] = piece);
        board
    }

    fn solved(&mut self) -> Result<Layer, Stop> {
        let mut layer = Layer::new(self.listed.len());
        let (mut boards, mut position) = (self.set.goal.solved_boards(), Vec::new());
        let omitted = self.backdrop.iter().copied().min().unwrap_or(Cell::WALL);
        while let Some(board) = boards.next_board() {
            position.clear();
            position.extend(
                (0..)
                    .zip(board)
                    .filter(|&(_, &held)| held != omitted && held != Cell::WALL)
                    .map(|(cell, _)| cell),
            );
            position.sort_by_key(|&cell: &u16| board[usize::from(cell)]);
            layer.add(&position, hash(&position));
            self.spend(board.len(), &layer)?;
        }
        Ok(layer)
    }

    fn expand(&mut self) -> Result<Layer, Stop> {
        let (shape, blanks) = (self.set.shape, self.blanks);
        let mut next = Layer::new(self.listed.len());
        let (mut board, mut child) = (self.backdrop.clone(), vec![0; self.listed.len()]);
        let mut slots = vec![None; shape.cells()];
        for index in 0..self.current.index.len() {
            let position = self.current.get(index);
            for (slot, &cell) in position.iter().enumerate() {
                (board[usize::from(cell)], slots[usize::from(cell)]) = (self.listed[slot], Some(slot));
            }
            for (blank, &cell) in position[..blanks].iter().enumerate() {
                self.set.grid.moves_into(&board, cell.into(), self.metric).for_each(|slide| {
                    child.copy_from_slice(position);
                    child[blank] = slide.from() as u16;
                    for step in slide.steps(shape) {
                        slots[step.from()]
                            .into_iter()
                            .for_each(|slot: usize| child[slot] = step.blank() as u16);
                    }
                    self.alike.iter().for_each(|places| child[places.clone()].sort_unstable());
                    let hash = hash(&child);
                    if !self.previous.has(&child, hash) && !self.current.has(&child, hash) {
                        next.add(&child, hash);
                    }
                });
            }
            for cell in position.iter().map(|&cell| usize::from(cell)) {
                (board[cell], slots[cell]) = (self.backdrop[cell], None);
            }
            self.spend(self.listed.len() * blanks, &next)?;
        }
        Ok(next)
    }

    fn spend(&mut self, work: usize, growing: &Layer) -> Result<(), Stop> {
        self.work += work;
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.budget.check()?;
            self.memory.resize(self.previous.bytes() + self.current.bytes() + 2 * growing.bytes())?;
        }
        Ok(())
    }
}

/// A set of positions in the order of their finding, which no hash affects.
struct Layer {
    stride: usize,
    cells: Vec<u16>,
    index: HashTable<u32>,
}

impl Layer {
    fn new(stride: usize) -> Self {
        Self { stride, cells: Vec::new(), index: HashTable::new() }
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

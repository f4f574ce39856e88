//! Finds a position's full distance by walking down its table, always to a neighbour that is a move nearer.

use std::ops::Range;

use super::bit_grid::bits;
use super::cpu::{accelerated, prefetch};
use super::pattern::{Dimensions, Tracking};
use super::state::AbstractState;
use super::table::{Reader, Table};

/// So many walks go side by side. Their neighbours are enough to cover the wait for memory.
const WALKS_AT_ONCE: usize = 8;
/// As a rule, a position has no more.
const USUAL_NEIGHBOURS: usize = 12;

/// A position in a table, and the walk that has led there.
pub struct Descent<'a> {
    table: &'a Table,
    reader: Reader<'a>,
    state: AbstractState,
    /// The cells that the blank can reach without a move that counts.
    zone: u64,
    /// Its low two bits are those of the distance left.
    residue: u32,
    moves: u32,
    /// The first tile and the blank of the move that would undo the last, and so is no nearer.
    undoing: (usize, usize),
}

/// A position one move away.
#[derive(Clone, Copy)]
struct Neighbour {
    state: AbstractState,
    entry: usize,
    /// The cells of the move's first tile and of its blank.
    from: usize,
    blank: usize,
}

impl<'a> Descent<'a> {
    pub fn new(table: &'a Table, state: AbstractState, blank: usize) -> Self {
        let reader = table.reader();
        let stored = reader.stored(reader.entry(state, blank)) as u32;
        let residue = if reader.entry_bits == 1 {
            stored << 1 | table.pattern.parity(state.set(), blank)
        } else {
            stored
        };
        Self {
            table,
            reader,
            state,
            zone: table.layout.zone(state.set(), blank),
            residue,
            moves: 0,
            undoing: (blank, blank),
        }
    }

    pub fn state(&self) -> AbstractState {
        self.state
    }

    /// Walks a shortest way to the pattern's goal, telling `visit` each move's first tile and blank.
    /// Returns its length, or `None` if there is no way.
    pub fn walk(mut self, mut visit: impl FnMut(usize, usize)) -> Option<u32> {
        accelerated(
            #[inline(always)]
            || {
                while let Some(next) = self.find_neighbour(|next| self.is_nearer(next)) {
                    visit(next.from, next.blank);
                    self.go_to(next);
                }
                self.length()
            },
        )
    }

    /// The length of each walk. In a large table each step waits for memory, so they take their steps together.
    pub fn lengths(mut walks: impl Iterator<Item = Self>) -> Vec<Option<u32>> {
        let mut lengths = Vec::with_capacity(walks.size_hint().0);
        let mut under_way = Vec::<(usize, Self, Range<usize>)>::with_capacity(WALKS_AT_ONCE);
        let mut neighbours = Vec::with_capacity(WALKS_AT_ONCE * USUAL_NEIGHBOURS);
        loop {
            for walk in walks.by_ref().take(WALKS_AT_ONCE - under_way.len()) {
                under_way.push((lengths.len(), walk, 0..0));
                lengths.push(None);
            }
            if under_way.is_empty() {
                return lengths;
            }
            neighbours.clear();
            accelerated(
                #[inline(always)]
                || {
                    for (_, walk, own) in &mut under_way {
                        let first = neighbours.len();
                        walk.find_neighbour(|&next| {
                            prefetch(walk.reader.words, next.entry / 64);
                            neighbours.push(next);
                            false
                        });
                        *own = first..neighbours.len();
                    }
                },
            );
            under_way.retain_mut(|(index, walk, own)| {
                let nearer = neighbours[own.clone()].iter().find(|next| walk.is_nearer(next));
                match nearer {
                    Some(&next) => walk.go_to(next),
                    None => lengths[*index] = walk.length(),
                }
                nearer.is_some()
            });
        }
    }

    #[inline(always)]
    fn find_neighbour(&self, mut is_wanted: impl FnMut(&Neighbour) -> bool) -> Option<Neighbour> {
        let (Self { table, reader, .. }, set) = (self, self.state.set());
        let Dimensions { metric, tracking, .. } = table.pattern.dimensions;
        let movable = if tracking == Tracking::Cell { u64::MAX } else { set };
        let is_one_cell = self.zone & self.zone.wrapping_sub(1) == 0;
        let beside = if is_one_cell { [self.zone; 4] } else { table.pattern.grid.beside(movable) };
        for (way, blanks) in beside.into_iter().enumerate() {
            for blank in bits(self.zone & blanks) {
                let mut state = self.state;
                for slide in table.layout.slides(set, blank, way, metric) {
                    state = reader.slide(state, slide.from, slide.to);
                    if (slide.from, blank) == self.undoing {
                        continue;
                    }
                    let next =
                        Neighbour { state, entry: reader.entry(state, slide.from), from: slide.from, blank };
                    if is_wanted(&next) {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    #[inline(always)]
    fn is_nearer(&self, next: &Neighbour) -> bool {
        self.reader.change(next.entry, self.residue) < 0
    }

    #[inline(always)]
    fn go_to(&mut self, next: Neighbour) {
        (self.state, self.zone) = (next.state, self.table.layout.zone(next.state.set(), next.from));
        self.undoing = (next.blank, next.from);
        (self.residue, self.moves) = (self.residue.wrapping_sub(1), self.moves + 1);
    }

    /// Once no neighbour is nearer. Entries that cannot reach the goal all hold zero, so a walk among them ends at once.
    fn length(&self) -> Option<u32> {
        self.table.pattern.is_goal(self.state, self.zone).then_some(self.moves)
    }
}

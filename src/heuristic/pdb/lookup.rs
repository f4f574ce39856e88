//! A collection with its tables: a lower bound on the moves from any position to one goal.

use std::sync::Arc;

use super::bit_goal::BitGoal;
use super::bit_grid::{MAX_OPEN, bits};
use super::descent::Descent;
use super::pattern::Tracking;
use super::select::{Collection, MAX_PARTITIONS, Projection};
use super::state::AbstractState;
use super::table::{Reader, Table};
use crate::puzzle::{Cell, Move};

pub struct PdbHeuristic {
    pub goal: Arc<BitGoal>,
    pub lookups: Vec<Lookup>,
    pub partitions: usize,
    /// Partitions that a search may choose in place of these.
    pub(super) alternatives: Vec<Vec<Lookup>>,
    is_exact: bool,
}

#[derive(Clone)]
pub struct Lookup {
    /// A bit for each that it is in. The look-ups of one partition add up, and the largest sum is the bound.
    pub partitions: u8,
    projection: Projection,
    pub(super) table: Arc<Table>,
}

impl PdbHeuristic {
    /// `tables` holds one for each of the collection's patterns, in their order.
    pub(super) fn new(goal: Arc<BitGoal>, collection: &Collection, tables: &[Arc<Table>]) -> Self {
        let patterns = collection.patterns();
        let lookup = |projection: &Projection| {
            let index = patterns.iter().position(|&pattern| *pattern == projection.pattern);
            let table = Arc::clone(&tables[index.expect("each pattern is listed")]);
            Lookup { partitions: 0, projection: projection.clone(), table }
        };
        let partition = |projections: &Vec<Projection>| projections.iter().map(lookup).collect();
        Self {
            alternatives: collection.alternatives.iter().map(partition).collect(),
            is_exact: collection.is_exact,
            ..Self::of(goal, collection.partitions.iter().map(partition).collect())
        }
    }

    /// A look-up that several partitions have is made once.
    pub(super) fn of(goal: Arc<BitGoal>, partitions: Vec<Vec<Lookup>>) -> Self {
        assert!(partitions.len() <= MAX_PARTITIONS);
        let mut lookups = Vec::<Lookup>::new();
        for (partition, lookup) in
            partitions.iter().enumerate().flat_map(|(index, all)| all.iter().map(move |one| (index, one)))
        {
            match lookups.iter_mut().find(|known| known.is_same(lookup)) {
                Some(shared) => shared.partitions |= 1 << partition,
                None => lookups.push(Lookup { partitions: 1 << partition, ..lookup.clone() }),
            }
        }
        Self { goal, lookups, partitions: partitions.len(), alternatives: Vec::new(), is_exact: false }
    }

    /// Once for each reference that it holds.
    pub(super) fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.lookups.iter().chain(self.alternatives.iter().flatten()).map(|lookup| &lookup.table)
    }

    /// For a search that is about to begin.
    pub fn prefetch(&self) {
        for (index, Lookup { table, .. }) in self.lookups.iter().enumerate() {
            if self.lookups[..index].iter().all(|earlier| !Arc::ptr_eq(&earlier.table.layout, &table.layout))
            {
                table.layout.prefetch();
            }
        }
    }

    /// What each look-up reads on a board, or `None` if it has no solution.
    pub fn measure(&self, board: &[Cell]) -> Option<Vec<(AbstractState, u32)>> {
        let codes = self.goal.encode(board);
        let mut states = Vec::with_capacity(self.lookups.len());
        let walks = self.lookups.iter().map(|lookup| lookup.locate(&codes));
        let distances = Descent::lengths(walks.inspect(|walk| states.push(walk.state())));
        states.into_iter().zip(distances).map(|(state, distance)| Some((state, distance?))).collect()
    }

    /// The sum of each partition, given what each look-up reads.
    pub fn sums(&self, readings: &[(AbstractState, u32)]) -> [u32; MAX_PARTITIONS] {
        let mut sums = [0; MAX_PARTITIONS];
        for (lookup, (_, distance)) in self.lookups.iter().zip(readings) {
            bits(lookup.partitions.into()).for_each(|partition| sums[partition] += distance);
        }
        sums
    }

    /// If one table holds the whole puzzle: a shortest solution from `board`, or `Some(None)` if there is none.
    pub fn solve_exactly(&self, board: &[Cell]) -> Option<Option<Vec<Move>>> {
        let lookup = self.lookups.first().filter(|_| self.is_exact)?;
        let mut moves = Vec::with_capacity(MAX_OPEN);
        let length = lookup
            .locate(&self.goal.encode(board))
            .walk(|from, blank| moves.push(self.goal.grid.board_move(from, blank)));
        Some(length.map(|_| moves))
    }
}

impl Lookup {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.table, &other.table) && self.projection == other.projection
    }

    pub fn reader(&self) -> Reader<'_> {
        self.table.reader()
    }

    /// The table's cell for each of the board's.
    pub fn cells(&self) -> &[u8; MAX_OPEN] {
        &self.projection.cells
    }

    /// Whether the table counts a move of the tile with this code.
    pub fn counts(&self, code: u8) -> bool {
        self.projection.pattern.dimensions.tracking == Tracking::Cell
            || self.projection.classes[usize::from(code)].is_some()
    }

    /// The pattern's position on an encoded board.
    pub(super) fn locate(&self, codes: &[u8]) -> Descent<'_> {
        let dimensions = &self.projection.pattern.dimensions;
        let (mut classes, mut set, mut blank) = ([0; MAX_OPEN], 0, 0);
        for (&code, &image) in codes.iter().zip(&self.projection.cells).take(dimensions.cells) {
            if let Some(class) = self.projection.classes[usize::from(code)] {
                classes[usize::from(image)] = class;
                set |= 1 << image;
            } else if code == 0 {
                blank = image.into();
            }
        }
        let width = dimensions.digit_bits() as usize;
        let order =
            bits(set).enumerate().map(|(place, cell)| u64::from(classes[cell]) << (place * width)).sum();
        Descent::new(&self.table, AbstractState::new(set, order), blank)
    }
}

//! A recipe with its tables: a lower bound on the moves from any position to one goal.

use std::sync::Arc;

use super::grid::MAX_OPEN;
use super::pattern::Tracking;
use super::recipe::{Part, Recipe};
use super::spot::Spot;
use super::table::{Reader, Table};
use super::target::Target;
use crate::puzzle::{Cell, Move};

pub struct Heuristic {
    pub target: Arc<Target>,
    pub lookups: Vec<Lookup>,
    pub layers: usize,
    is_exact: bool,
}

pub struct Lookup {
    /// The look-ups of one layer add up, and the largest sum is the bound.
    pub layer: usize,
    part: Part,
    table: Arc<Table>,
}

impl Heuristic {
    /// `tables` holds one for each of the recipe's patterns.
    pub(super) fn new(target: Arc<Target>, recipe: &Recipe, tables: &[Arc<Table>]) -> Self {
        let lookup = |layer, part: &Part| {
            let table =
                tables.iter().find(|table| table.pattern == part.pattern).expect("a table for each pattern");
            Lookup { layer, part: part.clone(), table: Arc::clone(table) }
        };
        let lookups = recipe
            .layers
            .iter()
            .enumerate()
            .flat_map(|(layer, parts)| parts.iter().map(move |part| lookup(layer, part)));
        Self { target, lookups: lookups.collect(), layers: recipe.layers.len(), is_exact: recipe.is_exact }
    }

    /// If one table holds the whole puzzle: a shortest solution from `board`, or `Some(None)` if there is none.
    pub fn solve_exactly(&self, board: &[Cell]) -> Option<Option<Vec<Move>>> {
        let lookup = self.lookups.first().filter(|_| self.is_exact)?;
        let (spot, blank) = lookup.locate(&self.target.encode(board));
        let mut moves = Vec::with_capacity(MAX_OPEN);
        let length = lookup
            .table
            .descend(spot, blank, |from, blank| moves.push(self.target.grid.board_move(from, blank)));
        Some(length.map(|_| moves))
    }
}

impl Lookup {
    pub fn reader(&self) -> Reader<'_> {
        self.table.reader()
    }

    /// The table's cell for each of the board's.
    pub fn cells(&self) -> &[u8; MAX_OPEN] {
        &self.part.cells
    }

    /// Whether the table counts a move of the tile with this code.
    pub fn counts(&self, code: u8) -> bool {
        self.part.pattern.outline.tracking == Tracking::Cell || self.part.classes[usize::from(code)].is_some()
    }

    /// The pattern's position on an encoded board and its distance, or `None` if it can never reach its goal.
    pub fn measure(&self, codes: &[u8]) -> Option<(Spot, u32)> {
        let (spot, blank) = self.locate(codes);
        Some((spot, self.table.descend(spot, blank, |_, _| {})?))
    }

    /// The pattern's position, and the table's cell for a blank.
    fn locate(&self, codes: &[u8]) -> (Spot, usize) {
        let outline = &self.part.pattern.outline;
        let (mut classes, mut set, mut blank) = ([0; MAX_OPEN], 0, 0);
        for (&code, &image) in codes.iter().zip(&self.part.cells).take(outline.cells) {
            if let Some(class) = self.part.classes[usize::from(code)] {
                classes[usize::from(image)] = class;
                set |= 1 << image;
            } else if code == 0 {
                blank = image.into();
            }
        }
        let width = outline.digit_bits() as usize;
        let order = super::bits(set)
            .enumerate()
            .map(|(place, cell)| u64::from(classes[cell]) << (place * width))
            .sum();
        (Spot::new(set, order), blank)
    }
}

//! The kinds of tile in a start, found by label.

use hashbrown::HashMap;

use super::token::{Key, Token};
use crate::puzzle::Cell;

/// Small numbers and ASCII characters each have this many slots, and need no hashing.
const DIRECT: usize = 128;

/// Kinds are numbered in the order of their first cells.
pub(super) struct Kinds<'a> {
    direct: [Cell; 2 * DIRECT],
    hashed: HashMap<Key<'a>, Cell>,
    first_cells: Vec<usize>,
}

impl<'a> Kinds<'a> {
    pub fn with_capacity(kinds: usize) -> Self {
        Self {
            direct: [Cell::BLANK; 2 * DIRECT],
            hashed: HashMap::new(),
            first_cells: Vec::with_capacity(kinds),
        }
    }

    /// The tile with this label, which is a new kind if `cell` is the first to hold it.
    pub fn add(&mut self, key: &Key<'a>, cell: usize) -> Cell {
        let tile = match slot(key) {
            Some(slot) => &mut self.direct[slot],
            None => self.hashed.entry(key.clone()).or_insert(Cell::BLANK),
        };
        if *tile == Cell::BLANK {
            *tile = Cell::tile(self.first_cells.len());
            self.first_cells.push(cell);
        }
        *tile
    }

    pub fn get(&self, key: &Key<'a>) -> Option<Cell> {
        let tile = slot(key).map_or_else(|| self.hashed.get(key).copied(), |slot| Some(self.direct[slot]));
        tile.filter(|tile| tile.is_tile())
    }

    pub fn len(&self) -> usize {
        self.first_cells.len()
    }

    pub fn first_cell(&self, tile: Cell) -> Option<usize> {
        self.first_cells.get(tile.kind()?).copied()
    }

    /// The same kinds by their labels in lower case, unless case alone tells two of them apart.
    pub fn folded(&self, start: &[Token<'a>]) -> Option<Kinds<'static>> {
        let mut folded = Kinds::with_capacity(self.first_cells.len());
        for &cell in &self.first_cells {
            folded.add(&start[cell].key.folded(), cell);
        }
        (folded.first_cells.len() == self.first_cells.len()).then_some(folded)
    }
}

fn slot(key: &Key) -> Option<usize> {
    match *key {
        Key::Number(number) => usize::try_from(number).ok().filter(|&number| number < DIRECT),
        Key::Char(character) if character.is_ascii() => Some(DIRECT + character as usize),
        _ => None,
    }
}

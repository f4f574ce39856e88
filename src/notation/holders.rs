//! Which pieces of a start have which label.

use super::kinds::Kinds;
use super::reading::Reading;
use super::token::{Key, Token};
use crate::puzzle::{Cell, pieces};

/// Labels are told apart here even where the goal takes their pieces as alike.
pub(super) struct Holders<'a> {
    /// The start as loose tiles, of a kind for each label.
    pub cells: Vec<Cell>,
    /// The cells of the start that hold each label, by [`Cell::index`].
    holders: Vec<Vec<usize>>,
    kinds: Kinds<'a>,
    folded: Option<Kinds<'static>>,
}

impl<'a> Holders<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let tokens: Vec<_> =
            reading.labels.start.iter().filter_map(|label| Token::from_json(label).ok()).collect();
        let mut kinds = Kinds::with_capacity(tokens.len());
        let relabel = |(cell, &held): (usize, &Cell)| {
            if held.is_tile() { kinds.add(&tokens[cell].key, cell) } else { held }
        };
        let cells: Vec<_> = reading.puzzle.start().iter().enumerate().map(relabel).collect();
        let mut holders = vec![Vec::new(); kinds.len() + 1];
        pieces(&cells).for_each(|(cell, index)| holders[index].push(cell));
        Self { cells, holders, folded: kinds.folded(&tokens), kinds }
    }

    /// The tile with a label, in any letter case unless case tells labels apart.
    pub fn tile(&self, key: &Key) -> Option<Cell> {
        self.kinds.get(key).or_else(|| self.folded.as_ref()?.get(&key.folded()))
    }

    /// The cells of the start that hold a tile or the blank.
    pub fn of(&self, held: Cell) -> &[usize] {
        &self.holders[held.index()]
    }
}

//! Fills an ear with the help of several blanks. Its pieces enter by its last cell and move up as a train.

use std::ops::Range;

use super::builder::Builder;
use super::ears::Ear;
use super::transport::{deliver, shift, vacate, vacate_from};
use crate::puzzle::Cell;

/// The pieces that have entered. Their cells are closed, and the rest of the ear is open.
pub struct Train<'a> {
    ear: &'a Ear,
    /// Among the ear's cells.
    places: Range<usize>,
}

impl<'a> Train<'a> {
    /// Fills and closes the first `count` cells of an ear. `find` claims a piece for a cell, near another.
    pub fn fill(
        builder: &mut Builder,
        ear: &'a Ear,
        count: usize,
        mut find: impl FnMut(&mut Builder, usize, usize) -> Option<usize>,
    ) -> Option<()> {
        let (length, last) = (ear.cells.len(), *ear.cells.last()?);
        let mut train = Self { ear, places: length..length };
        for &cell in &ear.cells[..count] {
            if !train.places.is_empty() {
                train.advance(builder)?;
            }
            let piece = find(builder, cell, last)?;
            if builder.board[piece] == Cell::BLANK {
                vacate(builder, last)?;
            } else {
                let piece = train.bring_out(builder, piece)?;
                deliver(builder, piece, last)?;
            }
            builder.grid.set_open(last, false);
            train.places = train.places.start.min(length - 1)..length;
        }
        (count..length).try_for_each(|_| train.advance(builder))
    }

    fn advance(&mut self, builder: &mut Builder) -> Option<()> {
        let Range { start, end } = self.places;
        Self::move_up(builder, self.ear.cells[start - 1..end].iter().copied())?;
        self.places = start - 1..end - 1;
        Some(())
    }

    fn retreat(&mut self, builder: &mut Builder) -> Option<()> {
        let Range { start, end } = self.places;
        Self::move_up(builder, self.ear.cells[start..=end].iter().rev().copied())?;
        self.places = start + 1..end + 1;
        Some(())
    }

    /// `cells` are the one to enter, and then the train's own.
    fn move_up(builder: &mut Builder, mut cells: impl Iterator<Item = usize> + Clone) -> Option<()> {
        let train = cells.clone();
        let ahead = cells.next()?;
        vacate(builder, ahead)?;
        builder.follow(train);
        builder.grid.set_open(ahead, false);
        builder.grid.set_open(builder.blank, true);
        Some(())
    }

    /// Frees a tile that lies ahead of the train: pushes it out, parks it, and backs the train up again.
    /// Gives the cell where it then is.
    fn bring_out(&mut self, builder: &mut Builder, tile: usize) -> Option<usize> {
        let (Ear { cells, exit, entry }, places) = (self.ear, self.places.clone());
        let depth = cells[..places.start].iter().position(|&cell| cell == tile);
        let Some(mut depth) = depth.filter(|_| !places.is_empty()) else { return Some(tile) };
        let kind = builder.board[tile];
        let beside_exit =
            builder.grid.neighbours(*exit).filter(|cell| cell != entry && !cells.contains(cell));
        let parking = beside_exit.min_by_key(|&cell| builder.board[cell] != Cell::BLANK)?;
        // A tile that strayed onto it would lose its turn, and come back deepest of all.
        builder.grid.set_open(parking, builder.board[parking] != Cell::BLANK);
        while builder.grid.distance(cells[depth], *exit) > 1 {
            self.advance(builder)?;
            depth = (0..=depth)
                .rfind(|&place| builder.board[cells[place]] == kind && place < self.places.start)?;
        }
        builder.grid.set_open(parking, true);
        // Blanks between the tile and the train are needed outside.
        let tile = cells[depth];
        while cells[depth..self.places.start].iter().any(|&cell| builder.board[cell] == Cell::BLANK) {
            builder.holding(tile, |builder| self.advance(builder))?;
        }
        if self.places == places {
            return Some(tile);
        }
        builder.holding(tile, |builder| {
            vacate(builder, parking)?;
            vacate_from(builder, *exit, |cell| cell != parking)
        })?;
        shift(builder, tile, *exit)?;
        shift(builder, *exit, parking)?;
        while self.places != places {
            builder.holding(parking, |builder| self.retreat(builder))?;
        }
        Some(parking)
    }
}

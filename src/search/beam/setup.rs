//! One beam's task on a tile puzzle, and the board that it starts from.

use bytemuck::{cast_slice, cast_slice_mut};

use super::corridors::Corridors;
use super::evaluation::Evaluation;
use super::pairs::{BLANK, CLOSED, Class, neighbourhood};
use super::sites::{Site, padded_cells, padded_width};
use super::space::Piece;
use super::subgoals::Subgoals;
use crate::puzzle::{Cell, Region, TileMetric};

/// What one beam searches: the open cells of a board.
#[derive(Clone, Copy)]
pub struct TileSetup<'a> {
    pub region: &'a Region,
    pub board: &'a [Cell],
    pub blank: usize,
    pub metric: TileMetric,
    /// With more than one, any blank may move. Otherwise `blank` does, and it swaps with the others too.
    pub moving_blanks: usize,
    pub evaluation: &'a Evaluation,
    /// With the score of each move that they count. Only for the whole board, with one blank.
    pub corridors: Option<(&'a Corridors, i32)>,
    pub subgoals: Option<&'a Subgoals<'a>>,
}

impl TileSetup<'_> {
    /// The piece on each cell, and after those the class of each cell, a byte each.
    pub fn first_board<P: Piece>(&self, sites: &[Site]) -> Vec<P> {
        let shape = self.region.shape();
        // Nothing enters a closed cell, so it may pass for a blank, which is in no tile's way.
        let mut board = vec![P::default(); shape.cells() + padded_cells(shape).div_ceil(size_of::<P>())];
        let (pieces, classes) = board.split_at_mut(shape.cells());
        let classes: &mut [Class] = cast_slice_mut(classes);
        classes.fill(CLOSED);
        for (cell, kind) in self.region.open_cells().map(|cell| (cell, self.board[cell].index())) {
            pieces[cell] = P::try_from(kind).unwrap_or_default();
            classes[usize::from(sites[cell].padded)] = self.evaluation.placement(kind, cell).class();
        }
        board
    }

    /// The score of a board without its subgoals, worked out afresh.
    pub fn score<P: Piece>(&self, sites: &[Site], board: &[P], blank: usize) -> i32 {
        let (Self { region, evaluation, .. }, (pieces, classes)) = (self, board.split_at(sites.len()));
        // Takes the tiles off one by one, so that each pair counts once.
        let mut classes = cast_slice::<P, Class>(classes).to_vec();
        let take_off = |cell: usize| {
            let (placement, padded) =
                (evaluation.placement(pieces[cell].into(), cell), sites[cell].padded.into());
            let around = neighbourhood(&classes, padded, padded_width(region.shape()));
            classes[padded] = BLANK;
            placement.cost() + evaluation.pairs.over_blank(placement.class(), &around)
        };
        region.open_cells().map(take_off).sum::<i32>()
            + evaluation.conflicts.total(region, pieces)
            + self
                .corridors
                .map_or(0, |(tables, weight)| weight * tables.total(&tables.locate(pieces), blank))
    }
}

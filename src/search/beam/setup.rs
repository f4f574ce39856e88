//! One beam's task on a tile puzzle, and the board that it starts from.

use super::corridors::Corridors;
use super::evaluation::Evaluation;
use super::pairs::BLANK;
use super::sites::Site;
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
    pub fn first_board<P: Piece>(&self, sites: &[Site]) -> Vec<P> {
        let Self { region, evaluation, .. } = self;
        let (layout, mut board) = (evaluation.layout, evaluation.layout.closed());
        let (pieces, classes, ranks) = layout.split_mut(&mut board);
        for cell in region.open_cells() {
            // In the second grid, if there is one, a cell that is no tile's only home stays blank.
            if let Some(class) = classes.get_mut(layout.centre(layout.dual_corner(region.place(cell)))) {
                *class = BLANK;
            }
        }
        for (cell, piece) in region.open_cells().map(|cell| (cell, self.board[cell].index())) {
            let (site, kind) = (&sites[cell], evaluation.kind(piece));
            pieces[cell] = P::try_from(piece).unwrap_or_default();
            for corner in kind.dual_corner.map(u16::from).into_iter().chain([site.corner]) {
                classes[layout.centre(corner)] = evaluation.placement(piece, cell).class();
            }
            site.places.iter().zip(&kind.homes).for_each(|(place, home)| place.enter(ranks, home));
        }
        board
    }

    /// The score of a board without its subgoals, worked out afresh.
    pub fn score<P: Piece>(&self, sites: &[Site], board: &[P], blank: usize) -> i32 {
        let (Self { region, evaluation, .. }, layout) = (self, self.evaluation.layout);
        // Takes the tiles off one by one, so that each pair counts once.
        let mut rest = board.to_vec();
        let (pieces, classes, ranks) = layout.split_mut(&mut rest);
        let take_off = |cell: usize| {
            let (kind, site) = (evaluation.kind(pieces[cell].into()), &sites[cell]);
            let placement = evaluation.placement_at(kind, site.offset);
            let dual = kind.dual_corner.map(|corner| (evaluation.dual_pairs, corner.get()));
            let mut cost = placement.cost();
            for (pairs, corner) in dual.into_iter().chain([(evaluation.pairs, site.corner)]) {
                cost += pairs.over_blank(placement.class(), &layout.around(classes, corner));
                classes[layout.centre(corner)] = BLANK;
            }
            for (axis, place) in site.places.iter().enumerate() {
                cost += evaluation.conflicts.cost(ranks, axis, &kind.homes[axis], place);
                place.leave(ranks);
            }
            cost
        };
        region.open_cells().map(take_off).sum::<i32>()
            + self
                .corridors
                .map_or(0, |(tables, weight)| weight * tables.total(&tables.locate(pieces), blank))
    }
}

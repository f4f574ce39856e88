//! The move generator. The inner loops that specialise it are tested against it.

use super::cell::Cell;
use super::grid::Grid;
use super::metric::TileMetric;
use super::moves::Move;
use super::shape::Direction;

impl Grid {
    /// The moves into the blank at `blank` from one side of it, short runs first.
    #[inline]
    pub fn pulls(
        &self,
        board: &[Cell],
        blank: usize,
        side: Direction,
        metric: TileMetric,
    ) -> impl Iterator<Item = Move> {
        let run = self.ray(blank, side).take(metric.longest_run());
        run.map_while(move |from| board[from].is_tile().then_some(Move::new(from, blank)))
    }

    /// The move that sends the tile at `from` in a direction, if there is one.
    #[inline]
    pub fn push(
        &self,
        board: &[Cell],
        from: usize,
        direction: Direction,
        metric: TileMetric,
    ) -> Option<Move> {
        let end =
            self.ray(from, direction).take(metric.longest_run()).find(|&cell| !board[cell].is_tile())?;
        Some(Move::new(from, end))
    }

    /// Every move into the blank at `blank`. Seeded scrambles depend on the order, which is that of
    /// [`Direction::ALL`] and then of [`Grid::pulls`].
    #[inline]
    pub fn moves_into(&self, board: &[Cell], blank: usize, metric: TileMetric) -> impl Iterator<Item = Move> {
        Direction::ALL.into_iter().flat_map(move |side| self.pulls(board, blank, side, metric))
    }
}

/// A place in the list of a position's moves. It borrows nothing, so a search may change the board and
/// restore it between two moves.
#[derive(Clone, Copy, Default)]
pub struct MoveCursor {
    /// Counts movers times directions.
    turn: u16,
    /// The moves already listed in this turn.
    listed: u16,
}

impl MoveCursor {
    /// `movers` holds the cells of all the board's blanks, or else of all its tiles.
    #[inline]
    pub fn next(&mut self, grid: &Grid, metric: TileMetric, board: &[Cell], movers: &[u16]) -> Option<Move> {
        const WAYS: usize = Direction::ALL.len();
        loop {
            let (turn, listed) = (usize::from(self.turn), usize::from(self.listed));
            let (mover, direction) = (usize::from(*movers.get(turn / WAYS)?), Direction::ALL[turn % WAYS]);
            let is_blank = board[mover] == Cell::BLANK;
            let found = if is_blank {
                grid.pulls(board, mover, direction, metric).nth(listed)
            } else {
                grid.push(board, mover, direction, metric)
            };
            if is_blank && found.is_some() && listed + 1 < metric.longest_run() {
                self.listed += 1;
            } else {
                *self = Self { turn: self.turn + 1, listed: 0 };
            }
            if found.is_some() {
                return found;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_puzzle;

    #[test]
    fn the_moves_listed_from_blanks_or_from_tiles_are_exactly_the_legal_ones() {
        for (seed, metric) in (0..200).flat_map(|seed| TileMetric::ALL.map(|metric| (seed, metric))) {
            let puzzle = random_puzzle(seed, 12);
            let (shape, grid, board) = (puzzle.shape(), puzzle.grid(), puzzle.start());
            let ends = 0..shape.cells() + 2;
            let pairs = ends.clone().flat_map(|from| ends.clone().map(move |blank| Move::new(from, blank)));
            let legal: Vec<_> = pairs.filter(|pair| pair.is_legal(shape, board, metric)).collect();
            let by_cursor = |is_mover: fn(Cell) -> bool| {
                let movers: Vec<_> =
                    (0..).zip(board).filter(|(_, held)| is_mover(**held)).map(|at| at.0).collect();
                let mut cursor = MoveCursor::default();
                std::iter::from_fn(|| cursor.next(&grid, metric, board, &movers)).collect()
            };
            let lists: [Vec<_>; 3] =
                [puzzle.first_moves(metric), by_cursor(Cell::is_tile), by_cursor(|held| held == Cell::BLANK)];
            for mut listed in lists {
                listed.sort();
                assert_eq!(listed, legal, "seed {seed}, {metric:?}");
            }
        }
    }
}

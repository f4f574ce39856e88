//! Uniform solvable boards of one row or column, where tiles keep their order and shuffling hardly
//! ever finds a solvable one.
//!
//! The tiles that the goal names cut it into gaps. An order of the tiles is solvable if it has a
//! *split*: a number of tiles for each gap, within the gap's wildcards, that lines the named ones up.

use super::pieces::PieceSet;
use super::random::Random;
use crate::puzzle::Cell;

pub(super) struct Line {
    cells: usize,
    named: Vec<Cell>,
    spare: Vec<Cell>,
    /// The wildcards before each named tile, and after the last.
    gaps: Vec<usize>,
    /// `splits[gap][tiles]` counts the ways to share out that many tiles among the gaps from this one on.
    splits: Vec<Vec<u128>>,
}

impl Line {
    pub fn new(set: &PieceSet) -> Self {
        let tiles =
            |cells: &[Cell]| -> Vec<_> { cells.iter().copied().filter(|cell| cell.is_tile()).collect() };
        let (named, spare) = (tiles(set.goal.cells()), tiles(&set.spare));
        let wildcards = |gap: &[Cell]| gap.iter().filter(|&&cell| cell == Cell::ANY).count();
        let gaps: Vec<_> = set.goal.cells().split(|cell| cell.is_tile()).map(wildcards).collect();
        let mut splits = vec![vec![0; spare.len() + 1]; gaps.len() + 1];
        splits[gaps.len()][0] = 1;
        for (gap, &room) in gaps.iter().enumerate().rev() {
            for tiles in 0..=spare.len() {
                splits[gap][tiles] = splits[gap + 1][tiles.saturating_sub(room)..=tiles].iter().sum();
            }
        }
        Self { cells: set.shape.cells(), named, spare, gaps, splits }
    }

    /// Each way of drawing an order is uniform when it succeeds, and each succeeds where the other
    /// seldom does.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<Cell>> {
        let mut tiles = self.by_split(random).or_else(|| self.by_shuffle(random))?.into_iter();
        let mut holds_tile: Vec<_> = (0..self.cells).map(|cell| cell < tiles.len()).collect();
        random.shuffle(&mut holds_tile);
        holds_tile.into_iter().map(|holds| if holds { tiles.next() } else { Some(Cell::BLANK) }).collect()
    }

    /// Draws a split and fills it. An order with several splits counts only by its first.
    fn by_split(&self, random: &mut Random) -> Option<Vec<Cell>> {
        let mut spare = self.spare.clone();
        random.shuffle(&mut spare);
        let (mut order, mut split) = (Vec::new(), Vec::new());
        for gap in 0..self.gaps.len() {
            let mut rank = random.below_wide(self.splits[gap][spare.len()]);
            let mut taken = 0;
            while let Some(rest) = rank.checked_sub(self.splits[gap + 1][spare.len() - taken]) {
                (rank, taken) = (rest, taken + 1);
            }
            order.extend(spare.drain(..taken).chain(self.named.get(gap).copied()));
            split.push(taken);
        }
        (self.first_split(&order) == Some(split)).then_some(order)
    }

    fn by_shuffle(&self, random: &mut Random) -> Option<Vec<Cell>> {
        let mut order = [&self.named[..], &self.spare].concat();
        random.shuffle(&mut order);
        self.first_split(&order).map(|_| order)
    }

    /// The split of an order that gives the fewest tiles to the earliest gaps.
    fn first_split(&self, order: &[Cell]) -> Option<Vec<usize>> {
        // `fits[gap][at]`: the order from `at` can fill this gap and all that follows it.
        let mut fits = vec![vec![false; order.len() + 1]; self.gaps.len()];
        let least = |fits: &[Vec<bool>], gap: usize, at: usize| {
            (0..=self.gaps[gap]).find(|taken| match self.named.get(gap) {
                Some(named) => order.get(at + taken) == Some(named) && fits[gap + 1][at + taken + 1],
                None => at + taken == order.len(),
            })
        };
        for gap in (0..self.gaps.len()).rev() {
            for at in 0..=order.len() {
                fits[gap][at] = least(&fits, gap, at).is_some();
            }
        }
        let mut at = 0;
        (0..self.gaps.len()).map(|gap| least(&fits, gap, at).inspect(|taken| at += taken + 1)).collect()
    }
}

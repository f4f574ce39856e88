//! A goal with the pieces that must meet it: how many there are of each kind, and where they may end.

use super::cell::Cell;
use super::shape::Shape;

/// Kinds go by [`Cell::index`], so the blank is kind 0. Nothing here depends on where the pieces start.
#[derive(Clone, Debug)]
pub struct Goal {
    cells: Vec<Cell>,
    counts: Vec<usize>,
    /// The cells that name each kind in turn, and then the wildcards.
    homes: Vec<u16>,
    /// Where each kind's part of `homes` begins, then the wildcards', then the end.
    bounds: Vec<u16>,
}

impl Goal {
    /// The pieces are those of `board`.
    pub fn new(board: &[Cell], goal: &[Cell]) -> Self {
        Self::within(board, goal, |_| true)
    }

    /// Only the cells that are `inside` count, for pieces and for homes. It has every kind of both boards.
    pub fn within(board: &[Cell], goal: &[Cell], inside: impl Fn(usize) -> bool) -> Self {
        let kinds = pieces(board).chain(pieces(goal)).map(|(_, kind)| kind).max().unwrap_or(0) + 1;
        let mut counts = vec![0; kinds];
        pieces(board).filter(|&(cell, _)| inside(cell)).for_each(|(_, kind)| counts[kind] += 1);
        let places = || (0..goal.len()).filter(|&cell| goal[cell] != Cell::WALL && inside(cell));
        let part = |cell: usize| goal[cell].index().min(kinds);
        // A counting sort, after which each bound has moved from the end of its part to the beginning.
        let mut bounds = vec![0_u16; kinds + 2];
        places().for_each(|cell| bounds[part(cell)] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut homes = vec![0; bounds[kinds].into()];
        for cell in places().rev() {
            bounds[part(cell)] -= 1;
            homes[usize::from(bounds[part(cell)])] = cell as u16;
        }
        Self { cells: goal.to_vec(), counts, homes, bounds }
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many pieces there are of each kind.
    #[inline]
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    #[inline]
    pub fn blanks(&self) -> usize {
        self.counts[Cell::BLANK.index()]
    }

    /// The cells that name a kind, in reading order.
    pub fn homes(&self, kind: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let part = usize::from(self.bounds[kind])..usize::from(self.bounds[kind + 1]);
        self.homes[part].iter().map(|&cell| cell.into())
    }

    pub fn wildcards(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.homes(self.counts.len())
    }

    /// How many of a kind end on wildcards.
    pub fn spare(&self, kind: usize) -> usize {
        self.counts[kind].saturating_sub(self.homes(kind).len())
    }

    /// The cells where a piece of this kind may end: its homes, and then any wildcards.
    pub fn ends(&self, kind: usize) -> impl Iterator<Item = usize> + Clone {
        self.homes(kind).chain(self.wildcards().take(if self.spare(kind) > 0 { usize::MAX } else { 0 }))
    }

    /// The home of a tile that is named, and alone of its kind.
    pub fn only_home(&self, kind: usize) -> Option<usize> {
        self.homes(kind).next().filter(|_| kind != Cell::BLANK.index() && self.counts[kind] == 1)
    }

    /// What the wildcards of a solved board hold, in order of kind.
    pub fn spare_pieces(&self) -> Vec<Cell> {
        let copies = |kind| std::iter::repeat_n(Cell::from_index(kind), self.spare(kind));
        (0..self.counts.len()).flat_map(copies).collect()
    }

    /// Every board that meets the goal. Seeded scrambles depend on the order, which is a dictionary's.
    pub fn solved_boards(&self) -> SolvedBoards {
        SolvedBoards {
            board: self.cells.clone(),
            wildcards: self.wildcards().collect(),
            filling: Some(self.spare_pieces()),
        }
    }

    /// The number of boards that meet the goal, as a power of two.
    pub fn log2_solved_boards(&self) -> f64 {
        log2_arrangements((0..self.counts.len()).map(|kind| self.spare(kind)))
    }

    /// The number of ways to lay the pieces out, solvable or not, as a power of two.
    pub fn log2_positions(&self) -> f64 {
        log2_arrangements(self.counts.iter().copied())
    }

    /// The parity of the number of steps in every solution from `board`, if they all have the same.
    /// Each step takes one blank to the other chessboard colour.
    pub fn step_parity(&self, shape: Shape, board: &[Cell]) -> Option<u32> {
        let (blank, colour) = (Cell::BLANK.index(), |cell: usize| shape.distance(0, cell) % 2);
        let (spare, mut colours) = (self.spare(blank), self.wildcards().map(colour));
        let first = colours.next();
        if (1..self.wildcards().len()).contains(&spare) && colours.any(|other| Some(other) != first) {
            return None;
        }
        let starts = (0..board.len()).filter(|&cell| board[cell] == Cell::BLANK);
        let cells = starts.chain(self.homes(blank)).chain(self.wildcards().take(spare));
        Some(cells.map(colour).sum::<usize>() as u32 % 2)
    }
}

pub struct SolvedBoards {
    board: Vec<Cell>,
    wildcards: Vec<usize>,
    /// What the wildcards hold next; `None` after the last permutation.
    filling: Option<Vec<Cell>>,
}

impl SolvedBoards {
    pub fn next_board(&mut self) -> Option<&[Cell]> {
        let filling = self.filling.take()?;
        self.wildcards.iter().zip(&filling).for_each(|(&cell, &held)| self.board[cell] = held);
        self.filling = next_permutation(filling);
        Some(&self.board)
    }
}

/// The cells that hold or name a tile or a blank, each with its [`Cell::index`].
pub fn pieces(board: &[Cell]) -> impl Iterator<Item = (usize, usize)> {
    board.iter().enumerate().filter(|&(_, &held)| held < Cell::WALL).map(|(cell, held)| (cell, held.index()))
}

fn log2_arrangements(counts: impl Iterator<Item = usize>) -> f64 {
    let copies = counts.flat_map(|count| 1..=count);
    copies.zip(1..).map(|(copy, placed)| (f64::from(placed) / copy as f64).log2()).sum()
}

fn next_permutation(mut things: Vec<Cell>) -> Option<Vec<Cell>> {
    let pivot = things.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = things.iter().rposition(|&thing| thing > things[pivot])?;
    things.swap(pivot, larger);
    things[pivot + 1..].reverse();
    Some(things)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::puzzle::TileMetric;
    use crate::testing::{puzzle, random_puzzle, shortest};

    #[test]
    fn kinds_end_on_their_homes_and_spare_ones_on_wildcards() {
        let goal = puzzle("A A B/. # C", "* B A/* # *").goal_model();
        let ends = |kind| goal.ends(kind).collect::<Vec<_>>();
        assert_eq!([0, 1, 2, 3].map(ends), [vec![0, 3, 5], vec![2, 0, 3, 5], vec![1], vec![0, 3, 5]]);
        assert_eq!([0, 1, 2, 3].map(|kind| goal.only_home(kind)), [None, None, Some(1), None]);
        assert_eq!(goal.log2_positions().exp2().round(), 60.0);
    }

    #[test]
    fn solved_boards_and_parities_agree_with_breadth_first_search() {
        let mut with_parity = 0;
        for puzzle in (0..400).map(|seed| random_puzzle(seed, 6)) {
            let goal = puzzle.goal_model();
            let (mut boards, mut seen) = (goal.solved_boards(), HashSet::new());
            while let Some(board) = boards.next_board() {
                assert!(puzzle.is_goal(board) && seen.insert(board.to_vec()));
            }
            assert_eq!(seen.len() as f64, goal.log2_solved_boards().exp2().round());
            if let (Some(parity), Some(length)) =
                (goal.step_parity(puzzle.shape(), puzzle.start()), shortest(&puzzle, TileMetric::Single))
            {
                assert_eq!(length % 2, parity, "{puzzle:?}");
                with_parity += 1;
            }
        }
        assert!(with_parity > 100, "only {with_parity} had a parity");
    }
}

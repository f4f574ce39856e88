//! The pieces to deal, with the tiles that the goal never names as one kind.

use super::random::Random;
use crate::puzzle::{Cell, Goal, Grid, Metric, Puzzle, Shape};

/// Kinds are numbered by their first cells in the goal, so that labels play no part.
pub(super) struct PieceSet {
    pub shape: Shape,
    pub grid: Grid,
    pub goal: Goal,
    /// The puzzle's start in those kinds.
    pub pieces: Vec<Cell>,
    /// What the wildcards of a solved board hold, in order of kind.
    pub spare: Vec<Cell>,
    /// The cells and their neighbours where a tile may slide out of a solved board to an unsolved one.
    exits: Vec<(usize, usize)>,
}

impl PieceSet {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (mut names, mut named) = (vec![None; puzzle.census().len()], 0);
        for kind in puzzle.goal().iter().filter_map(|cell| cell.kind()) {
            names[kind].get_or_insert_with(|| {
                named += 1;
                Cell::tile(named - 1)
            });
        }
        let rename = |board: &[Cell]| -> Vec<_> {
            let name = |kind: usize| names[kind].unwrap_or(Cell::tile(named));
            board.iter().map(|&cell| cell.kind().map_or(cell, name)).collect()
        };
        let (shape, goal, pieces) = (puzzle.shape(), rename(puzzle.goal()), rename(puzzle.start()));
        let goal = Goal::new(&pieces, &goal);
        let spare = goal.spare_pieces();
        let mut set = Self { shape, grid: puzzle.grid(), goal, pieces, spare, exits: Vec::new() };
        let pairs = (0..shape.cells()).flat_map(|from| set.grid.neighbours(from).map(move |to| (from, to)));
        set.exits = pairs.filter(|&(from, to)| set.is_exit(from, to)).collect();
        set
    }

    fn is_exit(&self, from: usize, to: usize) -> bool {
        let (tile, blank) = (self.goal.cells()[from], self.goal.cells()[to]);
        let spare_tile = self.spare.last().is_some_and(|last| last.is_tile());
        (tile.is_tile() || (tile == Cell::ANY && spare_tile))
            && (blank == Cell::BLANK || (blank == Cell::ANY && self.spare.first() == Some(&Cell::BLANK)))
            && (tile, blank) != (Cell::ANY, Cell::ANY)
    }

    /// Whether every board that can reach the goal meets it.
    pub fn is_always_solved(&self) -> bool {
        self.exits.is_empty()
    }

    /// With one blank, a tile goes one cell however moves are counted.
    pub fn plainest(&self, metric: Metric) -> Metric {
        if metric.of_tiles().is_none() && self.goal.blanks() == 1 { Metric::Single } else { metric }
    }

    pub fn is_solved(&self, board: &[Cell]) -> bool {
        self.goal.cells().iter().zip(board).all(|(wanted, &held)| wanted.accepts(held))
    }

    pub fn has_walls(&self) -> bool {
        self.goal.cells().contains(&Cell::WALL)
    }

    /// Whether few of the arrangements may be within reach.
    pub fn is_confined(&self) -> bool {
        self.has_walls() || self.shape.is_line()
    }

    /// The boards that meet the goal.
    pub fn solved_boards(&self) -> u64 {
        orders((0..self.goal.counts().len()).map(|kind| self.goal.spare(kind)))
    }

    /// The ways to lay the pieces out, solvable or not.
    pub fn arrangements(&self) -> u64 {
        orders(self.goal.counts().iter().copied())
    }

    pub fn puzzle(&self, board: &[Cell]) -> Puzzle {
        Puzzle::new(self.shape, board.to_vec(), self.goal.cells().to_vec())
            .expect("the pieces of a valid puzzle")
    }

    /// A board that meets the goal.
    pub fn solved(&self, random: &mut Random) -> Vec<Cell> {
        let mut spare = self.spare.clone();
        random.shuffle(&mut spare);
        fill(self.goal.cells(), &spare)
    }

    /// A board that meets the goal and can leave it, which walls may keep others from doing.
    pub fn solved_near_exit(&self, random: &mut Random) -> Vec<Cell> {
        let (from, to) = random.pick(&self.exits);
        let (mut goal, mut spare) = (self.goal.cells().to_vec(), self.spare.clone());
        random.shuffle(&mut spare);
        for (cell, is_tile) in [(from, true), (to, false)] {
            if goal[cell] == Cell::ANY {
                let fitting = spare.iter().position(|piece| piece.is_tile() == is_tile);
                goal[cell] = spare.swap_remove(fitting.expect("an exit has its piece"));
            }
        }
        fill(&goal, &spare)
    }

    /// For each cell of a board, a cell of the puzzle's start that holds the same kind.
    pub fn origins(&self, board: &[Cell], random: &mut Random) -> Vec<usize> {
        let by_kind = |cells: &[Cell]| {
            let mut order: Vec<_> = (0..cells.len()).collect();
            order.sort_by_key(|&cell| cells[cell]);
            order
        };
        let mut sources = by_kind(&self.pieces);
        for alike in
            sources.chunk_by_mut(|&a, &b| self.pieces[a] == self.pieces[b] && self.pieces[a].is_tile())
        {
            random.shuffle(alike);
        }
        let mut origins = vec![0; board.len()];
        by_kind(board).into_iter().zip(sources).for_each(|(cell, source)| origins[cell] = source);
        origins
    }
}

/// The goal with pieces in place of its wildcards.
fn fill(goal: &[Cell], pieces: &[Cell]) -> Vec<Cell> {
    let mut pieces = pieces.iter().copied();
    goal.iter()
        .map(|&cell| if cell == Cell::ANY { pieces.next().expect("a piece a wildcard") } else { cell })
        .collect()
}

/// The distinct orders of pieces that come in these counts, or `u64::MAX` if there are more. Seeds depend on
/// it, so it is exact where [`Goal::log2_positions`] rounds.
fn orders(counts: impl Iterator<Item = usize>) -> u64 {
    let ranks = counts.flat_map(|count| 1..=count as u128);
    let multiply = |orders: u64, (rank, placed)| u64::try_from(u128::from(orders) * placed / rank).ok();
    ranks.zip(1..).try_fold(1, multiply).unwrap_or(u64::MAX)
}

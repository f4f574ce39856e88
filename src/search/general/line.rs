//! A single row or column, where tiles keep their order and only their spacing is to be chosen.

use crate::puzzle::{Cell, Move, Puzzle};

/// A shortest solution in single slides, if there is any. The puzzle must be a line.
pub fn solve(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let start = puzzle.start();
    let cells: Vec<_> = (0..start.len()).filter(|&cell| start[cell] != Cell::BLANK).collect();
    let trips: Vec<_> = cells.iter().copied().zip(best_ends(puzzle, &cells)?).collect();
    // Among tiles that go the same way, the one in front goes first.
    let back = trips.iter().flat_map(|&(cell, end)| (end..cell).rev().map(|to| Move::new(to + 1, to)));
    let ahead = trips.iter().rev().flat_map(|&(cell, end)| (cell..end).map(|from| Move::new(from, from + 1)));
    Some(back.chain(ahead).collect())
}

/// Where the tiles and walls on `cells` end, for the least travel in all.
fn best_ends(puzzle: &Puzzle, cells: &[usize]) -> Option<Vec<usize>> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    // `costs[end][tile]` settles the goal's cells from `end` on, with the tiles from `tile` on.
    let mut costs = vec![vec![None; cells.len() + 1]; goal.len() + 1];
    costs[goal.len()][cells.len()] = Some(0);
    let if_taken = |costs: &[Vec<Option<usize>>], end: usize, tile: usize| {
        let &cell = cells.get(tile)?;
        let fits = if start[cell] == Cell::WALL { cell == end } else { goal[end].accepts(start[cell]) };
        costs[end + 1][tile + 1].filter(|_| fits).map(|rest| rest + cell.abs_diff(end))
    };
    for end in (0..goal.len()).rev() {
        for tile in 0..=cells.len() {
            let if_blank = costs[end + 1][tile].filter(|_| goal[end].accepts(Cell::BLANK));
            costs[end][tile] = if_blank.into_iter().chain(if_taken(&costs, end, tile)).min();
        }
    }
    costs[0][0]?;
    let mut ends = Vec::new();
    for end in 0..goal.len() {
        if if_taken(&costs, end, ends.len()) == costs[end][ends.len()] {
            ends.push(end);
        }
    }
    Some(ends)
}

//! Where blanks had best end: far from the named tiles, so that those are finished early.

use crate::puzzle::{Cell, Puzzle, Region};

/// The cells that `cells` lead to, with the best homes for a blank last.
pub fn outward_from_named_tiles(puzzle: &Puzzle, grid: &mut Region, cells: Vec<usize>) -> Vec<usize> {
    let named: Vec<_> = cells.iter().copied().filter(|&cell| puzzle.goal()[cell].is_tile()).collect();
    if named.is_empty() { cells } else { grid.by_distance(&named) }
}

/// Where the goal lets a blank end, best first.
pub fn blank_homes(puzzle: &Puzzle, grid: &mut Region) -> Vec<usize> {
    let (goal, open) = (puzzle.goal(), grid.open_cells().collect());
    let sort = if goal.contains(&Cell::BLANK) { Cell::BLANK } else { Cell::ANY };
    outward_from_named_tiles(puzzle, grid, open)
        .into_iter()
        .rev()
        .filter(|&cell| goal[cell] == sort)
        .collect()
}

/// The blank that does the walking: the one nearest its home.
pub fn walker(puzzle: &Puzzle, grid: &mut Region, home: usize) -> Option<usize> {
    grid.nearest(&[home], |_, cell| puzzle.start()[cell] == Cell::BLANK)
}

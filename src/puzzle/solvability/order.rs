//! Tiles in single file, which keep their order. Each test gives `None` when the effort runs out.

use super::Effort;
use crate::puzzle::Cell;

/// Whether `tiles`, in order and with blanks put between them at will, can meet the goal of a line.
pub fn fits_line(tiles: &[Cell], goal: &[Cell], effort: &mut Effort) -> Option<bool> {
    fits(tiles, goal, false, effort)
}

/// The same for a ring, where any tile may come first.
pub fn fits_ring(tiles: &[Cell], goal: &[Cell], effort: &mut Effort) -> Option<bool> {
    let twice = tiles.repeat(2);
    for first in 0..tiles.len() {
        if fits_line(&twice[first..first + tiles.len()], goal, effort)? {
            return Some(true);
        }
    }
    Some(tiles.is_empty())
}

/// The same for a dead end, where any other tiles may follow these.
pub fn fits_dead_end(tiles: &[Cell], goal: &[Cell], effort: &mut Effort) -> Option<bool> {
    fits(tiles, goal, true, effort)
}

fn fits(tiles: &[Cell], goal: &[Cell], open_ended: bool, effort: &mut Effort) -> Option<bool> {
    // Every number of tiles that the cells so far can hold, in rising order.
    let (mut counts, mut next) = (vec![0], Vec::new());
    for (cell, &wanted) in goal.iter().enumerate() {
        if counts.last().is_none_or(|&most| open_ended && most == tiles.len()) {
            break;
        }
        effort.spend(counts.len())?;
        let cells_left = goal.len() - cell - 1;
        for placed in counts.drain(..) {
            let may_stay_blank = wanted.accepts(Cell::BLANK) && tiles.len() - placed <= cells_left;
            if may_stay_blank && next.last() != Some(&placed) {
                next.push(placed);
            }
            if tiles.get(placed).is_some_and(|&tile| wanted.accepts(tile)) {
                next.push(placed + 1);
            }
        }
        std::mem::swap(&mut counts, &mut next);
    }
    Some(counts.last() == Some(&tiles.len()))
}

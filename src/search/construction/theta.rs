//! Reorders a ring with one blank by way of an ear on it. Together they are a theta graph.
//!
//! Two tiles in a row go into the ear, which pushes its first two out. Those go back in the wrong order, which
//! pushes the pair out again. That makes one swap in the ear and one in the ring, so an even number of rounds
//! leaves the ear as it was.

use super::builder::Builder;
use super::ears::Ear;
use crate::puzzle::Cell;
use crate::puzzle::solvability::pairing::tiles_on;

/// Gives the ring's tiles the goal's order around it. They must be distinct, and an even permutation away.
/// Only the ring is open, and the ear has at least two cells.
pub fn sort_ring(builder: &mut Builder, ring: &[usize], ear: &Ear) -> Option<()> {
    let (mut tiles, wanted) = (tiles_on(&builder.board, ring), tiles_on(&builder.goal, ring));
    let count = tiles.len();
    // A round swaps the pair itself if the ear's ends are neighbours, and else the tiles on either side of its
    // first. A ring of a grid has an odd number of tiles, so strides of two visit them all.
    let stride = if builder.grid.distance(ear.entry, ear.exit) == 1 { 1 } else { 2 };
    let place = |rank: usize| rank * stride % count;
    let is_home = |turn: usize, at: usize| tiles[at] == wanted[(at + turn) % count];
    let turn = (0..count).max_by_key(|&turn| (0..count).filter(|&at| is_home(turn, at)).count())?;
    let mut ranks = vec![0; builder.board.len() + 1];
    (0..count).for_each(|rank| ranks[wanted[(place(rank) + turn) % count].index()] = rank);

    for next in 1..count {
        for rank in (0..next).rev() {
            let (low, high) = (place(rank), place(rank + 1));
            if ranks[tiles[low].index()] < ranks[tiles[high].index()] {
                break;
            }
            swap_round(builder, ring, ear, [tiles[(low + stride - 1) % count], tiles[high]])?;
            tiles.swap(low, high);
        }
    }
    Some(())
}

fn swap_round(builder: &mut Builder, ring: &[usize], ear: &Ear, pair: [Cell; 2]) -> Option<()> {
    let pushed_out = [ear.cells[0], ear.cells[1]].map(|cell| builder.board[cell]);
    for tile in pair {
        turn_to(builder, ring, tile, [ear.entry, ear.exit])?;
        builder.advance(ear)?;
    }
    for tile in pushed_out {
        turn_to(builder, ring, tile, [ear.exit, ear.entry])?;
        builder.retreat(ear)?;
    }
    Some(())
}

/// Brings a tile to one cell of the ring, and the blank to another.
fn turn_to(builder: &mut Builder, ring: &[usize], tile: Cell, [to, blank_to]: [usize; 2]) -> Option<()> {
    let from = ring.iter().copied().find(|&cell| builder.board[cell] == tile)?;
    let route = builder.grid.route(from, to)?;
    route.windows(2).try_for_each(|hop| builder.drag(hop[0], hop[1]))?;
    builder.holding(to, |builder| builder.walk(blank_to))
}

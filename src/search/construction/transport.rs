//! Takes one tile to a cell with the help of every blank, whatever that does to the other open cells.
//!
//! On a cycle the nearest blank can always come round. Before a corridor, the tile needs enough blanks ahead of
//! it to reach the next junction. If there are too few, it steps aside at a junction and lets more go by.

use super::builder::Builder;
use crate::puzzle::{Cell, Region};

/// Fails if the tile is of a class that cannot get there.
pub fn deliver(builder: &mut Builder, mut tile: usize, to: usize) -> Option<()> {
    // The cells yet to enter, the next one last.
    let mut route = plan_route(&mut builder.grid, tile, to)?;
    while let Some(&next) = route.last() {
        // Most steps need no look ahead.
        if is_on_a_square(&builder.grid, tile, next) && shift(builder, tile, next).is_some() {
            tile = route.pop()?;
            continue;
        }
        let corridor = route.iter().rev().take_while(|&&cell| builder.grid.degree(cell) <= 2).count();
        // On the junction at the end, the tile is free to turn only with one more blank ahead.
        let needed = route.len().min(corridor + 2);
        if let Err(lacking) = look_ahead(builder, tile, next, needed) {
            let behind = let_blanks_pass(builder, tile, next, lacking)?;
            if behind != tile {
                route.push(std::mem::replace(&mut tile, behind));
                // Nothing can pass it in a corridor.
                while builder.grid.degree(tile) == 2 {
                    let behind = builder.grid.neighbours(tile).find(|cell| Some(cell) != route.last())?;
                    route.push(tile);
                    tile = shift(builder, tile, behind)?;
                }
                continue;
            }
        }
        for next in route.drain(route.len().saturating_sub(corridor + 1)..).rev() {
            tile = shift(builder, tile, next)?;
        }
    }
    Some(())
}

/// Brings the nearest blank to a cell, which shifts the tiles between them.
pub fn vacate(builder: &mut Builder, cell: usize) -> Option<()> {
    vacate_from(builder, cell, |_| true)
}

/// The same with a blank from an `allowed` cell. Other blanks on the way end where they were.
pub fn vacate_from(builder: &mut Builder, cell: usize, allowed: impl Fn(usize) -> bool) -> Option<()> {
    let Builder { grid, board, .. } = builder;
    let source = grid.nearest(&[cell], |_, cell| board[cell] == Cell::BLANK && allowed(cell))?;
    let way = grid.way_back(source);
    let mut end = way.len();
    for start in (0..end).rev() {
        if builder.board[way[start]] == Cell::BLANK {
            builder.follow(way[start..end].iter().copied());
            end = start + 1;
        }
    }
    builder.tick()
}

/// Moves a tile to the cell beside it, and gives that cell.
pub fn shift(builder: &mut Builder, tile: usize, next: usize) -> Option<usize> {
    builder.holding(tile, |builder| vacate(builder, next))?;
    builder.follow([next, tile]);
    Some(next)
}

/// A shortest route without its start, backward. It zigzags where it can, as a turn takes a blank three steps
/// and a straight five.
fn plan_route(grid: &mut Region, from: usize, to: usize) -> Option<Vec<usize>> {
    let descend = |grid: &Region, distance: &dyn Fn(usize) -> Option<usize>| {
        let (mut route, mut cell, mut stride) = (Vec::new(), from, 0);
        while cell != to {
            let left = distance(cell)? - 1;
            let nearer = grid.neighbours(cell).filter(|&next| distance(next) == Some(left));
            let next = nearer.min_by_key(|&next| next.abs_diff(cell) == stride)?;
            (cell, stride) = (next, next.abs_diff(cell));
            route.push(cell);
        }
        route.reverse();
        Some(route)
    };
    descend(grid, &|cell| Some(grid.distance(cell, to))).or_else(|| {
        grid.nearest(&[to], |_, cell| cell == from)?;
        descend(grid, &|cell| grid.depth(cell))
    })
}

fn is_on_a_square(grid: &Region, cell: usize, next: usize) -> bool {
    let is_across = |side: usize| side != next && side + next != 2 * cell;
    grid.neighbours(cell).any(|side| is_across(side) && grid.is_open(side + next - cell))
}

/// Looks for blanks on the side of a tile where `next` is. If they are too few, it has flooded all that side,
/// and tells how many more it takes.
fn look_ahead(builder: &mut Builder, tile: usize, next: usize, mut needed: usize) -> Result<(), usize> {
    let mut found = 0;
    let enough = builder.holding(tile, |Builder { grid, board, .. }| {
        grid.nearest(&[next], |grid, cell| {
            found += usize::from(board[cell] == Cell::BLANK);
            if cell != next && grid.distance(cell, tile) == 1 {
                needed = 1;
            }
            found >= needed
        })
    });
    enough.map(drop).ok_or(needed.saturating_sub(found))
}

/// Just after a look ahead that found blanks `lacking`. Gives the cell where the tile ends: its own if enough
/// blanks went by, and else the one behind.
fn let_blanks_pass(builder: &mut Builder, tile: usize, next: usize, mut lacking: usize) -> Option<usize> {
    let is_ahead: Vec<_> = (0..builder.board.len()).map(|cell| builder.grid.depth(cell).is_some()).collect();
    let mut behind: Vec<_> = builder.grid.neighbours(tile).filter(|&cell| !is_ahead[cell]).collect();
    // The cell that the tile came from is blank, but most blanks are beyond it, where it would shut them in.
    behind.sort_by_key(|&cell| builder.board[cell] == Cell::BLANK);
    let first = behind.iter().copied().find(|&side| look_ahead(builder, tile, side, 1).is_ok())?;
    shift(builder, tile, first)?;
    let Some(mut second) = behind.iter().copied().find(|&side| side != first) else { return Some(first) };

    let is_behind = |cell: usize| !is_ahead[cell];
    let free_blanks = |builder: &mut Builder, most: usize| {
        let mut free = 0;
        builder.grid.nearest(&[tile], |_, cell| {
            free += usize::from(is_behind(cell) && builder.board[cell] == Cell::BLANK);
            free == most
        });
        free
    };
    let send_ahead = |builder: &mut Builder, count: usize| {
        (0..count).try_for_each(|_| {
            let Builder { grid, board, .. } = builder;
            let front = grid.nearest(&[next], |_, cell| is_ahead[cell] && board[cell] != Cell::BLANK)?;
            vacate_from(builder, front, is_behind)
        })
    };

    // One blank must stay, for the tile to come back to.
    let (mut side, free) = (first, builder.holding(first, |builder| free_blanks(builder, lacking + 1)));
    if free <= lacking {
        // The rest are beyond the tile. Two blanks take it across to a second side, which lets them out.
        let sent = free.saturating_sub(2);
        let can_cross = builder.holding(first, |builder| {
            send_ahead(builder, sent)?;
            vacate_from(builder, second, is_behind)?;
            vacate_from(builder, tile, |cell| cell != second && (free < 2 || is_behind(cell)))
        });
        if can_cross.is_some() {
            lacking = lacking - sent + usize::from(free < 2);
        } else {
            // One blank will do if it can go round.
            let is_second = |_: &Region, cell: usize| cell != first && behind.contains(&cell);
            let on_a_cycle = builder.holding(tile, |builder| builder.grid.nearest(&[first], is_second));
            let Some(found) = on_a_cycle else { return Some(first) };
            second = found;
        }
        shift(builder, first, tile)?;
        side = shift(builder, tile, second)?;
    }
    builder.holding(side, |builder| {
        send_ahead(builder, lacking)?;
        vacate_from(builder, tile, is_behind)
    })?;
    shift(builder, side, tile)
}

//! A room with one blank: each biconnected component on its own, ear by ear, with the parity put right.

use std::collections::HashMap;

use super::builder::Builder;
use super::ears::Block;
use super::{single_file, theta};
use crate::puzzle::Cell;
use crate::puzzle::solvability::components::Components;
use crate::puzzle::solvability::order::Track;
use crate::puzzle::solvability::pairing::{Pairing, pick};

/// Solves the open cells, with the blank ending on `home`.
///
/// The blank travels between components on one spanning tree, and the goal's blank goes with it. Any tour of a
/// tree undoes itself, so what is finished on the way is right again at the end.
pub fn solve(builder: &mut Builder, home: usize) -> Option<()> {
    let mut tree = builder.grid.clone();
    builder.blank = tree.nearest(&[home], |_, cell| builder.board[cell] == Cell::BLANK)?;
    builder.goal[home] = Cell::BLANK;
    let mut at_home = builder.board.clone();
    tree.way_back(builder.blank).windows(2).for_each(|hop| at_home.swap(hop[0], hop[1]));
    let mut unsolved = Components::new(&tree, home).all;
    unsolved.retain(|component| {
        component.cells.iter().skip(1).any(|&cell| !builder.goal[cell].accepts(at_home[cell]))
    });

    tree.nearest(&[home], |_, _| false);
    let tree_path = |from: usize, to: usize| {
        let (mut up, mut down) = (tree.way_back(from), tree.way_back(to));
        let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(a, b)| a == b).count();
        up.truncate(up.len() - shared + 1);
        down.truncate(down.len() - shared);
        up.extend(down.into_iter().rev());
        up
    };
    let mut goal_blank = home;
    for component in unsolved {
        builder.tick()?;
        let (grid, first) = (&mut builder.grid, component.cells[0]);
        grid.open_only(&component.cells);
        let block = Block::nearest(grid, first).or_else(|| Block::through(grid, first))?;
        tree_path(goal_blank, block.core[0]).windows(2).for_each(|hop| builder.goal.swap(hop[0], hop[1]));
        goal_blank = block.core[0];
        if !block.holds[builder.blank] {
            builder.follow(tree_path(builder.blank, goal_blank));
        }
        solve_block(builder, &block)?;
        builder.blank = goal_blank;
    }
    builder.follow(tree_path(builder.blank, home));
    Some(())
}

/// Each cell takes the nearest tile that suits it. If the core is then out of order, all tiles get exact homes.
fn solve_block(builder: &mut Builder, block: &Block) -> Option<()> {
    fill_ears(builder, block)?;
    if single_file::solve(builder, &block.core, Track::Ring).is_some() {
        return Some(());
    }
    builder.check().ok()?;
    builder.walk(block.core[0])?;
    let label = |cell: usize| if cell == block.core[0] { Cell::BLANK } else { Cell::tile(cell) };
    let labelled_goal = even_origins(builder, block)?.into_iter().map(label).collect();
    let goal = std::mem::replace(&mut builder.goal, labelled_goal);
    let board = std::mem::replace(&mut builder.board, (0..goal.len()).map(label).collect());

    fill_ears(builder, block)?;
    // An even permutation of a square's three tiles is a turn.
    if single_file::solve(builder, &block.core, Track::Ring).is_none() {
        builder.check().ok()?;
        theta::sort_ring(builder, &block.core, block.ears.last()?)?;
        single_file::solve(builder, &block.core, Track::Ring)?;
    }
    builder.board.iter_mut().for_each(|held| *held = held.kind().map_or(Cell::BLANK, |origin| board[origin]));
    builder.goal = goal;
    Some(())
}

fn fill_ears(builder: &mut Builder, block: &Block) -> Option<()> {
    builder.confine_to(block);
    block.ears.iter().try_for_each(|ear| builder.fill(ear))
}

/// By cell: where the tile that is to end on it is now. The ears are filled, and the blank is home.
///
/// An odd permutation of the core is mended by two tiles that the goal cannot tell apart, which trade homes.
fn even_origins(Builder { board, goal, .. }: &Builder, block: &Block) -> Option<Vec<usize>> {
    let ring = &block.core[1..];
    let pairing = Pairing::new(&pick(board, ring), &pick(goal, ring)).ok()?;
    let mut origins: Vec<_> = (0..board.len()).collect();
    ring.iter().zip(&pairing.homes).for_each(|(&cell, &home)| origins[ring[home]] = cell);
    if pairing.is_odd() {
        // The pair that is finished last disturbs the least.
        let mut latest_first = ring.iter().chain(block.ears.iter().rev().flat_map(|ear| &ear.cells)).copied();
        let (mut wildcard, mut twins) = (None, HashMap::new());
        let (a, b) = latest_first.find_map(|cell| {
            let other_wildcard = (goal[cell] == Cell::ANY).then(|| wildcard.replace(cell)).flatten();
            Some((cell, other_wildcard.or(twins.insert(board[origins[cell]], cell))?))
        })?;
        origins.swap(a, b);
    }
    Some(origins)
}

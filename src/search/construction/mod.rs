//! A first solution, built without search: block by block and ear by ear, with the parity put right.

pub mod builder;
pub mod dead_ends;
pub mod ears;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::line;
use super::progress::Progress;
use super::steps::Steps;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Problem, Puzzle, Region};
use builder::Builder;
use ears::Block;

/// How many homes the walking blank tries. Without walls, two settle the parity.
const HOMES_TRIED: usize = 4;

/// Offers a first solution. Only a solvable board with walls may get none.
pub fn construct(problem: &Problem, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
    solve(&problem.puzzle, budget)?.map_or(Ok(()), |steps| steps.offer(problem, progress).map(drop))
}

/// Steps that solve a puzzle. Without walls, `None` means that there are none.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Steps>, Stop> {
    let mut steps = Steps::new(budget.memory());
    let found = if puzzle.is_goal(puzzle.start()) {
        Some(steps)
    } else if puzzle.shape().is_line() {
        line::solve(puzzle).map(|found| {
            steps.extend(found);
            steps
        })
    } else {
        solve_by_ears(puzzle, budget).or_else(|| {
            let mut cleared = dead_ends::clear(puzzle, budget)?;
            cleared.opening.append(solve_by_ears(&cleared.rest, budget)?);
            cleared.opening.append(cleared.closing);
            Some(cleared.opening)
        })
    };
    found.as_ref().map_or_else(|| budget.check(), Steps::check).map(|()| found)
}

fn solve_by_ears(puzzle: &Puzzle, budget: &Budget) -> Option<Steps> {
    let mut grid = puzzle.region();
    let homes = blank_homes(puzzle, &mut grid);
    let attempt = |home: usize, hand_over: bool| {
        let first = walker(puzzle, &mut grid.clone(), home)?;
        let mut builder = Builder::new(
            grid.clone(),
            puzzle.start().to_vec(),
            puzzle.goal().to_vec(),
            first,
            budget.memory(),
        );
        builder.goal[home] = Cell::BLANK;
        if hand_over {
            change_blanks(&mut builder, puzzle.blanks().find(|&other| other != first)?)?;
        }
        solve_blocks(builder, home, budget)
    };
    homes.into_iter().find_map(|home| attempt(home, false).or_else(|| attempt(home, true)))
}

/// Where the walking blank may end, best first: far from the named tiles, so that they are finished early.
pub fn blank_homes(puzzle: &Puzzle, grid: &mut Region) -> Vec<usize> {
    let goal = puzzle.goal();
    let named: Vec<_> = grid.open_cells().filter(|&cell| goal[cell].is_tile()).collect();
    let sort = if goal.contains(&Cell::BLANK) { Cell::BLANK } else { Cell::ANY };
    let mut cells = grid.by_distance(&named);
    if named.is_empty() {
        cells.extend(grid.open_cells());
    }
    cells.into_iter().rev().filter(|&cell| goal[cell] == sort).take(HOMES_TRIED).collect()
}

/// The blank that does the walking: the one nearest its home.
pub fn walker(puzzle: &Puzzle, grid: &mut Region, home: usize) -> Option<usize> {
    grid.nearest(&[home], |_, cell| puzzle.start()[cell] == Cell::BLANK)
}

/// Lets another blank do the walking. Between cells of one chessboard colour, that flips the parity.
fn change_blanks(builder: &mut Builder, other: usize) -> Option<()> {
    if builder.grid.distance(builder.blank, other) % 2 == 1 {
        let tile = builder.grid.neighbours(builder.blank).find(|&cell| builder.board[cell].is_tile())?;
        builder.step(tile);
    }
    builder.blank = other;
    Some(())
}

/// The goal's blank walks to each block's core too, and that walk is undone at the end.
fn solve_blocks(mut builder: Builder, mut home: usize, budget: &Budget) -> Option<Steps> {
    let mut grid = builder.grid.clone();
    let mut detour = Vec::new();
    let mut covered = vec![false; builder.board.len()];
    let is_met = |builder: &Builder| builder.goal.iter().zip(&builder.board).all(|(a, &b)| a.accepts(b));
    for corner in grid.by_distance(&[home]) {
        let Some(block) = (!covered[corner]).then(|| Block::around(&grid, corner)).flatten() else {
            continue;
        };
        covered.iter_mut().zip(&block.holds).for_each(|(covered, &held)| *covered |= held);
        let route = grid.route(home, corner)?;
        for hop in route.windows(2) {
            builder.goal.swap(hop[0], hop[1]);
            detour.push(hop[0]);
        }
        if builder.blank == home {
            route[1..].iter().for_each(|&cell| builder.step(cell));
        } else if !block.holds[builder.blank] {
            builder.walk(corner)?;
        }
        home = corner;
        builder = solve_block(builder, &block, budget)?;
        builder.blank = home;
        builder.grid.clone_from(&grid);
        if is_met(&builder) {
            break;
        }
    }
    builder.walk(home)?;
    if !is_met(&builder) {
        return None;
    }
    detour.into_iter().rev().for_each(|cell| builder.step(cell));
    Some(builder.steps)
}

/// Each cell takes the nearest tile that suits it. If that ends on the wrong parity, two tiles trade homes.
fn solve_block(start: Builder, block: &Block, budget: &Budget) -> Option<Builder> {
    let fresh = |board, goal| {
        fill_ears(Builder::new(start.grid.clone(), board, goal, start.blank, budget.memory()), block, budget)
    };
    let mut free = fresh(start.board.clone(), start.goal.clone())?;
    if free.turn_core(&block.core).is_none() {
        let labels: Vec<_> = (0..start.board.len()).map(Cell::tile).collect();
        let mut homes = labels.clone();
        free.walk(block.core[0])?;
        if free.steps.check().is_err() {
            return Some(free);
        }
        free.steps.iter().for_each(|step| homes.swap(step.from(), step.blank()));
        trade_homes(&mut free, block, &mut homes)?;
        drop(free);
        free = fresh(labels, homes)?;
        free.turn_core(&block.core)?;
    }
    let mut solved = start;
    free.steps.iter().for_each(|step| solved.board.swap(step.from(), step.blank()));
    solved.blank = free.blank;
    solved.steps.append(free.steps);
    Some(solved)
}

fn fill_ears(mut builder: Builder, block: &Block, budget: &Budget) -> Option<Builder> {
    builder.confine_to(block);
    for ear in &block.ears {
        budget.check().ok()?;
        builder.fill(ear)?;
    }
    Some(builder)
}

/// Mends the core by one swap, and makes up for it by swapping two pieces that the goal cannot tell apart.
fn trade_homes(stuck: &mut Builder, block: &Block, homes: &mut [Cell]) -> Option<()> {
    let Builder { board, goal, .. } = stuck;
    let [_, a, b, c] = block.core;
    let (a, b) = [(a, b), (b, c), (a, c)].into_iter().find_map(|(a, b)| {
        board.swap(a, b);
        let is_met = block.core.iter().all(|&cell| goal[cell].accepts(board[cell]));
        if !is_met {
            board.swap(a, b);
        }
        is_met.then_some((a, b))
    })?;
    homes.swap(a, b);
    // The pair that is finished last disturbs the least.
    let latest_first = block.core[1..].iter().chain(block.ears.iter().rev().flat_map(|ear| &ear.cells));
    let (mut wildcard, mut twins) = (None, HashMap::new());
    let (a, b) = latest_first.copied().find_map(|cell| {
        let other_wildcard = (goal[cell] == Cell::ANY).then(|| wildcard.replace(cell)).flatten();
        Some((cell, other_wildcard.or(twins.insert(board[cell], cell))?))
    })?;
    homes.swap(a, b);
    Some(())
}

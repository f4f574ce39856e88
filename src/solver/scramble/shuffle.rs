//! A solvable start at any distance but 0.

use super::line::Line;
use super::pieces::PieceSet;
use super::random::Random;
use crate::budget::{Budget, Stop};
use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, Direction, TileMetric};

/// A walk takes this many steps times the square of the number of cells, within the limits below.
const WALK_FACTOR: usize = 32;
const SHORTEST_WALK: usize = 1 << 14;
const LONGEST_WALK: usize = 1 << 22;
const STEPS_BETWEEN_CHECKS: usize = 1 << 14;

/// Uniform on boards without walls. The set must not be always solved.
pub(super) fn unsolved(set: &PieceSet, random: &mut Random, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    if set.has_walls() {
        return walk(set, random, budget);
    }
    let line = set.shape.is_line().then(|| Line::new(set));
    let mut pieces = set.pieces.clone();
    pieces.sort_unstable();
    loop {
        let board = match &line {
            Some(line) => line.draw(random),
            None => {
                random.shuffle(&mut pieces);
                (decide(&set.puzzle(&pieces)) == Verdict::Solvable).then(|| pieces.clone())
            }
        };
        if let Some(board) = board.filter(|board| !set.is_solved(board)) {
            return Ok(board);
        }
        budget.check()?;
    }
}

/// A step into a wall or an edge stays put, which makes every reachable board as likely in the long run.
fn walk(set: &PieceSet, random: &mut Random, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let (shape, mut board) = (set.shape, set.solved_near_exit(random));
    let mut blanks: Vec<_> = (0..shape.cells()).filter(|&cell| board[cell] == Cell::BLANK).collect();
    let length = (WALK_FACTOR * shape.cells().pow(2)).clamp(SHORTEST_WALK, LONGEST_WALK);
    for step in 1.. {
        let choice = random.below(blanks.len() * Direction::ALL.len());
        let (blank, direction) = (&mut blanks[choice / Direction::ALL.len()], choice % Direction::ALL.len());
        let slide = set.grid.pulls(&board, *blank, Direction::ALL[direction], TileMetric::Single).next();
        if let Some(slide) = slide {
            board.swap(slide.from(), std::mem::replace(blank, slide.from()));
        }
        if step >= length && !set.is_solved(&board) {
            break;
        }
        if step % STEPS_BETWEEN_CHECKS == 0 {
            budget.check()?;
        }
    }
    Ok(board)
}

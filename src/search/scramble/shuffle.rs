//! A solvable start at any distance but 0.

use super::deck::Deck;
use super::line::Line;
use super::random::Random;
use crate::budget::{Budget, Stop};
use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, Direction};

/// A walk takes this many steps times the square of the number of cells, within the limits below.
const WALK_FACTOR: usize = 32;
const SHORTEST_WALK: usize = 1 << 14;
const LONGEST_WALK: usize = 1 << 22;
const STEPS_BETWEEN_CHECKS: usize = 1 << 14;

/// Uniform on boards without walls. The deck must not be always solved.
pub(super) fn unsolved(deck: &Deck, random: &mut Random, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    if deck.has_walls() {
        return walk(deck, random, budget);
    }
    let line = deck.is_line().then(|| Line::new(deck));
    let mut pieces = deck.pieces.clone();
    pieces.sort_unstable();
    loop {
        let board = match &line {
            Some(line) => line.draw(random),
            None => {
                random.shuffle(&mut pieces);
                (decide(&deck.puzzle(&pieces)) == Verdict::Solvable).then(|| pieces.clone())
            }
        };
        if let Some(board) = board.filter(|board| !deck.is_solved(board)) {
            return Ok(board);
        }
        budget.check()?;
    }
}

/// A step into a wall or an edge stays put, which makes every reachable board as likely in the long run.
fn walk(deck: &Deck, random: &mut Random, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let (shape, mut board) = (deck.shape, deck.solved_near_exit(random));
    let mut blanks: Vec<_> = (0..shape.cells()).filter(|&cell| board[cell] == Cell::BLANK).collect();
    let length = (WALK_FACTOR * shape.cells().pow(2)).clamp(SHORTEST_WALK, LONGEST_WALK);
    for step in 1.. {
        let choice = random.below(blanks.len() * Direction::ALL.len());
        let (blank, direction) = (&mut blanks[choice / Direction::ALL.len()], choice % Direction::ALL.len());
        if let Some(from) =
            shape.step(*blank, Direction::ALL[direction]).filter(|&from| board[from].is_tile())
        {
            board.swap(from, std::mem::replace(blank, from));
        }
        if step >= length && !deck.is_solved(&board) {
            break;
        }
        if step % STEPS_BETWEEN_CHECKS == 0 {
            budget.check()?;
        }
    }
    Ok(board)
}

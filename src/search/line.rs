//! Boards of one row or column, where tiles keep their order and only the gaps change.

use crate::puzzle::{Cell, Move, Puzzle};

/// The fewest steps that solve a line, if any do.
pub fn solve(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    // A wall is a piece that only its own cell accepts.
    let pieces: Vec<_> = (0..start.len()).filter(|&cell| start[cell] != Cell::BLANK).collect();
    let fits = |piece: usize, cell: usize| {
        goal[cell].accepts(start[piece]) && (start[piece] != Cell::WALL || piece == cell)
    };
    // The cheapest way to lay the first so many pieces on the first so many cells.
    let mut cheapest = vec![vec![None; pieces.len() + 1]; start.len() + 1];
    cheapest[0][0] = Some(0);
    let with_piece = |before: &[Option<usize>], cell: usize, laid: usize| {
        let piece = pieces[laid.checked_sub(1)?];
        Some(before[laid - 1].filter(|_| fits(piece, cell))? + piece.abs_diff(cell))
    };
    for cell in 0..start.len() {
        for laid in 0..=pieces.len() {
            let with_gap = cheapest[cell][laid].filter(|_| goal[cell].accepts(Cell::BLANK));
            cheapest[cell + 1][laid] =
                with_gap.into_iter().chain(with_piece(&cheapest[cell], cell, laid)).min();
        }
    }
    cheapest[start.len()][pieces.len()]?;

    let mut journeys = Vec::new();
    for cell in (0..start.len()).rev() {
        let laid = pieces.len() - journeys.len();
        if with_piece(&cheapest[cell], cell, laid) == cheapest[cell + 1][laid] {
            journeys.push((pieces[laid - 1], cell));
        }
    }
    // A step each in turn, the foremost first, so that neighbours move as one run.
    let mut steps = Vec::new();
    while journeys.iter().any(|(at, to)| at != to) {
        for (at, _) in journeys.iter_mut().filter(|(at, to)| at < to) {
            steps.push(Move::new(*at, *at + 1));
            *at += 1;
        }
        for (at, _) in journeys.iter_mut().rev().filter(|(at, to)| at > to) {
            steps.push(Move::new(*at, *at - 1));
            *at -= 1;
        }
    }
    Some(steps)
}

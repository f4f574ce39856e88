//! The yardstick for blocks and cars: breadth-first search over a hash set, with like pieces merged.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::time::ClockId;

use crate::case::{BLANK, Case, Metric, Pieces, Truth, WALL, WILDCARD};

const MOST_PIECES: usize = 24;

/// A bit for each cell.
type Cells = u64;
/// The first cell of each piece. Like pieces are kept in order, so that swapping them changes nothing.
type Position = [u8; MOST_PIECES];

struct Piece {
    /// With its first cell as bit 0.
    shape: Cells,
    /// Its first cell in the goal.
    home: Option<u8>,
    /// The pieces that it is interchangeable with, itself included.
    likes: Range<usize>,
    /// For each way that it may slide: the change in its first cell, and the edge that stops it.
    ways: Vec<(i8, Cells)>,
}

struct Search {
    pieces: Vec<Piece>,
    start: Position,
    walls: Cells,
    wanted_blanks: Cells,
    metric: Metric,
}

/// Returns the CPU time to solve them all, and checks each length.
pub fn solve(cases: &[Case]) -> Result<Duration> {
    let cpu_time = || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from);
    let began = cpu_time()?;
    for case in cases {
        let search = Search::new(case).with_context(|| format!("plain search cannot take {}", case.id))?;
        let found = search.shortest().map_or(Truth::Unsolvable, Truth::Shortest);
        ensure!(case.truth.allows(found), "plain search finds {found:?} for {}", case.id);
    }
    Ok(cpu_time()? - began)
}

impl Search {
    fn new(case: &Case) -> Result<Self> {
        ensure!(
            case.pieces != Pieces::Tiles && case.start.len() <= 64,
            "it takes pieces on 64 cells at most"
        );
        ensure!(!case.by_shape && case.other_goals.is_empty(), "it takes one goal, matched by label");
        let cells_where = |holds: &dyn Fn(usize) -> bool| {
            (0..case.start.len()).filter(|&cell| holds(cell)).map(|cell| 1 << cell).sum()
        };
        let mut found = Vec::new();
        for (first, label) in case.start.iter().enumerate() {
            let cells = case.piece_at(&case.start, first);
            if cells.first() != Some(&first) {
                continue;
            }
            let ways = Case::HEADINGS
                .into_iter()
                .filter(|&heading| case.pieces == Pieces::Blocks || case.is_along(&cells, heading))
                .map(|heading| {
                    let stride = heading[0] * case.width as isize + heading[1];
                    (stride as i8, cells_where(&|cell| case.step(cell, heading).is_none()))
                });
            let home = case.goal.iter().position(|wanted| wanted == label && label != WILDCARD);
            let shape: Cells = cells.iter().map(|cell| 1 << (cell - first)).sum();
            found.push(((home.map(|cell| cell as u8), shape, ways.collect::<Vec<_>>()), first as u8));
        }
        ensure!(found.len() <= MOST_PIECES, "it takes {MOST_PIECES} pieces at most");
        found.sort();
        let (mut pieces, mut start) = (Vec::new(), [0; MOST_PIECES]);
        for group in found.chunk_by(|a, b| a.0 == b.0) {
            let likes = pieces.len()..pieces.len() + group.len();
            for ((home, shape, ways), first) in group.iter().cloned() {
                start[pieces.len()] = first;
                pieces.push(Piece { shape, home, likes: likes.clone(), ways });
            }
        }
        let walls = cells_where(&|cell| case.start[cell] == WALL);
        let wanted_blanks = cells_where(&|cell| case.goal[cell] == BLANK);
        Ok(Self { pieces, start, walls, wanted_blanks, metric: case.metric })
    }

    fn shortest(&self) -> Option<usize> {
        let (mut seen, mut layer) = (HashSet::from([self.start]), vec![self.start]);
        let mut length = 0;
        while !layer.is_empty() {
            let mut next = Vec::new();
            for position in layer {
                let placed = self.pieces.iter().zip(position);
                let taken =
                    placed.clone().fold(self.walls, |taken, (piece, first)| taken | piece.shape << first);
                let is_home = |(piece, first): (&Piece, u8)| piece.home.is_none_or(|home| home == first);
                if taken & self.wanted_blanks == 0 && placed.clone().all(is_home) {
                    return Some(length);
                }
                for (index, (piece, first)) in placed.enumerate() {
                    for place in members(self.places(piece, first, taken ^ piece.shape << first)) {
                        let mut moved = position;
                        moved[index] = place;
                        moved[piece.likes.clone()].sort_unstable();
                        if seen.insert(moved) {
                            next.push(moved);
                        }
                    }
                }
            }
            (layer, length) = (next, length + 1);
        }
        None
    }

    /// Where one move can take a piece's first cell.
    fn places(&self, piece: &Piece, first: u8, others: Cells) -> Cells {
        let (mut reached, mut pending): (Cells, Cells) = (1 << first, 1 << first);
        while let Some(from) = members(pending).next() {
            pending ^= 1 << from;
            for &(stride, edge) in &piece.ways {
                let mut at = from;
                while (piece.shape << at) & edge == 0 {
                    at = at.wrapping_add_signed(stride);
                    if (piece.shape << at) & others != 0 || reached & 1 << at != 0 {
                        break;
                    }
                    reached |= 1 << at;
                    match self.metric {
                        Metric::Single | Metric::Multi => break,
                        Metric::Straight => {}
                        Metric::Piece => pending |= 1 << at,
                    }
                }
            }
        }
        reached ^ 1 << first
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as u8)?;
        cells &= cells - 1;
        Some(cell)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;

    #[test]
    fn plain_search_finds_the_published_lengths_and_no_others() {
        let cases = seeded::set("blocks").unwrap();
        solve(&cases).unwrap();
        assert!(solve(&[Case { truth: Truth::Shortest(80), ..cases[0].clone() }]).is_err());
    }
}

//! Numbers the positions of a set of tiles from 0, in the combinatorial number system.
//!
//! Each kind in turn chooses its cells among those still free, and is one digit of the rank. The tables' ranker lists
//! every arrangement, which would take far more memory here than the search does.

use super::positions::Positions;
use crate::puzzle::Cell;

/// Sets of cells are the bits of a word.
const MOST_CELLS: usize = u64::BITS as usize;

type Row = [u64; MOST_CELLS];

pub(super) struct Ranking {
    open: u64,
    /// For each listed kind: its pieces, and the ways to place them.
    digits: Vec<(usize, u64)>,
    /// For each listed piece: what it adds to the rank, by the free cells before its own.
    terms: Vec<Row>,
    /// `binomials[k][n]` is n choose k.
    binomials: Vec<Row>,
}

impl Ranking {
    pub fn fits(positions: &Positions) -> bool {
        positions.set.shape.cells() < MOST_CELLS && positions.set.arrangements() < u64::MAX
    }

    /// For positions that it [fits](Self::fits).
    pub fn new(positions: &Positions) -> Self {
        let mut binomials = vec![[1; MOST_CELLS]];
        for k in 1..MOST_CELLS {
            let mut row = [0; MOST_CELLS];
            (1..MOST_CELLS).for_each(|n| row[n] = row[n - 1] + binomials[k - 1][n - 1]);
            binomials.push(row);
        }
        let cells = positions.set.pieces.iter().enumerate().filter(|&(_, &held)| held != Cell::WALL);
        let open = cells.fold(0_u64, |open, (cell, _)| open | 1 << cell);
        let (mut digits, mut terms, mut weight) = (Vec::new(), Vec::new(), 1_u64);
        for kind in positions.listed.chunk_by(Cell::eq) {
            let radix = binomials[kind.len()][open.count_ones() as usize - terms.len()];
            for nth in 0..kind.len() {
                // Those before it of its own kind were free too when the kind chose.
                let ways = |before: usize| binomials[nth + 1].get(before + nth).copied().unwrap_or(0);
                terms.push(std::array::from_fn(|before| weight.saturating_mul(ways(before))));
            }
            digits.push((kind.len(), radix));
            weight *= radix;
        }
        Self { open, digits, terms, binomials }
    }

    #[inline]
    pub fn rank(&self, position: &[u16]) -> u64 {
        let (mut free, mut rank) = (self.open, 0);
        for (terms, &cell) in self.terms.iter().zip(position) {
            let bit = 1_u64 << cell;
            rank += terms[(free & (bit - 1)).count_ones() as usize];
            free ^= bit;
        }
        rank
    }

    #[inline]
    pub fn unrank(&self, mut rank: u64, position: &mut [u16]) {
        let (mut free, mut first) = (self.open, 0);
        for &(pieces, radix) in &self.digits {
            let mut digit = rank % radix;
            rank /= radix;
            for nth in (0..pieces).rev() {
                let before = match nth {
                    0 => digit as usize,
                    _ => self.binomials[nth + 1].partition_point(|&ways| ways <= digit) - 1,
                };
                digit -= self.binomials[nth + 1][before];
                let cell = (0..before).fold(free, |rest, _| rest & (rest - 1)).trailing_zeros();
                position[first + nth] = cell as u16;
                free ^= 1 << cell;
            }
            first += pieces;
        }
    }
}

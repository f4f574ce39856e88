//! Linear conflicts: of the tiles already in their home line, only a rising sequence can stay in it.

use crate::puzzle::{Cell, Domain};

/// The conflicts in the lines of one axis, recounted only when asked for.
#[derive(Clone)]
pub struct Conflicts {
    axis: usize,
    /// By line, the tiles that must step out of it and back.
    leavers: Vec<u32>,
    total: u32,
    /// A bit for each line whose count is out of date.
    stale: u128,
    /// Scratch: the least last home of a rising sequence of each length.
    tails: Vec<usize>,
}

impl Conflicts {
    pub fn new(domain: &Domain, axis: usize) -> Self {
        let lines = domain.grid.shape().lines()[axis];
        Self { axis, leavers: vec![0; lines], total: 0, stale: (1 << lines) - 1, tails: Vec::new() }
    }

    /// Follows a tile, whose home is in line `home`, from one line to the next.
    #[inline]
    pub fn slide(&mut self, home: usize, from: usize, to: usize) {
        if home == to || (home == from && self.leavers[home] > 0) {
            self.stale |= 1 << home;
        }
    }

    /// The slides along this axis that the conflicts add to the tiles' distances.
    pub fn extra_slides(&mut self, domain: &Domain, board: &[Cell]) -> u32 {
        while self.stale != 0 {
            let line = self.stale.trailing_zeros() as usize;
            self.stale &= self.stale - 1;
            let leavers = self.count_leavers(domain, board, line);
            self.total = self.total + leavers - std::mem::replace(&mut self.leavers[line], leavers);
        }
        2 * self.total
    }

    fn count_leavers(&mut self, domain: &Domain, board: &[Cell], line: usize) -> u32 {
        let (grid, mut leavers) = (&domain.grid, 0);
        let strides = [grid.shape().lines()[1], 1];
        self.tails.clear();
        for along in 0..grid.shape().lines()[1 - self.axis] {
            let held = board[line * strides[self.axis] + along * strides[1 - self.axis]];
            let Some(&Some(home)) = domain.only_homes.get(held.index()) else { continue };
            let home = usize::from(home);
            if grid.line(home, self.axis) != line {
                continue;
            }
            if self.tails.last().is_none_or(|&last| last < home) {
                self.tails.push(home);
            } else {
                let length = self.tails.partition_point(|&tail| tail < home);
                self.tails[length] = home;
                leavers += 1;
            }
        }
        leavers
    }
}

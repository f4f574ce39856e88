//! A potential on the blank's cell that keeps a beam out of local minima.
//!
//! Where tiles want to spread out from a cell, the blank gains by walking there and must pay it all back
//! to leave, so a beam stalls in such a cell. Only the gain round closed loops is real. The potential
//! cancels the rest: it solves a Poisson equation on the best position so far.

use super::evaluation::Evaluation;
use super::space::Piece;
use crate::puzzle::Region;

/// The first solution starts from nothing, and needs this many rounds for each cell of the longer side.
const FIRST_ROUNDS: usize = 8;
/// Later ones start from the last.
const ROUNDS: usize = 5;
/// A narrower beam is updated as often as one of this width, as it is the first to stall on a stale potential.
const LEAST_WIDTH: usize = 48;
const BLURS: usize = 3;
/// Among walls, the traps are as small as the detail that blurring drops.
const BLURS_AMONG_WALLS: usize = 1;
/// The share of a value that a blur replaces by the mean of its neighbours.
const BLUR: f32 = 0.75;
/// Keeps a score with its potential from overflowing.
const STRONGEST: f32 = (i32::MAX / 8) as f32;
/// Heavy-ball iteration: the share of the error corrected in a round, and of the last change repeated.
const CORRECTION: f32 = 1.5;
const MOMENTUM: f32 = 0.7;

/// The fields have a closed border, so that loops over them need no branches.
pub struct BlankPotential {
    /// By cell: what to add to the score when the blank is there.
    pub at: Vec<i32>,
    strength: f32,
    blurs: usize,
    stride: usize,
    potential: Vec<f32>,
    change: Vec<f32>,
    sources: Vec<f32>,
    /// By cell: the kind that the sources stand for. Few change between two updates.
    noted: Vec<Option<u16>>,
    /// One over the number of open neighbours, or zero for a closed cell.
    shares: Vec<f32>,
    is_fresh: bool,
    layers_to_update: usize,
}

impl BlankPotential {
    pub fn new(region: &Region, strength: f32, has_walls: bool) -> Self {
        let (shape, stride) = (region.shape(), region.shape().width() + 1);
        let field = vec![0.0; (shape.height() + 2) * stride];
        Self {
            at: vec![0; shape.cells()],
            strength,
            blurs: if has_walls { BLURS_AMONG_WALLS } else { BLURS },
            stride,
            potential: field.clone(),
            change: field.clone(),
            sources: field.clone(),
            noted: vec![None; shape.cells()],
            shares: field,
            is_fresh: true,
            layers_to_update: 0,
        }
    }

    /// Takes in which cells are open, for a beam with an evaluation of its own.
    pub fn confine_to(&mut self, region: &Region) {
        self.layers_to_update = 0;
        self.sources.fill(0.0);
        self.noted.fill(None);
        for cell in 0..self.at.len() {
            let (padded, sides) = (self.padded(region, cell), region.neighbours(cell).count());
            if region.is_open(cell) && sides > 0 {
                self.shares[padded] = 1.0 / sides as f32;
            } else {
                (self.shares[padded], self.potential[padded], self.change[padded]) = (0.0, 0.0, 0.0);
            }
        }
    }

    /// Counts a layer. Updates are spaced so that they take a small share of the work.
    pub fn update_if_due<P: Piece>(
        &mut self,
        region: &Region,
        evaluation: &Evaluation,
        board: &[P],
        width: usize,
    ) {
        if self.layers_to_update == 0 {
            self.update(region, evaluation, board);
            self.layers_to_update = self.at.len() / width.max(LEAST_WIDTH) + 1;
        }
        self.layers_to_update -= 1;
    }

    fn update<P: Piece>(&mut self, region: &Region, evaluation: &Evaluation, board: &[P]) {
        for (cell, &piece) in board[..self.at.len()].iter().enumerate() {
            let kind = piece.into() as u16;
            if self.noted[cell] != Some(kind) {
                if let Some(old) = self.noted[cell].replace(kind) {
                    self.add_source(region, evaluation, old.into(), cell, -1.0);
                }
                self.add_source(region, evaluation, kind.into(), cell, 1.0);
            }
        }
        let longer_side = region.shape().width().max(region.shape().height());
        let rounds = if self.is_fresh { FIRST_ROUNDS * longer_side } else { ROUNDS };
        self.is_fresh = false;
        (0..rounds).for_each(|_| self.relax());
        // Blurring drops the detail that the beam's next few moves would change anyway.
        let (mut blurred, mut sharper) = (self.potential.clone(), vec![0.0; self.potential.len()]);
        for _ in 0..self.blurs {
            sharper.copy_from_slice(&blurred);
            let values = blurred[self.stride..].iter_mut().zip(&self.shares[self.stride..]);
            for ((value, share), around) in values.zip(sums_around(&sharper, self.stride)) {
                *value = if *share > 0.0 { (1.0 - BLUR) * *value + BLUR * share * around } else { 0.0 };
            }
        }
        let rows = blurred.chunks(self.stride).skip(1);
        for (row, values) in self.at.chunks_mut(self.stride - 1).zip(rows) {
            row.iter_mut()
                .zip(values)
                .for_each(|(at, value)| *at = (value * self.strength).clamp(-STRONGEST, STRONGEST) as i32);
        }
    }

    fn add_source(&mut self, region: &Region, evaluation: &Evaluation, kind: usize, cell: usize, sign: f32) {
        let (here, cost) = (self.padded(region, cell), |cell| evaluation.placement(kind, cell).cost());
        for next in region.neighbours(cell).filter(|_| region.is_open(cell)) {
            let rise = sign * (cost(next) - cost(cell)) as f32 / 2.0;
            let there = self.padded(region, next);
            self.sources[there] += rise;
            self.sources[here] -= rise;
        }
    }

    fn relax(&mut self) {
        let inside = self.stride..self.potential.len() - self.stride;
        let values = self.potential[inside.clone()].iter().zip(sums_around(&self.potential, self.stride));
        let terms = self.sources[inside.clone()].iter().zip(&self.shares[inside.clone()]);
        for ((change, (value, around)), (source, share)) in
            self.change[inside].iter_mut().zip(values).zip(terms)
        {
            *change = MOMENTUM * *change + CORRECTION * (share * (around + source) - value);
        }
        self.potential.iter_mut().zip(&self.change).for_each(|(value, change)| *value += change);
    }

    fn padded(&self, region: &Region, cell: usize) -> usize {
        cell + self.stride + region.place(cell).0
    }
}

/// The sum of the four neighbours of each value below the top border.
fn sums_around(field: &[f32], stride: usize) -> impl Iterator<Item = f32> {
    let vertical = field.iter().zip(&field[2 * stride..]);
    let horizontal = field[stride - 1..].iter().zip(&field[stride + 1..]);
    vertical.zip(horizontal).map(|((up, down), (left, right))| up + down + left + right)
}

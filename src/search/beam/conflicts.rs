//! A cost for each two tiles that are in their home line, in the wrong order.

use super::space::Piece;
use super::weights::{STEP, Weights};
use crate::puzzle::{Goal, Region};

/// Tiles are ranked by home line, then along it. Ranks in one line differ by less than half of this.
const LINE_SPACING: u16 = 256;
/// The line of a kind with several homes, or none.
const NO_LINE: u16 = u8::MAX as u16;

/// A tile's step from one row to another (axis 0) or one column to another, at a place along them.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    axis: u8,
    from: u8,
    to: u8,
    along: u8,
}

impl Crossing {
    pub fn new(region: &Region, from: usize, to: usize) -> Self {
        let [from, to] = [from, to].map(|cell| region.place(cell)).map(|(r, c)| [r as u8, c as u8]);
        let axis = usize::from(from[0] == to[0]);
        Self { axis: axis as u8, from: from[axis], to: to[axis], along: from[1 - axis] }
    }
}

/// Rows, then columns.
pub struct Conflicts([Axis; 2]);

impl Conflicts {
    pub fn new(region: &Region, goal: &Goal, weights: &Weights) -> Self {
        Self([0, 1].map(|axis| Axis::new(axis, region, goal, weights)))
    }

    /// The change when a tile crosses from one line to the next.
    #[inline(always)]
    pub fn change<P: Piece>(&self, board: &[P], kind: usize, crossing: Crossing) -> i32 {
        let axis = &self.0[usize::from(crossing.axis & 1)];
        let rank = axis.ranks[kind];
        let line = (rank / LINE_SPACING) as u8;
        let sign = i32::from(line == crossing.to) - i32::from(line == crossing.from);
        if sign == 0 { 0 } else { sign * axis.cost(board, rank, crossing.along) }
    }

    pub fn total<P: Piece>(&self, region: &Region, board: &[P]) -> i32 {
        let of_cell = |cell: usize, axis: usize| {
            let (rank, grid) = (self.0[axis].ranks[board[cell].into()], region.grid());
            let is_in_line = usize::from(rank / LINE_SPACING) == grid.line(cell, axis);
            if is_in_line { self.0[axis].cost(board, rank, grid.line(cell, 1 - axis) as u8) } else { 0 }
        };
        // Each conflict is seen from both of its tiles.
        region.open_cells().map(|cell| of_cell(cell, 0) + of_cell(cell, 1)).sum::<i32>() / 2
    }
}

/// The rows, or the columns.
struct Axis {
    /// By kind.
    ranks: Vec<u16>,
    /// By line: the cost of a conflict in it.
    costs: Vec<i32>,
    /// The cells from one line to the next, and from one place in a line to the next.
    strides: [usize; 2],
    length: u8,
}

impl Axis {
    fn new(axis: usize, region: &Region, goal: &Goal, weights: &Weights) -> Self {
        let (grid, sides, strides) = (region.grid(), region.shape().lines(), [region.shape().width(), 1]);
        let lines = || region.open_cells().map(|cell| grid.line(cell, axis));
        let outermost = [lines().min(), lines().max()];
        // Tiles can only pass each other on one side of the outermost lines.
        let cost =
            |line| if outermost.contains(&Some(line)) { weights.rim_conflict } else { weights.conflict };
        let rank = |home| grid.line(home, axis) as u16 * LINE_SPACING + grid.line(home, 1 - axis) as u16;
        let ranks =
            (0..goal.counts().len()).map(|kind| goal.only_home(kind).map_or(NO_LINE * LINE_SPACING, rank));
        Self {
            ranks: ranks.collect(),
            costs: (0..sides[axis]).map(|line| (STEP * cost(line)) as i32).collect(),
            strides: [strides[axis], strides[1 - axis]],
            length: sides[1 - axis] as u8,
        }
    }

    /// The cost of the conflicts that a tile would have at a place in its home line.
    #[inline(always)]
    fn cost<P: Piece>(&self, board: &[P], rank: u16, along: u8) -> i32 {
        let line = usize::from(rank / LINE_SPACING);
        let (mut cell, mut count) = (line * self.strides[0], 0);
        for place in 0..i32::from(self.length) {
            let ahead = i32::from(self.ranks[board[cell].into()]) - i32::from(rank);
            let is_in_line = ahead.unsigned_abs() < u32::from(LINE_SPACING / 2);
            count += i32::from(is_in_line & (ahead * (place - i32::from(along)) < 0));
            cell += self.strides[1];
        }
        count * self.costs[line]
    }
}

//! How far a position looks from the goal. It guides a beam, and is no lower bound.

use super::hash::mix;
use super::weights::{STEP, Weights};
use super::width::WidthControl;
use crate::budget::{Reservation, Stop};
use crate::puzzle::{Goal, Region};

/// Tiles are ranked by home line, then along it. Ranks in one line differ by less than half of this.
const LINE_SPACING: u16 = 256;
/// The line of a kind with several homes, or none.
const NO_LINE: u8 = u8::MAX;
/// On larger boards, tiles with one home share their costs, which then ignore walls.
const MOST_CELLS_WITH_OWN_COSTS: usize = 640;

/// A piece's [`crate::puzzle::Cell::index`], in as few bytes as the board allows.
pub trait Piece: Copy + Default + Eq + Into<usize> + TryFrom<usize> {}

impl Piece for u8 {}
impl Piece for u16 {}

/// What the score needs to know of a kind of piece.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Where its cost on cell 0 is.
    costs: u32,
    /// A random number for hashing.
    pub key: u32,
    /// The row and column of its only home.
    home: [u8; 2],
}

/// A cost for each piece on each cell, and one for each pair in the wrong order in their home line.
/// The sum is zero on the goal alone.
pub struct Evaluation {
    kinds: Vec<Kind>,
    costs: Vec<i32>,
    /// Rows, then columns.
    axes: [Axis; 2],
    _memory: Reservation,
}

/// The rows, or the columns.
struct Axis {
    /// By code.
    ranks: Vec<u16>,
    /// By line: the cost of a conflict in it.
    conflict: Vec<i32>,
    /// The cells from one line to the next, and from one place in a line to the next.
    strides: [usize; 2],
    length: u8,
}

impl Axis {
    fn new(axis: usize, region: &Region, kinds: &[Kind], weights: &Weights) -> Self {
        let (sides, strides) =
            ([region.shape().height(), region.shape().width()], [region.shape().width(), 1]);
        let lines = || region.open_cells().map(|cell| <[_; 2]>::from(region.place(cell))[axis]);
        let outermost = [lines().min(), lines().max()];
        // Tiles can only pass each other on one side of the outermost lines.
        let conflict =
            |line| if outermost.contains(&Some(line)) { weights.rim_conflict } else { weights.conflict };
        let rank = |kind: &Kind| u16::from(kind.home[axis]) * LINE_SPACING + u16::from(kind.home[1 - axis]);
        Self {
            ranks: kinds.iter().map(rank).collect(),
            conflict: (0..sides[axis]).map(|line| (STEP * conflict(line)) as i32).collect(),
            strides: [strides[axis], strides[1 - axis]],
            length: sides[1 - axis] as u8,
        }
    }

    /// The cost of the conflicts that a tile would have at a place in its home line.
    #[inline(always)]
    fn conflicts<P: Piece>(&self, board: &[P], code: usize, line: u8, along: u8) -> i32 {
        let (rank, mut cell) = (self.ranks[code], usize::from(line) * self.strides[0]);
        let mut count = 0;
        for place in 0..i32::from(self.length) {
            let ahead = i32::from(self.ranks[board[cell].into()]) - i32::from(rank);
            let is_in_line = ahead.unsigned_abs() < u32::from(LINE_SPACING / 2);
            count += i32::from(is_in_line & (ahead * (place - i32::from(along)) < 0));
            cell += self.strides[1];
        }
        count * self.conflict[usize::from(line)]
    }
}

impl Evaluation {
    /// `goal` is that of the open cells.
    pub fn new(
        region: &Region,
        goal: &Goal,
        weights: &Weights,
        control: &WidthControl,
    ) -> Result<Self, Stop> {
        let (shape, mut region, count) = (region.shape(), region.clone(), goal.counts().len());
        let is_absent = |code: usize| goal.ends(code).next().is_none();
        let is_shared =
            |code: usize| shape.cells() > MOST_CELLS_WITH_OWN_COSTS && goal.only_home(code).is_some();
        let own = (0..count).filter(|&code| !is_shared(code) && !is_absent(code)).count();
        let shared = if (0..count).any(is_shared) { 2 * shape.width() } else { 0 };
        let entries = (1 + own + shared) * shape.cells();
        let memory = control.budget().memory().reserve(entries * size_of::<i32>())?;

        let mut costs = Vec::with_capacity(entries);
        // For the kinds that are all in closed cells.
        costs.resize(shape.cells(), 0);
        if shared > 0 {
            extend_with_shared(&mut costs, &region, weights);
        }
        let mut kinds = Vec::with_capacity(count);
        for code in 0..count {
            let (only, mut first) = (goal.only_home(code), costs.len());
            if is_absent(code) {
                first = 0;
            } else if let Some(home) = only.filter(|_| is_shared(code)) {
                let (row, column) = region.place(home);
                first = (2 + 2 * column) * shape.cells() - row * shape.width();
            } else {
                control.check()?;
                let ends: Vec<_> = goal.ends(code).collect();
                extend_with_own(&mut costs, &mut region, &ends, Some(weights).filter(|_| code > 0));
            }
            let home = only.map(|home| region.place(home)).map_or([NO_LINE; 2], |(r, c)| [r as u8, c as u8]);
            kinds.push(Kind { costs: first as u32, key: mix(code), home });
        }
        let axes = [0, 1].map(|axis| Axis::new(axis, &region, &kinds, weights));
        Ok(Self { kinds, costs, axes, _memory: memory })
    }

    #[inline]
    pub fn kind(&self, code: usize) -> Kind {
        self.kinds[code]
    }

    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    #[inline]
    pub fn cost(&self, kind: Kind, cell: usize) -> i32 {
        self.costs[kind.costs as usize + cell]
    }

    /// The change in conflicts when a tile crosses from one line to the next.
    #[inline(always)]
    pub fn crossing<P: Piece>(&self, board: &[P], code: usize, hop: &Crossing) -> i32 {
        let axis = usize::from(hop.axis & 1);
        let line = self.kinds[code].home[axis];
        let sign = i32::from(line == hop.to) - i32::from(line == hop.from);
        if sign == 0 { 0 } else { sign * self.axes[axis].conflicts(board, code, line, hop.along) }
    }

    pub fn total<P: Piece>(&self, region: &Region, board: &[P]) -> i32 {
        let of_cell = |cell: usize| {
            let (kind, (row, column)) = (self.kind(board[cell].into()), region.place(cell));
            let place = [row as u8, column as u8];
            let in_line = (0..2).filter(|&axis| kind.home[axis] == place[axis]);
            let conflicts: i32 = in_line
                .map(|axis| {
                    self.axes[axis].conflicts(board, board[cell].into(), place[axis], place[1 - axis])
                })
                .sum();
            2 * self.cost(kind, cell) + conflicts
        };
        // Each conflict is seen from both of its tiles.
        (region.open_cells().map(|cell| i64::from(of_cell(cell))).sum::<i64>() / 2) as i32
    }
}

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

/// For each home column, a board twice as tall with the home in its middle row.
fn extend_with_shared(costs: &mut Vec<i32>, region: &Region, weights: &Weights) {
    let (height, width) = (region.shape().height(), region.shape().width());
    let by_offset: Vec<_> = (0..(height + 1) * width)
        .map(|offset| weights.cost([offset / width, offset % width], [0, 0]))
        .collect();
    for home in 0..width {
        for row in 0..2 * height {
            costs.extend(
                (0..width).map(|column| by_offset[row.abs_diff(height) * width + column.abs_diff(home)]),
            );
        }
    }
}

/// The cost of each cell, by the way to the nearest home. A detour round walls counts half on each axis.
/// Without weights, as for blanks, any other cell costs the least there is.
fn extend_with_own(costs: &mut Vec<i32>, region: &mut Region, homes: &[usize], weights: Option<&Weights>) {
    let (first, cells) = (costs.len(), region.shape().cells());
    // A cell with no way home is still not the goal.
    costs.resize(first + cells, 1);
    let Some(weights) = weights else { return homes.iter().for_each(|home| costs[first + home] = 0) };
    let mut nearest = vec![(0, 0); cells];
    for cell in region.by_distance(homes) {
        let (home, steps) =
            region.back(cell).map_or((cell, 0), |before| (nearest[before].0, nearest[before].1 + 1));
        nearest[cell] = (home, steps);
        let (here, there) = (region.place(cell), region.place(home));
        let detour = (steps - region.distance(cell, home)) / 2;
        let offsets = [here.0.abs_diff(there.0) + detour, here.1.abs_diff(there.1) + detour];
        costs[first + cell] = weights.cost(offsets, region.closed_sides(home));
    }
}

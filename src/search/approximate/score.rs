//! How far a position looks from the goal. It guides a beam, and is no lower bound.

use super::builder::{Builder, code};
use super::grid::Grid;
use super::weights::{STEP, Weights};
use crate::budget::{Budget, Reservation, Stop};
use crate::puzzle::{Cell, Direction};

/// The line of a kind with several homes, or none.
const NO_LINE: u8 = u8::MAX;
/// On larger boards, tiles with one home share their costs, which then ignore walls.
const MOST_CELLS_WITH_OWN_COSTS: usize = 640;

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
pub struct Score {
    kinds: Vec<Kind>,
    costs: Vec<i32>,
    conflict: i32,
    /// The height and width.
    sides: [usize; 2],
    _memory: Reservation,
}

impl Score {
    /// Only the builder's open cells count.
    pub fn new(builder: &Builder, weights: &Weights, budget: &Budget) -> Result<Self, Stop> {
        let Builder { grid, board, goal, .. } = builder;
        let (shape, mut grid) = (grid.shape(), grid.clone());
        let homes = homes(&grid, board, goal);
        let is_shared =
            |code: usize| shape.cells() > MOST_CELLS_WITH_OWN_COSTS && code > 0 && homes[code].len() == 1;
        let own = (0..homes.len()).filter(|&code| !is_shared(code) && !homes[code].is_empty()).count();
        let shared = if (0..homes.len()).any(is_shared) { 2 * shape.width() } else { 0 };
        let entries = (1 + own + shared) * shape.cells();
        let memory = budget.memory().reserve(entries * size_of::<i32>())?;

        let mut costs = Vec::with_capacity(entries);
        // For the kinds that are all in closed cells.
        costs.resize(shape.cells(), 0);
        if shared > 0 {
            extend_with_shared(&mut costs, &grid, weights);
        }
        let mut kinds = Vec::with_capacity(homes.len());
        for (code, homes) in homes.iter().enumerate() {
            let only = homes.first().filter(|_| homes.len() == 1 && code > 0).copied();
            let mut first = costs.len();
            if homes.is_empty() {
                first = 0;
            } else if is_shared(code) {
                let (row, column) = grid.place(homes[0]);
                first = (2 + 2 * column) * shape.cells() - row * shape.width();
            } else {
                budget.check()?;
                extend_with_own(&mut costs, &mut grid, homes, Some(weights).filter(|_| code > 0));
            }
            let home = only.map(|home| grid.place(home)).map_or([NO_LINE; 2], |(r, c)| [r as u8, c as u8]);
            kinds.push(Kind { costs: first as u32, key: scatter(code), home });
        }
        let conflict = (STEP * weights.conflict) as i32;
        Ok(Self { kinds, costs, conflict, sides: [shape.height(), shape.width()], _memory: memory })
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

    /// The change in conflicts when a tile crosses from one line to the next. Axis 0 is that of rows.
    #[inline]
    pub fn crossing<P: Copy + Into<usize>>(&self, board: &[P], kind: Kind, hop: &Crossing) -> i32 {
        let line = kind.home[usize::from(hop.axis & 1)];
        let sign = i32::from(line == hop.to) - i32::from(line == hop.from);
        if sign == 0 || self.conflict == 0 {
            0
        } else {
            sign * self.conflicts(board, kind, usize::from(hop.axis & 1), hop.along)
        }
    }

    pub fn total<P: Copy + Into<usize>>(&self, grid: &Grid, board: &[P]) -> i32 {
        let of_cell = |cell: usize| {
            let (kind, (row, column)) = (self.kind(board[cell].into()), grid.place(cell));
            let place = [row as u8, column as u8];
            let in_line = (0..2).filter(|&axis| kind.home[axis] == place[axis]);
            let conflicts: i32 = in_line.map(|axis| self.conflicts(board, kind, axis, place[1 - axis])).sum();
            2 * self.cost(kind, cell) + conflicts
        };
        // Each conflict is seen from both of its tiles.
        (grid.open_cells().map(|cell| i64::from(of_cell(cell))).sum::<i64>() / 2) as i32
    }

    #[inline]
    fn conflicts<P: Copy + Into<usize>>(&self, board: &[P], kind: Kind, axis: usize, along: u8) -> i32 {
        let (line, rank) = (kind.home[axis], i32::from(kind.home[1 - axis]));
        let strides = [self.sides[1], 1];
        let mut cell = usize::from(line) * strides[axis];
        let mut count = 0;
        for position in 0..self.sides[1 - axis] as i32 {
            let other = &self.kinds[board[cell].into()].home;
            let is_reversed = (position - i32::from(along)) * (i32::from(other[1 - axis]) - rank) < 0;
            count += i32::from((other[axis] == line) & is_reversed);
            cell += strides[1 - axis];
        }
        count * self.conflict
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
    pub fn new(grid: &Grid, from: usize, to: usize) -> Self {
        let [from, to] = [from, to].map(|cell| grid.place(cell)).map(|(r, c)| [r as u8, c as u8]);
        let axis = usize::from(from[0] == to[0]);
        Self { axis: axis as u8, from: from[axis], to: to[axis], along: from[1 - axis] }
    }
}

/// A well-mixed odd number for each index.
pub fn scatter(index: usize) -> u32 {
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(!(index as u64) << 1))) >> 32) as u32 | 1
}

/// By code, the open cells where a kind may end. Wildcards take the kinds that have pieces to spare.
fn homes(grid: &Grid, board: &[Cell], goal: &[Cell]) -> Vec<Vec<usize>> {
    let codes = board.iter().filter(|&&cell| cell != Cell::WALL).map(|&cell| code(cell));
    let mut homes = vec![Vec::new(); codes.max().unwrap_or(0) + 1];
    let (mut held, mut wildcards) = (vec![0; homes.len()], Vec::new());
    for cell in grid.open_cells() {
        held[code(board[cell])] += 1;
        homes.get_mut(code(goal[cell])).unwrap_or(&mut wildcards).push(cell);
    }
    for (homes, _) in homes.iter_mut().zip(held).filter(|(homes, held)| *held > homes.len()) {
        homes.extend(&wildcards);
    }
    homes
}

/// For each home column, a board twice as tall with the home in its middle row.
fn extend_with_shared(costs: &mut Vec<i32>, grid: &Grid, weights: &Weights) {
    let (height, width) = (grid.shape().height(), grid.shape().width());
    let by_offset: Vec<_> =
        (0..(height + 1) * width).map(|offset| weights.of(offset / width, offset % width) as i32).collect();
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
fn extend_with_own(costs: &mut Vec<i32>, grid: &mut Grid, homes: &[usize], weights: Option<&Weights>) {
    let (first, cells) = (costs.len(), grid.shape().cells());
    // A cell with no way home is still not the goal.
    costs.resize(first + cells, 1);
    let Some(weights) = weights else { return homes.iter().for_each(|home| costs[first + home] = 0) };
    let mut nearest = vec![(0, 0); cells];
    for cell in grid.by_distance(homes) {
        let (home, steps) =
            grid.back(cell).map_or((cell, 0), |before| (nearest[before].0, nearest[before].1 + 1));
        nearest[cell] = (home, steps);
        let (here, there) = (grid.place(cell), grid.place(home));
        let detour = (steps - grid.distance(cell, home)) / 2;
        let cost = weights.of(here.0.abs_diff(there.0) + detour, here.1.abs_diff(there.1) + detour);
        let closed_sides = Direction::ALL.len() - grid.neighbours(home).count();
        let cost = cost * (1.0 + weights.rim * closed_sides as f32);
        costs[first + cell] = (cost as i32).max(i32::from(steps > 0));
    }
}

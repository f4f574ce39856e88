//! A true lower bound on the moves left, kept up to date as tiles slide.

mod conflicts;
mod cuts;
mod escort;
mod routes;

use std::rc::Rc;

use super::Space;
use super::stock::{BLANKS, code, things};
use crate::puzzle::{Cell, Metric};
use conflicts::Conflicts;
use cuts::Cuts;
use routes::Routes;

/// With more lone named tiles or blanks than this, the cost of moving any one tile tells little.
const MOST_ESCORTED: usize = 6;

pub struct Estimate<'a> {
    space: Rc<Space<'a>>,
    cuts: [Cuts; 2],
    conflicts: [Conflicts; 2],
    routes: Option<Routes>,
    unmet: [Unmet; 2],
    /// By code, where each thing is, if it is the only one of its sort.
    cells: Vec<u16>,
    /// The codes of those tiles, if they and the blanks are few.
    escorted: Vec<usize>,
}

/// The cells that miss their goal, by line.
struct Unmet {
    counts: Vec<u8>,
    lines: u128,
}

impl Unmet {
    fn add(&mut self, line: usize, change: i8) {
        self.counts[line] = self.counts[line].wrapping_add_signed(change);
        self.lines = self.lines & !(1 << line) | u128::from(self.counts[line] > 0) << line;
    }
}

impl<'a> Estimate<'a> {
    pub fn new(space: &Rc<Space<'a>>) -> Self {
        let (stock, start) = (&space.stock, space.puzzle.start());
        let mut cells = vec![0; stock.held.len()];
        things(start).for_each(|(cell, code)| cells[code] = cell as u16);
        let mut escorted: Vec<_> = (0..cells.len()).filter(|&code| stock.homes[code].is_some()).collect();
        // Blanks that outnumber the tiles are not tracked.
        if escorted.len().max(stock.held[BLANKS]) > MOST_ESCORTED || stock.is_mostly_blank() {
            escorted.clear();
        }
        let mut estimate = Self {
            space: Rc::clone(space),
            cuts: [0, 1].map(|axis| Cuts::new(space, axis)),
            conflicts: [0, 1].map(|axis| Conflicts::new(space, axis)),
            routes: (space.grid.metric == Metric::Single).then(|| Routes::new(space)).flatten(),
            unmet: space.grid.lines.map(|lines| Unmet { counts: vec![0; lines], lines: 0 }),
            cells,
            escorted,
        };
        let goal = space.puzzle.goal();
        (0..start.len()).for_each(|cell| estimate.replace(cell, goal[cell], start[cell]));
        estimate
    }

    pub fn is_goal(&self) -> bool {
        self.unmet[0].lines == 0
    }

    /// Follows one tile to the blank beside it.
    #[inline]
    pub fn slide(&mut self, tile: Cell, from: usize, to: usize, axis: usize) {
        let (grid, code) = (&self.space.grid, code(tile));
        let (from_line, to_line) = (grid.place(from)[axis], grid.place(to)[axis]);
        self.cuts[axis].slide(code, from_line, to_line);
        if let Some(home) = self.space.stock.homes[code] {
            self.conflicts[axis].slide(grid.place(home.into())[axis], from_line, to_line);
        }
        if let Some(routes) = &mut self.routes {
            routes.slide(code, from, to);
        }
        self.replace(from, tile, Cell::BLANK);
        self.replace(to, Cell::BLANK, tile);
        (self.cells[BLANKS], self.cells[code]) = (from as u16, to as u16);
    }

    #[inline]
    fn replace(&mut self, cell: usize, old: Cell, new: Cell) {
        let wanted = self.space.puzzle.goal()[cell];
        let change = i8::from(wanted.accepts(old)) - i8::from(wanted.accepts(new));
        if change != 0 {
            let place = self.space.grid.place(cell);
            (0..2).for_each(|axis| self.unmet[axis].add(place[axis], change));
        }
    }

    /// A lower bound for `board`, the position reached, which has `movers` as in [`super::grid::MoveCursor`].
    /// Stops refining it once it passes `enough`.
    #[inline]
    pub fn bound(&mut self, board: &[Cell], movers: &[u16], enough: u32) -> u32 {
        let escorts = self.escorted.iter().map(|&code| {
            let walks =
                movers.iter().map(|&blank| self.space.grid.distance(blank.into(), self.cells[code].into()));
            self.escort(code, walks.min().unwrap_or(0))
        });
        let bound = escorts.fold(u32::from(!self.is_goal()), u32::max);
        match self.space.grid.metric {
            _ if bound > enough => bound,
            Metric::Single => bound.max(self.slides(board, enough)),
            Metric::Multi => bound.max(self.pushes()),
        }
    }

    /// The bound for the start, with the parts that are too slow to keep up to date.
    pub fn thorough_bound(&mut self) -> u32 {
        let puzzle = self.space.puzzle;
        let blanks: Vec<_> = puzzle.blanks().map(|cell| cell as u16).collect();
        let bound = self.bound(puzzle.start(), &blanks, u32::MAX);
        let Space { grid, stock, .. } = &*self.space;
        let walks = grid.distances(puzzle.blanks());
        let (mut longest, mut all_routes, mut first_walk) = (0, 0, u32::MAX);
        for (cell, code) in things(puzzle.start()) {
            let Some(home) = stock.homes[code].map(usize::from).filter(|&home| home != cell) else {
                continue;
            };
            let walk = u32::from(walks[cell]);
            let route =
                self.routes.as_ref().map_or(grid.distance(cell, home), |routes| routes.distance(code, cell));
            longest = longest.max(self.escort(code, walk));
            (all_routes, first_walk) = (all_routes + route, first_walk.min(walk));
        }
        // No stray tile moves until a blank has come beside one.
        let is_additive = grid.metric == Metric::Single && all_routes > 0;
        bound.max(longest).max(if is_additive { all_routes + first_walk.saturating_sub(1) } else { 0 })
    }

    fn slides(&mut self, board: &[Cell], enough: u32) -> u32 {
        let mut by_axis = [0, 1].map(|axis| self.cuts[axis].crossings() + self.walk(axis));
        for axis in 0..2 {
            if by_axis[0] + by_axis[1] <= enough {
                let extra = self.conflicts[axis].extra_slides(&self.space, board);
                by_axis[axis] = by_axis[axis].max(self.cuts[axis].tile_crossings + extra);
            }
        }
        (by_axis[0] + by_axis[1]).max(self.routes.as_ref().map_or(0, |routes| routes.total))
    }

    /// A lone blank must visit every cell that misses its goal, and come back if its own end is fixed.
    fn walk(&self, axis: usize) -> u32 {
        let Space { grid, stock, .. } = &*self.space;
        if !stock.has_one_blank() {
            return 0;
        }
        let idle = self.cuts[axis]
            .idle_cuts(self.unmet[axis].lines | 1 << grid.place(self.cells[BLANKS].into())[axis]);
        if stock.spare[BLANKS] == 0 { 2 * idle } else { idle }
    }

    /// A lone blank's pushes alternate between the axes, or two of them would merge.
    fn pushes(&self) -> u32 {
        let [vertical, horizontal] = [0, 1].map(|axis| self.cuts[axis].pushes());
        let alternating = if self.space.stock.has_one_blank() { 2 * vertical.max(horizontal) } else { 0 };
        (vertical + horizontal).max(alternating.saturating_sub(1))
    }

    /// The moves needed to take one tile home, when the nearest blank is `walk` steps from it.
    fn escort(&self, code: usize, walk: u32) -> u32 {
        let Space { grid, stock, .. } = &*self.space;
        let offset = |cell: u16| grid.offset(self.cells[code].into(), cell.into());
        let home = offset(stock.homes[code].expect("only tiles with homes are escorted"));
        let approach = if grid.metric == Metric::Single { walk.saturating_sub(1) } else { 0 };
        match stock.held[BLANKS] {
            1 => escort::with_one_blank(home, offset(self.cells[BLANKS]), approach, grid.metric),
            blanks => escort::with_blanks(home, blanks as u32, approach, grid.metric),
        }
    }
}

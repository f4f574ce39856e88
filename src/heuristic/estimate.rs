//! A true lower bound on the moves left, kept up to date as tiles slide.

use std::sync::Arc;

use super::cuts::Cuts;
use super::distances::TileDistances;
use super::linear_conflict::Conflicts;
use super::single_tile;
use crate::budget::Budget;
use crate::puzzle::{Cell, Domain, TileMetric, pieces};

const BLANK: usize = Cell::BLANK.index();
/// Caps the set-up of distances round walls, by kind and cell, at a fraction of a millisecond.
const MOST_DISTANCES: usize = 40_000;
/// With more lone named tiles or blanks than this, the cost of moving any one tile tells little.
const MOST_FOLLOWED: usize = 6;

#[derive(Clone)]
pub struct Estimate<'a> {
    domain: &'a Domain<'a>,
    cuts: [Cuts; 2],
    conflicts: [Conflicts; 2],
    /// With their sum.
    distances: Option<(Arc<TileDistances>, u32)>,
    unmet: [Unmet; 2],
    /// By code, where each kind is, if it is the only one of its sort.
    cells: Vec<u16>,
    /// The codes of those tiles, if they and the blanks are few.
    followed: Vec<usize>,
}

/// The cells that miss their goal, by line.
#[derive(Clone)]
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
    pub fn new(domain: &'a Domain, budget: &Budget) -> Self {
        let (only_homes, start) = (&domain.only_homes, domain.puzzle.start());
        let mut cells = vec![0; only_homes.len()];
        pieces(start).for_each(|(cell, code)| cells[code] = cell as u16);
        let mut followed: Vec<_> = (0..cells.len()).filter(|&code| only_homes[code].is_some()).collect();
        // Blanks that outnumber the tiles are not tracked.
        if followed.len().max(domain.goal.blanks()) > MOST_FOLLOWED || domain.is_mostly_blank() {
            followed.clear();
        }
        let mut estimate = Self {
            domain,
            cuts: [0, 1].map(|axis| Cuts::new(domain, axis)),
            conflicts: [0, 1].map(|axis| Conflicts::new(domain, axis)),
            distances: useful_distances(domain, budget).map(|distances| {
                let sum = distances.sum(start);
                (Arc::new(distances), sum)
            }),
            unmet: domain.grid.shape().lines().map(|lines| Unmet { counts: vec![0; lines], lines: 0 }),
            cells,
            followed,
        };
        let goal = domain.puzzle.goal();
        (0..start.len()).for_each(|cell| estimate.replace(cell, goal[cell], start[cell]));
        estimate
    }

    pub fn is_goal(&self) -> bool {
        self.unmet[0].lines == 0
    }

    /// Follows one tile to the blank beside it.
    #[inline]
    pub fn slide(&mut self, tile: Cell, from: usize, to: usize, axis: usize) {
        let (grid, code) = (&self.domain.grid, tile.index());
        let (from_line, to_line) = (grid.line(from, axis), grid.line(to, axis));
        self.cuts[axis].slide(code, from_line, to_line);
        if let Some(home) = self.domain.only_homes[code] {
            self.conflicts[axis].slide(grid.line(home.into(), axis), from_line, to_line);
        }
        if let Some((distances, sum)) = &mut self.distances {
            *sum = sum.wrapping_add_signed(distances.change(tile, from, to));
        }
        self.replace(from, tile, Cell::BLANK);
        self.replace(to, Cell::BLANK, tile);
        (self.cells[BLANK], self.cells[code]) = (from as u16, to as u16);
    }

    #[inline]
    fn replace(&mut self, cell: usize, old: Cell, new: Cell) {
        let wanted = self.domain.puzzle.goal()[cell];
        let change = i8::from(wanted.accepts(old)) - i8::from(wanted.accepts(new));
        if change != 0 {
            (0..2).for_each(|axis| self.unmet[axis].add(self.domain.grid.line(cell, axis), change));
        }
    }

    /// A lower bound for `board`, the position reached, which has `movers` as in [`crate::puzzle::MoveCursor`].
    /// Stops refining it once it passes `enough`.
    #[inline]
    pub fn bound(&mut self, board: &[Cell], movers: &[u16], enough: u32) -> u32 {
        let single_tiles = self.followed.iter().map(|&code| {
            let walks =
                movers.iter().map(|&blank| self.domain.grid.distance(blank.into(), self.cells[code].into()));
            self.single_tile(code, walks.min().unwrap_or(0) as u32)
        });
        let bound = single_tiles.fold(u32::from(!self.is_goal()), u32::max);
        match self.domain.metric {
            _ if bound > enough => bound,
            TileMetric::Single => bound.max(self.slides(board, enough)),
            TileMetric::Multi => bound.max(self.pushes()),
        }
    }

    /// The bound for the start, with the parts that are too slow to keep up to date.
    pub fn thorough_bound(&mut self) -> u32 {
        let puzzle = self.domain.puzzle;
        let blanks: Vec<_> = puzzle.blanks().map(|cell| cell as u16).collect();
        let bound = self.bound(puzzle.start(), &blanks, u32::MAX);
        let Domain { grid, only_homes, metric, .. } = self.domain;
        let walks = puzzle.region().distances(&puzzle.blanks().collect::<Vec<_>>());
        let (mut longest, mut all_routes, mut first_walk) = (0, 0, u32::MAX);
        for (cell, code) in pieces(puzzle.start()) {
            let Some(home) = only_homes[code].map(usize::from).filter(|&home| home != cell) else {
                continue;
            };
            let walk = u32::from(walks[cell]);
            let route = self.distances.as_ref().map_or(grid.distance(cell, home) as u32, |(distances, _)| {
                distances.of(puzzle.start()[cell], cell)
            });
            longest = longest.max(self.single_tile(code, walk));
            (all_routes, first_walk) = (all_routes + route, first_walk.min(walk));
        }
        // No stray tile moves until a blank has come beside one.
        let is_additive = metric.counts_steps() && all_routes > 0;
        bound.max(longest).max(if is_additive { all_routes + first_walk.saturating_sub(1) } else { 0 })
    }

    fn slides(&mut self, board: &[Cell], enough: u32) -> u32 {
        let mut by_axis = [0, 1].map(|axis| self.cuts[axis].crossings() + self.walk(axis));
        for axis in 0..2 {
            if by_axis[0] + by_axis[1] <= enough {
                let extra = self.conflicts[axis].extra_slides(self.domain, board);
                by_axis[axis] = by_axis[axis].max(self.cuts[axis].tile_crossings + extra);
            }
        }
        (by_axis[0] + by_axis[1]).max(self.distances.as_ref().map_or(0, |&(_, sum)| sum))
    }

    /// A lone blank must visit every cell that misses its goal, and come back if its own end is fixed.
    fn walk(&self, axis: usize) -> u32 {
        let Domain { grid, goal, .. } = self.domain;
        if !self.domain.has_one_blank() {
            return 0;
        }
        let idle = self.cuts[axis]
            .idle_cuts(self.unmet[axis].lines | 1 << grid.line(self.cells[BLANK].into(), axis));
        if goal.spare(BLANK) == 0 { 2 * idle } else { idle }
    }

    /// A lone blank's pushes alternate between the axes, or two of them would merge.
    fn pushes(&self) -> u32 {
        let [vertical, horizontal] = [0, 1].map(|axis| self.cuts[axis].pushes());
        let alternating = if self.domain.has_one_blank() { 2 * vertical.max(horizontal) } else { 0 };
        (vertical + horizontal).max(alternating.saturating_sub(1))
    }

    /// The moves needed to take one tile home, when the nearest blank is `walk` steps from it.
    fn single_tile(&self, code: usize, walk: u32) -> u32 {
        let &Domain { ref grid, ref goal, ref only_homes, metric, .. } = self.domain;
        let offset = |cell: u16| grid.offset(self.cells[code].into(), cell.into());
        let home = offset(only_homes[code].expect("only tiles with homes are followed"));
        let approach = if metric.counts_steps() { walk.saturating_sub(1) } else { 0 };
        match goal.blanks() {
            1 => single_tile::with_one_blank(home, offset(self.cells[BLANK]), approach, metric),
            blanks => single_tile::with_blanks(home, blanks as u32, approach, metric),
        }
    }
}

/// `None` where these would cost too much, or tell no more than the cuts do.
fn useful_distances(Domain { puzzle, metric, goal, .. }: &Domain, budget: &Budget) -> Option<TileDistances> {
    let mut kinds = BLANK + 1..goal.counts().len();
    let is_cheap = kinds.len() * goal.cells().len() <= MOST_DISTANCES;
    let is_informative =
        puzzle.has_walls() || kinds.any(|kind| goal.counts()[kind] > goal.spare(kind).max(1));
    let is_useful = metric.counts_steps() && is_cheap && is_informative;
    // The rest of the estimate holds without them.
    is_useful.then(|| TileDistances::new(goal, puzzle.region(), budget).ok()).flatten()
}

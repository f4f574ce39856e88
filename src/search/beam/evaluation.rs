//! How far a position looks from the goal. It guides a beam, and is no lower bound.
//!
//! The score adds a cost for each piece on its cell, which this file works out, to those of conflicts and pairs.

use std::num::NonZeroU16;

use super::board::Layout;
use super::conflicts::{Conflicts, Home};
use super::pair_weights::PairSet;
use super::pairs::{self, CLASSES, Class, PairCosts, REACH};
use super::weights::Weights;
use super::width::WidthControl;
use crate::budget::{ChargedVec, Stop};
use crate::puzzle::{Cell, Direction, Goal, Region};
use crate::search::hash::mix;

/// A piece's cost on a cell, which is zero just where it may end, packed with its class there.
#[derive(Clone, Copy, Default)]
pub struct Placement(u32);

impl Placement {
    fn new(cost: i32, class: Class) -> Self {
        Self(cost as u32 * CLASSES as u32 + u32::from(class))
    }

    #[inline(always)]
    pub fn cost(self) -> i32 {
        (self.0 / CLASSES as u32) as i32
    }

    #[inline(always)]
    pub fn is_misplaced(self) -> bool {
        self.cost() > 0
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        (self.0 % CLASSES as u32) as Class
    }
}

#[derive(Clone, Copy)]
pub struct Kind {
    /// Where its placement on cell 0 is.
    first: u32,
    /// A random number for hashing.
    pub key: u32,
    /// With dual pairs, if it has one home: see [`Layout::dual_corner`].
    pub dual_corner: Option<NonZeroU16>,
    /// In its row, and in its column.
    pub homes: [Home; 2],
}

/// A move multiplies two differences of keys. Were the keys all odd, hashes would lose two bits, and a beam of a
/// million would take four times as many new positions for seen ones.
pub fn hash_key(index: usize) -> u32 {
    mix(index).rotate_right(1)
}

pub struct Evaluation {
    kinds: Vec<Kind>,
    placements: ChargedVec<Placement>,
    /// By cell: how far its placement lies from that of cell 0.
    offsets: Vec<u16>,
    pub conflicts: Conflicts,
    pub pairs: &'static PairCosts,
    pub dual_pairs: &'static PairCosts,
    pub layout: Layout,
}

impl Evaluation {
    /// `goal` is that of the open cells.
    pub fn new(
        region: &Region,
        goal: &Goal,
        weights: &Weights,
        control: &WidthControl,
    ) -> Result<Self, Stop> {
        let (shape, count) = (region.shape(), goal.counts().len());
        // Where no wall is in the way, tiles with one home share tables that go by the offset to it.
        let shared_home = |kind: usize| goal.only_home(kind).filter(|_| !weights.follows_walls);
        let stride = shape.width() * if (0..count).any(|kind| shared_home(kind).is_some()) { 2 } else { 1 };
        let offset = |(row, column): (usize, usize)| row * stride + column;
        let dual_pairs = weights.pairs.dual_costs();
        let mut evaluation = Self {
            kinds: Vec::with_capacity(count),
            placements: ChargedVec::new(control.budget().memory()),
            offsets: (0..shape.cells()).map(|cell| offset(region.place(cell)) as u16).collect(),
            conflicts: Conflicts::new(region, weights),
            pairs: weights.pairs.costs(),
            dual_pairs: dual_pairs.unwrap_or(PairSet::Zero.costs()),
            layout: Layout::new(shape, dual_pairs.is_some()),
        };
        let (mut region, mut shared) = (region.clone(), [[None; 3]; 3]);
        for kind in 0..count {
            let first = if let Some(home) = shared_home(kind) {
                let closed = region.closed_sides(home);
                let table = &mut shared[closed[0]][closed[1]];
                let centre = table.map_or_else(|| evaluation.add_shared(&region, closed, weights), Ok)?;
                *table.insert(centre) - offset(region.place(home))
            } else if goal.counts()[kind] == 0 {
                0
            } else {
                control.check()?;
                let first = evaluation.placements.len();
                evaluation.placements.resize(first + stride * shape.height(), Placement::default())?;
                evaluation.fill_own(first, &mut region, goal, kind, weights);
                first
            };
            let home = goal.only_home(kind).map(|home| region.place(home));
            let dual_corner =
                home.filter(|_| dual_pairs.is_some()).map(|home| evaluation.layout.dual_corner(home));
            evaluation.kinds.push(Kind {
                first: first as u32,
                key: hash_key(kind),
                dual_corner: dual_corner.and_then(NonZeroU16::new),
                homes: home.map_or([Home::NONE; 2], |home| evaluation.conflicts.places(home).map(Home::at)),
            });
        }
        Ok(evaluation)
    }

    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    #[inline(always)]
    pub fn kind(&self, kind: usize) -> &Kind {
        &self.kinds[kind]
    }

    /// What [`Evaluation::placement_at`] takes for a cell.
    #[inline(always)]
    pub fn offset(&self, cell: usize) -> u16 {
        self.offsets[cell]
    }

    #[inline(always)]
    pub fn placement_at(&self, kind: &Kind, offset: u16) -> Placement {
        self.placements[kind.first as usize + usize::from(offset)]
    }

    #[inline(always)]
    pub fn placement(&self, kind: usize, cell: usize) -> Placement {
        self.placement_at(self.kind(kind), self.offset(cell))
    }

    /// Adds a board twice as tall and wide, with a home in the middle, and says where that is.
    fn add_shared(&mut self, region: &Region, closed: [usize; 2], weights: &Weights) -> Result<usize, Stop> {
        let (first, [height, width]) =
            (self.placements.len(), region.shape().lines().map(|side| side as i32));
        for rows in (1 - height..=height).rev() {
            self.placements.extend((1 - width..width + 1).rev().map(|columns| {
                let offsets = [rows, columns].map(|steps| steps.unsigned_abs() as usize);
                Placement::new(weights.cost(offsets, closed), pairs::class_of([rows, columns]))
            }))?;
        }
        Ok(first + (height * 2 * width + width) as usize)
    }

    /// Goes by the way to the nearest cell where the kind may end. A detour counts half on each axis.
    fn fill_own(&mut self, first: usize, region: &mut Region, goal: &Goal, kind: usize, weights: &Weights) {
        let ends: Vec<_> = goal.ends(kind).collect();
        let mut set = |cell: usize, cost, class| {
            self.placements[first + usize::from(self.offsets[cell])] = Placement::new(cost, class);
        };
        let is_blank = kind == Cell::BLANK.index();
        // A cell with no way home is still not the goal. A blank costs next to nothing anywhere.
        region
            .open_cells()
            .for_each(|cell| set(cell, 1, if is_blank { pairs::BLANK } else { pairs::CONTENT }));
        if is_blank {
            return ends.iter().for_each(|&end| set(end, 0, pairs::BLANK));
        }
        let mut nearest = vec![(0, usize::MAX); region.shape().cells() + 1];
        for cell in region.by_distance(&ends) {
            let (home, steps) =
                region.back(cell).map_or((cell, 0), |before| (nearest[before].0, nearest[before].1 + 1));
            nearest[cell] = (home, steps);
            let detour = (steps - region.distance(cell, home)) / 2;
            let offsets =
                region.grid().offset(cell, home).map(|steps| steps.unsigned_abs() as usize + detour);
            // Round walls, the offset that matters is how far each way leads straight toward home.
            let [up, down, left, right] = Direction::ALL.map(|way| {
                let ray = region.grid().ray(cell, way).take(REACH as usize).zip(1..);
                ray.take_while(|&(next, taken)| nearest[next].1.saturating_add(taken) == steps).count() as i32
            });
            let heading = [[up, down], [left, right]].map(|[back, on]| if back > on { -back } else { on });
            let class = if steps == 0 && ends.len() > 1 { pairs::CONTENT } else { pairs::class_of(heading) };
            set(cell, weights.cost(offsets, region.closed_sides(home)), class);
        }
    }
}

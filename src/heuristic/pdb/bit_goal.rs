//! A small [`crate::puzzle::Goal`] as bitboards: all that tables depend on.

use std::sync::Arc;

use super::bit_grid::{BitGrid, MAX_OPEN, bits};
use super::pattern::{Dimensions, Pattern, Tracking};
use crate::puzzle::{Cell, Puzzle, Symmetry, TileMetric};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub count: usize,
    /// The cells that must hold it.
    pub homes: u64,
}

#[derive(Clone, Debug)]
pub struct BitGoal {
    pub grid: Arc<BitGrid>,
    pub metric: TileMetric,
    pub kinds: Vec<Kind>,
    pub blanks: Kind,
    pub wildcards: u64,
    /// For tables that serve one start: by two kinds, the moves that they lose by being in each other's way.
    pub interference: Option<Vec<Vec<f32>>>,
}

/// A symmetry of the goal. A position and its image are equally far from it.
pub struct GoalSymmetry {
    pub cells: [u8; MAX_OPEN],
    pub kinds: Vec<usize>,
}

impl Kind {
    /// How many end on wildcards.
    pub fn spare(self) -> usize {
        self.count - self.homes.count_ones() as usize
    }
}

impl BitGoal {
    /// `None` if the board is too large for tables. The puzzle is canonical.
    pub fn new(puzzle: &Puzzle, metric: TileMetric) -> Option<Self> {
        let grid = Arc::new(BitGrid::new(puzzle.shape(), puzzle.start())?);
        let goal = puzzle.goal_model();
        let set = |places: &mut dyn Iterator<Item = usize>| -> u64 {
            places.filter_map(|place| grid.cell_at(place)).map(|cell| 1 << cell).sum()
        };
        let kind = |kind: usize| Kind { count: goal.counts()[kind], homes: set(&mut goal.homes(kind)) };
        let (blanks, kinds) = (kind(Cell::BLANK.index()), (1..goal.counts().len()).map(kind).collect());
        Some(Self { wildcards: set(&mut goal.wildcards()), grid, metric, blanks, kinds, interference: None })
    }

    /// Whether the one blank and each tile have one home.
    pub fn is_whole(&self) -> bool {
        self.wildcards == 0 && self.kinds.len() + 1 == self.grid.cells() && self.blanks.count == 1
    }

    /// The cells where something of this kind may end.
    pub fn ends(&self, kind: Kind) -> u64 {
        if kind.spare() > 0 { kind.homes | self.wildcards } else { kind.homes }
    }

    /// The open cells of a board, as their [`Cell::code`]s.
    pub fn encode(&self, board: &[Cell]) -> [u8; MAX_OPEN] {
        let mut codes = [0; MAX_OPEN];
        (0..self.grid.cells()).for_each(|cell| codes[cell] = board[self.grid.place(cell)].code() as u8);
        codes
    }

    pub fn is_goal(&self, codes: &[u8]) -> bool {
        let mut things = std::iter::once(&self.blanks).chain(&self.kinds).zip(0..);
        things.all(|(kind, code)| bits(kind.homes).all(|cell| codes[cell] == code))
    }

    /// `classes` lists the kinds that each class merges.
    pub fn dimensions(&self, classes: &[Vec<usize>], tracking: Tracking) -> Dimensions {
        let counts =
            classes.iter().map(|class| class.iter().map(|&kind| self.kinds[kind].count).sum()).collect();
        Dimensions { cells: self.grid.cells(), counts, tracking, metric: self.metric }
    }

    /// What cannot matter is left empty, so that goals that differ only there share the table.
    pub fn pattern(&self, classes: &[Vec<usize>], tracking: Tracking) -> Pattern {
        let has_spares = classes.iter().flatten().any(|&kind| self.kinds[kind].spare() > 0);
        Pattern {
            grid: Arc::clone(&self.grid),
            dimensions: self.dimensions(classes, tracking),
            homes: classes
                .iter()
                .map(|class| class.iter().map(|&kind| self.kinds[kind].homes).sum())
                .collect(),
            wildcards: if has_spares { self.wildcards } else { 0 },
            blank_homes: if tracking == Tracking::Ignored { 0 } else { self.ends(self.blanks) },
        }
    }

    /// The symmetries of the goal, the identity first. One start's interference has no others.
    pub fn symmetries(&self) -> Vec<GoalSymmetry> {
        let all = Symmetry::all(self.grid.shape()).filter_map(|symmetry| self.if_symmetric(symmetry));
        all.take(if self.interference.is_some() { 1 } else { usize::MAX }).collect()
    }

    fn if_symmetric(&self, symmetry: Symmetry) -> Option<GoalSymmetry> {
        let places: Vec<_> = symmetry.cells().collect();
        let mut cells = [0; MAX_OPEN];
        for (cell, image) in cells.iter_mut().enumerate().take(self.grid.cells()) {
            *image = self.grid.cell_at(places[self.grid.place(cell)])? as u8;
        }
        let image = |kind: Kind| Kind { homes: bits(kind.homes).map(|cell| 1 << cells[cell]).sum(), ..kind };
        let kinds = self.kinds.iter().map(|&kind| self.kinds.iter().position(|&other| other == image(kind)));
        let kinds = kinds.collect::<Option<_>>()?;
        (image(self.blanks) == self.blanks).then_some(GoalSymmetry { cells, kinds })
    }
}

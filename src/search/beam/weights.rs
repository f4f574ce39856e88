//! The numbers that shape a beam's score, but for those of pairs. They were fitted on seeded random boards,
//! by the length of the solutions at a fixed width.

use super::pair_weights::PairSet;
use super::width::Ending;
use crate::puzzle::{MAX_CELLS, Shape, TileMetric, TileProblem};
use crate::search::hash::mix;

/// The score of one step of one tile.
pub const STEP: f32 = 32.0;
/// How far weights stray between passes, as a share.
const VARIATION: f32 = 0.25;
/// Keeps the sum over a board of winding corridors, with the potential, within an `i32`.
const GREATEST_COST: i32 = i32::MAX / 4 * 3 / MAX_CELLS as i32;
/// On larger boards, a table of distances for each tile would take too long to make.
const MOST_CELLS_WITH_OWN_TABLES: usize = 640;
/// A board is near its goal when less than this fraction of its named tiles is misplaced.
const NEAR_GOAL_FRACTION: usize = 3;
/// With a wildcard in so many cells, the unnamed tiles shape the pairs.
const CELLS_PER_WILDCARD: usize = 6;
const MOST_CELLS_WITH_EASY_ENDING: usize = 25;
const MOST_SMALL_CELLS: usize = 36;
const MOST_MEDIUM_CELLS: usize = 170;

/// Scores are in steps, on top of each tile's distance from home.
#[derive(Clone, Copy)]
pub struct Weights {
    /// For a tile's squared distance, so that far tiles go first and none is left behind.
    pub square: f32,
    /// For the product of its row and column offsets.
    pub diagonal: f32,
    /// Taken off a tile that is in neither home line, as it has two good moves.
    pub two_ways: f32,
    /// Taken off any tile that is not at home. One that arrives early is in the blank's way.
    pub early: f32,
    /// For each closed side of a tile's home: a share more of its cost, and a cost until it is level with home.
    pub rim: f32,
    pub off_rim: f32,
    /// For a tile whose home is a corner.
    pub off_corner: f32,
    /// For each pair of tiles in the wrong order in their home line, and the same in an outermost line.
    pub conflict: f32,
    pub rim_conflict: f32,
    /// The strength of the potential on the blank's cell.
    pub potential: f32,
    /// With subgoals: for the next tile's distance from its cell, and for the blank's from that tile.
    pub tile_distance: f32,
    pub blank_distance: f32,
    /// Taken off for each cell that a subgoal fills.
    pub reward: f32,
    /// On a large region, subgoals take over when a free beam gains less than this a move.
    pub gain: f32,
    /// Whether [`Weights::for_subgoals`] differ.
    has_endgame: bool,
    /// A region of so many cells is left to a free beam.
    pub last_cells: usize,
    /// Whether each tile's distances go round walls, which takes a table for each.
    pub follows_walls: bool,
    /// Whether construction rather than subgoals goes on from a stall.
    pub prefers_rollout: bool,
    /// Only told of boards with several blanks, which then all move, on a board of any size.
    pub is_near_goal: bool,
    pub pairs: PairSet,
    /// For each move that the tables of corridors count.
    pub corridor: f32,
    /// Moves without progress before a beam gives up.
    pub patience: usize,
}

const SMALL: Weights = Weights {
    square: 0.64,
    diagonal: 0.6,
    two_ways: 0.4,
    early: 1.1,
    rim: 0.08,
    off_rim: 1.2,
    off_corner: 0.75,
    conflict: 3.3,
    rim_conflict: 8.3,
    potential: 0.8,
    tile_distance: 5.0,
    blank_distance: 3.0,
    reward: 8.0,
    gain: 0.0,
    has_endgame: false,
    last_cells: 64,
    follows_walls: false,
    prefers_rollout: false,
    is_near_goal: false,
    pairs: PairSet::Small,
    corridor: 3.5,
    patience: 30,
};

const MEDIUM: Weights = Weights {
    square: 0.7,
    diagonal: 0.24,
    early: 1.3,
    rim: 0.2,
    off_rim: 2.4,
    off_corner: 0.0,
    conflict: 3.2,
    rim_conflict: 10.5,
    pairs: PairSet::Large,
    potential: 1.0,
    ..SMALL
};

const LARGE: Weights = Weights {
    square: 1.2,
    diagonal: 0.0,
    two_ways: 0.0,
    early: 3.0,
    conflict: 3.6,
    rim_conflict: 8.7,
    potential: 1.0,
    tile_distance: 1.5,
    reward: 4.4,
    gain: 2.0,
    has_endgame: true,
    ..MEDIUM
};

/// Every line is near the rim, and tiles must pass each other all the time.
const TWO_WIDE: Weights = Weights {
    square: 1.2,
    conflict: 5.8,
    rim_conflict: 2.2,
    potential: 1.3,
    blank_distance: 4.5,
    pairs: PairSet::Thin,
    ..MEDIUM
};
const THREE_WIDE: Weights = Weights {
    square: 0.95,
    early: 2.5,
    rim: 0.05,
    off_rim: 2.8,
    potential: 1.2,
    tile_distance: 2.7,
    pairs: PairSet::Thin,
    ..MEDIUM
};

const PUSHING_RUNS: Weights = Weights {
    square: 1.25,
    two_ways: 0.0,
    early: 1.85,
    rim: 0.06,
    off_rim: 4.4,
    conflict: 4.2,
    rim_conflict: 11.6,
    potential: 1.8,
    pairs: PairSet::Runs,
    ..MEDIUM
};

impl Weights {
    pub fn new(problem: &TileProblem) -> Self {
        let (puzzle, goal) = (&problem.puzzle, problem.puzzle.goal_model());
        let (cells, by_shape) = (puzzle.shape().cells(), Self::for_shape(puzzle.shape()));
        let mut weights = match problem.metric {
            TileMetric::Single => by_shape,
            TileMetric::Multi if puzzle.shape().lines().contains(&2) && cells > MOST_SMALL_CELLS => TWO_WIDE,
            TileMetric::Multi if cells <= MOST_MEDIUM_CELLS => PUSHING_RUNS,
            TileMetric::Multi => Self { pairs: PairSet::Runs, ..by_shape },
        };
        if puzzle.has_walls() {
            weights = weights.among_walls(cells, goal.blanks());
        }
        let homes = || (1..goal.counts().len()).map(|kind| goal.homes(kind).len());
        let repeats: usize = homes().map(|homes| homes.saturating_sub(1)).sum();
        if 2 * repeats > homes().sum() {
            weights = weights.with_like_tiles();
        } else if CELLS_PER_WILDCARD * goal.wildcards().len() >= cells {
            weights.pairs = PairSet::Wildcards;
        } else if goal.blanks() > 1 {
            weights.pairs = PairSet::Blanks;
        } else if weights.pairs.dual_costs().is_some() {
            weights = weights.with_dual_pairs();
        }
        let tiles = puzzle.start().iter().zip(puzzle.goal()).filter(|(held, _)| held.is_tile());
        let misplaced = tiles.filter(|&(&held, wanted)| !wanted.accepts(held)).count();
        let named: usize = homes().sum();
        if goal.blanks() > 1 && NEAR_GOAL_FRACTION * misplaced < named { weights.plain() } else { weights }
    }

    fn among_walls(mut self, cells: usize, blanks: usize) -> Self {
        (self.square, self.two_ways, self.rim, self.patience) = (0.9, 0.6, 0.0, 60);
        (self.tile_distance, self.blank_distance, self.reward) = (11.0, 5.5, 14.0);
        self.has_endgame = false;
        (self.pairs, self.follows_walls) = (PairSet::Walls, cells <= MOST_CELLS_WITH_OWN_TABLES);
        // Subgoals need room to go round a tile, and walk one blank where construction takes the nearest.
        self.prefers_rollout = blanks > 1 || cells <= self.last_cells;
        if blanks > 1 { Self { potential: 1.3, gain: 0.0, patience: 100, ..self } } else { self }
    }

    /// Dual pairs see much of each conflict, so the other terms were fitted again.
    fn with_dual_pairs(self) -> Self {
        if self.has_endgame {
            return Self {
                square: 1.0,
                early: 2.4,
                rim: 0.28,
                off_rim: 3.1,
                conflict: 2.1,
                rim_conflict: 9.8,
                gain: 1.45,
                ..self
            };
        }
        Self { conflict: 0.46 * self.conflict, rim_conflict: 0.7 * self.rim_conflict, ..self }
    }

    /// A tile among its like is in nobody's way. The nearest home is often taken, so subgoals must lead.
    fn with_like_tiles(mut self) -> Self {
        (self.square, self.early, self.rim, self.off_rim, self.potential) = (0.3, 0.0, 0.0, 0.0, 1.0);
        (self.tile_distance, self.blank_distance, self.reward) = (20.0, 10.0, 60.0);
        Self { gain: 0.0, has_endgame: false, last_cells: 20, patience: 40, pairs: PairSet::Alike, ..self }
    }

    /// For what a free beam leaves of a large open board. Nearly every tile is then a step or two from home,
    /// where order matters more than distance, and hurrying to fill a cell scatters the others.
    pub fn for_subgoals(self) -> Self {
        match self.pairs {
            _ if !self.has_endgame => self,
            PairSet::Large => Self {
                square: 1.45,
                two_ways: 0.75,
                early: 5.0,
                off_rim: 2.6,
                conflict: 7.5,
                rim_conflict: 7.0,
                potential: 1.5,
                tile_distance: 2.7,
                blank_distance: 1.7,
                reward: 1.9,
                ..self
            },
            _ => Self { early: 4.5, conflict: 6.5, reward: 1.7, ..self },
        }
    }

    /// Where a pass gains by a change of width, as measured by narrowing one band of layers at a time.
    pub fn ending(&self, shape: Shape) -> Ending {
        match self.pairs {
            // Bringing tiles near home takes little width, and sorting them there takes much.
            _ if self.has_endgame => Ending { layers: 7 * shape.cells(), widening: 3.5 },
            // So near the goal, the score hardly errs.
            PairSet::Small if shape.cells() <= MOST_CELLS_WITH_EASY_ENDING => {
                Ending { layers: 28, widening: 0.15 }
            }
            _ => Ending::EVEN,
        }
    }

    /// For parts of a solution of the problem, which are near their goals.
    pub fn for_stretches(problem: &TileProblem) -> Self {
        let weights = Self::new(problem);
        let weights = if problem.puzzle.blanks().count() > 1 { weights.plain() } else { weights };
        Self { gain: 0.0, follows_walls: problem.puzzle.has_walls(), ..weights }
    }

    /// Little more than distances. Near the goal, several blanks would else chase gains that lead nowhere.
    fn plain(self) -> Self {
        Self {
            square: 0.3,
            diagonal: 0.0,
            early: 0.0,
            two_ways: 0.0,
            rim: 0.0,
            off_rim: 0.0,
            off_corner: 0.0,
            conflict: 2.0,
            rim_conflict: 2.0,
            potential: 0.0,
            gain: 0.0,
            pairs: PairSet::Zero,
            is_near_goal: true,
            ..self
        }
    }

    fn for_shape(shape: Shape) -> Self {
        match (shape.cells(), shape.width().min(shape.height())) {
            (..=MOST_SMALL_CELLS, _) => SMALL,
            (_, 2) => TWO_WIDE,
            (_, 3) => THREE_WIDE,
            (..=MOST_MEDIUM_CELLS, _) => MEDIUM,
            _ => LARGE,
        }
    }

    /// Slightly different weights for each number above zero, so that passes of one width differ.
    pub fn varied(self, number: usize) -> Self {
        if number == 0 {
            return self;
        }
        let mut random = number;
        let [square, conflict, off_rim, corridor] = [self.square, self.conflict, self.off_rim, self.corridor]
            .map(|weight| {
                random = mix(random) as usize;
                weight * (1.0 + VARIATION * (2.0 * random as f32 / u32::MAX as f32 - 1.0))
            });
        Self { square, conflict, off_rim, corridor, ..self }
    }

    /// The cost of a tile so many rows and columns from a home with so many closed sides on each axis.
    pub fn cost(&self, offsets: [usize; 2], closed: [usize; 2]) -> i32 {
        if offsets == [0, 0] {
            return 0;
        }
        let [rows, columns] = offsets.map(|offset| offset as f32);
        let curve = self.square * (rows * rows + columns * columns) + self.diagonal * rows * columns;
        let relief = self.early + self.two_ways * (rows * columns).min(1.0);
        let travel = (rows + columns + curve - relief).max(0.0);
        let off_rim = closed[0] * offsets[0].min(1) + closed[1] * offsets[1].min(1);
        let steps = travel * (1.0 + self.rim * (closed[0] + closed[1]) as f32)
            + self.off_rim * off_rim as f32
            + self.off_corner * (closed[0] * closed[1]) as f32;
        // Only a home may cost nothing.
        ((STEP * steps) as i32).clamp(1, GREATEST_COST)
    }
}

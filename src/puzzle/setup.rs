//! A start and a goal that have been checked against each other.

use std::sync::Arc;

use super::cell::Cell;
use super::goal::{Goal, pieces};
use super::grid::Grid;
use super::metric::{Metric, TileMetric};
use super::moves::{BadSolution, Move};
use super::piece::Pieces;
use super::region::Region;
use super::shape::Shape;

/// Holds by construction: the start has a blank and no wildcard, the goal has the start's walls,
/// and the start has enough of everything that the goal asks for. The same holds for any other goals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    start: Vec<Cell>,
    goal: Vec<Cell>,
    pieces: Pieces,
    /// Those that will do as well as `goal`, end to end.
    other_goals: Option<Arc<[Cell]>>,
}

/// A puzzle and the metric to solve it in: what the solver takes, and what answers are stored by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub puzzle: Puzzle,
    pub metric: Metric,
}

/// A problem of loose tiles and one goal, in which a move takes tiles one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileProblem {
    pub puzzle: Puzzle,
    pub metric: TileMetric,
}

/// Why a start and a goal make no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoBlank,
    /// One board has a wall at this cell, and the other has a tile or a blank.
    WallDiffers {
        cell: usize,
    },
    /// The goal asks for more of a tile, or more blanks, than the start holds.
    Shortage {
        of: Cell,
        wanted: usize,
        held: usize,
    },
}

impl Puzzle {
    /// A wildcard over a wall becomes a wall.
    ///
    /// # Panics
    /// If a board does not fill the shape, or the start holds a wildcard.
    pub fn new(shape: Shape, start: Vec<Cell>, mut goal: Vec<Cell>) -> Result<Self, Flaw> {
        assert!(start.len() == shape.cells() && goal.len() == shape.cells() && !start.contains(&Cell::ANY));
        if !start.contains(&Cell::BLANK) {
            return Err(Flaw::NoBlank);
        }
        for (cell, (&held, wanted)) in start.iter().zip(&mut goal).enumerate() {
            if held == Cell::WALL && *wanted == Cell::ANY {
                *wanted = Cell::WALL;
            } else if (held == Cell::WALL) != (*wanted == Cell::WALL) {
                return Err(Flaw::WallDiffers { cell });
            }
        }
        let (held, wanted) = (census(&start), census(&goal));
        for &of in goal.iter().filter(|&&cell| cell < Cell::WALL) {
            let code = of.loose().index();
            let (wanted, held) = (wanted[code], held.get(code).copied().unwrap_or(0));
            if wanted > held {
                return Err(Flaw::Shortage { of, wanted, held });
            }
        }
        Ok(Self { shape, start, goal, pieces: Pieces::Tiles, other_goals: None })
    }

    /// For boards made from a valid puzzle's by turning them, or by renaming or merging tiles.
    pub fn derived(shape: Shape, start: Vec<Cell>, goal: Vec<Cell>) -> Self {
        debug_assert!(
            Self::new(shape, start.clone(), goal.clone()).is_ok_and(|checked| checked.goal == goal)
        );
        Self { shape, start, goal, pieces: Pieces::Tiles, other_goals: None }
    }

    /// Unless they are tiles, each piece of a goal must have a form that the start has, and cars must be bars.
    pub fn with_pieces(self, pieces: Pieces) -> Self {
        Self { pieces, ..self }
    }

    /// `others` holds, end to end, the goals of valid puzzles with this start.
    pub fn with_other_goals(self, others: Vec<Cell>) -> Self {
        Self { other_goals: (!others.is_empty()).then(|| others.into()), ..self }
    }

    /// With one goal in place of its own, which must fit the start.
    pub fn with_goal(&self, goal: Vec<Cell>) -> Self {
        Self::derived(self.shape, self.start.clone(), goal).with_pieces(self.pieces)
    }

    /// The same pieces, in another position.
    pub fn with_start(&self, start: Vec<Cell>) -> Self {
        Self { start, goal: self.goal.clone(), other_goals: self.other_goals.clone(), ..*self }
    }

    pub fn pieces(&self) -> Pieces {
        self.pieces
    }

    pub fn has_loose_tiles(&self) -> bool {
        self.pieces == Pieces::Tiles
    }

    /// The metric, if tiles slide and push as the tile searches expect.
    pub fn tile_metric(&self, metric: Metric) -> Option<TileMetric> {
        metric.of_tiles().filter(|_| self.has_loose_tiles())
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn start(&self) -> &[Cell] {
        &self.start
    }

    /// The first, if there are several.
    pub fn goal(&self) -> &[Cell] {
        &self.goal
    }

    /// All the goals but the first, end to end.
    pub fn other_goals(&self) -> &[Cell] {
        self.other_goals.as_deref().unwrap_or_default()
    }

    pub fn goals(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        std::iter::once(self.goal()).chain(self.other_goals().chunks_exact(self.goal.len()))
    }

    pub fn goal_at(&self, index: usize) -> &[Cell] {
        index
            .checked_sub(1)
            .map_or(self.goal(), |other| &self.other_goals()[other * self.goal.len()..][..self.goal.len()])
    }

    pub fn has_one_goal(&self) -> bool {
        self.other_goals.is_none()
    }

    /// The cells of the start and of every goal, which is what going over the puzzle costs.
    pub fn cells_in_all(&self) -> usize {
        self.start.len() + self.goal.len() + self.other_goals().len()
    }

    /// Worked out at each call, as most requests never need it.
    pub fn grid(&self) -> Grid {
        Grid::new(self.shape, &self.start)
    }

    /// Worked out at each call, likewise.
    pub fn region(&self) -> Region {
        Region::new(self.shape, &self.start)
    }

    /// Worked out at each call, likewise.
    pub fn goal_model(&self) -> Goal {
        Goal::new(&self.start, &self.goal)
    }

    /// The cells of the start's blanks.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.start.len()).filter(|&cell| self.start[cell] == Cell::BLANK)
    }

    pub fn has_walls(&self) -> bool {
        self.start.contains(&Cell::WALL)
    }

    /// How many of each thing the start holds, by [`Cell::code`]: blanks first, then each kind.
    pub fn census(&self) -> Vec<usize> {
        census(&self.start)
    }

    pub fn is_goal(&self, board: &[Cell]) -> bool {
        self.goal_met(board).is_some()
    }

    /// The index of the first goal that a board meets.
    pub fn goal_met(&self, board: &[Cell]) -> Option<usize> {
        self.goals().position(|goal| goal.iter().zip(board).all(|(wanted, &held)| wanted.accepts(held)))
    }

    /// The cells of the start that miss their goal.
    pub fn misplaced(&self) -> usize {
        self.misplaced_for(&self.goal)
    }

    pub fn misplaced_for(&self, goal: &[Cell]) -> usize {
        goal.iter().zip(&self.start).filter(|(wanted, held)| !wanted.accepts(**held)).count()
    }

    /// The named tiles' distances from their homes in one of the goals. `None` for blocks and cars, or if a named
    /// tile has a twin, and so no home of its own.
    pub fn manhattan(&self, goal_index: usize) -> Option<usize> {
        let goal = self.has_loose_tiles().then(|| Goal::new(&self.start, self.goal_at(goal_index)))?;
        let named = pieces(&self.start)
            .filter(|&(cell, kind)| self.start[cell].is_tile() && goal.homes(kind).len() > 0);
        named.map(|(cell, kind)| Some(self.shape.distance(cell, goal.only_home(kind)?))).sum()
    }

    /// For tiles: every move that is legal at the start.
    pub fn first_moves(&self, metric: TileMetric) -> Vec<Move> {
        let grid = self.grid();
        self.blanks().flat_map(|blank| grid.moves_into(&self.start, blank, metric)).collect()
    }

    /// For tiles: the puzzle that is left after some legal moves.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut rest = self.clone();
        moves.iter().for_each(|next| next.play(self.shape, &mut rest.start));
        rest
    }

    #[cfg(test)]
    pub fn check(&self, moves: &[Move], metric: TileMetric) -> Result<(), BadSolution> {
        self.check_each(moves.iter().copied(), metric)
    }

    /// For tiles: replays moves from any source, trusting nothing in them.
    pub fn check_each(
        &self,
        moves: impl Iterator<Item = Move>,
        metric: TileMetric,
    ) -> Result<(), BadSolution> {
        let mut board = self.start.clone();
        for (index, next) in moves.enumerate() {
            if !next.is_legal(self.shape, &board, metric) {
                return Err(BadSolution::IllegalMove(index));
            }
            next.play(self.shape, &mut board);
        }
        if self.is_goal(&board) { Ok(()) } else { Err(BadSolution::MissesGoal) }
    }
}

impl Problem {
    /// The same problem for the tile searches, if they can take it.
    pub fn of_tiles(&self) -> Option<TileProblem> {
        let metric = self.puzzle.tile_metric(self.metric).filter(|_| self.puzzle.has_one_goal())?;
        Some(TileProblem { puzzle: self.puzzle.clone(), metric })
    }
}

impl From<TileProblem> for Problem {
    fn from(TileProblem { puzzle, metric }: TileProblem) -> Self {
        Self { puzzle, metric: metric.into() }
    }
}

fn census(board: &[Cell]) -> Vec<usize> {
    let codes = || pieces(board).map(|(cell, _)| board[cell].loose().index());
    let mut counts = vec![0; codes().max().unwrap_or(0) + 1];
    codes().for_each(|code| counts[code] += 1);
    counts
}

//! A start and a goal that have been checked against each other.

use super::cell::Cell;
use super::goal::{Goal, pieces};
use super::grid::Grid;
use super::metric::Metric;
use super::moves::{BadSolution, Move};
use super::region::Region;
use super::shape::Shape;

/// Holds by construction: the start has a blank and no wildcard, the goal has the start's walls,
/// and the start has enough of everything that the goal asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    start: Vec<Cell>,
    goal: Vec<Cell>,
}

/// A puzzle and the metric to solve it in: what a search takes, and what answers are stored by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub puzzle: Puzzle,
    pub metric: Metric,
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
            let code = of.index();
            let (wanted, held) = (wanted[code], held.get(code).copied().unwrap_or(0));
            if wanted > held {
                return Err(Flaw::Shortage { of, wanted, held });
            }
        }
        Ok(Self { shape, start, goal })
    }

    /// For boards made from a valid puzzle's by turning them, or by renaming or merging tiles.
    pub fn derived(shape: Shape, start: Vec<Cell>, goal: Vec<Cell>) -> Self {
        debug_assert!(
            Self::new(shape, start.clone(), goal.clone()).is_ok_and(|checked| checked.goal == goal)
        );
        Self { shape, start, goal }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn start(&self) -> &[Cell] {
        &self.start
    }

    pub fn goal(&self) -> &[Cell] {
        &self.goal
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
        self.goal.iter().zip(board).all(|(wanted, &held)| wanted.accepts(held))
    }

    /// The cells of the start that miss their goal.
    pub fn misplaced(&self) -> usize {
        self.goal.iter().zip(&self.start).filter(|(wanted, held)| !wanted.accepts(**held)).count()
    }

    /// Every move that is legal at the start.
    pub fn first_moves(&self, metric: Metric) -> Vec<Move> {
        let grid = self.grid();
        self.blanks().flat_map(|blank| grid.moves_into(&self.start, blank, metric)).collect()
    }

    /// The puzzle that is left after some legal moves.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut rest = self.clone();
        moves.iter().for_each(|next| next.play(self.shape, &mut rest.start));
        rest
    }

    /// Replays moves from any source, trusting nothing in them.
    pub fn check(&self, moves: &[Move], metric: Metric) -> Result<(), BadSolution> {
        self.check_each(moves.iter().copied(), metric)
    }

    pub fn check_each(&self, moves: impl Iterator<Item = Move>, metric: Metric) -> Result<(), BadSolution> {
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

fn census(board: &[Cell]) -> Vec<usize> {
    let codes = || pieces(board).map(|(_, code)| code);
    let mut counts = vec![0; codes().max().unwrap_or(0) + 1];
    codes().for_each(|code| counts[code] += 1);
    counts
}

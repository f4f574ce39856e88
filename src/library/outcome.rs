//! What the solver hands back.

use super::input::Puzzle;
use crate::budget::Stop;
use crate::puzzle::{Direction, Playback};
use crate::solver::{Answer, Replayed, Shortfall};

/// How a puzzle stands after [`Solver::solve`](crate::Solver::solve).
///
/// ```
/// use slide_solver::{Options, Outcome, Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("123/456/87.", "ordered")?;
/// let Outcome::Unsolvable { detail, .. } = Solver::default().solve(&puzzle, &Options::default()) else {
///     panic!("two tiles are swapped");
/// };
/// println!("{detail}");
/// # Ok::<(), slide_solver::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution was found, which may or may not be proven shortest.
    Solved(Solution),
    /// It is proven that no solution exists.
    #[non_exhaustive]
    Unsolvable {
        /// The proof, for a person.
        detail: String,
    },
    /// The time or the memory ran out before any solution was found.
    #[non_exhaustive]
    Timeout {
        /// No solution is shorter.
        lower_bound: usize,
        /// Whether it was the memory, so that more time would not help.
        out_of_memory: bool,
    },
}

impl Outcome {
    pub(super) fn new(answer: Answer, puzzle: &Puzzle) -> Self {
        match answer {
            Answer::Solved(found) => {
                let (moves, lower_bound) = (found.moves, found.lower_bound as usize);
                Self::Solved(Solution { puzzle: puzzle.clone(), moves, lower_bound })
            }
            Answer::Unsolvable(obstacle) => Self::Unsolvable { detail: puzzle.0.explain(&obstacle) },
            Answer::Timeout { lower_bound, shortfall } => {
                let out_of_memory =
                    matches!(shortfall, Shortfall::Stopped(Stop::Memory) | Shortfall::TooLong(_));
                Self::Timeout { lower_bound: lower_bound as usize, out_of_memory }
            }
        }
    }

    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }
}

/// Moves that reach the goal. They have been replayed on the board.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    moves: Replayed,
    lower_bound: usize,
}

impl Solution {
    /// The number of moves.
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    /// No solution is shorter.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether it is proven that no solution is shorter than this one.
    pub fn is_optimal(&self) -> bool {
        self.length() == self.lower_bound
    }

    /// The moves, in order.
    ///
    /// ```
    /// use slide_solver::{Direction, Options, Puzzle, Solver};
    ///
    /// let outcome = Solver::default().solve(&Puzzle::parse("123/4.6/758", "ordered")?, &Options::default());
    /// let moves: Vec<_> = outcome.solution().unwrap().moves().collect();
    /// assert_eq!((moves[0].tile.as_str(), moves[0].direction), ("5", Direction::Up));
    /// assert_eq!((moves[1].tile.as_str(), moves[1].from, moves[1].to), ("8", (2, 2), (2, 1)));
    /// # Ok::<(), slide_solver::ParseError>(())
    /// ```
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        let (shape, labels) = (self.puzzle.0.puzzle.shape(), &self.puzzle.0.labels);
        let mut origins: Vec<_> = (0..shape.cells()).collect();
        let mut playback = Playback::new(&self.puzzle.0.puzzle, self.moves.metric());
        self.moves.iter().map(move |next| {
            let (slide, label) = (playback.describe(next), &labels.start[origins[next.from()]]);
            playback.play_on(next, &mut origins);
            Move {
                tile: label.as_str().map_or_else(|| label.to_string(), str::to_owned),
                direction: slide.direction,
                from: shape.locate(slide.from),
                to: shape.locate(slide.to),
                count: slide.count,
                path: slide.steps().to_vec(),
            }
        })
    }
}

/// One move of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The label of the piece that moves. In a run it is the one pushed, which is farthest from the blank.
    pub tile: String,
    /// The way that it sets out.
    pub direction: Direction,
    /// The row and column of its first cell before the move, from 0 at the top left.
    pub from: (usize, usize),
    /// Those after the move.
    pub to: (usize, usize),
    /// The number of tiles shifted.
    pub count: usize,
    /// Its way, a cell at a time.
    pub path: Vec<Direction>,
}

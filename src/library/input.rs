//! What a caller hands to the solver.

use std::sync::Arc;
use std::time::Duration;

use crate::notation::{Overrides, ReadError, Reading, read_puzzle};
use crate::puzzle::{Metric, Pieces};

/// A start, and the goal to reach from it.
#[derive(Clone, Debug)]
pub struct Puzzle(pub(super) Arc<Reading>);

impl Puzzle {
    /// Reads boards as people type them: rows split by `/` or by lines, and cells by spaces, commas or nothing.
    ///
    /// A blank is `.`, `_` or `0`, and a wall is `#`. In the goal, `*` accepts anything. The goal may also be a
    /// name: `ordered`, `blank_first` or `snail`.
    ///
    /// ```
    /// use slide_solver::Puzzle;
    ///
    /// assert!(Puzzle::parse("1 2 3\n4 0 6\n7 5 8", "ordered").is_ok());
    /// assert!(Puzzle::parse("RRG/G.B", "***/RGB").is_ok());
    /// ```
    ///
    /// # Errors
    /// If a board cannot be read, could be read in two ways, or does not fit the other.
    pub fn parse(start: &str, goal: &str) -> Result<Self, ParseError> {
        Self::parse_as(Pieces::Tiles, start, goal)
    }

    /// Reads boards of blocks or cars, in which a piece is all the cells with one label. The goal may be the name
    /// `exit`, which takes the largest block to the middle of the bottom edge, or the car `X` or `A` to its way out.
    ///
    /// ```
    /// use slide_solver::{Options, Pieces, Puzzle, Solver};
    ///
    /// let klotski = Puzzle::parse_as(Pieces::Blocks, "ABBC/ABBC/DEEF/DGHF/I..J", "exit")?;
    /// let outcome = Solver::default().solve(&klotski, &Options::default());
    /// assert_eq!(outcome.solution().unwrap().length(), 81);
    /// # Ok::<(), slide_solver::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Puzzle::parse`], and if a label does not draw one piece.
    pub fn parse_as(pieces: Pieces, start: &str, goal: &str) -> Result<Self, ParseError> {
        let reading = read_puzzle(&start.into(), &goal.into(), &Overrides { pieces, ..Overrides::default() });
        reading.map(|reading| Self(Arc::new(reading))).map_err(ParseError)
    }
}

/// Why two boards make no puzzle. Its message says what is wrong and where, for a person.
///
/// ```
/// let error = slide_solver::Puzzle::parse("ABC/.DE/FGH", "***/***/HGZ").unwrap_err();
/// assert!(error.to_string().contains('Z'));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(ReadError);

/// How to solve. The default allows 2 seconds, and counts tiles by [`Single`](Metric::Single), blocks by
/// [`Piece`](Metric::Piece) and cars by [`Straight`](Metric::Straight).
///
/// ```
/// use std::time::Duration;
/// use slide_solver::{Metric, Options, Puzzle, Solver};
///
/// let options = Options::default().metric(Metric::Multi).time_limit(Duration::from_secs(10));
/// let outcome = Solver::default().solve(&Puzzle::parse("123/456/.78", "ordered")?, &options);
/// assert_eq!(outcome.solution().unwrap().length(), 1);
/// # Ok::<(), slide_solver::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) metric: Option<Metric>,
    pub(super) time_limit: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { metric: None, time_limit: Duration::from_secs(2) }
    }
}

impl Options {
    /// Sets how moves are counted.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Sets the time allowed. A puzzle that is not proven by then gets the best solution found.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }
}

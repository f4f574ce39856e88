//! The parts of a reply that `/solve` and `/hint` share.

use std::io;
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::json::{Tag, json_by_serde, json_object, write_line};
use super::sink::Sink;
use super::stats::Stats;
use super::views::{BoardView, GoalView};
use crate::api::ending::Ending;
use crate::api::schemas::{Cell, Rows};
use crate::budget::Stop;
use crate::notation::Reading;
use crate::puzzle::solvability::Obstacle;
use crate::puzzle::{Metric, Pieces, Puzzle};
use crate::service::Trace;
use crate::solver::{Answer, Shortfall, Solution};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SolvedStatus {
    Solved,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum UnsolvableStatus {
    Unsolvable,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TimeoutStatus {
    Timeout,
}

json_by_serde!(SolvedStatus, UnsolvableStatus, TimeoutStatus);

/// What every outcome says of its search.
#[derive(Clone, Copy)]
pub struct Facts {
    pub metric: Metric,
    pub cached: bool,
    pub stats: Option<Stats>,
    pub elapsed_ms: f64,
}

#[derive(ToSchema)]
pub struct Common<'a> {
    pieces: Pieces,
    metric: Metric,
    /// The start, as it was read.
    #[schema(value_type = Rows)]
    start: BoardView<'a>,
    /// The goal, as it was read. Of several, the one that is reached, or else the first.
    #[schema(value_type = Rows)]
    goal: GoalView<'a>,
    /// Its place in `goals`, from 0. Null unless it is reached.
    goal_index: Option<usize>,
    /// The cell that was read as the blank.
    #[schema(value_type = Cell)]
    blank: &'a Value,
    /// Sentences on input that is valid but probably not meant. It is empty as a rule.
    warnings: &'a [String],
    /// Null unless it was asked for.
    stats: Option<Stats>,
    /// Whether the answer came from the cache or the shared store.
    cached: bool,
    /// The time from the request's arrival to the beginning of the reply.
    elapsed_ms: f64,
}

json_object!(Common<'_> { pieces, metric, start, goal, goal_index, blank, warnings, stats, cached, elapsed_ms });

impl<'a> Common<'a> {
    pub fn new(
        reading: &'a Reading,
        goal_index: Option<usize>,
        Facts { metric, cached, stats, elapsed_ms }: Facts,
    ) -> Self {
        let (shape, labels) = (reading.puzzle.shape(), &reading.labels);
        let (start, goal) =
            (BoardView(shape, &labels.start), GoalView(reading, &labels.goals[goal_index.unwrap_or(0)]));
        Self {
            pieces: reading.puzzle.pieces(),
            metric,
            start,
            goal,
            goal_index,
            blank: &labels.blank,
            warnings: &reading.warnings,
            stats,
            cached,
            elapsed_ms,
        }
    }
}

impl Stats {
    /// `reached` is the index of the goal that is reached.
    pub async fn new(trace: &Trace, puzzle: &Puzzle, reached: Result<usize, &Unsolved>) -> Self {
        let (nodes, method) = trace.work().await;
        let method = method.filter(|_| !matches!(reached, Err(Unsolved::Timeout { .. })));
        Self { nodes, method, manhattan: puzzle.manhattan(reached.unwrap_or(0)) }
    }
}

pub fn elapsed_ms(arrived: Instant) -> f64 {
    arrived.elapsed().as_micros() as f64 / 1e3
}

/// It is proven that no solution exists.
#[derive(ToSchema)]
pub struct Unsolvable<'a> {
    #[schema(inline)]
    status: UnsolvableStatus,
    /// `parity`; `order`, when tiles cannot pass each other; or `unreachable`, for any other proof.
    #[schema(pattern = "^(parity|order|unreachable)$")]
    reason: &'a str,
    /// The proof, for a person.
    detail: &'a str,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

json_object!(Unsolvable<'_> { status, reason, detail, ..common });

/// Neither a solution nor a proof was found within the time or the memory.
#[derive(ToSchema)]
pub struct Timeout<'a> {
    #[schema(inline)]
    status: TimeoutStatus,
    /// No solution is shorter.
    lower_bound: u32,
    /// What ran out, for a person.
    detail: &'a str,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

json_object!(Timeout<'_> { status, lower_bound, detail, ..common });

/// An outcome without a solution, in the words of the request.
pub enum Unsolved {
    Unsolvable { reason: &'static str, detail: String },
    Timeout { lower_bound: u32, detail: String },
}

impl Unsolved {
    pub fn sift(answer: Answer, reading: &Reading) -> Result<Solution, Self> {
        match answer {
            Answer::Solved(solution) => Ok(solution),
            Answer::Unsolvable(obstacle) => Err(Self::proven(&obstacle, reading)),
            Answer::Timeout { lower_bound, shortfall } => Err(Self::stopped(lower_bound, shortfall)),
        }
    }

    pub fn proven(obstacle: &Obstacle, reading: &Reading) -> Self {
        Self::Unsolvable { reason: obstacle.reason(), detail: reading.explain(obstacle) }
    }

    pub fn stopped(lower_bound: u32, shortfall: Shortfall) -> Self {
        let detail = match shortfall {
            Shortfall::Stopped(stop) => TimeoutStatus::explain(stop, "a solution was found"),
            Shortfall::TooLong(moves) => {
                TimeoutStatus::explain(Stop::Memory, &format!("a solution of {moves} moves could be sent"))
            }
        };
        Self::Timeout { lower_bound, detail }
    }

    pub fn detail(&self) -> &str {
        let (Self::Unsolvable { detail, .. } | Self::Timeout { detail, .. }) = self;
        detail
    }

    pub fn write_json(&self, sink: &mut Sink, tag: Option<&Tag>, common: Common) -> io::Result<()> {
        let detail = self.detail();
        match *self {
            Self::Unsolvable { reason, .. } => write_line(
                sink,
                tag,
                &Unsolvable { status: UnsolvableStatus::Unsolvable, reason, detail, common },
            ),
            Self::Timeout { lower_bound, .. } => write_line(
                sink,
                tag,
                &Timeout { status: TimeoutStatus::Timeout, lower_bound, detail, common },
            ),
        }
    }
}

impl Ending {
    /// `outcome` tells of a solution whether it is proven shortest.
    pub fn of_search(outcome: Result<bool, &Unsolved>, cached: bool) -> Self {
        let name = match outcome {
            Ok(true) => "optimal",
            Ok(false) => "unproven",
            Err(Unsolved::Unsolvable { .. }) => Self::UNSOLVABLE,
            Err(Unsolved::Timeout { .. }) => Self::TIMEOUT,
        };
        Self { cached, ..Self::new(name) }
    }
}

impl TimeoutStatus {
    /// `aim` ends the sentence "Time ran out before ...".
    pub fn explain(stop: Stop, aim: &str) -> String {
        match stop {
            Stop::Time => format!("Time ran out before {aim}. A larger `time_limit_ms` may help."),
            Stop::Memory => {
                format!("Memory ran out before {aim}. More `--memory` may help.")
            }
            Stop::Cancelled => {
                format!("The search was stopped before {aim}, as the solver is shutting down. Try again.")
            }
        }
    }
}

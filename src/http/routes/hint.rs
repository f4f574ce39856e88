//! `POST /hint`.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::app::App;
use crate::http::error::ApiError;
use crate::http::observe::Ending;
use crate::http::reply::{
    self, Common, Encoded, MoveView, Reply, Sink, SolvedStatus, Timeout, Unsolvable, Unsolved,
};
use crate::http::request::{self, Admitted, Boards, Fields, Rules, TimeLimit};
use crate::http::schemas::{Refusals, field_names};
use crate::notation::Reading;
use crate::puzzle::Metric;
use crate::solver::BestMoves;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<HintRequest>);

#[derive(ToSchema)]
struct HintRequest {
    #[serde(flatten)]
    #[schema(inline)]
    puzzle: Boards,
    #[serde(flatten)]
    #[schema(inline)]
    time: TimeLimit,
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum HintReply<'a> {
    Solved(Hint<'a>),
    Unsolvable(Unsolvable<'a>),
    Timeout(Timeout<'a>),
}

/// How far the goal is, and the moves that lead toward it.
#[derive(Serialize, ToSchema)]
struct Hint<'a> {
    #[schema(inline)]
    status: SolvedStatus,
    /// The moves left: exact if `optimal`, and otherwise an upper bound.
    distance: usize,
    /// Whether it is proven that no solution is shorter.
    optimal: bool,
    /// No solution is shorter.
    lower_bound: u32,
    /// Each move that begins a shortest solution. There is none at the goal.
    best_moves: Vec<MoveView<'a>>,
    /// False when time allowed only some of them, or only the first move of the best solution found.
    complete: bool,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

/// Get the best next moves
///
/// Gives a player a hint without giving the solution away.
#[utoipa::path(post, path = "/hint", tag = "Puzzles",
    request_body(content = HintRequest, examples(
        ("eight" = (summary = "An 8-puzzle", value = json!({"start": "724/5.6/831", "goal": "ordered"}))),
    )),
    responses((status = 200, description = "The puzzle was read.", body = HintReply), Refusals),
)]
pub async fn hint(State(app): State<Arc<App>>, body: Body) -> Result<Response, ApiError> {
    let service = &app.service;
    let read = |fields: &mut Fields| {
        let (puzzle, time) = (Boards::take(fields)?, TimeLimit::take(fields, app.max_time_ms)?);
        let request = HintRequest { puzzle, time, rules: Rules::take(fields)? };
        Ok(((request.rules.metric(), request.time), request.puzzle.read(&request.rules)?))
    };
    let Admitted { options: (metric, time), reading, arrived, mut memory } =
        request::admit(service, body, &FIELDS, read).await?;
    let time = time.since(arrived);
    let served = service.solve(&reading.puzzle, metric, time, &mut memory).await?;
    let outcome = match Unsolved::sift(served.answer, &reading) {
        Ok(solution) => {
            let best = service.best_moves(&reading.puzzle, &solution, time).await?;
            Ok(Found {
                distance: solution.moves.len(),
                lower_bound: solution.lower_bound,
                goal_index: solution.moves.goal_index(),
                best,
            })
        }
        Err(unsolved) => Err(unsolved),
    };
    let (cached, elapsed_ms) = (served.cached, reply::elapsed_ms(arrived));
    reply::send(Report { reading, metric, outcome, cached, elapsed_ms }, memory)
}

struct Found {
    distance: usize,
    lower_bound: u32,
    goal_index: usize,
    best: BestMoves,
}

impl Found {
    fn is_optimal(&self) -> bool {
        self.distance == self.lower_bound as usize
    }
}

struct Report {
    reading: Reading,
    metric: Metric,
    outcome: Result<Found, Unsolved>,
    cached: bool,
    elapsed_ms: f64,
}

impl Reply for Report {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn moves(&self) -> usize {
        self.outcome.as_ref().map_or(0, |found| found.best.moves.len())
    }

    fn ending(&self) -> Ending {
        Ending::of_search(self.outcome.as_ref().map(Found::is_optimal), self.cached)
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let goal_index = self.outcome.as_ref().ok().map(|found| found.goal_index);
        let common = Common::new(&self.reading, self.metric, goal_index, self.cached, self.elapsed_ms);
        let start = Encoded::new(&self.reading);
        sink.json(&match &self.outcome {
            Ok(found) => HintReply::Solved(Hint {
                status: SolvedStatus::Solved,
                distance: found.distance,
                optimal: found.is_optimal(),
                lower_bound: found.lower_bound,
                best_moves: start.first_moves(&found.best.moves, self.metric),
                complete: found.best.complete,
                common,
            }),
            Err(unsolved) => unsolved.view(common, HintReply::Unsolvable, HintReply::Timeout),
        })
    }
}

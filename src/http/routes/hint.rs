//! `POST /hint`.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::ending::Ending;
use crate::api::error::ApiError;
use crate::api::reply::{
    self, Common, Encoded, Facts, MoveView, Outgoing, Reply, Sink, SolvedStatus, Stats, Timeout, Unsolvable,
    Unsolved,
};
use crate::api::request::{self, Admitted, Boards, Fields, Measuring, Rules, TimeLimit};
use crate::api::schemas::field_names;
use crate::http::app::App;
use crate::http::media::JSON;
use crate::http::refusals::Refusals;
use crate::http::{body, respond};
use crate::notation::Reading;
use crate::service::Trace;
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
    measuring: Measuring,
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
        let request =
            HintRequest { puzzle, time, measuring: Measuring::take(fields)?, rules: Rules::take(fields)? };
        Ok(((request.rules.metric(), request.time, request.measuring), request.puzzle.read(&request.rules)?))
    };
    let received = body::request(service, body).await?;
    let Admitted { options: (metric, time, measuring), reading, arrived, mut memory } =
        request::admit(service, received, &FIELDS, read).await?;
    let (time, trace) = (measuring.apply(time.since(arrived)), Trace::default());
    let served = service.solve((&reading.puzzle, metric), time, &trace, &mut memory).await?;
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
    let mut stats = None;
    if measuring.wants_stats() {
        stats =
            Some(Stats::new(&trace, &reading.puzzle, outcome.as_ref().map(|found| found.goal_index)).await);
    }
    let facts = Facts { metric, cached: served.cached, stats, elapsed_ms: reply::elapsed_ms(arrived) };
    Ok(respond::send(Outgoing::new(Report { reading, outcome, facts }, memory)?, JSON))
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
    outcome: Result<Found, Unsolved>,
    facts: Facts,
}

impl Reply for Report {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn moves(&self) -> usize {
        self.outcome.as_ref().map_or(0, |found| found.best.moves.len())
    }

    fn ending(&self) -> Ending {
        Ending::of_search(self.outcome.as_ref().map(Found::is_optimal), self.facts.cached)
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let goal_index = self.outcome.as_ref().ok().map(|found| found.goal_index);
        let common = Common::new(&self.reading, goal_index, self.facts);
        let start = Encoded::new(&self.reading);
        sink.json(&match &self.outcome {
            Ok(found) => HintReply::Solved(Hint {
                status: SolvedStatus::Solved,
                distance: found.distance,
                optimal: found.is_optimal(),
                lower_bound: found.lower_bound,
                best_moves: start.first_moves(&found.best.moves, self.facts.metric),
                complete: found.best.complete,
                common,
            }),
            Err(unsolved) => unsolved.view(common, HintReply::Unsolvable, HintReply::Timeout),
        })
    }
}

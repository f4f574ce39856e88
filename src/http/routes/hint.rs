//! `POST /hint`.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::response::Response;
use utoipa::ToSchema;

use crate::api::ending::Ending;
use crate::api::error::ApiError;
use crate::api::reply::{
    self, Common, Encoded, Facts, MoveView, Outgoing, Reply, Sink, SolvedStatus, Stats, Streamed, Timeout,
    Unsolvable, Unsolved, json_object, write_line,
};
use crate::api::request::{self, Admitted, Boards, Fields, KnownSolution, Measuring, Rules, TimeLimit};
use crate::api::schemas::field_names;
use crate::http::app::App;
use crate::http::media::JSON;
use crate::http::refusals::Refusals;
use crate::http::{body, respond};
use crate::notation::{Plan, Reading};
use crate::service::{Advice, Trace};

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<HintRequest>);

#[derive(ToSchema)]
struct HintRequest {
    #[serde(flatten)]
    #[schema(inline)]
    puzzle: Boards,
    #[serde(flatten)]
    #[schema(inline)]
    known: KnownSolution,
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

#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only a schema")]
enum HintReply<'a> {
    Solved(Hint<'a>),
    Unsolvable(Unsolvable<'a>),
    Timeout(Timeout<'a>),
}

/// How far the goal is, and the moves that lead toward it.
#[derive(ToSchema)]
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
    /// The rest of a solution after the first of `best_moves`. Send it as `known` once that move is played.
    #[schema(value_type = String)]
    plan: Streamed<'a>,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

json_object!(Hint<'_> { status, distance, optimal, lower_bound, best_moves, complete, plan, ..common });

/// Get the best next moves
///
/// Gives a player a hint. Whoever plays one of `best_moves` is next told a `distance` that is at least one less.
/// To keep that across replicas and restarts, send `plan` back as `known`.
#[utoipa::path(post, path = "/hint", tag = "Puzzles",
    request_body(content = HintRequest, examples(
        ("eight" = (summary = "An 8-puzzle", value = json!({"start": "724/5.6/831", "goal": "ordered"}))),
    )),
    responses((status = 200, description = "The puzzle was read.", body = HintReply), Refusals),
)]
pub async fn hint(State(app): State<Arc<App>>, sent: Request) -> Result<Response, ApiError> {
    let service = &app.service;
    let read = |fields: &mut Fields| {
        let (puzzle, time) = (Boards::take(fields)?, TimeLimit::take(fields, app.max_time_ms)?);
        let (known, measuring) = (KnownSolution::take(fields)?, Measuring::take(fields)?);
        let request = HintRequest { puzzle, known, time, measuring, rules: Rules::take(fields)? };
        let (mut reading, metric) = (request.puzzle.read(&request.rules)?, request.rules.metric());
        let known = request.known.read(&mut reading, metric, &service.replies)?;
        Ok(((metric, request.time, request.measuring, known), reading))
    };
    let received = body::request(service, sent).await?;
    let Admitted { options: (metric, time, measuring, known), reading, arrived, mut memory } =
        request::admit(service, received, &FIELDS, read).await?;
    let (time, trace) = (measuring.apply(time.since(arrived)), Trace::default());
    let served =
        service.solve((&reading.puzzle, metric), known.as_deref(), time, &trace, &mut memory).await?;
    let outcome = match Unsolved::sift(served.answer, &reading) {
        Ok(solution) => {
            let best = service.advise(&reading.puzzle, &solution, time).await?;
            Ok(Found {
                distance: solution.moves.len(),
                lower_bound: solution.lower_bound,
                goal_index: best.plan.goal_index(),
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
    best: Advice,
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
        self.outcome.as_ref().map_or(0, |found| found.best.moves.len() + found.distance)
    }

    fn ending(&self) -> Ending {
        Ending::of_search(self.outcome.as_ref().map(Found::is_optimal), self.facts.cached)
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let goal_index = self.outcome.as_ref().ok().map(|found| found.goal_index);
        let common = Common::new(&self.reading, goal_index, self.facts);
        let (reading, metric) = (&self.reading, self.facts.metric);
        let found = match &self.outcome {
            Ok(found) => found,
            Err(unsolved) => return unsolved.write_json(sink, None, common),
        };
        write_line(
            sink,
            None,
            &Hint {
                status: SolvedStatus::Solved,
                distance: found.distance,
                optimal: found.is_optimal(),
                lower_bound: found.lower_bound,
                best_moves: Encoded::new(reading).first_moves(&found.best.moves, metric),
                complete: found.best.complete,
                plan: Streamed(&Plan { reading, moves: found.best.plan.iter(), metric }),
                common,
            },
        )
    }
}

//! `POST /solve`.

mod report;
mod staged;

use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::response::Response;
use utoipa::ToSchema;

use crate::http::app::App;
use crate::http::error::ApiError;
use crate::http::reply::{self, Unsolved};
use crate::http::request::{self, Admitted, Boards, Fields, Rules, Stages, TimeLimit};
use crate::http::schemas::{self, Refusals, field_names};
use report::{Found, Report, SolveReply};

const MOST_SOLUTIONS: u64 = 1000;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<SolveRequest>);

#[derive(ToSchema)]
struct SolveRequest {
    #[serde(flatten)]
    #[schema(inline)]
    puzzle: Boards,
    /// Asks for a solution that a person can follow.
    #[schema(value_type = schemas::Stages, required = false)]
    stages: Option<Stages>,
    #[serde(flatten)]
    #[schema(inline)]
    options: Options,
}

#[derive(ToSchema)]
struct Options {
    #[serde(flatten)]
    #[schema(inline)]
    time: TimeLimit,
    /// `false` makes the reply's `boards` null.
    #[schema(default = true)]
    boards: Option<bool>,
    /// `false` makes the reply's `moves` null.
    #[schema(default = true)]
    moves: Option<bool>,
    /// Above 0, counts all the shortest solutions and lists up to this many.
    #[schema(maximum = 1000, default = 0)]
    max_solutions: Option<u64>,
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
}

impl SolveRequest {
    fn take(fields: &mut Fields, most_ms: u64) -> Result<Self, ApiError> {
        let puzzle = Boards::take(fields)?;
        let options = Options {
            time: TimeLimit::take(fields, most_ms)?,
            boards: fields.flag("boards")?,
            moves: fields.flag("moves")?,
            max_solutions: fields.whole_number("max_solutions", 0..=MOST_SOLUTIONS)?,
            rules: Rules::take(fields)?,
        };
        Ok(Self { puzzle, stages: Stages::take(fields)?, options })
    }
}

/// Solve a puzzle
///
/// Returns the shortest solution that can be found in the time allowed, and says whether it is proven
/// shortest. Every puzzle that can be read gets status 200, with one of three outcomes.
///
/// With `Accept: text/plain`, the answer is drawn for a terminal.
#[utoipa::path(post, path = "/solve", tag = "Puzzles",
    request_body(content = SolveRequest, examples(
        ("bottom_row" = (summary = "Reverse the bottom row", value = json!({"start": ["ABC", ".DE", "FGH"], "goal": ["***", "***", "HGF"]}))),
        ("named_goal" = (summary = "An 8-puzzle, without boards", value = json!({"start": [[7, 2, 4], [5, 0, 6], [8, 3, 1]], "goal": "ordered", "boards": false}))),
        ("unsolvable" = (summary = "Two tiles swapped", value = json!({"start": "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 .", "goal": "ordered"}))),
        ("count" = (summary = "Is the solution unique?", value = json!({"start": "413/.25", "goal": "ordered", "metric": "multi", "max_solutions": 2}))),
        ("blocks" = (summary = "Klotski", value = json!({"pieces": "blocks", "start": "ABBC/ABBC/DEEF/DGHF/I..J", "goal": "exit", "boards": false}))),
        ("cars" = (summary = "Rush Hour", value = json!({"pieces": "cars", "start": "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", "goal": "exit", "boards": false}))),
        ("stages" = (summary = "A row at a time", value = json!({"start": "724/5.6/831", "goal": "ordered", "stages": "rows", "boards": false}))),
    )),
    responses(
        (status = 200, description = "The puzzle was read.", content(
            (SolveReply = "application/json", example = json!({
                "status": "solved", "length": 1, "optimal": true, "lower_bound": 1,
                "moves": [{"tile": 3, "direction": "left", "from": [1, 1], "to": [1, 0], "count": 1}],
                "notation": {"tiles": "L", "blank": "R", "pieces": null}, "boards": [[[1, 2], [0, 3]], [[1, 2], [3, 0]]],
                "boards_omitted": null, "solutions": null, "stages": null, "pieces": "tiles", "metric": "single", "start": [[1, 2], [0, 3]],
                "goal": [[1, 2], [3, 0]], "goal_index": 0, "blank": 0, "cached": false, "elapsed_ms": 0.05
            })),
            (String = "text/plain", example = "1 move, proven shortest.\n\n1 2\n0 3\n\n1. 3 left\n1 2\n3 0\n"),
        )),
        Refusals,
    ),
)]
pub async fn solve(State(app): State<Arc<App>>, request: Request) -> Result<Response, ApiError> {
    let (service, as_text) = (&app.service, reply::prefers_text(request.headers()));
    let read = |fields: &mut Fields| {
        let SolveRequest { puzzle, stages, options } = SolveRequest::take(fields, app.max_time_ms)?;
        let reading = puzzle.read(&options.rules)?;
        let stages =
            stages.map(|stages| stages.read(&reading, &puzzle.overrides(&options.rules))).transpose()?;
        Ok(((options, stages), reading))
    };
    let Admitted { options: (options, stages), reading, arrived, mut memory } =
        request::admit(service, request.into_body(), &FIELDS, read).await?;
    let (metric, time) = (options.rules.metric(), options.time.since(arrived));
    let most = options.max_solutions.unwrap_or(0) as usize;
    let (outcome, cached) = if let Some(stages) = stages {
        (Box::pin(staged::solve(service, (&reading, metric), stages, most, time, &mut memory)).await?, false)
    } else {
        let served = service.solve(&reading.puzzle, metric, time, &mut memory).await?;
        let outcome = match Unsolved::sift(served.answer, &reading) {
            Ok(solution) => {
                let solutions = service.count(&reading.puzzle, &solution, most, time).await?;
                let (moves, lower_bound) = (solution.moves, solution.lower_bound);
                Ok(Found { moves, lower_bound, solutions, stages: Vec::new(), stage_goals: Vec::new() })
            }
            Err(unsolved) => Err(unsolved),
        };
        (outcome, served.cached)
    };
    let (wants_moves, wants_boards) = (options.moves.unwrap_or(true), options.boards.unwrap_or(true));
    let elapsed_ms = reply::elapsed_ms(arrived);
    reply::send(
        Report { reading, metric, outcome, wants_moves, wants_boards, as_text, cached, elapsed_ms },
        memory,
    )
}

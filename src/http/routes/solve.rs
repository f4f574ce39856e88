//! `POST /solve`.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::app::App;
use crate::http::error::ApiError;
use crate::http::observe::Ending;
use crate::http::reply::{
    self, Common, Encoded, MoveView, Played, Positions, Reply, Shown, Sink, SolvedStatus, Streamed, Timeout,
    Unsolvable, Unsolved,
};
use crate::http::request::{self, Admitted, Boards, Fields, Rules, TimeLimit};
use crate::http::schemas::{Refusals, Rows, field_names};
use crate::notation::{Directions, Reading, spell_moves};
use crate::puzzle::Metric;
use crate::search::count;
use crate::solver::Replayed;

const MOST_SOLUTIONS: u64 = 1000;
const MOST_BOARD_CELLS: usize = 2_000_000;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<SolveRequest>);

#[derive(ToSchema)]
struct SolveRequest {
    #[serde(flatten)]
    #[schema(inline)]
    puzzle: Boards,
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
        Ok(Self { puzzle, options })
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum SolveReply<'a> {
    Solved(Solved<'a>),
    Unsolvable(Unsolvable<'a>),
    Timeout(Timeout<'a>),
}

/// A solution, which has been replayed on the board.
#[derive(Serialize, ToSchema)]
struct Solved<'a> {
    #[schema(inline)]
    status: SolvedStatus,
    /// The number of moves.
    length: usize,
    /// Whether it is proven that no solution is shorter.
    optimal: bool,
    /// No solution is shorter. It equals `length` just when `optimal` is true.
    lower_bound: u32,
    /// The moves, in order.
    #[schema(value_type = Option<Vec<MoveView>>)]
    moves: Option<Played<'a>>,
    /// The moves as letters. Null on a board with several blanks.
    notation: Option<Notation<'a>>,
    /// The start, and the board after each move. Null past 2,000,000 cells in all.
    #[schema(value_type = Option<Vec<Rows>>)]
    boards: Option<Positions<'a>>,
    /// Why `boards` is null, if it was asked for.
    boards_omitted: Option<&'a str>,
    /// Null unless `max_solutions` is above 0 and `optimal` is true.
    solutions: Option<Solutions<'a>>,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

#[derive(Serialize, ToSchema)]
struct Notation<'a> {
    /// The tiles' directions with repeats, such as `UL2D`.
    #[schema(value_type = String)]
    tiles: Streamed<'a>,
    /// The blank's directions, a letter a step, such as `DRRU`.
    #[schema(value_type = String)]
    blank: Streamed<'a>,
}

#[derive(Serialize, ToSchema)]
struct Solutions<'a> {
    /// The number of shortest sequences of moves.
    count: u64,
    /// False when `count` is only a lower bound: time ran out, or it passed 2^53.
    exact: bool,
    /// Up to `max_solutions` of them.
    #[schema(value_type = Vec<Vec<MoveView>>)]
    moves: Vec<Played<'a>>,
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
    )),
    responses(
        (status = 200, description = "The puzzle was read.", content(
            (SolveReply = "application/json", example = json!({
                "status": "solved", "length": 1, "optimal": true, "lower_bound": 1,
                "moves": [{"tile": 3, "direction": "left", "from": [1, 1], "to": [1, 0], "count": 1}],
                "notation": {"tiles": "L", "blank": "R"}, "boards": [[[1, 2], [0, 3]], [[1, 2], [3, 0]]],
                "boards_omitted": null, "solutions": null, "metric": "single", "start": [[1, 2], [0, 3]],
                "goal": [[1, 2], [3, 0]], "blank": 0, "cached": false, "elapsed_ms": 0.05
            })),
            (String = "text/plain", example = "1 move, proven shortest.\n\n1 2\n0 3\n\n1. 3 left\n1 2\n3 0\n"),
        )),
        Refusals,
    ),
)]
pub async fn solve(State(app): State<Arc<App>>, request: Request) -> Result<Response, ApiError> {
    let (service, as_text) = (&app.service, reply::prefers_text(request.headers()));
    let read = |fields: &mut Fields| {
        let SolveRequest { puzzle, options } = SolveRequest::take(fields, app.max_time_ms)?;
        puzzle.read(&options.rules).map(|reading| (options, reading))
    };
    let Admitted { options, reading, arrived, mut memory } =
        request::admit(service, request.into_body(), &FIELDS, read).await?;
    let (metric, time) = (options.rules.metric(), options.time.since(arrived));
    let served = service.solve(&reading.puzzle, metric, time, &mut memory).await?;
    let outcome = match Unsolved::sift(served.answer, &reading) {
        Ok(solution) => {
            let most = options.max_solutions.unwrap_or(0) as usize;
            let solutions = service.count(&reading.puzzle, &solution, most, time).await?;
            Ok(Found { moves: solution.moves, lower_bound: solution.lower_bound, solutions })
        }
        Err(unsolved) => Err(unsolved),
    };
    let (wants_moves, wants_boards) = (options.moves.unwrap_or(true), options.boards.unwrap_or(true));
    let (cached, elapsed_ms) = (served.cached, reply::elapsed_ms(arrived));
    reply::send(
        Report { reading, metric, outcome, wants_moves, wants_boards, as_text, cached, elapsed_ms },
        memory,
    )
}

struct Found {
    moves: Replayed,
    lower_bound: u32,
    solutions: Option<count::Solutions<Replayed>>,
}

struct Report {
    reading: Reading,
    metric: Metric,
    outcome: Result<Found, Unsolved>,
    wants_moves: bool,
    wants_boards: bool,
    as_text: bool,
    cached: bool,
    elapsed_ms: f64,
}

impl Reply for Report {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn moves(&self) -> usize {
        let copies =
            |found: &Found| 1 + found.solutions.as_ref().map_or(0, |solutions| solutions.listed.len());
        self.outcome.as_ref().map_or(0, |found| found.moves.len() * copies(found))
    }

    fn media_type(&self) -> &'static str {
        if self.as_text { reply::TEXT } else { reply::JSON }
    }

    fn ending(&self) -> Ending {
        let is_optimal = |found: &Found| found.moves.len() == found.lower_bound as usize;
        Ending::of_search(self.outcome.as_ref().map(is_optimal), self.cached)
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let common = Common::new(&self.reading, self.metric, self.cached, self.elapsed_ms);
        let found = match &self.outcome {
            Ok(found) => found,
            Err(unsolved) if self.as_text => return reply::write_unsolved(sink, &self.reading, unsolved),
            Err(unsolved) => {
                return sink.json(&unsolved.view(common, SolveReply::Unsolvable, SolveReply::Timeout));
            }
        };
        let boards_omitted = self.boards_omitted(found);
        let shown = Shown {
            moves: &found.moves,
            lower_bound: found.lower_bound,
            solutions: found.solutions.as_ref(),
            shows_moves: self.wants_moves,
            shows_boards: self.wants_boards && boards_omitted.is_none(),
            boards_omitted: boards_omitted.as_deref(),
        };
        if self.as_text {
            reply::write_solution(sink, &self.reading, &shown)
        } else {
            self.write_solved(sink, &shown, common)
        }
    }
}

impl Report {
    fn boards_omitted(&self, found: &Found) -> Option<String> {
        let (boards, cells) = (found.moves.len() + 1, self.reading.puzzle.shape().cells());
        (self.wants_boards && boards * cells > MOST_BOARD_CELLS).then(|| {
            format!(
                "The boards are left out: {boards} of {cells} cells would pass the limit of {MOST_BOARD_CELLS} \
                 cells. Play the moves on the start to get them."
            )
        })
    }

    fn write_solved(&self, sink: &mut Sink, shown: &Shown, common: Common) -> io::Result<()> {
        let (start, moves) = (&Encoded::new(&self.reading), shown.moves);
        let spell = |whose| spell_moves(&self.reading.puzzle, moves.iter(), self.metric, whose);
        let spelled = spell(Directions::Tiles).zip(spell(Directions::Blank));
        sink.json(&SolveReply::Solved(Solved {
            status: SolvedStatus::Solved,
            length: moves.len(),
            optimal: moves.len() == shown.lower_bound as usize,
            lower_bound: shown.lower_bound,
            moves: shown.shows_moves.then_some(Played(start, moves)),
            notation: spelled
                .as_ref()
                .map(|(tiles, blank)| Notation { tiles: Streamed(tiles), blank: Streamed(blank) }),
            boards: shown.shows_boards.then_some(Positions(start, moves)),
            boards_omitted: shown.boards_omitted,
            solutions: shown.solutions.map(|solutions| Solutions {
                count: solutions.count,
                exact: solutions.exact,
                moves: solutions.listed.iter().map(|moves| Played(start, moves)).collect(),
            }),
            common,
        }))
    }
}

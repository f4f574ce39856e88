//! The reply of `/solve`.

use std::io;

use serde::Serialize;
use utoipa::ToSchema;

use crate::http::observe::Ending;
use crate::http::reply::{
    self, Common, Encoded, GoalView, MoveView, Played, Positions, Reply, Shown, ShownStage, Sink,
    SolvedStatus, Streamed, Timeout, Unsolvable, Unsolved,
};
use crate::http::schemas::Rows;
use crate::notation::{Directions, GoalLabels, Reading, spell_cards, spell_moves};
use crate::puzzle::Metric;
use crate::search::count;
use crate::solver::{self, Replayed};

const MOST_BOARD_CELLS: usize = 2_000_000;

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum SolveReply<'a> {
    Solved(Solved<'a>),
    Unsolvable(Unsolvable<'a>),
    Timeout(Timeout<'a>),
}

/// A solution, which has been replayed on the board.
#[derive(Serialize, ToSchema)]
pub struct Solved<'a> {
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
    /// The moves as letters. Null for tiles with several blanks, under `single` or `multi`.
    notation: Option<Notation<'a>>,
    /// The start, and the board after each move. Null past 2,000,000 cells in all.
    #[schema(value_type = Option<Vec<Rows>>)]
    boards: Option<Positions<'a>>,
    /// Why `boards` is null, if it was asked for.
    boards_omitted: Option<&'a str>,
    /// Null unless `max_solutions` is above 0 and `optimal` is true.
    solutions: Option<Solutions<'a>>,
    /// Null unless `stages` was sent. The last is to the goal itself.
    stages: Option<Vec<Stage<'a>>>,
    #[serde(flatten)]
    #[schema(inline)]
    common: Common<'a>,
}

#[derive(Serialize, ToSchema)]
struct Notation<'a> {
    /// The tiles' directions with repeats, such as `UL2D`. Null where there is `pieces`.
    #[schema(value_type = Option<String>)]
    tiles: Option<Streamed<'a>>,
    /// The blank's directions, a letter a step, such as `DRRU`. Null likewise.
    #[schema(value_type = Option<String>)]
    blank: Option<Streamed<'a>>,
    /// With blocks or cars, and under `straight` or `piece`: each move's label and path, such as `XR3 AU GDL`.
    #[schema(value_type = Option<String>)]
    pieces: Option<Streamed<'a>>,
}

#[derive(Serialize, ToSchema)]
struct Stage<'a> {
    /// What the board meets after this stage's moves.
    #[schema(value_type = Rows)]
    goal: GoalView<'a>,
    /// Its number of moves.
    length: usize,
    /// Whether it is proven that nothing shorter gets there from the board that the last stage left.
    optimal: bool,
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

pub struct Found {
    pub moves: Replayed,
    pub lower_bound: u32,
    pub solutions: Option<count::Solutions<Replayed>>,
    /// Empty unless it is in stages.
    pub stages: Vec<solver::Stage>,
    /// Those of all but the last.
    pub stage_goals: Vec<GoalLabels>,
}

pub struct Report {
    pub reading: Reading,
    pub metric: Metric,
    pub outcome: Result<Found, Unsolved>,
    pub wants_moves: bool,
    pub wants_boards: bool,
    pub as_text: bool,
    pub cached: bool,
    pub elapsed_ms: f64,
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
        let goal_index = self.outcome.as_ref().ok().map(|found| found.moves.goal_index());
        let common = Common::new(&self.reading, self.metric, goal_index, self.cached, self.elapsed_ms);
        let found = match &self.outcome {
            Ok(found) => found,
            Err(unsolved) if self.as_text => return reply::write_unsolved(sink, &self.reading, unsolved),
            Err(unsolved) => {
                return sink.json(&unsolved.view(common, SolveReply::Unsolvable, SolveReply::Timeout));
            }
        };
        let boards_omitted = self.boards_omitted(found);
        let goals = found.stage_goals.iter().chain([&self.reading.labels.goals[found.moves.goal_index()]]);
        let stages: Vec<_> =
            found.stages.iter().zip(goals).map(|(&stage, goal)| ShownStage { stage, goal }).collect();
        let shown = Shown {
            stages: &stages,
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
        let puzzle = &self.reading.puzzle;
        let spell = |whose| spell_moves(puzzle, moves.iter(), puzzle.tile_metric(self.metric)?, whose);
        let (tiles, blank) = (spell(Directions::Tiles), spell(Directions::Blank));
        let cards = spell_cards(&self.reading, moves.iter(), self.metric);
        let stages =
            shown.stages.iter().map(|&ShownStage { stage: solver::Stage { length, optimal }, goal }| Stage {
                goal: GoalView(&self.reading, goal),
                length,
                optimal,
            });
        sink.json(&SolveReply::Solved(Solved {
            status: SolvedStatus::Solved,
            length: moves.len(),
            optimal: moves.len() == shown.lower_bound as usize,
            lower_bound: shown.lower_bound,
            moves: shown.shows_moves.then_some(Played(start, moves)),
            notation: (tiles.is_some() || cards.is_some()).then(|| Notation {
                tiles: tiles.as_ref().map(|tiles| Streamed(tiles)),
                blank: blank.as_ref().map(|blank| Streamed(blank)),
                pieces: cards.as_ref().map(|cards| Streamed(cards)),
            }),
            stages: (!shown.stages.is_empty()).then(|| stages.collect()),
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

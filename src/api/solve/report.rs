//! The reply to a request to solve, in each format.

use std::fmt::Display;
use std::io::{self, Write};

use utoipa::ToSchema;

use crate::api::ending::Ending;
use crate::api::reply::{
    self, Common, Encoded, Facts, Format, GoalView, MoveView, Played, Positions, Reply, Row, Shown,
    ShownStage, Sink, SolvedStatus, Streamed, Tag, Timeout, Unsolvable, Unsolved, json_object, write_line,
};
use crate::api::schemas::{Position, Rows};
use crate::notation::{Directions, GoalLabels, Picture, Reading, count, spell_cards, spell_moves};
use crate::search;
use crate::solver::{self, Replayed};

const MOST_BOARD_CELLS: usize = 2_000_000;

#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only a schema")]
pub enum SolveReply<'a> {
    Solved(Solved<'a>),
    Unsolvable(Unsolvable<'a>),
    Timeout(Timeout<'a>),
}

/// A solution, which has been replayed on the board.
#[derive(ToSchema)]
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
    #[schema(value_type = Option<Vec<Position>>)]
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

#[derive(ToSchema)]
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

#[derive(ToSchema)]
struct Stage<'a> {
    /// What the board meets after this stage's moves.
    #[schema(value_type = Rows)]
    goal: GoalView<'a>,
    /// Its number of moves.
    length: usize,
    /// Whether it is proven that nothing shorter gets there from the board that the last stage left.
    optimal: bool,
}

#[derive(ToSchema)]
struct Solutions<'a> {
    /// The number of shortest sequences of moves.
    count: u64,
    /// False when `count` is only a lower bound: time ran out, or it passed 2^53.
    exact: bool,
    /// Up to `max_solutions` of them.
    #[schema(value_type = Vec<Vec<MoveView>>)]
    moves: Vec<Played<'a>>,
}

json_object!(Solved<'_> {
    status, length, optimal, lower_bound, moves, notation, boards, boards_omitted, solutions, stages, ..common
});
json_object!(Notation<'_> { tiles, blank, pieces });
json_object!(Stage<'_> { goal, length, optimal });
json_object!(Solutions<'_> { count, exact, moves });

pub struct Found {
    pub moves: Replayed,
    pub lower_bound: u32,
    pub solutions: Option<search::count::Solutions<Replayed>>,
    /// Empty unless it is in stages.
    pub stages: Vec<solver::Stage>,
    /// Those of all but the last.
    pub stage_goals: Vec<GoalLabels>,
}

pub struct Report {
    pub reading: Reading,
    pub outcome: Result<Found, Unsolved>,
    pub wants_moves: bool,
    pub wants_boards: bool,
    pub facts: Facts,
    pub format: Format,
    /// Only in a batch.
    pub tag: Option<Tag>,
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

    fn ending(&self) -> Ending {
        let is_optimal = |found: &Found| found.moves.len() == found.lower_bound as usize;
        Ending::of_search(self.outcome.as_ref().map(is_optimal), self.facts.cached)
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let found = match &self.outcome {
            Ok(found) => found,
            Err(unsolved) => return self.write_unsolved(sink, unsolved),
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
            stats: self.facts.stats,
        };
        match self.format {
            Format::Json => self.spell(found, |notation| self.write_json(sink, &shown, notation)),
            Format::Csv => self.spell(found, |notation| self.write_row(sink, &shown, notation)),
            Format::Text => reply::write_solution(sink, &self.reading, &shown),
            Format::Svg => self.write_picture(sink, found),
        }
    }
}

impl Report {
    fn write_unsolved(&self, sink: &mut Sink, unsolved: &Unsolved) -> io::Result<()> {
        let (reading, detail) = (&self.reading, unsolved.detail());
        let (status, title, code, lower_bound) = match *unsolved {
            Unsolved::Unsolvable { reason, .. } => {
                (Ending::UNSOLVABLE, "No solution exists", Some(reason), None)
            }
            Unsolved::Timeout { lower_bound, .. } => {
                (Ending::TIMEOUT, "No solution was found", None, Some(lower_bound))
            }
        };
        match self.format {
            Format::Json => {
                unsolved.write_json(sink, self.tag.as_ref(), Common::new(reading, None, self.facts))
            }
            Format::Csv => {
                let puzzle = Some((reading, self.facts));
                Row { status, lower_bound, puzzle, code, detail: Some(detail), ..Row::default() }
                    .write(sink, self.tag.as_ref())
            }
            Format::Text => reply::write_unsolved(sink, reading, unsolved, self.facts.stats),
            Format::Svg => write!(sink, "{}", Picture::new(reading, 0, title).described(detail)),
        }
    }

    fn write_picture(
        &self,
        sink: &mut Sink,
        Found { moves, lower_bound, stages, .. }: &Found,
    ) -> io::Result<()> {
        let proof = if moves.len() == *lower_bound as usize { "proven" } else { "not proven" };
        let title = format!("{}, {proof} shortest", count(moves.len(), "move"));
        let picture = Picture::new(&self.reading, moves.goal_index(), &title);
        let stages: Vec<_> = stages.iter().map(|stage| stage.length).collect();
        write!(sink, "{}", picture.playing(moves.iter(), self.facts.metric, &stages))
    }

    fn write_row(&self, sink: &mut Sink, shown: &Shown, notation: Option<Notation>) -> io::Result<()> {
        let row = Row {
            status: "solved",
            length: Some(shown.moves.len()),
            lower_bound: Some(shown.lower_bound),
            solution: notation
                .and_then(|notation| notation.tiles.or(notation.pieces))
                .map(|spelled| spelled.0),
            solutions: shown.solutions.filter(|solutions| solutions.exact).map(|solutions| solutions.count),
            goal_index: Some(shown.moves.goal_index()),
            puzzle: Some((&self.reading, self.facts)),
            ..Row::default()
        };
        row.write(sink, self.tag.as_ref())
    }

    fn spell<T>(&self, Found { moves, .. }: &Found, then: impl FnOnce(Option<Notation>) -> T) -> T {
        fn streamed(spelled: &Option<impl Display>) -> Option<Streamed<'_>> {
            spelled.as_ref().map(|spelled| Streamed(spelled))
        }
        let (puzzle, metric) = (&self.reading.puzzle, self.facts.metric);
        let spell = |whose| spell_moves(puzzle, moves.iter(), puzzle.tile_metric(metric)?, whose);
        let (tiles, blank) = (spell(Directions::Tiles), spell(Directions::Blank));
        let cards = spell_cards(&self.reading, moves.iter(), metric);
        let notation =
            Notation { tiles: streamed(&tiles), blank: streamed(&blank), pieces: streamed(&cards) };
        then((tiles.is_some() || cards.is_some()).then_some(notation))
    }

    fn boards_omitted(&self, found: &Found) -> Option<String> {
        let (boards, cells) = (found.moves.len() + 1, self.reading.puzzle.shape().cells());
        (self.wants_boards && boards * cells > MOST_BOARD_CELLS).then(|| {
            format!(
                "The boards are left out: {boards} of {cells} cells would pass the limit of {MOST_BOARD_CELLS} \
                 cells. Play the moves on the start to get them."
            )
        })
    }

    fn write_json(&self, sink: &mut Sink, shown: &Shown, notation: Option<Notation>) -> io::Result<()> {
        let (start, moves) = (&Encoded::new(&self.reading), shown.moves);
        let stages =
            shown.stages.iter().map(|&ShownStage { stage: solver::Stage { length, optimal }, goal }| Stage {
                goal: GoalView(&self.reading, goal),
                length,
                optimal,
            });
        write_line(
            sink,
            self.tag.as_ref(),
            &Solved {
                status: SolvedStatus::Solved,
                length: moves.len(),
                optimal: moves.len() == shown.lower_bound as usize,
                lower_bound: shown.lower_bound,
                moves: shown.shows_moves.then_some(Played(start, moves)),
                notation,
                stages: (!shown.stages.is_empty()).then(|| stages.collect()),
                boards: shown.shows_boards.then_some(Positions(start, moves)),
                boards_omitted: shown.boards_omitted,
                solutions: shown.solutions.map(|solutions| Solutions {
                    count: solutions.count,
                    exact: solutions.exact,
                    moves: solutions.listed.iter().map(|moves| Played(start, moves)).collect(),
                }),
                common: Common::new(&self.reading, Some(moves.goal_index()), self.facts),
            },
        )
    }
}

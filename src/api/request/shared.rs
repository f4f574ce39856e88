//! The fields that several routes share.

use std::time::{Duration, Instant};

use serde_json::Value;
use utoipa::ToSchema;

use super::fields::{Fields, Sent, refusal};
use crate::api::error::ApiError;
use crate::api::schemas::{Board, Cell};
use crate::notation::{self, Match, Overrides, Reading};
use crate::puzzle::{MAX_SIDE, Metric, Pieces};
use crate::service::Allowance;

const DEFAULT_TIME_MS: u64 = 2000;
const MOST_GOALS: usize = 10_000;

const START_ADVICE: &str = r#"Send the board to begin from, such as "724/5.6/831" or [[1, 2], [0, 3]]."#;
pub const GOAL_ADVICE: &str = "A goal is never assumed. Send a board, in which * accepts any tile, or a name: \
    \"ordered\" (1, 2, 3 and so on, then the blank), \"blank_first\", \"snail\" or, for blocks and cars, \"exit\".";

#[derive(ToSchema)]
pub struct Boards {
    /// The board to begin from.
    #[schema(value_type = Board)]
    start: Sent,
    /// A board, in which `*` accepts anything, or a name. Send either this or `goals`, unless `start` is a text that
    /// holds the goal too, under a label such as `Goal:`.
    ///
    /// - `ordered`: the tiles in natural order (1, 2, 10, a, b) row by row, and then the blanks.
    /// - `blank_first`: the blanks, and then the tiles in that order.
    /// - `snail`: that order in a clockwise spiral from the top left, with the blanks innermost.
    /// - `exit`: the largest block at the middle of the bottom edge; or the car `X`, else `A`, at the right edge
    ///   (the bottom edge if it is upright). `target` names another piece.
    #[schema(value_type = Option<Board>)]
    goal: Option<Sent>,
    /// In place of `goal`: boards or names, of which any one will do.
    #[schema(value_type = Option<Vec<Board>>, min_items = 1, max_items = 10_000)]
    goals: Vec<Value>,
}

impl Boards {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let start = fields.required_board("start", START_ADVICE)?;
        match fields.optional("goals") {
            None => {
                let (start, goal) = match fields.required_board("goal", GOAL_ADVICE) {
                    Ok(goal) => (start, goal),
                    Err(missing) => {
                        let (start, goal) =
                            start.value().as_str().and_then(notation::split_start_and_goal).ok_or(missing)?;
                        (Sent::Value(start.into()), Sent::Value(goal.into()))
                    }
                };
                Ok(Self { start, goal: Some(goal), goals: Vec::new() })
            }
            Some(_) if fields.optional("goal").is_some() => {
                Err(ApiError::invalid("Both `goal` and `goals` are given. Send one of them."))
            }
            Some(Value::Array(goals)) if (1..=MOST_GOALS).contains(&goals.len()) => {
                Ok(Self { start, goal: None, goals })
            }
            Some(Value::Array(goals)) => {
                Err(ApiError::invalid(format!("`goals` has {} items. Send 1 to {MOST_GOALS}.", goals.len())))
            }
            Some(other) => {
                Err(refusal("goals", &other, "a list of boards or names, or one of them as `goal`"))
            }
        }
    }

    pub fn overrides<'a>(&self, rules: &'a Rules) -> Overrides<'a> {
        // A plain board holds no null.
        let goal = self.goal.as_ref().and_then(Sent::unless_plain);
        rules.overrides(self.start.unless_plain(), goal.into_iter().chain(&self.goals))
    }

    pub fn read(&self, rules: &Rules) -> Result<Reading, ApiError> {
        let overrides = self.overrides(rules);
        if let (Sent::Plain(start), Some(Sent::Plain(goal))) = (&self.start, &self.goal)
            && overrides == Overrides::default()
            && let Some(reading) = start.read_with(goal)
        {
            return Ok(reading);
        }
        Ok(match &self.goal {
            Some(goal) => notation::read_puzzle(&self.start.value(), &goal.value(), &overrides),
            None => notation::read_several(&self.start.value(), &self.goals, &overrides),
        }?)
    }
}

#[derive(Default, ToSchema)]
pub struct Rules {
    /// `tiles` unless given.
    pieces: Option<Pieces>,
    /// Unless given, `single` for tiles, `piece` for blocks and `straight` for cars. `multi` is only for tiles.
    #[schema(value_type = Option<Metric>)]
    metric: Metric,
    /// `label` unless given.
    #[schema(rename = "match")]
    matching: Option<Match>,
    /// For the goal `exit`: the label of the piece that must get out.
    #[schema(value_type = Cell, required = false)]
    target: Option<Value>,
    /// The cells in a row, for a flat board that is not a square.
    #[schema(minimum = 1, maximum = 100)]
    width: Option<u64>,
    /// How the blank is spelled, when that cannot be detected.
    #[schema(value_type = Cell, required = false)]
    blank: Option<Value>,
    /// How the goal spells a wildcard, when that is not `*` or `?`.
    #[schema(value_type = Cell, required = false)]
    wildcard: Option<Value>,
    /// How a wall is spelled, when that is not `#`. Replies spell it `#`.
    #[schema(value_type = Cell, required = false)]
    wall: Option<Value>,
}

impl Rules {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        if fields.is_empty() {
            return Ok(Self::default());
        }
        let pieces = fields.choice("pieces", &Pieces::ALL.map(|pieces| (pieces.name(), pieces)))?;
        let metric = fields.choice("metric", &Metric::ALL.map(|metric| (metric.name(), metric)))?;
        if let Some(pieces) =
            pieces.filter(|&pieces| pieces != Pieces::Tiles && metric == Some(Metric::Multi))
        {
            return Err(ApiError::invalid(format!(
                "`metric` is \"multi\", which pushes runs of tiles, but `pieces` is \"{}\". \
                 Send \"single\", \"straight\" or \"piece\".",
                pieces.name()
            )));
        }
        Ok(Self {
            pieces,
            metric: metric.unwrap_or(pieces.unwrap_or_default().default_metric()),
            matching: fields.choice("match", &[("label", Match::Label), ("shape", Match::Shape)])?,
            target: fields.cell("target")?.filter(|target| !target.is_null()),
            width: fields.whole_number("width", 1..=MAX_SIDE as u64)?,
            blank: fields.cell("blank")?,
            wildcard: fields.cell("wildcard")?,
            wall: fields.cell("wall")?.filter(|wall| !wall.is_null()),
        })
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Clients send null for "not set", so it is a spelling only where the board has one.
    pub fn overrides<'g>(
        &self,
        start: Option<&Value>,
        goals: impl IntoIterator<Item = &'g Value>,
    ) -> Overrides<'_> {
        Overrides {
            width: self.width.map(|width| width as usize),
            blank: self.blank.as_ref().filter(|blank| !blank.is_null() || start.is_some_and(holds_null)),
            wildcard: self
                .wildcard
                .as_ref()
                .filter(|wildcard| !wildcard.is_null() || goals.into_iter().any(holds_null)),
            wall: self.wall.as_ref(),
            pieces: self.pieces.unwrap_or_default(),
            matching: self.matching.unwrap_or_default(),
            target: self.target.as_ref(),
        }
    }
}

fn holds_null(board: &Value) -> bool {
    match board {
        Value::Array(items) => items.iter().any(holds_null),
        // An item of a list of boards is still text.
        Value::String(text) => {
            text.starts_with('[') && serde_json::from_str(text).is_ok_and(|board| holds_null(&board))
        }
        other => other.is_null(),
    }
}

#[derive(ToSchema)]
pub struct TimeLimit {
    /// The time allowed, counted from the request's arrival: 2000 unless given. The most is the server's
    /// `--max-time-ms`, which is 60000 unless set.
    #[schema(minimum = 1)]
    time_limit_ms: Option<u64>,
}

impl TimeLimit {
    pub fn take(fields: &mut Fields, most_ms: u64) -> Result<Self, ApiError> {
        let asked = fields.whole_number("time_limit_ms", 1..=most_ms)?;
        Ok(Self { time_limit_ms: asked.or((most_ms < DEFAULT_TIME_MS).then_some(most_ms)) })
    }

    pub fn since(&self, arrived: Instant) -> Allowance {
        Allowance {
            arrived,
            limit: Duration::from_millis(self.time_limit_ms.unwrap_or(DEFAULT_TIME_MS)),
            uses_cache: true,
        }
    }
}

#[derive(ToSchema)]
pub struct Measuring {
    /// `true` fills in the reply's `stats`.
    stats: Option<bool>,
    /// `false` ignores stored answers, and searches that are under way.
    cache: Option<bool>,
}

impl Measuring {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { stats: fields.flag("stats")?, cache: fields.flag("cache")? })
    }

    pub fn wants_stats(&self) -> bool {
        self.stats == Some(true)
    }

    pub fn apply(&self, time: Allowance) -> Allowance {
        Allowance { uses_cache: self.cache != Some(false), ..time }
    }
}

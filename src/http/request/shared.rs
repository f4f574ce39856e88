//! The fields that several routes share.

use std::time::{Duration, Instant};

use serde_json::Value;
use utoipa::ToSchema;

use super::fields::Fields;
use crate::http::error::ApiError;
use crate::http::schemas::{Board, Cell};
use crate::notation::{self, Overrides, Reading};
use crate::puzzle::{MAX_SIDE, Metric};
use crate::service::Allowance;

const DEFAULT_TIME_MS: u64 = 2000;

const START_ADVICE: &str = r#"Send the board to begin from, such as "724/5.6/831" or [[1, 2], [0, 3]]."#;
pub const GOAL_ADVICE: &str = "A goal is never assumed. Send a board, in which * accepts any tile, or a name: \
    \"ordered\" (1, 2, 3 and so on, then the blank), \"blank_first\" or \"snail\".";

#[derive(ToSchema)]
pub struct Boards {
    /// The board to begin from.
    #[schema(value_type = Board)]
    start: Value,
    /// A board, in which `*` accepts anything, or a name: `ordered`, `blank_first` or `snail`.
    #[schema(value_type = Board)]
    goal: Value,
}

impl Boards {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            start: fields.required("start", START_ADVICE)?,
            goal: fields.required("goal", GOAL_ADVICE)?,
        })
    }

    pub fn read(&self, rules: &Rules) -> Result<Reading, ApiError> {
        Ok(notation::read_puzzle(&self.start, &self.goal, &rules.overrides(&self.start, &self.goal))?)
    }
}

#[derive(ToSchema)]
pub struct Rules {
    /// `single` slides one tile a move. `multi` pushes a straight run of tiles.
    #[schema(default = "single")]
    metric: Option<Metric>,
    /// The cells in a row, for a flat board that is not a square.
    #[schema(minimum = 1, maximum = 100)]
    width: Option<u64>,
    /// How the blank is spelled, when that cannot be detected.
    #[schema(value_type = Cell, required = false)]
    blank: Option<Value>,
    /// How the goal spells a wildcard, when that is not `*` or `?`.
    #[schema(value_type = Cell, required = false)]
    wildcard: Option<Value>,
}

impl Rules {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            metric: fields.choice("metric", Metric::ALL.map(|metric| (metric.name(), metric)))?,
            width: fields.whole_number("width", 1..=MAX_SIDE as u64)?,
            blank: fields.cell("blank")?,
            wildcard: fields.cell("wildcard")?,
        })
    }

    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// Clients send null for "not set", so it is a spelling only where the board has one.
    pub fn overrides(&self, start: &Value, goal: &Value) -> Overrides<'_> {
        Overrides {
            width: self.width.map(|width| width as usize),
            blank: self.blank.as_ref().filter(|blank| !blank.is_null() || holds_null(start)),
            wildcard: self.wildcard.as_ref().filter(|wildcard| !wildcard.is_null() || holds_null(goal)),
        }
    }
}

fn holds_null(board: &Value) -> bool {
    board.as_array().map_or(board.is_null(), |items| items.iter().any(holds_null))
}

#[derive(ToSchema)]
pub struct TimeLimit {
    /// The time allowed, counted from the request's arrival. The most is the server's `--max-time-ms`,
    /// which is 60000 unless set.
    #[schema(minimum = 1, default = 2000)]
    time_limit_ms: Option<u64>,
}

impl TimeLimit {
    pub fn take(fields: &mut Fields, most_ms: u64) -> Result<Self, ApiError> {
        let asked = fields.whole_number("time_limit_ms", 1..=most_ms)?;
        Ok(Self { time_limit_ms: asked.or((most_ms < DEFAULT_TIME_MS).then_some(most_ms)) })
    }

    pub fn since(&self, arrived: Instant) -> Allowance {
        Allowance { arrived, limit: Duration::from_millis(self.time_limit_ms.unwrap_or(DEFAULT_TIME_MS)) }
    }
}

//! A request to deal a start, from its fields to its reply.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::api::ending::Ending;
use crate::api::error::ApiError;
use crate::api::reply::{self, BoardView, Format, GoalView, Outgoing, Reply, Sink, TimeoutStatus};
use crate::api::request::{
    self, Admitted, Fields, Received, Rules, Supply, TimeLimit, refusal, take_distance,
};
use crate::api::schemas::{self, Cell, Rows, Seed, field_names};
use crate::budget::Stop;
use crate::notation::{self, Picture, Reading, draw};
use crate::puzzle::{Metric, Pieces};
use crate::service::{Failure, Scramble, Service};
use crate::solver::scramble::{Deal, Dealt, Distance, ScrambleError, Wish};

const LONGEST_SEED_BYTES: usize = 4096;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<ScrambleRequest>);

#[derive(ToSchema)]
pub struct ScrambleRequest {
    #[serde(flatten)]
    #[schema(inline)]
    supply: Supply,
    /// The same request with the same seed gives the same start, on every machine and in every release.
    /// It is random if absent.
    #[schema(value_type = Seed, required = false)]
    seed: String,
    /// The exact length of the start's shortest solution, a range of such lengths, or `max` for a hardest start.
    /// Without it, any solvable start may come.
    #[schema(value_type = schemas::Distance, required = false)]
    distance: Distance,
    /// `direct` unless given.
    deal: Option<Deal>,
    /// `true` asks for a start with exactly one shortest solution.
    unique: Option<bool>,
    #[serde(flatten)]
    #[schema(inline)]
    time: TimeLimit,
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
}

impl ScrambleRequest {
    fn take(fields: &mut Fields, most_ms: u64) -> Result<Self, ApiError> {
        Ok(Self {
            supply: Supply::take(fields)?,
            seed: seed(fields.optional("seed"))?,
            distance: take_distance(fields)?,
            deal: fields.choice("deal", &[("direct", Deal::Direct), ("typical", Deal::Typical)])?,
            unique: fields.flag("unique")?,
            time: TimeLimit::take(fields, most_ms)?,
            rules: Rules::take(fields)?,
        })
    }

    fn wish(&self) -> Wish {
        Wish {
            distance: self.distance,
            deal: self.deal.unwrap_or_default(),
            unique: self.unique == Some(true),
        }
    }
}

pub fn random_seed() -> Result<String, ApiError> {
    Ok(format!("{:016x}", getrandom::u64().map_err(|_| Failure::Bug("the system gives no random numbers"))?))
}

/// `5`, `5.0` and `"5"` are one seed.
fn seed(value: Option<Value>) -> Result<String, ApiError> {
    let Some(value) = value else { return random_seed() };
    let text = value.as_str().map(str::to_owned).or_else(|| Some(value.as_f64()?.to_string()));
    let wanted = || format!("a number, or text of at most {LONGEST_SEED_BYTES} bytes, such as a date");
    text.filter(|text| text.len() <= LONGEST_SEED_BYTES).ok_or_else(|| refusal("seed", &value, &wanted()))
}

/// `timeout` when no start was found within the time or the memory.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    Scrambled,
    Timeout,
}

#[derive(Serialize, ToSchema)]
pub struct ScrambleReply<'a> {
    #[schema(inline)]
    status: Status,
    /// The start. Null on a timeout.
    #[schema(value_type = Option<Rows>)]
    start: Option<BoardView<'a, &'a Value>>,
    /// The goal, as it was read.
    #[schema(value_type = Rows)]
    goal: GoalView<'a>,
    /// The cell that stands for the blank.
    #[schema(value_type = Cell)]
    blank: &'a Value,
    /// The seed that gives this start.
    seed: &'a str,
    /// The length of the start's shortest solution. Null unless `distance` or `unique` was sent. On a timeout, the
    /// one distance that was asked for, if any.
    distance: Option<u32>,
    pieces: Pieces,
    metric: Metric,
    /// On a timeout, what ran out, for a person.
    detail: Option<String>,
    /// Sentences on input that is valid but probably not meant. It is empty as a rule.
    warnings: &'a [String],
    /// The time from the request's arrival to the beginning of the reply.
    elapsed_ms: f64,
}

pub async fn deal(
    service: &Service,
    received: Received<'_>,
    most_ms: u64,
    format: Format,
) -> Result<Outgoing, ApiError> {
    let read = |fields: &mut Fields| {
        let request = ScrambleRequest::take(fields, most_ms)?;
        let (reading, wish) = (request.supply.read(&request.rules)?, request.wish());
        Ok(((request.rules.metric(), request.time, request.seed, wish), reading))
    };
    let Admitted { options: (metric, time, seed, wish), reading, arrived, memory } =
        request::admit(service, received, &FIELDS, read).await?;
    let query = Scramble { puzzle: reading.puzzle.clone(), metric, seed: seed.clone(), wish };
    let (origins, distance) = match service.scramble(query, time.since(arrived)).await? {
        Ok(Dealt { origins, distance }) => (Ok(origins), distance),
        Err(ScrambleError::Stopped(stop)) => (Err(stop), wish.distance.exact()),
        Err(impossible) => return Err(ApiError::invalid(impossible.to_string())),
    };
    Outgoing::new(
        Report { reading, metric, seed, distance, origins, format, elapsed_ms: reply::elapsed_ms(arrived) },
        memory,
    )
}

struct Report {
    reading: Reading,
    metric: Metric,
    seed: String,
    distance: Option<u32>,
    /// For each cell, where its label lies in the reading's start.
    origins: Result<Vec<usize>, Stop>,
    format: Format,
    elapsed_ms: f64,
}

impl Reply for Report {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn ending(&self) -> Ending {
        Ending::new(if self.origins.is_ok() { "scrambled" } else { Ending::TIMEOUT })
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let (shape, labels) = (self.reading.puzzle.shape(), &self.reading.labels);
        let start =
            self.origins.as_ref().map(|cells| Vec::from_iter(cells.iter().map(|&cell| &labels.start[cell])));
        let detail = start.as_ref().err().map(|&&stop| TimeoutStatus::explain(stop, "a start was found"));
        match (self.format, &self.origins) {
            (Format::Text, Ok(_)) => {
                return sink.write_all(draw(shape, start.into_iter().flatten()).as_bytes());
            }
            (Format::Text, Err(_)) => return writeln!(sink, "Timeout. {}", detail.unwrap_or_default()),
            (Format::Svg, _) => return self.write_picture(sink, detail.as_deref().unwrap_or_default()),
            (Format::Json | Format::Csv, _) => {}
        }
        sink.json(&ScrambleReply {
            status: if start.is_ok() { Status::Scrambled } else { Status::Timeout },
            start: start.as_ref().ok().map(|start| BoardView(shape, start)),
            goal: GoalView(&self.reading, &labels.goals[0]),
            blank: &labels.blank,
            seed: &self.seed,
            distance: self.distance,
            pieces: self.reading.puzzle.pieces(),
            metric: self.metric,
            detail,
            warnings: &self.reading.warnings,
            elapsed_ms: self.elapsed_ms,
        })
    }
}

impl Report {
    fn write_picture(&self, sink: &mut Sink, detail: &str) -> io::Result<()> {
        let Ok(origins) = &self.origins else {
            return write!(
                sink,
                "{}",
                Picture::new(&self.reading, 0, "No start was found").described(detail).cleared()
            );
        };
        let title = self
            .distance
            .map(|distance| format!("Solvable in {}", notation::count(distance as usize, "move")));
        write!(
            sink,
            "{}",
            Picture::new(&self.reading, 0, title.as_deref().unwrap_or("Scrambled")).rearranged(origins)
        )
    }
}

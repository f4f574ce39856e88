//! A request to count the positions at each distance from a goal, from its fields to its reply.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::api::ending::Ending;
use crate::api::error::ApiError;
use crate::api::reply::{self, BoardView, Format, GoalView, Outgoing, Reply, Sink, TimeoutStatus};
use crate::api::request::{self, Admitted, Fields, Received, Rules, Supply, TimeLimit};
use crate::api::schemas::{Cell, Position, Rows, field_names};
use crate::notation::{Histogram, Reading, count, draw};
use crate::puzzle::{Metric, Pieces, Problem};
use crate::service::Service;
use crate::solver::scramble::Analysis;

/// The longest bar in a terminal.
const BAR_COLUMNS: u64 = 50;

static FIELDS: LazyLock<Vec<String>> = LazyLock::new(field_names::<AnalyzeRequest>);

#[derive(ToSchema)]
pub struct AnalyzeRequest {
    #[serde(flatten)]
    #[schema(inline)]
    supply: Supply,
    #[serde(flatten)]
    #[schema(inline)]
    time: TimeLimit,
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    Analyzed,
}

#[derive(Serialize, ToSchema)]
pub struct AnalyzeReply<'a> {
    #[schema(inline)]
    status: Status,
    /// False when time or memory ran out. The figures then cover the distances that were finished.
    complete: bool,
    /// The solvable positions at each distance, from 0. Unnamed like pieces count as one.
    histogram: &'a [u64],
    /// Their sum.
    positions: u64,
    /// The last distance of `histogram`. Null if not even the solved positions were counted.
    max_distance: Option<usize>,
    /// Up to ten starts at that distance.
    #[schema(value_type = Vec<Position>)]
    hardest: Vec<BoardView<'a, &'a Value>>,
    /// The goal, as it was read.
    #[schema(value_type = Rows)]
    goal: GoalView<'a>,
    /// The cell that stands for the blank.
    #[schema(value_type = Cell)]
    blank: &'a Value,
    pieces: Pieces,
    metric: Metric,
    /// Unless it is complete, what ran out, for a person.
    detail: Option<&'a str>,
    /// Sentences on input that is valid but probably not meant. It is empty as a rule.
    warnings: &'a [String],
    /// The time from the request's arrival to the beginning of the reply.
    elapsed_ms: f64,
}

pub async fn analyze(
    service: &Service,
    received: Received<'_>,
    most_ms: u64,
    format: Format,
) -> Result<Outgoing, ApiError> {
    let read = |fields: &mut Fields| {
        let (supply, time) = (Supply::take(fields)?, TimeLimit::take(fields, most_ms)?);
        let AnalyzeRequest { supply, time, rules } =
            AnalyzeRequest { supply, time, rules: Rules::take(fields)? };
        Ok(((rules.metric(), time), supply.read(&rules)?))
    };
    let Admitted { options: (metric, time), reading, arrived, mut memory } =
        request::admit(service, received, &FIELDS, read).await?;
    let found =
        service.analyze(Problem { puzzle: reading.puzzle.clone(), metric }, time.since(arrived)).await?;
    let (analysis, stop) = found.map_err(|impossible| ApiError::invalid(impossible.to_string()))?;
    let starts = 2 * analysis.hardest.len() * reading.puzzle.shape().cells() * size_of::<usize>();
    memory.set_extra(size_of_val(&*analysis.histogram) + starts)?;
    let detail = stop.map(|stop| TimeoutStatus::explain(stop, "every position was counted"));
    Outgoing::new(
        Report { reading, metric, analysis, detail, format, elapsed_ms: reply::elapsed_ms(arrived) },
        memory,
    )
}

struct Report {
    reading: Reading,
    metric: Metric,
    analysis: Analysis,
    detail: Option<String>,
    format: Format,
    elapsed_ms: f64,
}

impl Reply for Report {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn ending(&self) -> Ending {
        Ending::new("analyzed")
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        let (shape, labels, counts) =
            (self.reading.puzzle.shape(), &self.reading.labels, &self.analysis.histogram);
        let spell = |origins: &Vec<usize>| Vec::from_iter(origins.iter().map(|&cell| &labels.start[cell]));
        let hardest = Vec::from_iter(self.analysis.hardest.iter().map(spell));
        match self.format {
            Format::Text => self.write_text(sink, &hardest),
            Format::Svg => write!(sink, "{}", Histogram { counts, title: &self.summary() }),
            Format::Json | Format::Csv => sink.json(&AnalyzeReply {
                status: Status::Analyzed,
                complete: self.analysis.complete,
                histogram: counts,
                positions: counts.iter().sum(),
                max_distance: counts.len().checked_sub(1),
                hardest: hardest.iter().map(|start| BoardView(shape, start)).collect(),
                goal: GoalView(&self.reading, &labels.goals[0]),
                blank: &labels.blank,
                pieces: self.reading.puzzle.pieces(),
                metric: self.metric,
                detail: self.detail.as_deref(),
                warnings: &self.reading.warnings,
                elapsed_ms: self.elapsed_ms,
            }),
        }
    }
}

impl Report {
    fn summary(&self) -> String {
        let Analysis { histogram, complete, .. } = &self.analysis;
        let Some(farthest) = histogram.len().checked_sub(1) else {
            return "No distance was finished".to_owned();
        };
        let (positions, moves) =
            (count(histogram.iter().sum::<u64>() as usize, "position"), count(farthest, "move"));
        if *complete {
            format!("{positions}, the hardest {moves} from the goal")
        } else {
            format!("Incomplete: {positions} within {moves} of the goal")
        }
    }

    fn write_text(&self, sink: &mut Sink, hardest: &[Vec<&Value>]) -> io::Result<()> {
        writeln!(sink, "{}.", self.summary())?;
        self.detail.iter().try_for_each(|detail| writeln!(sink, "{detail}"))?;
        reply::write_warnings(sink, &self.reading)?;
        let Some(&most) = self.analysis.histogram.iter().max() else { return Ok(()) };
        let width = most.to_string().len().max("Positions".len());
        writeln!(sink, "\nMoves {:>width$}", "Positions")?;
        for (distance, positions) in self.analysis.histogram.iter().enumerate() {
            let bar = "#".repeat((positions * BAR_COLUMNS).div_ceil(most) as usize);
            writeln!(sink, "{distance:>5} {positions:>width$} {bar}")?;
        }
        writeln!(sink, "\nStarts at {}:", count(self.analysis.histogram.len() - 1, "move"))?;
        hardest.iter().try_for_each(|start| {
            write!(sink, "\n{}", draw(self.reading.puzzle.shape(), start.iter().copied()))
        })
    }
}

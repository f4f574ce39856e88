//! How short the solutions are where proof is out of reach.

use std::time::Duration;

use anyhow::Result;

use crate::case::{Case, Truth};
use crate::client::{DEFAULT_LIMIT, Run};
use crate::lab::{Lab, Tables};
use crate::plot::{self, Series};
use crate::report::{figure, memory, row, table, time};
use crate::seeded::Dealer;

const SIDES: [usize; 6] = [5, 6, 7, 10, 20, 50];
/// A single board's length is too much a matter of luck.
const BOARDS_A_SIDE: usize = 3;
const LIMITS: [(&str, Duration); 3] =
    [("50 ms", Duration::from_millis(50)), ("2 s", DEFAULT_LIMIT), ("20 s", Duration::from_secs(20))];

/// The total length over the total of some other measure, if every case has both.
fn length_over(run: &Run, cases: &[Case], measure: fn(&Case) -> Option<usize>) -> Option<f64> {
    Some(run.total_length()? as f64 / cases.iter().map(measure).sum::<Option<usize>>()? as f64)
}

fn shortest(case: &Case) -> Option<usize> {
    if let Truth::Shortest(length) = case.truth { Some(length) } else { None }
}

fn or_dash(value: Option<f64>, show: impl Fn(f64) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), show)
}

fn mean_length(run: &Run, cases: &[Case]) -> String {
    or_dash(length_over(run, cases, |_| Some(1)), figure)
}

/// Cases whose ids differ only in a last number, and whose boards have one shape, make one row.
fn family(case: &Case) -> (usize, usize, &str) {
    let stem = case.id.rsplit_once('-').filter(|(_, last)| last.parse::<u32>().is_ok());
    (case.width, case.height(), stem.map_or(&case.id, |(stem, _)| stem))
}

pub fn large(lab: &Lab) -> Result<()> {
    table(
        "Solution lengths on large boards",
        "Default flags and time limit. The slowest time includes reading the whole reply.",
        "Set | Size | Boards | Mean length | Over Manhattan | Over the shortest | Slowest | Peak memory",
    );
    for name in ["korf_felner50", "large"] {
        let (mut set, server) = (lab.whole_set(name), lab.start(Tables::NONE, &[])?);
        set.cases.retain(|case| case.truth != Truth::Unsolvable);
        for cases in set.cases.chunk_by(|a, b| family(a) == family(b)) {
            let (cases, (width, height, stem)) = (&cases[..lab.boards(cases.len())], family(&cases[0]));
            let run = Run::new(&server, cases, DEFAULT_LIMIT)?;
            let over = |measure| or_dash(length_over(&run, cases, measure), |ratio| format!("{ratio:.3}"));
            row!(
                format!("{}: {stem}", set.title),
                format!("{height}x{width}"),
                cases.len(),
                mean_length(&run, cases),
                over(Case::manhattan),
                over(shortest),
                time(run.slowest()),
                memory(server.peak_mebibytes()?),
            );
        }
    }
    Ok(())
}

pub fn walls(lab: &Lab) -> Result<()> {
    table(
        "Walls and like tiles",
        "Default flags, and a fresh server for each row. `best` and `floor` are those of the case files.",
        "Set | Time limit | Solved | Proven | Total length | Over `best` | Worst | Over `floor`",
    );
    let brief = |name, millis| (name, Duration::from_millis(millis));
    let [mazes, devquiz, colours] = ["mazes", "devquiz", "colours"].map(|name| (name, DEFAULT_LIMIT));
    for (name, limit) in
        [brief("mazes", 100), mazes, brief("devquiz", 20), devquiz, colours, brief("strain", 400)]
    {
        let (set, server) = (lab.set(name), lab.start(Tables::NONE, &[])?);
        let run = Run::new(&server, &set.cases, limit)?;
        let each = run.answers.iter().zip(&set.cases);
        let worst = each
            .filter_map(|(answer, case)| Some(answer.length? as f64 / case.best? as f64))
            .reduce(f64::max);
        let ratio = |ratio| or_dash(ratio, |ratio| format!("{ratio:.3}"));
        row!(
            set.title,
            time(limit),
            run.answers.iter().filter_map(|answer| answer.length).count(),
            run.proven(),
            or_dash(run.total_length().map(|total| total as f64), figure),
            ratio(length_over(&run, &set.cases, |case| case.best)),
            ratio(worst),
            ratio(length_over(&run, &set.cases, |case| case.floor)),
        );
    }
    Ok(())
}

pub fn anytime(lab: &Lab) -> Result<()> {
    let (sides, boards) = (&SIDES[..lab.boards(SIDES.len())], lab.boards(BOARDS_A_SIDE));
    let mut all = LIMITS.map(|(name, _)| Series { name: name.to_owned(), ratios: Vec::new() });
    table(
        "Solution length against size and time limit",
        &format!(
            "{boards} seeded random boards of each size, with `--cache-size 0`. Each cell has the mean \
             length, then its ratio to the Manhattan distance."
        ),
        &format!("Size | {}", LIMITS.map(|(name, _)| name).join(" | ")),
    );
    let mut dealer = Dealer::new("anytime");
    for &side in sides {
        let cases = dealer.many(boards, |dealer, _| dealer.whole(side, side));
        let server = lab.start(Tables::NONE, &["--cache-size", "0"])?;
        let mut cells = Vec::new();
        for ((_, limit), series) in LIMITS.iter().zip(&mut all) {
            let run = Run::new(&server, &cases, *limit)?;
            let ratio = length_over(&run, &cases, Case::manhattan);
            let length = mean_length(&run, &cases);
            cells.push(or_dash(ratio, |ratio| format!("{length} ({ratio:.3})")));
            series.ratios.push(ratio);
        }
        row!(format!("{side}x{side}"), cells.join(" | "));
    }
    lab.options.plot.iter().try_for_each(|path| Ok(std::fs::write(path, plot::lengths(sides, &all))?))
}

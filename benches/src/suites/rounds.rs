//! Measures our server, and in turn with it any that `--against` names.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::client::Run;
use crate::lab::{Binary, Lab, Set, Tables};
use crate::report::{count, memory, ratio, row, table, time};

const MOST_ROUNDS: usize = 7;
/// After this long, a row gets no more rounds than make their number odd.
const ENOUGH: Duration = Duration::from_secs(30);

/// The time that picks the median and gives the ratio.
#[derive(Clone, Copy)]
pub enum Measure {
    /// From readiness, with the tables that the server goes on to build.
    Cpu,
    Clock,
}

/// A table with a row for each set and server.
pub struct Rounds<'a> {
    lab: &'a Lab<'a>,
    measure: Measure,
}

struct Sample {
    run: Run,
    time: Duration,
    cpu: Duration,
    peak: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(lab: &'a Lab, title: &str, method: &str, measure: Measure) -> Self {
        let (name, note) = match measure {
            Measure::Cpu => ("CPU", ", which includes the tables that the server goes on to build"),
            Measure::Clock => ("clock", ""),
        };
        let ratio = if lab.has_rival() { format!(" | Our {name} time over theirs") } else { String::new() };
        table(
            title,
            &format!("{method} Each run has a new server, and a row is the median by {name} time{note}."),
            &format!(
                "Boards | Server | Runs | Time limit | Proven | Clock | Slowest | CPU | Nodes | Tables built | \
                 Peak memory{ratio}"
            ),
        );
        Self { lab, measure }
    }

    pub fn add(&self, set: &Set, tables: Tables, flags: &[&str], limit: Duration) -> Result<()> {
        let binaries = &self.lab.binaries;
        binaries.iter().try_for_each(|binary| self.lab.prepare(binary, tables).map(drop))?;
        let (mut samples, began) = (Vec::from_iter(binaries.iter().map(|_| Vec::new())), Instant::now());
        for round in 1..=MOST_ROUNDS {
            for (binary, samples) in binaries.iter().zip(&mut samples) {
                samples.push(self.sample(binary, set, tables, flags, limit)?);
            }
            if round % 2 == 1 && began.elapsed() > ENOUGH {
                break;
            }
        }
        samples.iter_mut().for_each(|samples| samples.sort_by_key(|sample| sample.time));
        let (runs, median) = (samples[0].len(), samples[0].len() / 2);
        for (index, binary) in binaries.iter().enumerate() {
            let Sample { run, cpu, peak, time: measured } = &samples[index][median];
            let peak = match (self.lab.has_rival(), index) {
                (false, _) => memory(*peak),
                (true, 0) => format!("{} |", memory(*peak)),
                (true, _) => format!("{} | {}", memory(*peak), ratio(samples[0][median].time, *measured)),
            };
            row!(
                set.title,
                binary.name,
                runs,
                time(limit),
                run.proven(),
                time(run.clock()),
                time(run.slowest()),
                time(*cpu),
                count(run.nodes),
                run.tables_built,
                peak,
            );
        }
        Ok(())
    }

    fn sample(
        &self,
        binary: &Binary,
        set: &Set,
        tables: Tables,
        flags: &[&str],
        limit: Duration,
    ) -> Result<Sample> {
        let server = self.lab.start_binary(binary, tables, flags)?;
        let run = Run::new(&server, &set.cases, limit)?;
        let (time, cpu) = match self.measure {
            Measure::Cpu => run.settled_cpu(&server).map(|cpu| (cpu, cpu))?,
            Measure::Clock => (run.clock(), run.cpu),
        };
        Ok(Sample { run, time, cpu, peak: server.peak_mebibytes()? })
    }
}

//! The server's CPU time against slidy's, or against that of the server that `--against` names.

use std::time::Duration;

use anyhow::Result;

use super::rounds::{Measure, Rounds};
use crate::client::{LONGEST_LIMIT, Run};
use crate::lab::{Lab, ONE_WORKER, Set, Tables};
use crate::report::{count, memory, ratio, row, table, time};

const METHOD: &str = "`--workers 1 --cache-size 0`. The server's CPU time runs from readiness, and includes \
                      the tables that it goes on to build. slidy's leaves its tables out.";
/// A set takes the server a tenth of a second, which one hiccup of the machine can stretch by half.
const SERVERS: usize = 7;

pub fn fresh(lab: &mut Lab) -> Result<()> {
    compare(lab, "Whole 4x4 goals on a fresh server", Tables::NONE, &["korf100"])
}

pub fn prepared(lab: &mut Lab) -> Result<()> {
    compare(lab, "Whole 4x4 goals, prepared", Tables::FOUR, &["korf100", "random_4x4"])
}

pub fn multi(lab: &mut Lab) -> Result<()> {
    compare(lab, "The multi metric, prepared", Tables::FOUR_MULTI, &["multi_4x4"])
}

fn compare(lab: &mut Lab, title: &str, tables: Tables, names: &[&'static str]) -> Result<()> {
    if lab.has_rival() {
        let rounds = Rounds::new(lab, title, "`--workers 1 --cache-size 0`.", Measure::Cpu);
        return names
            .iter()
            .try_for_each(|name| rounds.add(&lab.set(name), tables, ONE_WORKER, LONGEST_LIMIT));
    }
    let sets = names.iter().map(|name| lab.with_slidy(name)).collect::<Result<Vec<_>>>()?;
    table(
        title,
        &format!("{METHOD} Each row is the median of {SERVERS} new servers, by CPU time."),
        "Boards | Proven | slidy | CPU | Speed-up | Worst | Best | Nodes | Peak memory | Ready in",
    );
    for (set, slidy) in sets {
        let measure = |_| {
            let server = lab.start(tables, ONE_WORKER)?;
            let run = Run::new(&server, &set.cases, LONGEST_LIMIT)?;
            Ok((run.settled_cpu(&server)?, run, server.peak_mebibytes()?, server.start_up))
        };
        let mut runs = (0..SERVERS).map(measure).collect::<Result<Vec<_>>>()?;
        runs.sort_by_key(|(cpu, ..)| *cpu);
        let (cpu, run, peak, start_up) = &runs[SERVERS / 2];
        row!(
            set.title,
            run.proven(),
            time(slidy),
            time(*cpu),
            ratio(slidy, *cpu),
            ratio(slidy, runs[SERVERS - 1].0),
            ratio(slidy, runs[0].0),
            count(run.nodes),
            memory(*peak),
            time(*start_up),
        );
    }
    Ok(())
}

/// The unit for boards that slidy is too slow for, or cannot take, and a sentence that says so.
fn unit(lab: &mut Lab) -> Result<(Duration, String)> {
    let (set, unit) = lab.with_slidy("korf100")?;
    Ok((unit, format!("S is slidy's CPU time for {}: {}.", set.title, time(unit))))
}

pub fn hardest(lab: &mut Lab) -> Result<()> {
    const TITLE: &str = "The hardest 4x4 boards, prepared";
    let set = lab.set("antipodes80");
    let flags = |workers| ["--workers", workers, "--cache-size", "0"];
    if lab.has_rival() {
        let rounds = Rounds::new(lab, TITLE, "`--cache-size 0`.", Measure::Cpu);
        return ["1", "2"].into_iter().try_for_each(|workers| {
            let set = Set { title: format!("{}, `--workers {workers}`", set.title), ..set.clone() };
            rounds.add(&set, Tables::FOUR, &flags(workers), LONGEST_LIMIT)
        });
    }
    let (unit, legend) = unit(lab)?;
    table(
        TITLE,
        &format!("Boards: {}, with `--cache-size 0`. {legend}", set.title),
        "Workers | Proven | CPU | S over CPU | Clock | Speed-up by the clock | Nodes | Peak memory",
    );
    let mut alone = None;
    for workers in ["1", "2"] {
        let server = lab.start(Tables::FOUR, &flags(workers))?;
        let run = Run::new(&server, &set.cases, LONGEST_LIMIT)?;
        let cpu = run.settled_cpu(&server)?;
        row!(
            workers,
            run.proven(),
            time(cpu),
            ratio(unit, cpu),
            time(run.clock()),
            ratio(*alone.get_or_insert(run.clock()), run.clock()),
            count(run.nodes),
            memory(server.peak_mebibytes()?),
        );
    }
    Ok(())
}

pub fn passes(lab: &mut Lab) -> Result<()> {
    const PASSES: u32 = 3;
    let ((unit, legend), set) = (unit(lab)?, lab.set("wildcards_4x4"));
    table(
        "Wildcard goals as they earn their tables",
        &format!(
            "Boards: {}, with `--workers 1 --cache-size 0` and no pause between passes. The last pass \
             includes any tables still being built. {legend}",
            set.title
        ),
        "Pass | Proven | CPU | S over CPU | Nodes | Peak memory",
    );
    let server = lab.start(Tables::NONE, ONE_WORKER)?;
    for pass in 1..=PASSES {
        let run = Run::new(&server, &set.cases, LONGEST_LIMIT)?;
        let cpu = if pass == PASSES { run.settled_cpu(&server)? } else { run.cpu };
        row!(
            pass,
            run.proven(),
            time(cpu),
            ratio(unit, cpu),
            count(run.nodes),
            memory(server.peak_mebibytes()?)
        );
    }
    Ok(())
}

//! The server's CPU time against slidy's.

use std::time::Duration;

use anyhow::Result;

use crate::client::{LONGEST_LIMIT, Run};
use crate::lab::{Lab, ONE_WORKER, Tables};
use crate::report::{count, memory, ratio, row, table, time};

const METHOD: &str = "`--workers 1 --cache-size 0`. The server's CPU time runs from readiness, and includes \
                      the tables that it goes on to build. slidy's leaves its tables out.";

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
    let sets = names.iter().map(|name| lab.with_slidy(name)).collect::<Result<Vec<_>>>()?;
    let columns =
        "Boards | Proven | slidy | CPU | Speed-up | CPU to the last answer | Nodes | Peak memory | Ready in";
    table(title, METHOD, columns);
    for (set, slidy) in sets {
        let server = lab.start(tables, ONE_WORKER)?;
        let run = Run::new(&server, &set.cases, LONGEST_LIMIT)?;
        let cpu = run.settled_cpu(&server)?;
        row!(
            set.title,
            run.proven(),
            time(slidy),
            time(cpu),
            ratio(slidy, cpu),
            time(run.cpu),
            count(run.nodes),
            memory(server.peak_mebibytes()?),
            time(server.start_up),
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
    let ((unit, legend), set) = (unit(lab)?, lab.set("antipodes80"));
    table(
        "The hardest 4x4 boards, prepared",
        &format!("Boards: {}, with `--cache-size 0`. {legend}", set.title),
        "Workers | Proven | CPU | S over CPU | Clock | Speed-up by the clock | Nodes | Peak memory",
    );
    let mut alone = None;
    for workers in ["1", "2"] {
        let server = lab.start(Tables::FOUR, &["--workers", workers, "--cache-size", "0"])?;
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

//! Blocks and cars against plain breadth-first search, and the puzzles that are too large for it.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::client::{DEFAULT_LIMIT, LONGEST_LIMIT, Run};
use crate::lab::{Lab, ONE_WORKER, Set, Tables};
use crate::report::{count, memory, ratio, row, table, time};
use crate::{peer, plain};

/// The solvers take turns, so that a busy spell of the machine falls on all of them.
const ROUNDS: usize = 5;
/// A pass takes the server only tens of milliseconds.
const PASSES_A_ROUND: usize = 5;
const GARAGE_LIMIT: Duration = Duration::from_secs(10);

pub fn blocks(lab: &Lab) -> Result<()> {
    compare(lab, "Klotski", "klotski-")
}

pub fn cars(lab: &Lab) -> Result<()> {
    compare(lab, "Rush Hour", "cars-")
}

fn compare(lab: &Lab, name: &str, prefix: &str) -> Result<()> {
    let Set { title, mut cases } = lab.whole_set("blocks");
    cases.retain(|case| case.id.starts_with(prefix));
    cases.truncate(lab.boards(cases.len()));
    ensure!(!cases.is_empty(), "{title} has no `{prefix}*` cases");
    let server = lab.start(Tables::NONE, ONE_WORKER)?;
    let (mut passes, mut plain, mut peer) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        for _ in 0..PASSES_A_ROUND {
            let run = Run::new(&server, &cases, LONGEST_LIMIT)?;
            ensure!(
                run.answers.iter().all(|answer| answer.proven),
                "the server proved only {}",
                run.proven()
            );
            passes.push(run.cpu);
        }
        plain.push(plain::solve(&cases)?);
        if let Some(program) = &lab.options.peer {
            peer.push(peer::solve(program, &cases)?);
        }
    }
    table(
        &format!("{name} against breadth-first search"),
        &format!(
            "The {} `{prefix}*` cases of {title}, all proven, with `--workers 1 --cache-size 0`. The server's \
             time includes HTTP. Its peak memory was {}.",
            cases.len(),
            memory(server.peak_mebibytes()?),
        ),
        "Solver | Passes | Median CPU | Over the server's | First | Best | Worst",
    );
    let unit = sorted(&passes)[passes.len() / 2];
    for (solver, times) in [("The server", passes), ("Plain search", plain), ("The peer", peer)] {
        let ranked = sorted(&times);
        if let Some(&median) = ranked.get(ranked.len() / 2) {
            let [first, best, worst] = [times[0], ranked[0], ranked[ranked.len() - 1]].map(time);
            row!(solver, times.len(), time(median), ratio(median, unit), first, best, worst);
        }
    }
    Ok(())
}

fn sorted(times: &[Duration]) -> Vec<Duration> {
    let mut times = times.to_vec();
    times.sort();
    times
}

pub fn reach(lab: &Lab) -> Result<()> {
    table(
        "Roomy boards, long paths and several goals",
        "Default flags, and a fresh server for each row. Lengths and bounds are summed over the boards that \
         were solved. A proof that there is no solution counts as proven.",
        "Boards | Time limit | Solved | Proven | Total length | Total bound | Clock | Slowest | CPU | Peak memory",
    );
    let limits = [
        ("roomy", DEFAULT_LIMIT),
        ("garage", GARAGE_LIMIT),
        ("goals", DEFAULT_LIMIT),
        ("magic", DEFAULT_LIMIT),
    ];
    for (name, limit) in limits {
        let (Set { title, cases }, server) = (lab.set(name), lab.start(Tables::NONE, &[])?);
        let run = Run::new(&server, &cases, limit)?;
        let (lengths, bounds): (Vec<_>, Vec<_>) = run
            .answers
            .iter()
            .filter_map(|answer| Some((answer.length? as u64, answer.bound as u64)))
            .unzip();
        row!(
            title,
            time(limit),
            format!("{}/{}", lengths.len(), cases.len()),
            run.proven(),
            count(lengths.iter().sum()),
            count(bounds.iter().sum()),
            time(run.clock()),
            time(run.slowest()),
            time(run.cpu),
            memory(server.peak_mebibytes()?),
        );
    }
    Ok(())
}

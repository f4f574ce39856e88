//! Proofs of whole 5x5 goals, after `prepare 5x5`.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::case::Case;
use crate::client::{LONGEST_LIMIT, Run};
use crate::lab::{Lab, Tables};
use crate::plot;
use crate::report::{count, figure, memory, ratio, row, table, time};
use crate::seeded::{Dealer, solved};

/// The easier half of Korf and Felner's list, counting from 1, the easiest first.
const EASIEST: [usize; 25] =
    [38, 40, 25, 32, 44, 37, 30, 13, 1, 28, 36, 5, 22, 16, 29, 4, 26, 3, 31, 41, 47, 27, 43, 46, 45];
const TEN: [usize; 10] = [38, 40, 25, 32, 44, 37, 30, 1, 36, 22];
const LONG_PROOF: usize = 37;
/// A random 5x5 is seldom provable, so the seeded boards are this many random moves from the goal.
const SEEDED_MOVES: usize = 160;
/// For proofs that are to run to their end.
const AMPLE_LIMIT: Duration = Duration::from_secs(600);

fn boards(lab: &Lab, numbers: &[usize]) -> Vec<Case> {
    let numbers = &numbers[..lab.boards(numbers.len())];
    match lab.files.get("korf_felner50") {
        Some(all) => numbers.iter().filter_map(|number| all.get(number - 1).cloned()).collect(),
        None => {
            Dealer::new("five").many(numbers.len(), |dealer, _| dealer.wander(solved(5, 5), SEEDED_MOVES))
        }
    }
}

/// Gives each board to each server in turn. Returns each server's runs, a board each.
fn in_turn(lab: &Lab, title: &str, numbers: &[usize], limit: Duration) -> Result<Vec<Vec<Run>>> {
    let flags = ["--workers", "2", "--max-time-ms", &limit.as_millis().to_string()];
    let servers = lab.binaries.iter().map(|binary| lab.start_binary(binary, Tables::FIVE_IN_MEMORY, &flags));
    let servers = servers.collect::<Result<Vec<_>>>()?;
    table(
        title,
        &format!("`--workers 2`, {} and {} a board.", memory_note(lab), time(limit)),
        "Board | Server | Proven | Clock | CPU | Nodes | Peak memory",
    );
    let mut all = Vec::from_iter(servers.iter().map(|_| Vec::new()));
    let print = |board: &str, index: usize, runs: &[Run]| -> Result<()> {
        row!(
            board,
            lab.binaries[index].name,
            format!("{}/{}", proof_times(runs).len(), runs.len()),
            time(runs.iter().map(Run::clock).sum()),
            time(cpu(runs)),
            count(runs.iter().map(|run| run.nodes).sum()),
            memory(servers[index].peak_mebibytes()?),
        );
        Ok(())
    };
    for one in boards(lab, numbers).chunks(1) {
        for (index, (server, runs)) in servers.iter().zip(&mut all).enumerate() {
            let mut run = Run::new(server, one, limit)?;
            // Tables still being built would take a core from the other server.
            run.cpu = run.settled_cpu(server)?;
            runs.push(run);
            print(&one[0].id, index, &runs[runs.len() - 1..])?;
        }
    }
    all.iter().enumerate().try_for_each(|(index, runs)| print("In all", index, runs))?;
    Ok(all)
}

fn memory_note(lab: &Lab) -> String {
    lab.options.memory.as_ref().map_or("the default memory".into(), |size| format!("`--memory {size}`"))
}

fn cpu(runs: &[Run]) -> Duration {
    runs.iter().map(|run| run.cpu).sum()
}

fn proof_times(runs: &[Run]) -> Vec<Duration> {
    runs.iter()
        .flat_map(|run| &run.answers)
        .filter(|answer| answer.proven)
        .map(|answer| answer.clock)
        .collect()
}

pub fn ten(lab: &Lab) -> Result<()> {
    if let [ours, theirs] = &in_turn(lab, "Whole 5x5 goals, prepared", &TEN, AMPLE_LIMIT)?[..] {
        println!("\nOur CPU time over theirs: {}.", ratio(cpu(ours), cpu(theirs)));
    }
    Ok(())
}

pub fn frontier(lab: &Lab) -> Result<()> {
    let all = in_turn(lab, "5x5 boards proven within a minute", &EASIEST, LONGEST_LIMIT)?;
    let lines = lab.binaries.iter().zip(&all).map(|(binary, runs)| (binary.name.clone(), proof_times(runs)));
    let svg = plot::proofs(lines.collect(), all[0].len(), LONGEST_LIMIT);
    lab.options.frontier_plot.iter().try_for_each(|path| Ok(std::fs::write(path, &svg)?))
}

pub fn scaling(lab: &Lab) -> Result<()> {
    let board = boards(lab, &[LONG_PROOF]);
    let id = &board.first().context("`korf_felner50` has too few boards")?.id;
    table(
        "One long proof, on one worker and on two",
        &format!("Board {id}, prepared, with {}.", memory_note(lab)),
        "Server | Workers | Proven | Clock | CPU | Cores busy | Nodes | Nodes over one worker's",
    );
    for binary in &lab.binaries {
        let mut alone = None;
        for workers in ["1", "2"] {
            let flags = ["--workers", workers, "--max-time-ms", &AMPLE_LIMIT.as_millis().to_string()];
            let run =
                Run::new(&lab.start_binary(binary, Tables::FIVE_IN_MEMORY, &flags)?, &board, AMPLE_LIMIT)?;
            row!(
                binary.name,
                workers,
                run.proven(),
                time(run.clock()),
                time(run.cpu),
                figure(run.cpu.div_duration_f64(run.clock())),
                count(run.nodes),
                figure(run.nodes as f64 / *alone.get_or_insert(run.nodes) as f64),
            );
        }
    }
    Ok(())
}

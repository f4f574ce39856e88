//! Whether long searches stay under `--memory`.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::case::{Case, Truth};
use crate::client::{LONGEST_LIMIT, Run, ask};
use crate::lab::{Lab, Tables};
use crate::report::{memory, row, table, time};
use crate::server::{Overloaded, Server};

const CEILINGS_MIB: [u64; 2] = [1024, 64];
/// Two of Korf and Felner's boards that take over a minute, counting from 1.
const HARD_5X5: [usize; 2] = [5, 16];

fn cases(lab: &Lab) -> Vec<Case> {
    let (five, largest) = (lab.whole_set("korf_felner50").cases, |name| {
        let solvable = lab.whole_set(name).cases.into_iter().filter(|case| case.truth != Truth::Unsolvable);
        solvable.rev().max_by_key(|case| case.start.len())
    });
    let five = HARD_5X5.into_iter().filter_map(|number| five.get(number - 1).cloned());
    let mut cases: Vec<_> = five.chain(largest("large")).chain(largest("colours")).collect();
    cases.extend(lab.whole_set("strain").cases);
    cases.truncate(lab.boards(cases.len()));
    cases
}

pub fn peaks(lab: &Lab) -> Result<()> {
    let (cases, limit) = (cases(lab), LONGEST_LIMIT);
    let ids: Vec<_> = cases.iter().map(|case| case.id.as_str()).collect();
    table(
        "Peak memory through long searches",
        &format!("5x5 is prepared, and each board gets {}: {}.", time(limit), ids.join(", ")),
        "`--memory` | Sent | Solved | Refused | Peak memory",
    );
    for ceiling in CEILINGS_MIB {
        for (sent, send) in [("Singly", singly as Send), ("All at once", at_once)] {
            let server = lab.start(Tables::FIVE, &["--memory", &format!("{ceiling}MiB")])?;
            let ([solved, refused], peak) = (send(&server, &cases, limit)?, server.peak_mebibytes()?);
            row!(memory(ceiling), sent, format!("{solved}/{}", cases.len()), refused, memory(peak));
            ensure!(peak < ceiling, "the server passed its ceiling");
        }
    }
    Ok(())
}

/// Returns how many were solved, and how many refused as overload.
type Send = fn(&Server, &[Case], Duration) -> Result<[usize; 2]>;

/// A refusal ends the run, as nothing else is there to blame.
fn singly(server: &Server, cases: &[Case], limit: Duration) -> Result<[usize; 2]> {
    Ok([Run::new(server, cases, limit)?.answers.iter().filter_map(|answer| answer.length).count(), 0])
}

fn at_once(server: &Server, cases: &[Case], limit: Duration) -> Result<[usize; 2]> {
    thread::scope(|scope| {
        let callers: Vec<_> =
            cases.iter().map(|case| scope.spawn(move || ask(server, case, limit))).collect();
        let [mut solved, mut refused] = [0; 2];
        for caller in callers {
            match caller.join().expect("a caller does not panic") {
                Ok(answer) => solved += usize::from(answer.length.is_some()),
                Err(error) if error.is::<Overloaded>() => refused += 1,
                Err(error) => return Err(error),
            }
        }
        Ok([solved, refused])
    })
}

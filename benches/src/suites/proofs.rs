//! What is proven within a time limit, on default flags.

use std::time::Duration;

use anyhow::Result;

use crate::case::Case;
use crate::client::{DEFAULT_LIMIT, LONGEST_LIMIT, Run};
use crate::lab::{Lab, Set, Tables};
use crate::report::{count, memory, row, table, time};
use crate::seeded::{self, Dealer, solved};
use crate::server::Server;

const LONG_LIMIT: Duration = Duration::from_secs(30);
const COLUMNS: &str = "Boards | Time limit | Proven | Clock | Slowest | CPU | Nodes | Peak memory";
/// Five of the easiest in Korf and Felner's list, counting from 1.
const EASIER_5X5: [usize; 5] = [38, 40, 25, 32, 44];
/// A random 5x5 is seldom provable, so the seeded boards are this many random moves from the goal.
const SEEDED_5X5_MOVES: usize = 160;

fn measure(server: &Server, title: &str, cases: &[Case], limit: Duration) -> Result<()> {
    let run = Run::new(server, cases, limit)?;
    row!(
        title,
        time(limit),
        run.proven(),
        time(run.clock()),
        time(run.slowest()),
        time(run.cpu),
        count(run.nodes),
        memory(server.peak_mebibytes()?),
    );
    Ok(())
}

fn measure_fresh(lab: &Lab, name: &str, limit: Duration) -> Result<()> {
    let Set { title, cases } = lab.set(name);
    measure(&lab.start(Tables::NONE, &[])?, &title, &cases, limit)
}

fn measure_each(lab: &Lab, title: &str, tables: Tables, cases: &[Case], limit: Duration) -> Result<()> {
    let server = lab.start(tables, &[])?;
    table(title, "Default flags.", COLUMNS);
    cases[..lab.boards(cases.len())].chunks(1).try_for_each(|one| measure(&server, &one[0].id, one, limit))
}

pub fn new_goals(lab: &Lab) -> Result<()> {
    table("Goals seen for the first time", "Default flags, and a fresh server for each row.", COLUMNS);
    for name in ["wildcards_4x4", "scattered_4x4", "wildcards_5x5", "any_goal"] {
        measure_fresh(lab, name, DEFAULT_LIMIT)?;
    }
    measure_fresh(lab, "fringe_5x5", LONG_LIMIT)
}

pub fn stubborn(lab: &Lab) -> Result<()> {
    measure_each(
        lab,
        "Stubborn boards, with 4x4 prepared",
        Tables::FOUR,
        &lab.set("stubborn").cases,
        LONG_LIMIT,
    )
}

pub fn five(lab: &Lab) -> Result<()> {
    let cases = match lab.files.get("korf_felner50") {
        Some(all) => EASIER_5X5.iter().filter_map(|number| all.get(number - 1).cloned()).collect(),
        None => Dealer::new("five")
            .many(EASIER_5X5.len(), |dealer, _| dealer.wander(solved(5, 5), SEEDED_5X5_MOVES)),
    };
    measure_each(lab, "Whole 5x5 goals, prepared", Tables::FIVE, &cases, LONGEST_LIMIT)
}

pub fn files(lab: &Lab) -> Result<()> {
    let mut others = lab.files.keys().filter(|name| seeded::set(name).is_none()).peekable();
    if others.peek().is_some() {
        table("Other case files", "Default flags, and a fresh server for each row.", COLUMNS);
    }
    others.try_for_each(|name| measure_fresh(lab, name, DEFAULT_LIMIT))
}

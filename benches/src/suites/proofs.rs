//! What is proven within a time limit, on default flags.

use std::time::Duration;

use anyhow::Result;

use super::rounds::{Measure, Rounds};
use crate::case::Case;
use crate::client::{DEFAULT_LIMIT, Run};
use crate::lab::{Lab, Set, Tables};
use crate::report::{count, memory, row, table, time};
use crate::seeded::{self, Dealer, snail};
use crate::server::Server;

const LONG_LIMIT: Duration = Duration::from_secs(30);
const COLUMNS: &str = "Boards | Time limit | Proven | Clock | Slowest | CPU | Nodes | Peak memory";
const THREE_ROW_BOARDS: usize = 200;
const BOARDS_A_GOAL: usize = 10;
/// A random board of over 16 cells may take minutes, so those are this many random moves from the goal.
const SEEDED_MOVES: usize = 120;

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
    let rounds = Rounds::new(lab, "Goals seen for the first time", "Default flags.", Measure::Clock);
    for name in ["wildcards_4x4", "scattered_4x4", "wildcards_5x5", "any_goal"] {
        rounds.add(&lab.set(name), Tables::NONE, &[], DEFAULT_LIMIT)?;
    }
    rounds.add(&lab.set("fringe_5x5"), Tables::NONE, &[], LONG_LIMIT)?;
    let cases = Dealer::new("three rows")
        .many(lab.boards(THREE_ROW_BOARDS), |dealer, _| dealer.named(4, |cell| cell < 12));
    rounds.add(
        &Set { title: "seeded 4x4, three rows named".to_owned(), cases },
        Tables::NONE,
        &[],
        DEFAULT_LIMIT,
    )
}

pub fn whole_goals(lab: &Lab) -> Result<()> {
    let method =
        "Default flags, after `prepare` for the size. The boards are seeded, and cells count from 0.";
    let rounds = Rounds::new(lab, "Whole goals, by where the blank ends", method, Measure::Clock);
    let sizes = [(4, 4, &["4x4"]), (3, 5, &["3x5"]), (4, 5, &["4x5"])];
    for (width, height, arguments) in sizes {
        // Every other cell is a reflection of one of these.
        let cells = (0..width * height).map(|cell| (cell / width, cell % width)).filter(|&(row, column)| {
            2 * row < height && 2 * column < width && (width != height || row <= column)
        });
        for blank in cells.map(Some).chain([None]) {
            let name = blank.map_or("`snail`".into(), |(row, column)| format!("row {row}, column {column}"));
            let title = format!("{width}x{height}, {name}");
            let cases = Dealer::new(&title).many(lab.boards(BOARDS_A_GOAL), |dealer, _| {
                let goal = match blank {
                    Some((row, column)) => dealer.with_blank_on(width, height, row * width + column),
                    None => snail(width, height),
                };
                if width * height <= 16 { dealer.shuffle(goal) } else { dealer.wander(goal, SEEDED_MOVES) }
            });
            rounds.add(&Set { title, cases }, Tables::of(arguments), &[], LONG_LIMIT)?;
        }
    }
    Ok(())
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

pub fn files(lab: &Lab) -> Result<()> {
    let mut others = lab.files.keys().filter(|name| seeded::set(name).is_none()).peekable();
    if others.peek().is_some() {
        table("Other case files", "Default flags, and a fresh server for each row.", COLUMNS);
    }
    others.try_for_each(|name| measure_fresh(lab, name, DEFAULT_LIMIT))
}

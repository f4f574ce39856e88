//! The yardstick: the slidy crate's 4x4 solvers, run in this process.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::time::ClockId;
use slidy::puzzle::puzzle::Puzzle;
use slidy::puzzle::size::Size;
use slidy::solver::{Solver4x4Mtm, Solver4x4Stm};

use crate::case::{BLANK, Case, Metric, Truth};

const SIDE: usize = 4;

/// Returns the CPU time to solve them all, table building left out. Checks each length, or else records it.
pub fn solve(cases: &mut [Case], table_dir: &Path) -> Result<Duration> {
    if cases.iter().all(|case| case.metric == Metric::Multi) {
        let solver = multi_solver(&table_dir.join("slidy-multi"))?;
        time(cases, |puzzle| Ok(solver.solve(puzzle)?.len_mtm()))
    } else {
        ensure!(
            cases.iter().all(|case| case.metric == Metric::Single),
            "a set for slidy must keep to `single` or to `multi`"
        );
        let solver = Solver4x4Stm::default();
        time(cases, |puzzle| Ok(solver.solve(puzzle)?.len_stm()))
    }
}

/// Its table takes minutes to build, so it is kept in a file.
fn multi_solver(file: &Path) -> Result<Solver4x4Mtm> {
    // SAFETY: the bytes are those that slidy gave on an earlier run, and it checks their length and hash.
    let kept =
        fs::read(file).ok().and_then(|bytes| unsafe { Solver4x4Mtm::try_with_pdb_bytes(bytes.into()) });
    if let Some(solver) = kept {
        return Ok(solver);
    }
    eprintln!("building slidy's table for the multi metric takes minutes; --tables keeps it");
    let solver = Solver4x4Mtm::default();
    fs::write(file, solver.pdb_bytes())?;
    Ok(solver)
}

fn time(cases: &mut [Case], length: impl Fn(&Puzzle) -> Result<usize>) -> Result<Duration> {
    let cpu_time = || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from);
    let began = cpu_time()?;
    for case in cases {
        let puzzle = translate(case).with_context(|| format!("slidy cannot take {}", case.id))?;
        let found = Truth::Shortest(length(&puzzle)?);
        ensure!(case.truth.allows(found), "slidy finds {found:?} for {}", case.id);
        case.truth = found;
    }
    Ok(cpu_time()? - began)
}

/// Reflects the board to put the goal's blank last, and numbers the tiles by their homes.
fn translate(case: &Case) -> Result<Puzzle> {
    let last = SIDE * SIDE - 1;
    ensure!(case.width == SIDE && case.height() == SIDE, "it is not 4x4");
    let homes = case.homes().context("its goal is not whole")?;
    let corners = [0, SIDE - 1, last - (SIDE - 1), last];
    let corner =
        corners.into_iter().find(|&cell| case.goal[cell] == BLANK).context("its blank ends in no corner")?;
    // On a 4x4 board, a reflection flips the two bits of the row or of the column.
    let reflect = |cell: usize| cell ^ corner ^ last;
    let pieces = (0..=last).map(|cell| ((reflect(homes[reflect(cell)]) + 1) % (last + 1)) as u64);
    Ok(Puzzle::with_pieces(pieces.collect(), Size::new(SIDE as u64, SIDE as u64)?)?)
}

//! How many requests a server gets through.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::case::{Case, Truth};
use crate::client::{DEFAULT_LIMIT, Run, request};
use crate::lab::{Lab, ONE_WORKER, Tables};
use crate::report::{figure, memory, row, table, time};
use crate::seeded::{Dealer, solved, swap_two_tiles};
use crate::server::{Server, number_after};

const WRK_FLAGS: [&str; 3] = ["-t1", "-c32", "-d2s"];
/// A shared machine's speed drifts within seconds, so the rows take many short turns.
const ROUNDS: usize = 7;
const DISTINCT_PUZZLES: usize = 100_000;
/// Few enough to stay in the cache. They are also the sample whose answers are replayed.
const REPEATED_PUZZLES: usize = 1000;

/// Cycles through the bodies in a file. An empty line asks for `/healthz`, so every row pays for the script.
const WRK_SCRIPT: &str = r#"
local requests, sent = {}, 0
function init(args)
  local headers = { ["Content-Type"] = "application/json" }
  for body in io.lines(args[1]) do
    requests[#requests + 1] = body == "" and wrk.format("GET", "/healthz") or wrk.format("POST", "/solve", headers, body)
  end
end
function request()
  sent = sent % #requests + 1
  return requests[sent]
end
function done(summary)
  local e = summary.errors
  print("answered " .. summary.requests)
  print("micros " .. summary.duration)
  print("failed " .. e.connect + e.read + e.write + e.status + e.timeout)
end
"#;

/// Requests a second by the clock, and by the server's CPU time.
fn load(lab: &Lab, server: &Server, bodies: &[String]) -> Result<[f64; 2]> {
    let (script, data) = (lab.scratch().join("load.lua"), lab.scratch().join("bodies.txt"));
    fs::write(&script, WRK_SCRIPT)?;
    fs::write(&data, bodies.join("\n") + "\n")?;
    let mut wrk = Command::new("wrk");
    wrk.args(WRK_FLAGS).arg("-s").arg(script).args([&server.url, "--"]).arg(data);
    let cpu_before = server.cpu_time()?;
    let output = wrk.output().context("the throughput suite needs wrk")?;
    let cpu = server.cpu_time()? - cpu_before;
    ensure!(output.status.success(), "wrk failed: {}", String::from_utf8_lossy(&output.stderr));
    let summary = String::from_utf8(output.stdout)?;
    ensure!(number_after("failed ", &summary)? == 0, "some requests failed:\n{summary}");
    let answered = number_after("answered ", &summary)? as f64;
    Ok([Duration::from_micros(number_after("micros ", &summary)?), cpu]
        .map(|time| answered / time.as_secs_f64()))
}

pub fn throughput(lab: &Lab) -> Result<()> {
    let cases = Dealer::new("throughput").many(DISTINCT_PUZZLES, |dealer, _| dealer.whole(3, 3));
    let bodies: Vec<_> = cases.iter().map(|case| request(case, DEFAULT_LIMIT)).collect();
    table(
        "Requests under load",
        &format!(
            "`wrk {}` on the same machine, with `boards: false`. The random puzzles come round again \
             after {DISTINCT_PUZZLES}, so only the row without a cache is sure to have no hits. The rows take \
             {ROUNDS} turns, each on a new server, and each figure is a median.",
            WRK_FLAGS.join(" ")
        ),
        "Request | A second | Share of `/healthz` | A core-second | Peak memory",
    );
    let loads: [(&str, &[&str], &[String]); 4] = [
        ("`/healthz`", &[], &[String::new()]),
        ("Random 3x3 puzzles", &[], &bodies),
        ("Random 3x3 puzzles, `--cache-size 0`", &["--cache-size", "0"], &bodies),
        ("3x3 puzzles solved before", &[], &bodies[..REPEATED_PUZZLES]),
    ];
    let mut samples = loads.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        let mut baseline = None;
        for ((_, flags, bodies), samples) in loads.iter().zip(&mut samples) {
            let server = lab.start(Tables::NONE, flags)?;
            Run::new(&server, &cases[..REPEATED_PUZZLES], DEFAULT_LIMIT)?;
            server.settle()?;
            let [rate, core_rate] = load(lab, &server, bodies)?;
            samples.push([
                rate,
                rate / *baseline.get_or_insert(rate),
                core_rate,
                server.peak_mebibytes()? as f64,
            ]);
        }
    }
    for ((name, ..), mut samples) in loads.into_iter().zip(samples) {
        let [rate, share, core_rate, peak] = std::array::from_fn(|column| {
            samples.sort_by(|a, b| a[column].total_cmp(&b[column]));
            samples[ROUNDS / 2][column]
        });
        row!(name, figure(rate), format!("{share:.2}"), figure(core_rate), memory(peak as u64));
    }
    Ok(())
}

struct Kind {
    name: &'static str,
    boards: usize,
    deal: fn(&mut Dealer) -> Case,
    tables: Tables,
    limit: Duration,
}

fn kinds() -> Vec<Kind> {
    let kind = |name, boards, deal| Kind { name, boards, deal, tables: Tables::NONE, limit: DEFAULT_LIMIT };
    let unsolvable = |dealer: &mut Dealer| {
        let mut case = dealer.whole(4, 4);
        swap_two_tiles(&mut case);
        Case { truth: Truth::Unsolvable, ..case }
    };
    let brief = |kind| Kind { limit: Duration::from_millis(50), ..kind };
    vec![
        kind("4x4, unsolvable", 2000, unsolvable),
        kind("3x3, top row named", 2000, |dealer| dealer.named(3, |cell| cell < 3)),
        kind("3x3", 2000, |dealer| dealer.whole(3, 3)),
        kind("4x4, top row named", 1000, |dealer| dealer.named(4, |cell| cell < 4)),
        kind("4x4, two rows named", 200, |dealer| dealer.named(4, |cell| cell < 8)),
        kind("4x4, three rows named", 50, |dealer| dealer.named(4, |cell| cell < 12)),
        kind("4x4", 100, |dealer| dealer.whole(4, 4)),
        Kind { tables: Tables::FOUR, ..kind("4x4, prepared", 200, |dealer| dealer.whole(4, 4)) },
        kind("5x5, top row named", 100, |dealer| dealer.named(5, |cell| cell < 5)),
        kind("5x5, Rubik's Race", 30, Dealer::race),
        kind("10x10, one tile named", 200, |dealer| dealer.named(10, |cell| cell == 0)),
        kind("10x10, 30 moves from the goal", 200, |dealer| dealer.wander(solved(10, 10), 30)),
        brief(kind("5x5, in 50 ms", 10, |dealer| dealer.whole(5, 5))),
        brief(kind("10x10, in 50 ms", 10, |dealer| dealer.whole(10, 10))),
        kind("10x10", 1, |dealer| dealer.whole(10, 10)),
    ]
}

pub fn sizing(lab: &Lab) -> Result<()> {
    table(
        "Requests a core-second",
        "Seeded random boards, one at a time, with `--workers 1 --cache-size 0` and `boards: false`. Each \
         server has first answered as many others of the kind, and built the tables that they earned.",
        "Puzzle | Proven | Requests a core-second | Mean time | Slowest | Peak memory",
    );
    for Kind { name, boards, deal, tables, limit } in kinds() {
        let (server, mut dealer) = (lab.start(tables, ONE_WORKER)?, Dealer::new(name));
        let boards = lab.boards(boards);
        let mut run = || Run::new(&server, &dealer.many(boards, |dealer, _| deal(dealer)), limit);
        run()?.settled_cpu(&server)?;
        let run = run()?;
        row!(
            name,
            run.proven(),
            figure(boards as f64 / run.cpu.as_secs_f64()),
            time(run.clock() / boards as u32),
            time(run.slowest()),
            memory(server.peak_mebibytes()?),
        );
    }
    Ok(())
}

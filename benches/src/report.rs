//! Markdown tables, printed a row at a time.

use std::time::Duration;

pub fn machine() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{}, {cores} cores.", model.map_or("Unknown processor", |(_, name)| name))
}

/// `columns` are split by ` | `.
pub fn table(title: &str, method: &str, columns: &str) {
    println!("\n## {title}\n\n{method}\n\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

macro_rules! row {
    ($($cell:expr),+ $(,)?) => {
        println!("| {} |", [$($cell.to_string()),+].join(" | "))
    };
}
pub(crate) use row;

/// At least three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    if value >= 1000.0 { count(value.round() as u64) } else { format!("{value:.decimals$}") }
}

pub fn count(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{} s", figure(seconds)),
        seconds => format!("{} ms", figure(seconds * 1e3)),
    }
}

pub fn ratio(above: Duration, below: Duration) -> String {
    format!("{} x", figure(above.div_duration_f64(below)))
}

pub fn memory(mebibytes: u64) -> String {
    format!("{mebibytes} MiB")
}

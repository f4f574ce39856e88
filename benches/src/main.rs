//! Measures the release server over HTTP, checks every answer, and prints Markdown tables.

mod case;
mod classics;
mod client;
mod lab;
mod peer;
mod plain;
mod plot;
mod referee;
mod report;
mod seeded;
mod server;
mod slidy;
mod suites;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use lab::Lab;
use suites::Suite;

#[derive(Parser)]
#[command(about)]
pub struct Options {
    /// What to measure [default: everything]
    suites: Vec<Suite>,
    /// Case files, or folders of them. Each replaces the seeded set of its name
    #[arg(long, num_args = 1.., value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Keep prepared tables in this folder, and reuse those already there
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Measure this binary, and build none
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Measure this binary too, such as a release, in turn with ours
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The memory of the server and of `prepare` in the five, frontier and scaling suites, such as 8GiB
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    /// An outside solver for the blocks and cars suites to time too
    #[arg(long, value_name = "FILE")]
    peer: Option<PathBuf>,
    /// Use only the first boards of each set, for a quick look
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    boards: Option<u16>,
    /// Where the anytime suite writes its plot, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Where the frontier suite writes its plot, as SVG
    #[arg(long, value_name = "FILE")]
    frontier_plot: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let suites = if options.suites.is_empty() { Suite::value_variants() } else { &options.suites };
    let mut lab = Lab::new(&options)?;
    println!("{}", report::machine());
    suites.iter().try_for_each(|suite| suite.run(&mut lab))
}

//! The measurements. Each prints one table or two.

mod ceiling;
mod five;
mod lengths;
mod pieces;
mod proofs;
mod rates;
mod rounds;
mod yardstick;

use anyhow::Result;
use clap::ValueEnum;

use crate::lab::Lab;

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// Whole 4x4 goals against slidy, with no prepared tables
    Fresh,
    /// Whole 4x4 goals against slidy, after `prepare 4x4`
    Prepared,
    /// The multi metric against slidy, after `prepare 4x4 --metric multi`
    Multi,
    /// The hardest 4x4 boards on one worker and on two, and the stubborn boards
    Hardest,
    /// Goals that a fresh server has never seen, and the same goals once it has
    Wildcards,
    /// Whole goals with the blank on each kind of cell, after `prepare`
    Goals,
    /// Ten proofs on 5x5, after `prepare 5x5`
    Five,
    /// How many of 25 boards of 5x5 are proven within a minute each
    Frontier,
    /// One long proof on one worker and on two
    Scaling,
    /// Solution lengths on large boards at the default time limit
    Large,
    /// Solution length against board size and time limit
    Anytime,
    /// Lengths and proofs among walls and like tiles
    Walls,
    /// Klotski against plain breadth-first search; roomy boards, the motor garage and several goals
    Blocks,
    /// Rush Hour against plain breadth-first search
    Cars,
    /// Peak memory through long searches, against `--memory`
    Memory,
    /// Requests a second under wrk
    Throughput,
    /// Requests a core-second for each kind of puzzle
    Sizing,
    /// The case files that no other suite reads
    Files,
}

impl Suite {
    pub fn run(self, lab: &mut Lab) -> Result<()> {
        match self {
            Self::Fresh => yardstick::fresh(lab),
            Self::Prepared => yardstick::prepared(lab),
            Self::Multi => yardstick::multi(lab),
            Self::Hardest if lab.has_rival() => yardstick::hardest(lab),
            Self::Hardest => yardstick::hardest(lab).and_then(|()| proofs::stubborn(lab)),
            Self::Wildcards if lab.has_rival() => proofs::new_goals(lab),
            Self::Wildcards => proofs::new_goals(lab).and_then(|()| yardstick::passes(lab)),
            Self::Goals => proofs::whole_goals(lab),
            Self::Five => five::ten(lab),
            Self::Frontier => five::frontier(lab),
            Self::Scaling => five::scaling(lab),
            Self::Large => lengths::large(lab),
            Self::Anytime => lengths::anytime(lab),
            Self::Walls => lengths::walls(lab),
            Self::Blocks => pieces::blocks(lab).and_then(|()| pieces::reach(lab)),
            Self::Cars => pieces::cars(lab),
            Self::Memory => ceiling::peaks(lab),
            Self::Throughput => rates::throughput(lab),
            Self::Sizing => rates::sizing(lab),
            Self::Files => proofs::files(lab),
        }
    }
}

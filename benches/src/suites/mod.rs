//! The measurements. Each prints one table or two.

mod ceiling;
mod lengths;
mod pieces;
mod proofs;
mod rates;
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
    /// Proofs on 5x5, after `prepare 5x5`
    Five,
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
            Self::Hardest => yardstick::hardest(lab).and_then(|()| proofs::stubborn(lab)),
            Self::Wildcards => proofs::new_goals(lab).and_then(|()| yardstick::passes(lab)),
            Self::Five => proofs::five(lab),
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

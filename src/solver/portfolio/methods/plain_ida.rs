//! IDA* without tables, which suits nearly solved boards of any size.

use crate::budget::{Budget, Stop};
use crate::heuristic::Estimate;
use crate::puzzle::Domain;
use crate::search::ida::{Deepen, Ida, PlainTree};
use crate::search::tiles::Position;
use crate::solver::portfolio::method::{Bid, Method, Role, State};
use crate::solver::portfolio::tuning::{
    EVEN_SHARE, EVEN_TIME, LOG2_POSITIONS_AGAINST_NO_TABLES, MAJOR_SHARE, MINOR_SHARE,
};

pub struct PlainIda<'a> {
    domain: &'a Domain<'a>,
    search: Option<Box<dyn Deepen + 'a>>,
}

impl<'a> PlainIda<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain, search: None }
    }
}

impl Method for PlainIda<'_> {
    fn name(&self) -> &'static str {
        "IDA*"
    }

    fn role(&self) -> Role {
        Role::Prove
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        if state.proving < EVEN_TIME {
            Bid::part(EVEN_SHARE, "the start may be near the goal")
        } else if self.domain.goal.log2_positions() <= LOG2_POSITIONS_AGAINST_NO_TABLES {
            Bid::part(MINOR_SHARE, "the start may be near the goal")
        } else {
            Bid::part(MAJOR_SHARE, "the positions are too many to store")
        }
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let search = self.search.get_or_insert_with(|| {
            let mut estimate = Estimate::new(self.domain, state.budget);
            let known = estimate.thorough_bound();
            Box::new(Ida::new(
                self.domain.parity,
                PlainTree::new(Position::new(self.domain, estimate, None), known),
            ))
        });
        search.run(slice, state.progress, state.longest, nodes)
    }

    fn forecast(&self, length: u32, seconds_a_node: f64, _: &State) -> Option<f64> {
        Some(self.search.as_ref()?.forecast(length.saturating_sub(1)) * seconds_a_node)
    }

    fn release(&mut self) {
        self.search = None;
    }
}

//! Makes the most of the tables at hand: searches from the easier end, over the partitions that suit the start.
//!
//! Prepared and start-up tables serve a blank on any cell, so a search backward to the start has them too.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::Stop;
use crate::heuristic::pdb::{CacheEntry, PdbCache};
use crate::puzzle::Domain;
use crate::solver::portfolio::method::State;
use crate::solver::portfolio::methods::reversal::Reversal;
use crate::solver::portfolio::methods::table_search::TableSearch;
use crate::solver::portfolio::tuning::*;

pub struct Choice<'a> {
    domain: &'a Domain<'a>,
    pdbs: &'a PdbCache,
    has_looked_back: bool,
    /// A way backward with stronger tables. It is taken once the time spent would pay for measuring its starts.
    reversal: Option<(Reversal, Arc<CacheEntry>)>,
    has_sampled: bool,
}

impl<'a> Choice<'a> {
    pub fn new(domain: &'a Domain, pdbs: &'a PdbCache) -> Self {
        Self { domain, pdbs, has_looked_back: false, reversal: None, has_sampled: false }
    }

    /// How many times faster it may yet make this search.
    pub fn gain(&self, leader: &TableSearch) -> f64 {
        if self.can_sample(leader) { GAIN_OF_CHOICE } else { 1.0 }
    }

    /// May replace the leader. Returns how soon to call again.
    pub fn prepare(&mut self, leader: &mut TableSearch<'a>, state: &State) -> Duration {
        if !std::mem::replace(&mut self.has_looked_back, true) && !leader.has_choice() {
            self.look_back(leader, state);
        }
        let due = self.reversal.as_ref().map(|(reversal, _)| MEASURING_A_START * reversal.most_starts());
        if let Some(due) = due.filter(|&due| due > state.proving + SHORTEST_SLICE) {
            return due - state.proving;
        }
        if let Some((reversal, entry)) = self.reversal.take() {
            hand_over(leader, TableSearch::reversing(self.domain, entry, reversal), state);
        }
        if self.can_sample(leader) && is_worth_sampling(leader, state) {
            self.has_sampled = true;
            // A failure leaves the search as it is.
            let _ = self.sample(leader, state);
        }
        Duration::MAX
    }

    fn can_sample(&self, leader: &TableSearch) -> bool {
        !self.has_sampled && self.domain.is_whole_in_steps() && leader.has_choice()
    }

    fn look_back(&mut self, leader: &mut TableSearch<'a>, state: &State) {
        // A table of the whole puzzle is worth earning, as it answers every later start at once.
        if self.pdbs.time_to_exact(&leader.entry).is_some_and(|time| time < SOON_EXACT) {
            return;
        }
        let with_tables = |reversal: Reversal| {
            let entry = self.pdbs.known_entry(&reversal.problem().puzzle, self.domain.metric)?;
            let is_strong =
                entry.tier() > Some(STRONGEST_TIER_TAILORED_AGAINST) && entry.heuristic().is_some();
            is_strong.then_some((reversal, entry))
        };
        let Some((reversal, entry)) = Reversal::labelled(self.domain).and_then(with_tables) else { return };
        if entry.tier() > leader.entry.tier() {
            self.reversal = Some((reversal, entry));
        } else if entry.tier() == leader.entry.tier() && self.domain.is_whole_in_steps() {
            // Of two ends with like tables, the one that they think farther has the smaller tree as a rule.
            let mut backward = TableSearch::reversing(self.domain, entry, reversal);
            if backward.take_up_tables(state) > leader.take_up_tables(state) {
                hand_over(leader, backward, state);
            }
        }
    }

    fn sample(&self, leader: &mut TableSearch<'a>, state: &State) -> Result<(), Stop> {
        let bound = (state.progress.lower_bound() + CHOSEN_AHEAD).min(state.longest);
        let budget = state.budget.for_at_most(state.budget.remaining() / 2);
        let mut least = leader.sample(bound, CHOICE_WIDTH, &budget)?.nodes;
        for direction in [TableSearch::forward, TableSearch::backward] {
            let Some(mut search) = direction(self.domain, self.pdbs) else { continue };
            search.choose(bound, &budget)?;
            let size = search.sample(bound, CHOICE_WIDTH, &budget)?.nodes;
            tracing::debug!(size, least, bound, "the size of a search over chosen partitions was sampled");
            if size < least {
                hand_over(leader, search, state);
                least = size;
            }
        }
        Ok(())
    }
}

fn hand_over<'a>(leader: &mut TableSearch<'a>, mut next: TableSearch<'a>, state: &State) {
    next.succeed(leader, state);
    *leader = next;
}

/// It goes by nodes rather than by the clock, so that any number of workers make the same choice.
fn is_worth_sampling(leader: &TableSearch, state: &State) -> bool {
    let bound = state.progress.lower_bound();
    let is_long = leader.reaching(bound).is_some_and(|search| search.forecast(bound) >= NODES_BEFORE_CHOICE);
    is_long && CHOOSING <= state.patience.min(state.budget.remaining() / CHOOSING_FRACTION)
}

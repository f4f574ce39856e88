//! Tables made for one hard start, from whichever end is the easier.
//!
//! Which tiles share a table can change a search's size a hundredfold, and so can its direction. So a sample of
//! each direction's search chooses its groups, and further samples say which tables are to lead.

use std::time::Duration;

use crate::budget::{Budget, Stop};
use crate::heuristic::pdb::{PdbCache, Tailor};
use crate::puzzle::Domain;
use crate::solver::portfolio::method::State;
use crate::solver::portfolio::methods::table_search::TableSearch;
use crate::solver::portfolio::tuning::*;

pub struct Tailoring<'a> {
    domain: &'a Domain<'a>,
    pdbs: &'a PdbCache,
    stage: Stage<'a>,
    /// The other direction. It catches up a tier if it is nearly as good without.
    runner_up: Option<Box<Fitted<'a>>>,
    /// The time that had gone on proof when it last built tables.
    last_built: Duration,
}

enum Stage<'a> {
    Waiting,
    /// The first tables of each direction.
    Priced {
        tier: usize,
        time: Duration,
    },
    Fitted(Box<Fitted<'a>>),
    Abandoned,
}

struct Fitted<'a> {
    tailor: Tailor<'a>,
    search: TableSearch<'a>,
    /// Whether its search is smaller than that over the goal's own tables.
    leads: bool,
}

impl Fitted<'_> {
    fn is_behind(&self, other: &Self) -> bool {
        self.search.entry.tier() < other.search.entry.tier()
    }
}

impl<'a> Tailoring<'a> {
    /// `None` unless moves are steps, and the one blank and each tile have one home.
    pub fn new(domain: &'a Domain, pdbs: &'a PdbCache) -> Option<Self> {
        domain.is_whole_in_steps().then_some(Self {
            domain,
            pdbs,
            stage: Stage::Waiting,
            runner_up: None,
            last_built: Duration::ZERO,
        })
    }

    /// Its search, if that is the one to run.
    pub fn leader(&self) -> Option<&TableSearch<'a>> {
        let Stage::Fitted(fitted) = &self.stage else { return None };
        fitted.leads.then_some(&fitted.search)
    }

    pub fn leader_mut(&mut self) -> Option<&mut TableSearch<'a>> {
        let Stage::Fitted(fitted) = &mut self.stage else { return None };
        fitted.leads.then_some(&mut fitted.search)
    }

    /// A goal with walls seldom serves again, so it builds no tables of its own while these can still grow.
    pub fn replaces_the_goals_tables(&self, state: &State) -> bool {
        let Stage::Fitted(fitted) = &self.stage else { return self.is_awaited(state) };
        self.domain.puzzle.has_walls() && fitted.tailor.next_cost().is_some()
    }

    /// Whether there are better tables, and time to build them.
    pub fn can_grow(&self, state: &State) -> bool {
        self.next_time(state).is_some()
    }

    /// Whether it is yet to build its first tables among walls, where no forecast holds before them.
    pub fn is_awaited(&self, state: &State) -> bool {
        self.domain.puzzle.has_walls() && matches!(self.stage, Stage::Priced { .. }) && self.can_grow(state)
    }

    /// Whether no tables would bring a proof of so many seconds within reach. Among walls the first solutions
    /// are often far too long, and forecasts then say little.
    pub fn is_hopeless(&self, forecast: f64, state: &State) -> bool {
        !self.domain.puzzle.has_walls()
            && forecast > GAIN_OF_TAILORING * state.budget.remaining().as_secs_f64()
    }

    /// How many times faster the next tier may make the search, at best.
    pub fn gain_of_a_tier(&self) -> f64 {
        let is_fitted = matches!(self.stage, Stage::Fitted(_)) && !self.domain.puzzle.has_walls();
        if is_fitted { GAIN_OF_A_TIER_OVER_TAILORING } else { GAIN_OF_A_TIER }
    }

    /// Builds its next tables if they are due, and chooses the leader. `own` searches with the goal's tables,
    /// and `forecast` is the seconds that the proof needs as it is. Returns how soon to call again.
    pub fn prepare(&mut self, own: &TableSearch, forecast: f64, state: &State) -> Duration {
        let is_outdone = own.entry.tier() > Some(STRONGEST_TIER_TAILORED_AGAINST);
        if is_outdone && self.leader().is_none() {
            (self.stage, self.runner_up) = (Stage::Abandoned, None);
        }
        if let Stage::Waiting = self.stage {
            if state.proving < TAILORING_AFTER {
                return TAILORING_AFTER - state.proving;
            }
            let price = |tier| {
                let tailor = Tailor::plain(self.pdbs, &own.entry.goal, tier..=tier);
                tailor.next_cost().filter(|&cost| cost <= COSTLIEST_FIRST_TAILORING)?;
                Some(Stage::Priced { tier, time: tailor.next_time(state.budget)? })
            };
            self.stage = price(1).or_else(|| price(0)).unwrap_or(Stage::Abandoned);
        }
        if let Stage::Fitted(fitted) = &mut self.stage {
            fitted.search.take_up_tables(state);
        }
        let Some(time) = self.next_time(state).filter(|&time| time <= state.patience) else {
            return Duration::MAX;
        };
        let due = self.last_built + time / TAILORING_DISCOUNT;
        if state.proving < due {
            return due - state.proving;
        }
        if self.is_hopeless(forecast, state) || forecast < time.as_secs_f64() || is_outdone {
            return Duration::MAX;
        }
        self.last_built = state.proving;
        // A failure leaves the tables that there are.
        let _ = self.build(own, state, &state.budget.for_at_most(state.budget.remaining() / 2));
        self.compare_with(own, state);
        Duration::ZERO
    }

    /// Lets the smaller search lead, after either has got new tables.
    pub fn compare_with(&mut self, own: &TableSearch, state: &State) {
        let bound = sampled_bound(state);
        let Stage::Fitted(fitted) = &mut self.stage else { return };
        let size = |search: &TableSearch| {
            search.sample(bound, TAILORING_WIDTH, state.budget).map(|sample| sample.nodes)
        };
        if let (Ok(tailored), Ok(own)) = (size(&fitted.search), size(own)) {
            tracing::debug!(tailored, own, bound, "the sizes of two searches were sampled");
            fitted.leads = tailored <= own;
        }
        fitted.search.take_up_tables(state);
    }

    pub fn release(&mut self) {
        self.runner_up = None;
        if let Stage::Fitted(fitted) = &mut self.stage {
            fitted.search.release();
        }
    }

    /// How long the next tables would take, if the request can spare that.
    fn next_time(&self, state: &State) -> Option<Duration> {
        let time = match &self.stage {
            Stage::Waiting | Stage::Abandoned => return None,
            Stage::Priced { time, .. } => 2 * *time,
            Stage::Fitted(fitted) => {
                let next = self.runner_up.as_ref().filter(|other| other.is_behind(fitted)).unwrap_or(fitted);
                next.tailor.next_time(state.budget)?
            }
        };
        Some(time).filter(|&time| time <= state.budget.remaining() / TAILORING_FRACTION)
    }

    fn build(&mut self, own: &TableSearch, state: &State, budget: &Budget) -> Result<(), Stop> {
        let share = |Fitted { tailor, search, .. }: &Fitted| {
            // Hints and counts for the same start read the goal's tables.
            if self.domain.puzzle.has_walls() && !search.is_backward() {
                tailor.share_with(&own.entry, budget);
            }
        };
        let bound = sampled_bound(state);
        let size = |fitted: &Fitted| Ok(fitted.search.sample(bound, TAILORING_WIDTH, budget)?.nodes);
        let advance = |fitted: &mut Fitted| fitted.tailor.advance(budget).map(|()| share(fitted));
        let tier = match (&mut self.stage, self.runner_up.take()) {
            (Stage::Priced { tier, .. }, _) => *tier,
            (Stage::Fitted(fitted), None) => return advance(fitted),
            (Stage::Fitted(fitted), Some(mut other)) if other.is_behind(fitted) => {
                advance(&mut other)?;
                if size(&other)? < size(fitted)? {
                    tracing::debug!("the other direction has caught up, and has the smaller search");
                    *fitted = other;
                }
                return Ok(());
            }
            (Stage::Fitted(fitted), Some(other)) => {
                advance(fitted)?;
                if other.tailor.next_cost().is_some() && size(&other)? < CLOSE_BEHIND * size(fitted)? {
                    self.runner_up = Some(other);
                }
                return Ok(());
            }
            (Stage::Waiting | Stage::Abandoned, _) => return Ok(()),
        };
        self.stage = Stage::Abandoned;
        for direction in [TableSearch::forward, TableSearch::backward] {
            let Some(search) = direction(self.domain, self.pdbs) else { continue };
            let mut fitted = Box::new(self.fit(search, tier, bound, budget)?);
            share(&fitted);
            if let Stage::Fitted(first) = &mut self.stage {
                if size(&fitted)? < size(first)? {
                    std::mem::swap(first, &mut fitted);
                }
                self.runner_up = Some(fitted);
            } else {
                self.stage = Stage::Fitted(fitted);
            }
        }
        Ok(())
    }

    /// The sample comes from the weakest tables. Better ones would hide the very pairs that they keep together.
    fn fit(
        &self,
        mut search: TableSearch<'a>,
        tier: usize,
        bound: u32,
        budget: &Budget,
    ) -> Result<Fitted<'a>, Stop> {
        let mut weakest = Tailor::plain(self.pdbs, &search.entry.goal, 0..=0);
        weakest.advance(budget)?;
        search.entry = weakest.entry;
        let boards = search.sample(bound, TAILORING_WIDTH, budget)?.boards;
        let last =
            if self.domain.puzzle.has_walls() { LAST_TAILORED_TIER } else { STRONGEST_TIER_TAILORED_AGAINST };
        let mut tailor = Tailor::fitted(self.pdbs, &search.entry.goal, tier..=last, &boards, budget)?;
        tailor.advance(budget)?;
        search.entry = tailor.entry.clone();
        Ok(Fitted { tailor, search, leads: false })
    }
}

/// The last iteration that the proof needs, unless that is too far off to tell.
fn sampled_bound(state: &State) -> u32 {
    let (reached, shorter) =
        (state.progress.lower_bound(), state.progress.length().map(|best| best.saturating_sub(2)));
    (reached + SAMPLED_AHEAD).min(shorter.unwrap_or(u32::MAX)).min(state.longest)
}

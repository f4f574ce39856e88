//! Shares one problem's time among the methods.
//!
//! Proof goes first, in ever longer turns. While its end is not in sight, each turn earns time for a try at
//! a better solution, which tells how far the proof has to go. Once the proof is out of reach, the rest
//! of the time goes to shortening. Within a role, the methods' bids decide.

mod account;
mod method;
pub mod methods;
#[cfg(test)]
mod tests;
mod tuning;

use std::time::{Duration, Instant};

use crate::budget::{Budget, Stop};
use crate::search::Progress;
use account::Account;
use method::{Bid, Method, Role, Share, State};
use tuning::*;

pub struct Portfolio<'a> {
    accounts: Vec<Account<'a>>,
    state: State<'a>,
    /// While tries may follow rises of the bound: the last that was seen, and the time spent on proof by then.
    last_rise: Option<(u32, Duration)>,
    /// The longest try at a better solution so far, and the time that is saved up for the next.
    longest_try: Duration,
    saved: Duration,
}

impl<'a> Portfolio<'a> {
    /// It works from what `progress` holds, and reads the time only from `budget`.
    pub fn new(methods: Vec<Box<dyn Method + 'a>>, budget: &'a Budget, progress: &'a Progress) -> Self {
        let state =
            State { budget, progress, longest: u32::MAX, proving: Duration::ZERO, patience: Duration::MAX };
        let accounts = methods.into_iter().map(Account::new).collect();
        Self { accounts, state, last_rise: None, longest_try: Duration::ZERO, saved: Duration::ZERO }
    }

    pub fn nodes(&self) -> u64 {
        self.accounts.iter().map(|account| account.nodes).sum()
    }

    /// The part of a budget that an opening's proof plans by, if its last `grace` is only for a first solution.
    pub fn without_grace(budget: &Budget, grace: Duration) -> Budget {
        budget.for_at_most(budget.remaining().saturating_sub(grace).max(OPENING * OPENING_FRACTION))
    }

    /// Settles an easy problem within `for_proof`, or else finds a first solution and bound.
    pub fn open(&mut self, for_proof: &'a Budget) {
        let whole = std::mem::replace(&mut self.state.budget, for_proof);
        self.state.patience = OPENING;
        for _ in 0..OPENING_TRIES {
            let time = OPENING.min(self.remaining() / OPENING_FRACTION);
            let trial = time.min(self.remaining() / TRIAL_FRACTION);
            self.prove(trial);
            if trial < time && !self.bids(Role::Prove).iter().any(|(_, bid)| bid.share == Share::All) {
                break;
            }
            self.prove(time - trial);
            if self.is_done() || self.nodes() >= OPENING_NODES {
                break;
            }
        }
        (self.state.budget, self.state.patience) = (whole, Duration::MAX);
        // Any fault of the budget shows at the next check.
        let _ = self.run_each(Role::Bound, Some(FIRST_BOUNDING.min(self.remaining() / BOUNDING_FRACTION)));
        let _ = self.run_each(Role::Construct, None);
    }

    /// Works until the problem is settled, or says what stopped it.
    pub fn solve(&mut self) -> Result<(), Stop> {
        self.open(self.state.budget);
        let _ = self.run_each(Role::Bound, Some(self.remaining() / BOUNDING_FRACTION));
        let (budget, began) = (self.state.budget, self.state.budget.now());
        if self.accounts.iter().any(|account| account.method.is_slow_to_find()) {
            self.last_rise = Some((self.state.progress.lower_bound(), self.state.proving));
        }
        let (mut turn, mut can_shorten) = (FIRST_TURN.min(self.remaining() / FIRST_TURN_FRACTION), true);
        while !self.is_done() {
            budget.check()?;
            turn = turn.max(SHORTEST_SLICE);
            let most = self.remaining().mul_f64(if can_shorten { LARGEST_TURN } else { 1.0 });
            let time = turn.min(most).max(SHORTEST_SLICE);
            let can_prove = self.prove(time);
            // One that was refused memory may get it now.
            let _ = self.run_each(Role::Construct, None);
            if !can_prove {
                if !self.shorten_to_the_end("no method of proof can run").unwrap_or(false) && !self.is_done()
                {
                    return budget.check().and(Err(Stop::Memory));
                }
            } else if can_shorten && self.overshoot() > 1.0 {
                self.try_to_shorten(time / TRY_FRACTION);
                let expects_speed_up = |account: &Account| account.method.expects_speed_up(&self.state);
                if !self.accounts.iter().any(expects_speed_up) && self.stays_out_of_reach(began) {
                    // Shortening may end early, for want of methods or memory. The proof then has the rest.
                    can_shorten = self.shorten_to_the_end("the proof is out of reach").unwrap_or(true);
                }
            }
            turn = turn.max(self.state.proving / TURN_FRACTION);
        }
        Ok(())
    }

    /// Only proves, until the problem is settled or shown to have no solution within `longest` moves.
    pub fn prove_within(&mut self, longest: u32) -> Result<(), Stop> {
        self.state.longest = longest;
        self.prove(Duration::MAX);
        if self.is_done() { Ok(()) } else { self.state.budget.check().and(Err(Stop::Memory)) }
    }

    fn is_done(&self) -> bool {
        self.state.progress.is_settled() || self.state.progress.lower_bound() > self.state.longest
    }

    fn remaining(&self) -> Duration {
        self.state.budget.remaining()
    }

    fn bids(&self, role: Role) -> Vec<(usize, Bid)> {
        let bids = self.accounts.iter().map(|account| account.bid(role, &self.state));
        bids.enumerate().filter_map(|(index, bid)| Some((index, bid?))).collect()
    }

    /// Shares `time` among the methods of proof, a slice at a time. Returns false if none could run.
    fn prove(&mut self, time: Duration) -> bool {
        let end = self.state.proving.saturating_add(time);
        while self.state.proving < end && !self.is_done() && self.state.budget.check().is_ok() {
            let state = self.state;
            let wait = self.accounts.iter_mut().map(|account| account.prepare(&state)).min();
            if self.is_done() {
                break;
            }
            let Some((index, bid, slice)) = self.next_slice() else { return false };
            let slice = slice.min(wait.unwrap_or(slice)).min(end - state.proving).max(SHORTEST_SLICE);
            let account = &mut self.accounts[index];
            let (_, spent) = account.run(bid, &state.budget.for_at_most(slice), &state);
            account.pass += spent.as_secs_f64() / f64::from(weight(bid));
            self.state.proving += spent;
            self.try_after_rise();
        }
        true
    }

    /// The iteration that begins may be the last. A solution within its bound would spare all of it.
    fn try_after_rise(&mut self) {
        let Some((bound, proving)) = self.last_rise else { return };
        let risen = self.state.progress.lower_bound();
        if risen > bound {
            self.last_rise = Some((risen, self.state.proving));
            let time =
                ((self.state.proving - proving) / RISE_FRACTION).min(self.remaining() / LONGEST_TRY_FRACTION);
            if time >= SHORTEST_TRY {
                self.try_to_shorten(time);
            }
        }
    }

    /// A try that is no longer than an earlier one would mostly repeat it, so its time is saved up.
    fn try_to_shorten(&mut self, time: Duration) {
        self.saved += time;
        if self.saved >= self.longest_try * TRY_GROWTH {
            self.longest_try = std::mem::take(&mut self.saved);
            let _ = self.run_each(Role::Shorten, Some(self.longest_try));
        }
    }

    /// The method of proof whose slice is next, by stride scheduling, with its bid and the slice's length.
    fn next_slice(&mut self) -> Option<(usize, Bid, Duration)> {
        let (bids, growth) = (self.bids(Role::Prove), self.state.proving / SLICE_FRACTION);
        if let Some(&(index, bid)) = bids.iter().find(|(_, bid)| bid.share == Share::All) {
            let others = self.accounts.iter_mut().enumerate().filter(|&(other, _)| other != index);
            others.for_each(|(_, account)| account.method.release());
            return Some((index, bid, UNSHARED_SLICE + growth));
        }
        let pass = |&(index, _): &(usize, Bid)| self.accounts[index].pass;
        let &(index, bid) = bids.iter().min_by(|a, b| pass(a).total_cmp(&pass(b)))?;
        // A method saves no time up while it does not bid.
        let least = self.accounts[index].pass;
        self.accounts.iter_mut().for_each(|account| account.pass = account.pass.max(least));
        let greatest = bids.iter().map(|&(_, bid)| weight(bid)).max()?;
        Some((index, bid, growth * weight(bid) / greatest))
    }

    /// Runs each bidder once, for its share of `time` or else of all that is left.
    fn run_each(&mut self, role: Role, mut time: Option<Duration>) -> Result<(), Stop> {
        let bids = if self.is_done() { Vec::new() } else { self.bids(role) };
        let (mut weights, mut outcome) = (bids.iter().map(|&(_, bid)| weight(bid)).sum::<u32>(), Ok(()));
        for (index, bid) in bids {
            let budget = self.state.budget;
            // The last has no limit of its own, so that it follows a deadline that moves.
            let limit = time.or_else(|| (weights > weight(bid)).then(|| budget.remaining()));
            let slice = limit
                .map_or_else(|| budget.clone(), |limit| budget.for_at_most(limit * weight(bid) / weights));
            let (ended, spent) = self.accounts[index].run(bid, &slice, &self.state);
            (time, weights) = (time.map(|time| time.saturating_sub(spent)), weights - weight(bid));
            outcome = outcome.and(ended);
        }
        outcome
    }

    /// Gives shortening the memory of the proof and all the time. Returns whether it got more time than it
    /// planned for.
    fn shorten_to_the_end(&mut self, reason: &'static str) -> Result<bool, Stop> {
        tracing::debug!(reason, "the rest of the time goes to shortening");
        let deadline = self.state.budget.deadline();
        self.accounts.iter_mut().for_each(|account| account.method.release());
        match self.run_each(Role::Shorten, None) {
            Err(Stop::Memory) => Err(Stop::Memory),
            _ => Ok(self.state.budget.deadline() > deadline),
        }
    }

    /// The forecast for the proof, over the time left. Without a solution there is no end in sight.
    fn overshoot(&self) -> f64 {
        let seconds = |length| {
            let forecasts = self.accounts.iter().filter_map(|account| account.forecast(length, &self.state));
            forecasts.reduce(f64::min)
        };
        let seconds = self.state.progress.length().and_then(seconds).unwrap_or(f64::INFINITY);
        if self.is_done() { 0.0 } else { seconds / self.remaining().as_secs_f64() }
    }

    /// Whether the proof, which began then, has had a fair share of the time and is not worth more.
    fn is_out_of_reach(&self, began: Instant) -> bool {
        let spent = self.state.budget.now() - began;
        let used = spent.div_duration_f64(spent + self.remaining());
        let has_had_its_share = match self.state.progress.length() {
            Some(_) => self.is_far_from_solved() || used > FAIR_SHARE,
            None => used > SHARE_WITHOUT_SOLUTION,
        };
        has_had_its_share && self.overshoot() > used.powi(-OPTIMISM)
    }

    /// A forecast is only as good as the length that it aims at. So while tries still shorten the solution,
    /// longer ones follow, before the proof is given up for good.
    fn stays_out_of_reach(&mut self, began: Instant) -> bool {
        let mut is_falling = !self.is_far_from_solved();
        while self.is_out_of_reach(began) {
            let time = self.longest_try.saturating_mul(TRY_GROWTH);
            if !is_falling || time > self.remaining() / LONGEST_TRY_FRACTION {
                return true;
            }
            let before = self.state.progress.length();
            self.try_to_shorten(time.saturating_sub(self.saved));
            is_falling = self.state.progress.length() != before;
        }
        false
    }

    fn is_far_from_solved(&self) -> bool {
        self.state.progress.lower_bound() > FAR_FROM_SOLVED
    }
}

fn weight(bid: Bid) -> u32 {
    match bid.share {
        Share::Part(share) => share,
        Share::All => MAJOR_SHARE,
    }
}

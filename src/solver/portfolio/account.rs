//! A method with the record of what it has used.

use std::time::{Duration, Instant};

use super::method::{Bid, Method, Role, State};
use super::tuning::MEMORY_PAUSE;
use crate::budget::{Budget, Stop};

pub struct Account<'a> {
    pub method: Box<dyn Method + 'a>,
    pub time: Duration,
    pub nodes: u64,
    /// Stride scheduling's pass: its seconds, each over the share that it then had.
    pub pass: f64,
    /// After a refusal of memory, it does not bid before this.
    paused_until: Option<Instant>,
    /// The reason that the log last gave.
    logged: Option<&'static str>,
}

impl<'a> Account<'a> {
    pub fn new(method: Box<dyn Method + 'a>) -> Self {
        Self { method, time: Duration::ZERO, nodes: 0, pass: 0.0, paused_until: None, logged: None }
    }

    pub fn bid(&self, role: Role, state: &State) -> Option<Bid> {
        let is_ready =
            self.method.role() == role && self.paused_until.is_none_or(|end| state.budget.now() >= end);
        is_ready.then(|| self.method.bid(state)).flatten()
    }

    /// Also returns the time that it took.
    pub fn run(&mut self, bid: Bid, slice: &Budget, state: &State) -> (Result<(), Stop>, Duration) {
        let (method, reason) = (self.method.name(), bid.reason);
        // Slices are too many to log each.
        if self.logged.replace(reason) != Some(reason) || self.method.role() != Role::Prove {
            let (length, lower_bound) = (state.progress.length(), state.progress.lower_bound());
            tracing::debug!(method, reason, length, lower_bound, "a method runs");
        }
        let began = slice.now();
        let outcome = self.tallied(state, |method, nodes| method.run(slice, state, nodes));
        let ended = slice.now();
        self.time += ended - began;
        self.paused_until = (outcome == Err(Stop::Memory)).then(|| ended + MEMORY_PAUSE);
        if self.paused_until.is_some() {
            tracing::debug!(method, "a method was refused memory");
        }
        (outcome, ended - began)
    }

    pub fn prepare(&mut self, state: &State) -> Duration {
        self.tallied(state, |method, _| method.prepare(state))
    }

    fn tallied<T>(&mut self, state: &State, work: impl FnOnce(&mut dyn Method, &mut u64) -> T) -> T {
        let answer = || (state.progress.length(), state.progress.is_settled());
        let (before, nodes_before) = (answer(), self.nodes);
        let outcome = work(&mut *self.method, &mut self.nodes);
        state.budget.tally().add(self.nodes - nodes_before, (answer() != before).then(|| self.method.name()));
        outcome
    }

    pub fn forecast(&self, length: u32, state: &State) -> Option<f64> {
        self.method.forecast(length, self.time.as_secs_f64() / self.nodes.max(1) as f64, state)
    }
}

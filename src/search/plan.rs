//! Shares the time between proving and shortening.
//!
//! Proof goes first, in ever longer turns. While its end is not in sight, a short try at a better solution
//! follows each turn, since that tells how far the proof has to go. Once the proof is out of reach, the rest
//! of the time goes to shortening.

use std::time::{Duration, Instant};

use super::prover::Prover;
use super::{Problem, Progress, beam, construction, general};
use crate::budget::{Budget, Stop};

/// Puzzles that are proven this soon pay for nothing else.
const OPENING: Duration = Duration::from_millis(5);
const OPENING_NODES: u64 = 20_000;
const OPENING_TRIES: usize = 4;
const FIRST_TURN: Duration = Duration::from_millis(20);
const SHORTEST_TURN: Duration = Duration::from_micros(100);
const TURN_GROWTH: u32 = 4;
/// The parts of a turn's time that a side search gets.
const SIDE_SHARE: u32 = 6;
/// No turn takes more of the time left, so that some remains for shortening.
const LARGEST_TURN: f64 = 0.85;
/// Early forecasts run far too high, with weak tables and a long solution. A forecast may overshoot the time
/// left by the inverse of the share of time used, to this power.
const OPTIMISM: i32 = 3;
/// Two-way search can beat tables in a space up to this size, when walls or blanks weaken them.
const TWO_WAY_LOG2_STATES: f64 = 40.0;

pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub budget: &'a Budget,
    pub progress: &'a Progress,
    pub prover: Prover<'a>,
}

impl Plan<'_> {
    /// Settles an easy problem, or else finds a first solution and bound.
    pub fn open(&mut self) {
        // On a busy machine the time can pass with little done, and an easy puzzle would be taken for a hard one.
        for _ in 0..OPENING_TRIES {
            self.prover.run(self.budget, OPENING.min(self.budget.remaining() / 4), OPENING);
            if self.prover.is_done() || self.prover.nodes >= OPENING_NODES {
                break;
            }
        }
        let findings = self.progress.findings();
        if !findings.is_settled() && findings.best.is_none() {
            self.progress.raise_bound(general::lower_bound(self.problem));
            // Any fault of the budget shows at the next check.
            let _ = construction::construct(self.problem, self.budget, self.progress);
        }
    }

    pub fn finish(&mut self) -> Result<(), Stop> {
        let began = Instant::now();
        let (mut turn, mut can_shorten) = (FIRST_TURN.min(self.budget.remaining() / 20), true);
        while !self.progress.is_settled() {
            self.budget.check()?;
            let most = self.budget.remaining().mul_f64(if can_shorten { LARGEST_TURN } else { 1.0 });
            turn = turn.max(SHORTEST_TURN);
            let time = turn.min(most).max(SHORTEST_TURN);
            self.prover.run(self.budget, time, Duration::MAX);
            if self.is_worth_a_general_search() {
                self.prover.run_general(&self.budget.for_at_most(time / SIDE_SHARE));
            }
            if can_shorten && self.overshoot() > 1.0 {
                let _ =
                    beam::improve(self.problem, &self.budget.for_at_most(time / SIDE_SHARE), self.progress);
                if self.prover.awaits_tables(self.budget.remaining()) {
                    // The turn does not grow, so that the new tables are judged soon after they come.
                    continue;
                }
                let used = began.elapsed().div_duration_f64(began.elapsed() + self.budget.remaining());
                if self.overshoot() > used.powi(-OPTIMISM) && self.can_give_up_proof(used) {
                    // It may end early, for want of methods or memory. The proof then has the rest.
                    let deadline = self.budget.deadline();
                    self.prover.set_aside();
                    let _ = beam::improve(self.problem, self.budget, self.progress);
                    can_shorten = self.budget.deadline() > deadline;
                }
            }
            turn = turn.saturating_mul(TURN_GROWTH);
        }
        Ok(())
    }

    /// The forecast for the proof, over the time left. Without a solution there is no end in sight.
    fn overshoot(&self) -> f64 {
        let findings = self.progress.findings();
        let seconds = findings
            .length()
            .map_or(f64::INFINITY, |length| self.prover.forecast(length, self.budget.remaining()));
        if findings.is_settled() { 0.0 } else { seconds / self.budget.remaining().as_secs_f64() }
    }

    /// Whether the proof has had a fair share of the time, of which `used` is gone.
    fn can_give_up_proof(&self, used: f64) -> bool {
        const FAR_FROM_SOLVED: u32 = 200;
        const FAIR_SHARE: f64 = 0.03;
        const SHARE_IF_MAYBE_UNSOLVABLE: f64 = 0.2;
        let findings = self.progress.findings();
        match findings.best {
            Some(_) => findings.lower_bound > FAR_FROM_SOLVED || used > FAIR_SHARE,
            None => used > SHARE_IF_MAYBE_UNSOLVABLE,
        }
    }

    /// Unlike a search over tables, it can also run out of positions, and so prove that there is no solution.
    fn is_worth_a_general_search(&self) -> bool {
        let puzzle = &self.problem.puzzle;
        let has_weak_tables = puzzle.has_walls() || puzzle.blanks().count() > 1;
        self.prover.uses_tables()
            && has_weak_tables
            && (self.progress.findings().best.is_none()
                || general::log2_states(self.problem) <= TWO_WAY_LOG2_STATES)
    }
}

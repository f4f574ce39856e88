//! One board with several goals, as a state space for each that all move together.

use super::space::{Fingerprint, StateSpace};
use crate::puzzle::Move;

/// The spaces differ only in their goals, and there is at least one.
pub struct AnyGoal<S>(pub Vec<S>);

impl<S: StateSpace> StateSpace for AnyGoal<S> {
    type Cursor = S::Cursor;

    fn next_move(&self, cursor: &mut S::Cursor, last: Option<Move>) -> Option<Move> {
        self.0[0].next_move(cursor, last)
    }

    fn play(&mut self, next: Move) -> usize {
        self.0.iter_mut().map(|space| space.play(next)).sum()
    }

    fn undo(&mut self, last: Move) {
        self.0.iter_mut().for_each(|space| space.undo(last));
    }

    fn bound(&mut self, enough: u32) -> u32 {
        self.0.iter_mut().map(|space| space.bound(enough)).min().unwrap_or(0)
    }

    fn is_goal(&self) -> bool {
        self.0.iter().any(S::is_goal)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.0[0].fingerprint()
    }

    fn has_transpositions(&self) -> bool {
        self.0[0].has_transpositions()
    }
}

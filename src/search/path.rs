//! A solution's moves, shared without copying and charged to the memory that made them.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::budget::{ChargedVec, Reservation};
use crate::puzzle::Move;

#[derive(Clone, Debug)]
pub struct Path {
    moves: Arc<Vec<Move>>,
    _memory: Option<Arc<Reservation>>,
}

impl Path {
    /// For moves whose memory is accounted for elsewhere, or that are too few to matter.
    pub fn uncharged(moves: Vec<Move>) -> Self {
        Self { moves: Arc::new(moves), _memory: None }
    }

    /// The same moves, for a holder that pays for them from a share of its own.
    pub fn without_charge(&self) -> Self {
        Self { moves: Arc::clone(&self.moves), _memory: None }
    }
}

impl From<ChargedVec<Move>> for Path {
    fn from(moves: ChargedVec<Move>) -> Self {
        let (moves, memory) = moves.into_parts();
        Self { moves: Arc::new(moves), _memory: Some(Arc::new(memory)) }
    }
}

impl Deref for Path {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.moves == other.moves
    }
}

impl Eq for Path {}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves.hash(state);
    }
}

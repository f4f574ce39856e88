//! What the exact searches need to know of a puzzle. They never see a board, so a piece may have any shape.

use std::hash::Hash;

use crate::puzzle::Move;

/// Stands for a position. At 128 bits, a mix-up is far less likely than a hardware fault.
pub type Fingerprint = [u64; 2];

/// One position, which a depth-first search changes and restores. It begins as the start.
pub trait StateSpace {
    /// A place in the list of a position's moves. The default is its beginning.
    type Cursor: Copy + Default + Send;

    /// The next move, leaving out those that no shortest solution plays after `last`.
    fn next_move(&self, cursor: &mut Self::Cursor, last: Option<Move>) -> Option<Move>;

    /// Returns the work done, in steps of one piece.
    fn play(&mut self, next: Move) -> usize;

    /// Takes back `last`, the last move played.
    fn undo(&mut self, last: Move);

    /// A lower bound on the moves left, which is 0 only at a goal. It need not be refined past `enough`.
    fn bound(&mut self, enough: u32) -> u32;

    fn is_goal(&self) -> bool;

    fn fingerprint(&self) -> Fingerprint;

    /// Whether short detours lead to the same position, so that every position is worth remembering.
    fn has_transpositions(&self) -> bool;
}

/// Positions as short keys, for a search that stores them all. Every move can be undone.
pub trait PackedSpace {
    type Key: Copy + Eq + Hash;

    fn start(&self) -> Self::Key;

    /// About how many positions meet the goal. If that is infinite, they are never listed.
    fn goal_count(&self) -> f64;

    /// Lists them, one at each call.
    fn next_goal(&mut self) -> Option<Self::Key>;

    /// What that costs, in nodes.
    fn goal_cost(&self) -> u64;

    fn is_goal(&mut self, key: Self::Key) -> bool;

    /// Replaces `children` with the moves from a position, and where each leads.
    fn expand(&mut self, key: Self::Key, children: &mut Vec<(Move, Self::Key)>);

    /// Likewise in a breadth-first search, for a position that it gave with the move `last`. It may leave out
    /// children that the search has met, or will meet in this layer.
    fn expand_after(&mut self, key: Self::Key, _last: Option<Move>, children: &mut Vec<(Move, Self::Key)>) {
        self.expand(key, children);
    }

    /// The moves from the start through these positions. A space that gives one key to a position and its
    /// mirror image must work out which is meant.
    fn moves_through(&mut self, keys: &[Self::Key]) -> Vec<Move> {
        let (mut at, mut children) = (self.start(), Vec::new());
        let step = |&key: &Self::Key| {
            self.expand(std::mem::replace(&mut at, key), &mut children);
            children.iter().find(|(_, child)| *child == key).expect("each is a move from the last").0
        };
        keys.iter().map(step).collect()
    }
}

pub trait InformedSpace: PackedSpace {
    /// A lower bound on the moves left, which no move changes by more than one.
    fn bound(&mut self, key: Self::Key) -> u32;
}

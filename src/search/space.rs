//! What the exact searches need to know of a puzzle. They never see a board, so a piece may have any shape.

use std::hash::Hash;

use crate::puzzle::{Cell, Move};

/// Stands for a position. At 128 bits, a mix-up is far less likely than a hardware fault.
pub type Fingerprint = [u64; 2];

/// Random-looking bits for a tile on a cell, in each half of a fingerprint, by the finaliser of SplitMix64.
#[inline]
pub fn zobrist(half: usize, tile: Cell, cell: usize) -> u64 {
    let seed = (half as u64) << 32 | u64::from(tile.code()) << 16 | cell as u64;
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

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

    /// About how many positions meet the goal.
    fn goal_count(&self) -> f64;

    /// Lists them, one at each call.
    fn next_goal(&mut self) -> Option<Self::Key>;

    /// What that costs, in nodes.
    fn goal_cost(&self) -> u64;

    fn is_goal(&mut self, key: Self::Key) -> bool;

    /// Replaces `children` with the moves from a position, and where each leads.
    fn expand(&mut self, key: Self::Key, children: &mut Vec<(Move, Self::Key)>);
}

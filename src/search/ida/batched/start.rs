//! A board that a search over tables may start from, with what they read on it.

use super::pruning;
use super::stack::Node;
use super::transpositions::Keys;
use crate::heuristic::pdb::{AbstractState, MAX_OPEN, MAX_PARTITIONS, PdbHeuristic, Tally};
use crate::puzzle::Cell;
use crate::search::back_pointers::ROOT;

/// It serves only the tables that measured it.
pub struct Start {
    codes: [u8; MAX_OPEN],
    pub(super) blank: u8,
    pub(super) readings: Vec<(AbstractState, u32)>,
    /// Each partition's sum, the greatest first.
    pub bounds: [u32; MAX_PARTITIONS],
    /// That of every solution's length, if the blank's home fixes it.
    parity: Option<u32>,
}

/// The least that any of them allows. None of them meets the goal.
pub fn first_bound(starts: &[Start]) -> u32 {
    starts.iter().map(|start| start.bounds[0]).min().unwrap_or(0).max(1)
}

impl Start {
    /// `None` if the tables show that the board has no solution.
    pub fn new(tables: &PdbHeuristic, board: &[Cell]) -> Option<Self> {
        let (goal, readings) = (&tables.goal, tables.measure(board)?);
        let (codes, mut bounds) = (goal.encode(board), tables.sums(&readings));
        bounds.sort_unstable_by(|a, b| b.cmp(a));
        let blank = codes.iter().position(|&code| code == 0).expect("a puzzle has a blank") as u8;
        let is_fixed = goal.is_whole() && goal.metric.counts_steps();
        let parity = is_fixed.then(|| goal.grid.parity(1 << blank ^ goal.blanks.homes));
        Some(Self { codes, blank, readings, bounds, parity })
    }

    /// Whether a solution from here may have just so many moves.
    pub(super) fn allows(&self, moves: u8) -> bool {
        self.bounds[0] <= moves.into() && self.parity.is_none_or(|parity| u32::from(moves) % 2 == parity)
    }

    /// `None` unless it [allows](Start::allows) them.
    pub(super) fn root<const CELLS: usize, const LOOKUPS: usize>(
        &self,
        tables: &PdbHeuristic,
        keys: Option<&Keys>,
        moves: u8,
    ) -> Option<Node<CELLS, LOOKUPS>> {
        self.allows(moves).then(|| Node {
            states: std::array::from_fn(|index| self.readings.get(index).copied().unwrap_or_default().0),
            key: keys.map_or(0, |keys| keys.of(&self.codes[..tables.goal.grid.cells()])),
            tally: Tally::new(tables, &self.readings, moves),
            board: std::array::from_fn(|cell| self.codes[cell]),
            step: ROOT,
            pruning: pruning::START,
            blank: self.blank,
            left: moves,
        })
    }
}

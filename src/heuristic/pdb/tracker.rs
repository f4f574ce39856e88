//! Reads pattern databases along the path of a depth-first search.

use super::lookup::PdbHeuristic;
use super::state::AbstractState;
use super::table::Reader;
use crate::puzzle::{Cell, Move};

#[derive(Clone)]
pub struct PdbTracker<'a> {
    heuristic: &'a PdbHeuristic,
    readers: Vec<Reader<'a>>,
    /// Each look-up's position and distance, for every board on the path.
    readings: Vec<(AbstractState, u32)>,
}

impl<'a> PdbTracker<'a> {
    /// `None` if the tables show that `start` has no solution.
    pub fn new(heuristic: &'a PdbHeuristic, start: &[Cell]) -> Option<Self> {
        let readings = heuristic.measure(start)?;
        Some(Self {
            heuristic,
            readers: heuristic.lookups.iter().map(|lookup| lookup.reader()).collect(),
            readings,
        })
    }

    fn latest(&self) -> usize {
        self.readings.len() - self.readers.len()
    }

    pub fn bound(&self) -> u32 {
        self.heuristic.sums(&self.readings[self.latest()..]).into_iter().fold(0, u32::max)
    }

    /// Follows a move. `board` is the position before it.
    pub fn play(&mut self, board: &[Cell], next: Move) {
        let grid = &self.heuristic.goal.grid;
        let cell = |place| if grid.has_walls() { grid.cell_at(place).expect("a legal move") } else { place };
        let code = board[next.from()].code() as u8;
        self.readings.extend_from_within(self.latest()..);
        let latest = self.latest();
        let counting = || self.heuristic.lookups.iter().enumerate().filter(|(_, lookup)| lookup.counts(code));
        for step in next.steps(grid.shape()) {
            let (from, to) = (cell(step.from()), cell(step.blank()));
            for (index, lookup) in counting() {
                let (state, cells) = (&mut self.readings[latest + index].0, lookup.cells());
                *state = self.readers[index].slide(*state, cells[from].into(), cells[to].into());
            }
        }
        let blank = cell(next.from());
        for (index, lookup) in counting() {
            let ((state, distance), reader) = (&mut self.readings[latest + index], &self.readers[index]);
            *distance = reader.follow(reader.entry(*state, lookup.cells()[blank].into()), *distance);
        }
    }

    pub fn undo(&mut self) {
        self.readings.truncate(self.latest());
    }
}

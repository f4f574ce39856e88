//! Lets the general methods read pattern databases along their walk.

use super::general::Guide;
use crate::puzzle::{Cell, Move};
use crate::tables::{Heuristic, MAX_LAYERS, Reader, Spot};

pub struct TableGuide<'a> {
    heuristic: &'a Heuristic,
    readers: Vec<Reader<'a>>,
    /// Each look-up's position and distance, for every board of the walk so far.
    readings: Vec<(Spot, u32)>,
}

impl<'a> TableGuide<'a> {
    /// `None` if the tables show that `start` has no solution.
    pub fn new(heuristic: &'a Heuristic, start: &[Cell]) -> Option<Self> {
        let codes = heuristic.target.encode(start);
        let readings =
            heuristic.lookups.iter().map(|lookup| lookup.measure(&codes)).collect::<Option<_>>()?;
        Some(Self {
            heuristic,
            readers: heuristic.lookups.iter().map(|lookup| lookup.reader()).collect(),
            readings,
        })
    }

    fn latest(&self) -> usize {
        self.readings.len() - self.readers.len()
    }
}

impl Guide for TableGuide<'_> {
    fn bound(&self) -> u32 {
        let mut sums = [0; MAX_LAYERS];
        for (lookup, (_, distance)) in self.heuristic.lookups.iter().zip(&self.readings[self.latest()..]) {
            sums[lookup.layer] += distance;
        }
        sums.into_iter().fold(0, u32::max)
    }

    fn play(&mut self, board: &[Cell], next: Move) {
        let grid = &self.heuristic.target.grid;
        let cell = |place| if grid.has_walls() { grid.cell_at(place).expect("a legal move") } else { place };
        let code = board[next.from()].code() as u8;
        self.readings.extend_from_within(self.latest()..);
        let latest = self.latest();
        let counting = || self.heuristic.lookups.iter().enumerate().filter(|(_, lookup)| lookup.counts(code));
        for step in next.steps(grid.shape()) {
            let (from, to) = (cell(step.from()), cell(step.blank()));
            for (index, lookup) in counting() {
                let (spot, cells) = (&mut self.readings[latest + index].0, lookup.cells());
                *spot = self.readers[index].slide(*spot, cells[from].into(), cells[to].into());
            }
        }
        let blank = cell(next.from());
        for (index, lookup) in counting() {
            let ((spot, distance), reader) = (&mut self.readings[latest + index], &self.readers[index]);
            *distance = reader.follow(reader.entry(*spot, lookup.cells()[blank].into()), *distance);
        }
    }

    fn undo(&mut self) {
        self.readings.truncate(self.latest());
    }
}

//! A position of pieces, and the generator of its moves.

use std::sync::Arc;

use super::model::{Demands, Model, Step};
use super::occupancy::{Arrival, Occupancy};
use crate::budget::{Memory, Stop};
use crate::puzzle::Metric;

pub struct Position<O> {
    pub model: Arc<Model>,
    /// By piece. After changing it, call [`Position::refresh`].
    pub places: Vec<u32>,
    pub occupancy: O,
    /// By anchor, the last flood that reached it.
    reached: Vec<u64>,
    floods: u64,
    queue: Vec<u32>,
    steps: Vec<Step>,
}

impl<O: Occupancy> Position<O> {
    /// The start.
    pub fn new(model: &Arc<Model>, memory: &Memory) -> Result<Self, Stop> {
        let mut position = Self {
            model: Arc::clone(model),
            places: model.start.clone(),
            occupancy: O::new(model, memory)?,
            reached: vec![0; model.puzzle.shape().cells()],
            floods: 0,
            queue: Vec::new(),
            steps: Vec::new(),
        };
        position.refresh();
        Ok(position)
    }

    #[inline]
    pub fn refresh(&mut self) {
        self.occupancy.clear();
        self.places.iter().for_each(|&place| self.occupancy.flip(place));
    }

    /// Returns where the piece was.
    #[inline]
    pub fn shift(&mut self, piece: usize, to: u32) -> u32 {
        let from = std::mem::replace(&mut self.places[piece], to);
        self.occupancy.flip(from);
        self.occupancy.flip(to);
        from
    }

    pub fn meets(&self, goal: &Demands) -> bool {
        let is_filled = |&(class, place): &(u32, u32)| {
            self.places[self.model.classes[class as usize].pieces.clone()].contains(&place)
        };
        goal.places.iter().all(is_filled)
            && goal.blanks.iter().all(|&cell| self.occupancy.is_free(cell.into()))
    }

    /// Shows the places of the pieces, and their moves. See [`Occupancy::all_moves`].
    #[inline]
    pub fn with_moves<T>(
        &mut self,
        metric: Metric,
        arrival: Option<Arrival>,
        visit: impl FnOnce(&[u32], &[Step]) -> T,
    ) -> T {
        if let Some(steps) = self.occupancy.all_moves(&self.places, metric, arrival) {
            return visit(&self.places, steps);
        }
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        for piece in 0..self.places.len() {
            self.for_each_move(piece, metric, |to| steps.push(Step { piece: piece as u32, to }));
        }
        self.steps = steps;
        visit(&self.places, &self.steps)
    }

    /// Shows each place that one move takes a piece to.
    #[inline]
    pub fn for_each_move(&mut self, piece: usize, metric: Metric, mut visit: impl FnMut(u32)) {
        let from = self.places[piece];
        let mut ways = self.open_ways(from);
        if ways == 0 {
            return;
        }
        let places = &self.model.places[..];
        self.occupancy.flip(from);
        match metric {
            Metric::Single | Metric::Multi => {
                while let Some(way) = take_way(&mut ways) {
                    visit(places[from as usize].next[way]);
                }
            }
            Metric::Straight => {
                while let Some(way) = take_way(&mut ways) {
                    let mut at = from;
                    loop {
                        at = places[at as usize].next[way];
                        visit(at);
                        if !self.occupancy.is_open(at, way) {
                            break;
                        }
                    }
                }
            }
            Metric::Piece => {
                self.floods += 1;
                self.reached[usize::from(places[from as usize].anchor)] = self.floods;
                let mut at = from;
                loop {
                    while let Some(way) = take_way(&mut ways) {
                        let next = places[at as usize].next[way];
                        let reached = &mut self.reached[usize::from(places[next as usize].anchor)];
                        if std::mem::replace(reached, self.floods) != self.floods {
                            visit(next);
                            self.queue.push(next);
                        }
                    }
                    let Some(next) = self.queue.pop() else { break };
                    (at, ways) = (next, self.open_ways(next));
                }
            }
        }
        self.occupancy.flip(from);
    }

    /// A bit for each direction, without branches.
    #[inline]
    fn open_ways(&self, place: u32) -> u8 {
        (0..4).fold(0, |ways, way| ways | u8::from(self.occupancy.is_open(place, way)) << way)
    }
}

#[inline]
fn take_way(ways: &mut u8) -> Option<usize> {
    let way = (*ways != 0).then(|| ways.trailing_zeros() as usize & 3);
    *ways &= ways.wrapping_sub(1);
    way
}

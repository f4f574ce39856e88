//! How far each piece is from where one goal would have it, if it passed through the others.

use std::collections::VecDeque;

use super::model::{Demands, Model, NOWHERE};
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::Metric;

const FAR: u16 = u16::MAX;
/// About 0.1 ms.
const PLACES_BETWEEN_CHECKS: usize = 8192;

/// A piece that the goal names must get to a place for its class. Any other must get off the goal's cells.
pub struct Distances {
    moves: ChargedVec<u16>,
    /// By class: what takes a place to its index in `moves`.
    offsets: Vec<usize>,
    /// By class: how many of its pieces count.
    needed: Vec<usize>,
}

impl Distances {
    /// `None` if the goal leaves some piece no room.
    pub fn new(model: &Model, goal: &Demands, metric: Metric, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut is_asked = vec![false; model.puzzle.shape().cells()];
        let asked = goal.places.iter().flat_map(|&(_, place)| model.cells(place));
        asked.chain(goal.blanks.iter().map(|&cell| cell.into())).for_each(|cell| is_asked[cell] = true);
        let mut distances =
            Self { moves: ChargedVec::new(budget.memory()), offsets: Vec::new(), needed: Vec::new() };
        let (mut named, mut unchecked) = (goal.by_class().peekable(), 0);
        for (index, class) in model.classes.iter().enumerate() {
            let places = model.places_of(index);
            let (needed, ends): (_, VecDeque<_>) = match named.next_if(|&(named, _)| named == index) {
                Some((_, homes)) => (homes.len(), homes.iter().map(|&(_, place)| place).collect()),
                None => {
                    let is_clear = |&place: &u32| model.cells(place).all(|cell| !is_asked[cell]);
                    (class.pieces.len(), places.clone().filter(is_clear).collect())
                }
            };
            if ends.is_empty() {
                return Ok(None);
            }
            let first = distances.moves.len();
            distances.moves.resize(first + places.len(), FAR)?;
            flood(model, metric, ends, places.start, &mut distances.moves[first..]);
            distances.offsets.push(first.wrapping_sub(places.start as usize));
            distances.needed.push(needed);
            unchecked += places.len();
            if unchecked > PLACES_BETWEEN_CHECKS {
                unchecked = 0;
                budget.check()?;
            }
        }
        Ok(Some(distances))
    }

    #[inline]
    pub fn of(&self, class: usize, place: u32) -> u32 {
        self.moves[self.offsets[class].wrapping_add(place as usize)].into()
    }

    /// A lower bound, as each move takes one piece at most one nearer.
    pub fn sum(&self, model: &Model, places: &[u32]) -> u32 {
        (0..model.classes.len()).map(|class| self.of_class(model, class, places)).sum()
    }

    /// Where the goal asks for only some of a class, the nearest are taken.
    #[inline]
    pub fn of_class(&self, model: &Model, class: usize, places: &[u32]) -> u32 {
        let (pieces, needed) = (&places[model.classes[class].pieces.clone()], self.needed[class]);
        let distances = pieces.iter().map(|&place| self.of(class, place));
        if needed == pieces.len() {
            distances.sum()
        } else if needed == 1 {
            distances.min().unwrap_or(0)
        } else {
            let mut distances = Vec::from_iter(distances);
            distances.select_nth_unstable(needed).0.iter().sum()
        }
    }
}

/// Breadth-first search of one track, whose places begin at `first`.
fn flood(model: &Model, metric: Metric, mut queue: VecDeque<u32>, first: u32, moves: &mut [u16]) {
    let longest = match metric {
        Metric::Single | Metric::Multi => 1,
        Metric::Straight => usize::MAX,
        Metric::Piece => {
            moves.fill(1);
            return queue.iter().for_each(|&end| moves[(end - first) as usize] = 0);
        }
    };
    queue.iter().for_each(|&end| moves[(end - first) as usize] = 0);
    while let Some(from) = queue.pop_front() {
        let depth = moves[(from - first) as usize] + 1;
        for way in 0..4 {
            let step =
                |&place: &u32| Some(model.places[place as usize].next[way]).filter(|&next| next != NOWHERE);
            for place in std::iter::successors(step(&from), step).take(longest) {
                let known = &mut moves[(place - first) as usize];
                if *known < depth {
                    break;
                } else if std::mem::replace(known, depth) == FAR {
                    queue.push_back(place);
                }
            }
        }
    }
}

//! The goals of a puzzle of pieces, as tests on keys and as lists of positions.

use std::ops::Range;

use super::keys::{Key, Layout};
use super::model::{Demands, Model};
use crate::budget::{ChargedVec, Memory, Stop};

/// Finds the goals that a key may meet, with a binary search for each set of bits that goals look at.
pub struct GoalIndex<const WORDS: usize> {
    patterns: ChargedVec<Pattern<WORDS>>,
    /// The runs of `patterns` that share a mask.
    runs: ChargedVec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern<const WORDS: usize> {
    mask: Key<WORDS>,
    bits: Key<WORDS>,
    goal: usize,
}

impl<const WORDS: usize> GoalIndex<WORDS> {
    pub fn new(model: &Model, layout: &Layout, memory: &Memory) -> Result<Self, Stop> {
        let pattern = |(goal, demands): (usize, &Demands)| {
            let (mut mask, mut bits) = (Key::ZERO, Key::ZERO);
            for (class, homes) in demands.by_class().filter(|&(class, _)| layout.merges(model, class)) {
                let pieces = &model.classes[class].pieces;
                homes.iter().for_each(|&(_, place)| bits = bits ^ layout.term(pieces.start, place));
                // Goals that place all of a class then share a mask.
                if homes.len() == pieces.len() && homes.len() > 1 {
                    model.places_of(class).for_each(|place| mask = mask ^ layout.mask(pieces.start, place));
                } else {
                    homes.iter().for_each(|&(_, place)| mask = mask ^ layout.mask(pieces.start, place));
                }
            }
            Pattern { mask, bits, goal }
        };
        let (mut patterns, mut runs) = (ChargedVec::new(memory), ChargedVec::<Range<usize>>::new(memory));
        patterns.extend(model.goals.iter().enumerate().map(pattern))?;
        patterns.sort_unstable();
        for run in patterns.chunk_by(|a, b| a.mask == b.mask) {
            let first = runs.last().map_or(0, |last| last.end);
            runs.push(first..first + run.len())?;
        }
        Ok(Self { patterns, runs })
    }

    /// Whether `is_met` accepts any goal that the key does not rule out.
    #[inline]
    pub fn any(&self, key: Key<WORDS>, mut is_met: impl FnMut(usize) -> bool) -> bool {
        self.runs.iter().any(|run| {
            let patterns = &self.patterns[run.clone()];
            let bits = key & patterns[0].mask;
            let from = patterns.partition_point(|pattern| pattern.bits < bits);
            patterns[from..]
                .iter()
                .take_while(|pattern| pattern.bits == bits)
                .any(|pattern| is_met(pattern.goal))
        })
    }
}

/// The ways to lay out the pieces that one goal leaves free.
pub struct Completions<'a> {
    model: &'a Model,
    /// A position with the named pieces at home.
    places: Vec<u32>,
    is_covered: Vec<bool>,
    free: Vec<usize>,
}

impl<'a> Completions<'a> {
    pub fn new(model: &'a Model, goal: &Demands) -> Self {
        let (mut places, mut is_named) = (model.start.clone(), vec![false; model.start.len()]);
        let mut is_covered = vec![false; model.puzzle.shape().cells()];
        goal.blanks.iter().for_each(|&cell| is_covered[usize::from(cell)] = true);
        for (class, homes) in goal.by_class() {
            for (piece, &(_, place)) in model.classes[class].pieces.clone().zip(homes) {
                (places[piece], is_named[piece]) = (place, true);
                model.cells(place).for_each(|cell| is_covered[cell] = true);
            }
        }
        let free = (0..places.len()).filter(|&piece| !is_named[piece]).collect();
        Self { model, places, is_covered, free }
    }

    fn fits(&self, place: u32) -> bool {
        self.model.cells(place).all(|cell| !self.is_covered[cell])
    }

    /// How many there would be if free pieces could overlap, which bounds the work of listing them. It stops
    /// counting past `most`.
    pub fn at_most(&self, most: f64) -> f64 {
        let mut ways = 1.0;
        for alike in self.free.chunk_by(|&a, &b| self.model.class_of[a] == self.model.class_of[b]) {
            let room =
                self.model.places_of(self.model.class_of[alike[0]]).filter(|&place| self.fits(place)).count();
            // The largest number of ways to choose up to that many, as the search passes through them all.
            (0..alike.len().min(room / 2))
                .for_each(|placed| ways *= (room - placed) as f64 / (placed + 1) as f64);
            if ways > most {
                break;
            }
        }
        ways
    }

    /// By backtracking.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[u32])) {
        let (model, mut placed) = (self.model, 0);
        // The place to try next for the free piece after those that are placed.
        let mut next = None;
        loop {
            let found = self.free.get(placed).and_then(|&piece| {
                let (class, places) = (model.class_of[piece], model.places_of(model.class_of[piece]));
                let twin = self.free[..placed].last().filter(|&&last| model.class_of[last] == class);
                let first = next.or(twin.map(|&twin| self.places[twin] + 1)).unwrap_or(places.start);
                Some((piece, (first..places.end).find(|&place| self.fits(place))?))
            });
            if let Some((piece, place)) = found {
                (self.places[piece], placed, next) = (place, placed + 1, None);
                model.cells(place).for_each(|cell| self.is_covered[cell] = true);
                continue;
            }
            if placed == self.free.len() {
                visit(&self.places);
            }
            let Some(last) = placed.checked_sub(1) else { return };
            let place = self.places[self.free[last]];
            model.cells(place).for_each(|cell| self.is_covered[cell] = false);
            (placed, next) = (last, Some(place + 1));
        }
    }
}

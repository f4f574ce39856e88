//! A puzzle of pieces as tables: where each can be, which are alike, and what the goals ask of them.

use std::ops::Range;

use hashbrown::HashMap;

use crate::budget::{Budget, ChargedVec, Reservation, Stop};
use crate::puzzle::{Cell, Direction, Form, Grid, Metric, Move, Piece, Problem, Puzzle};

/// Where a step leads if a wall, the edge or the rules forbid it.
pub const NOWHERE: u32 = u32::MAX;

/// A piece's share of the tables that are not by place, with its copies of its form.
const BYTES_A_CELL: usize = 200;
/// Likewise for a goal.
const BYTES_A_GOAL: usize = 96;
const BYTES_A_GOAL_CELL: usize = 8;
/// Fewer than take 0.1 ms to read.
const GOAL_CELLS_BETWEEN_CHECKS: usize = 2048;

/// A position is the place of each piece, as an index of [`Model::places`]. Pieces are in order of class.
pub struct Model {
    pub puzzle: Puzzle,
    pub metric: Metric,
    pub places: ChargedVec<Place>,
    pub tracks: Vec<Track>,
    pub classes: Vec<Class>,
    /// By piece.
    pub class_of: Vec<usize>,
    pub start: Vec<u32>,
    /// Those that the pieces could meet if they passed through each other.
    pub goals: Vec<Demands>,
    /// The classes with each form.
    by_form: HashMap<Form, Vec<usize>>,
    _memory: Reservation,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub anchor: u16,
    pub track: u16,
    /// By direction.
    pub next: [u32; 4],
}

/// One move: a piece, and its next place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub piece: u32,
    pub to: u32,
}

/// The places that a piece of one outline can reach from each other on an empty board: a car's lane, for one.
pub struct Track {
    pub outline: Form,
    /// In order of anchor.
    pub places: Range<u32>,
    /// By direction: the cells that a step enters, from the anchor before it.
    pub entered: [Vec<isize>; 4],
}

/// Pieces of one form on one track, which are interchangeable.
pub struct Class {
    pub form: Form,
    pub track: usize,
    pub pieces: Range<usize>,
}

/// What one goal asks.
pub struct Demands {
    /// Each class with a place for one of its pieces, in order.
    pub places: Vec<(u32, u32)>,
    pub blanks: Vec<u16>,
}

impl Demands {
    /// Each class that it names, with its part of `places`.
    pub fn by_class(&self) -> impl Iterator<Item = (usize, &[(u32, u32)])> {
        self.places.chunk_by(|a, b| a.0 == b.0).map(|places| (places[0].0 as usize, places))
    }
}

impl Model {
    /// Under `multi`, each move is of one piece.
    pub fn new(Problem { puzzle, metric }: &Problem, budget: &Budget) -> Result<Self, Stop> {
        let (shape, grid) = (puzzle.shape(), puzzle.grid());
        let goal_bytes = puzzle.goals().count() * (BYTES_A_GOAL + BYTES_A_GOAL_CELL * shape.cells());
        let mut model = Self {
            puzzle: puzzle.clone(),
            metric: *metric,
            places: ChargedVec::new(budget.memory()),
            tracks: Vec::new(),
            classes: Vec::new(),
            class_of: Vec::new(),
            start: Vec::new(),
            goals: Vec::new(),
            by_form: HashMap::new(),
            _memory: budget.memory().reserve(BYTES_A_CELL * shape.cells() + goal_bytes)?,
        };
        let mut pieces = Vec::new();
        for piece in Piece::all(shape, puzzle.start()) {
            let outline = piece.form.outline();
            let mut alike = (0..model.tracks.len()).filter(|&track| model.tracks[track].outline == outline);
            let place = match alike.find_map(|track| model.place_on(track, piece.anchor)) {
                Some(place) => place,
                None => model.add_track(&grid, outline, piece.anchor, budget)?,
            };
            pieces.push((model.places[place as usize].track, piece.form, place));
        }
        pieces.sort_unstable();
        for alike in pieces.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)) {
            let ((track, form, _), first) = (alike[0].clone(), model.start.len());
            model.by_form.entry(form.clone()).or_default().push(model.classes.len());
            model.start.extend(alike.iter().map(|piece| piece.2));
            model.class_of.resize(model.start.len(), model.classes.len());
            model.classes.push(Class { form, track: track.into(), pieces: first..model.start.len() });
        }
        let goals_between_checks = GOAL_CELLS_BETWEEN_CHECKS.div_ceil(shape.cells());
        for (goal, count) in puzzle.goals().zip(1..) {
            if count % goals_between_checks == 0 {
                budget.check()?;
            }
            model.goals.extend(model.demands(goal));
        }
        Ok(model)
    }

    /// Returns the place of `anchor`.
    fn add_track(&mut self, grid: &Grid, outline: Form, anchor: usize, budget: &Budget) -> Result<u32, Stop> {
        let rules = self.puzzle.pieces();
        let fronts = Direction::ALL.map(|way| Vec::from_iter(outline.front(0, way)));
        let step = |anchor: usize, way: Direction| {
            let has_room =
                fronts[way as usize].iter().all(|offset| grid.step(anchor + offset, way).is_some());
            grid.shape().step(anchor, way).filter(|_| has_room && rules.allow(outline.first(), way))
        };
        let (mut found, mut places) = (vec![anchor], vec![NOWHERE; grid.cells()]);
        places[anchor] = 0;
        while let Some(anchor) = found.pop() {
            let next = Direction::ALL.into_iter().filter_map(|way| step(anchor, way));
            found.extend(next.filter(|&next| std::mem::replace(&mut places[next], 0) == NOWHERE));
        }
        let (first, track) = (self.places.len() as u32, self.tracks.len() as u16);
        places.iter_mut().filter(|place| **place != NOWHERE).zip(first..).for_each(|(place, id)| *place = id);
        for anchor in (0..grid.cells()).filter(|&anchor| places[anchor] != NOWHERE) {
            let next = Direction::ALL.map(|way| step(anchor, way).map_or(NOWHERE, |next| places[next]));
            self.places.push(Place { anchor: anchor as u16, track, next })?;
        }
        let width = grid.shape().width() as isize;
        let strides = [-width, width, -1, 1];
        let entered =
            std::array::from_fn(|way| fronts[way].iter().map(|&at| at as isize + strides[way]).collect());
        self.tracks.push(Track { outline, places: first..self.places.len() as u32, entered });
        // Small boards are quicker to finish than the clock is to read.
        if grid.cells() > GOAL_CELLS_BETWEEN_CHECKS / 8 {
            budget.check()?;
        }
        Ok(places[anchor])
    }

    fn demands(&self, goal: &[Cell]) -> Option<Demands> {
        let pieces = Piece::all(self.puzzle.shape(), goal);
        let places =
            pieces.iter().map(|piece| self.locate(piece).map(|(class, place)| (class as u32, place)));
        let blanks = (0..).zip(goal).filter(|&(_, &wanted)| wanted == Cell::BLANK).map(|(cell, _)| cell);
        let mut demands = Demands { places: places.collect::<Option<_>>()?, blanks: blanks.collect() };
        demands.places.sort_unstable();
        let has_enough =
            demands.by_class().all(|(class, places)| places.len() <= self.classes[class].pieces.len());
        has_enough.then_some(demands)
    }

    /// The class whose pieces can lie as this one does, and their place if they do.
    pub fn locate(&self, piece: &Piece) -> Option<(usize, u32)> {
        let mut classes = self.by_form.get(&piece.form)?.iter();
        classes.find_map(|&class| Some((class, self.place_on(self.classes[class].track, piece.anchor)?)))
    }

    pub fn place_on(&self, track: usize, anchor: usize) -> Option<u32> {
        let Range { start, end } = self.tracks[track].places;
        let places = &self.places[start as usize..end as usize];
        places.binary_search_by_key(&anchor, |place| place.anchor.into()).ok().map(|at| start + at as u32)
    }

    /// The places of a class's track.
    pub fn places_of(&self, class: usize) -> Range<u32> {
        self.tracks[self.classes[class].track].places.clone()
    }

    #[inline]
    pub fn anchor(&self, place: u32) -> usize {
        self.places[place as usize].anchor.into()
    }

    /// The cells that a piece covers there.
    #[inline]
    pub fn cells(&self, place: u32) -> impl Iterator<Item = usize> + Clone {
        let Place { anchor, track, .. } = self.places[place as usize];
        self.tracks[usize::from(track)].outline.cells(anchor.into())
    }

    /// The cells that a step from there enters, if the step leads anywhere.
    #[inline]
    pub fn entered(&self, place: u32, way: usize) -> impl Iterator<Item = usize> {
        let Place { anchor, track, .. } = self.places[place as usize];
        let offsets = self.tracks[usize::from(track)].entered[way].iter();
        offsets.map(move |&offset| usize::from(anchor).wrapping_add_signed(offset))
    }

    #[inline]
    pub fn move_between(&self, from: u32, to: u32) -> Move {
        Move::new(self.anchor(from), self.anchor(to))
    }
}

//! A puzzle of pieces as a space of keys, for the searches that store every position.

use std::sync::Arc;

use super::distances::Distances;
use super::goals::{Completions, GoalIndex};
use super::keys::{Key, Layout};
use super::model::Model;
use super::occupancy::Occupancy;
use super::position::Position;
use super::symmetry::Image;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Move};
use crate::search::space::{InformedSpace, PackedSpace};

/// With more goal positions than this, a search from them would seldom get anywhere.
const MOST_LISTED_GOALS: f64 = (1 << 17) as f64;
/// With more goals than this, the least of their bounds is too slow to be worth it.
const MOST_BOUNDED_GOALS: usize = 8;
/// A square has this many symmetries.
const MOST_IMAGES: usize = 8;

/// What a search wants of the space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// One key for a position and its images, and a list of the goal positions.
    Blind,
    /// A key for each position, and bounds.
    Informed,
}

pub trait PieceSpace: InformedSpace {
    fn board(&mut self, key: Self::Key) -> &[Cell];
}

pub struct Packed<O, const WORDS: usize> {
    position: Position<O>,
    layout: Layout,
    /// For each piece and each of its places: its term in the key, and in those of the position's images.
    terms: ChargedVec<Key<WORDS>>,
    /// By piece: what takes a place to its row of `terms`.
    offsets: Vec<usize>,
    /// The length of a row.
    images: usize,
    index: GoalIndex<WORDS>,
    goal_count: f64,
    /// Goal positions that are yet to be handed out, with room for them all, and the goal to list next.
    listed: ChargedVec<Key<WORDS>>,
    next_goal: usize,
    distances: Vec<Distances>,
    board: Vec<Cell>,
}

impl<O: Occupancy, const WORDS: usize> Packed<O, WORDS> {
    pub fn new(model: &Arc<Model>, layout: Layout, wanted: Use, budget: &Budget) -> Result<Self, Stop> {
        let (memory, classes) = (budget.memory(), 0..model.classes.len());
        let is_blind = wanted == Use::Blind && classes.clone().all(|class| layout.merges(model, class));
        let images = if is_blind { Image::all(model) } else { Vec::new() };
        let (mut terms, mut offsets) = (ChargedVec::new(memory), Vec::<usize>::new());
        for (piece, &class) in model.class_of.iter().enumerate() {
            let (places, first) = (model.places_of(class), model.classes[class].pieces.start);
            if piece > first && layout.merges(model, class) {
                offsets.push(offsets[first]);
                continue;
            }
            offsets.push((terms.len() / (images.len() + 1)).wrapping_sub(places.start as usize));
            for place in places {
                let in_image = |image: &Image| {
                    layout.term(
                        model.classes[image.classes[class]].pieces.start,
                        image.place(model, class, place),
                    )
                };
                terms.push(layout.term(piece, place))?;
                terms.extend(images.iter().map(in_image))?;
            }
        }
        let mut distances = Vec::new();
        if wanted == Use::Informed && model.goals.len() <= MOST_BOUNDED_GOALS {
            for goal in &model.goals {
                distances.extend(Distances::new(model, goal, model.metric, budget)?);
            }
        }
        let mut space = Self {
            position: Position::new(model, memory)?,
            index: GoalIndex::new(model, &layout, memory)?,
            layout,
            terms,
            offsets,
            images: images.len() + 1,
            goal_count: f64::INFINITY,
            listed: ChargedVec::new(memory),
            next_goal: 0,
            distances,
            board: Vec::new(),
        };
        if is_blind {
            space.plan_listing(model, budget)?;
        }
        Ok(space)
    }

    fn plan_listing(&mut self, model: &Model, budget: &Budget) -> Result<(), Stop> {
        let (mut total, mut largest) = (0.0, 0.0_f64);
        for (index, goal) in model.goals.iter().enumerate() {
            let count = Completions::new(model, goal).at_most(MOST_LISTED_GOALS);
            (total, largest) = (total + count, largest.max(count));
            if total > MOST_LISTED_GOALS {
                return Ok(());
            } else if index % 256 == 255 {
                budget.check()?;
            }
        }
        if self.listed.reserve(largest.ceil() as usize).is_ok() {
            self.goal_count = total;
        }
        Ok(())
    }

    #[inline]
    fn row<'t>(terms: &'t [Key<WORDS>], images: usize, offset: usize, place: u32) -> &'t [Key<WORDS>] {
        &terms[offset.wrapping_add(place as usize) * images..][..images]
    }

    /// The key of a position itself, and then those of its images.
    #[inline]
    fn keys(&self, places: &[u32]) -> [Key<WORDS>; MOST_IMAGES] {
        let mut keys = [Key::ZERO; MOST_IMAGES];
        for (image, key) in keys.iter_mut().enumerate().take(self.images) {
            let term = |(&offset, &place)| Self::row(&self.terms, self.images, offset, place)[image];
            *key = self.offsets.iter().zip(places).map(term).fold(Key::ZERO, |key, term| key ^ term);
        }
        keys
    }

    fn key(&self, places: &[u32]) -> Key<WORDS> {
        self.keys(places).into_iter().take(self.images).reduce(Key::least).unwrap_or(Key::ZERO)
    }

    #[inline]
    fn load(&mut self, key: Key<WORDS>) {
        self.layout.unpack(key, &mut self.position.places);
        self.position.refresh();
    }

    /// Shows each move from the loaded position: its piece, its places before and after, and the next key.
    #[inline]
    fn for_each_child(&mut self, key: Key<WORDS>, mut visit: impl FnMut(usize, u32, u32, Key<WORDS>)) {
        let (terms, images, metric) = (&self.terms[..], self.images, self.position.model.metric);
        let keys = if images == 1 { [key; MOST_IMAGES] } else { self.keys(&self.position.places) };
        for (piece, &offset) in self.offsets.iter().enumerate() {
            let from = self.position.places[piece];
            self.position.for_each_move(piece, metric, |to| {
                let (left, reached) =
                    (Self::row(terms, images, offset, from), Self::row(terms, images, offset, to));
                let in_image = |image: usize| keys[image % MOST_IMAGES] ^ left[image] ^ reached[image];
                visit(piece, from, to, (1..images).map(in_image).fold(in_image(0), Key::least));
            });
        }
    }
}

impl<O: Occupancy, const WORDS: usize> PackedSpace for Packed<O, WORDS> {
    type Key = Key<WORDS>;

    fn start(&self) -> Self::Key {
        self.key(&self.position.model.start)
    }

    fn goal_count(&self) -> f64 {
        self.goal_count
    }

    fn next_goal(&mut self) -> Option<Self::Key> {
        let model = Arc::clone(&self.position.model);
        while self.listed.is_empty() {
            let goal = model.goals.get(self.next_goal)?;
            self.next_goal += 1;
            Completions::new(&model, goal).for_each(|places| {
                let key = self.key(places);
                self.listed.push(key).expect("there is room for them all");
            });
        }
        self.listed.pop()
    }

    fn goal_cost(&self) -> u64 {
        self.offsets.len().div_ceil(4) as u64
    }

    #[inline]
    fn is_goal(&mut self, key: Self::Key) -> bool {
        let Self { index, layout, position, .. } = self;
        index.any(key, |goal| {
            layout.unpack(key, &mut position.places);
            position.refresh();
            position.meets(&position.model.goals[goal])
        })
    }

    fn expand(&mut self, key: Self::Key, children: &mut Vec<(Move, Self::Key)>) {
        self.load(key);
        children.clear();
        let model = Arc::clone(&self.position.model);
        self.for_each_child(key, |_, from, to, child| children.push((model.move_between(from, to), child)));
    }

    fn moves_through(&mut self, keys: &[Self::Key]) -> Vec<Move> {
        let (model, mut at) = (Arc::clone(&self.position.model), self.start());
        self.position.places.clone_from(&model.start);
        self.position.refresh();
        let step = |&key: &Self::Key| {
            let mut found = None;
            self.for_each_child(std::mem::replace(&mut at, key), |piece, _, to, child| {
                found = found.or((child == key).then_some((piece, to)));
            });
            let (piece, to) = found.expect("each is a move from the last");
            model.move_between(self.position.shift(piece, to), to)
        };
        keys.iter().map(step).collect()
    }
}

impl<O: Occupancy, const WORDS: usize> InformedSpace for Packed<O, WORDS> {
    fn bound(&mut self, key: Self::Key) -> u32 {
        let Position { model, places, .. } = &mut self.position;
        self.layout.unpack(key, places);
        self.distances.iter().map(|distances| distances.sum(model, places)).min().unwrap_or(0)
    }
}

impl<O: Occupancy, const WORDS: usize> PieceSpace for Packed<O, WORDS> {
    fn board(&mut self, key: Self::Key) -> &[Cell] {
        let Position { model, places, .. } = &mut self.position;
        self.layout.unpack(key, places);
        self.board.clear();
        self.board
            .extend(model.puzzle.start().iter().map(|&held| if held.is_tile() { Cell::BLANK } else { held }));
        for (&class, &place) in model.class_of.iter().zip(&*places) {
            model.classes[class].form.draw(model.anchor(place), &mut self.board);
        }
        &self.board
    }
}

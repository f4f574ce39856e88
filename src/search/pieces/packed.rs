//! A puzzle of pieces as a space of keys, for the searches that store every position.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::distances::Distances;
use super::goals::{Completions, GoalIndex};
use super::keys::{Key, Layout};
use super::model::{Model, Step};
use super::occupancy::{Arrival, Occupancy};
use super::position::Position;
use super::symmetry::Image;
use crate::budget::{Budget, ChargedVec, Reservation, Stop};
use crate::puzzle::{Cell, Metric, Move};
use crate::search::space::{InformedSpace, PackedSpace};

/// With more goal positions than this, a search from them would seldom get anywhere.
const MOST_LISTED_GOALS: f64 = (1 << 17) as f64;
/// With more goals than this, the least of their bounds is too slow to be worth it.
const MOST_BOUNDED_GOALS: usize = 8;

/// A search keeps the children in two lists and this space in one, and each may be half empty.
const CHILD_LISTS: usize = 6;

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

#[derive(Clone, Copy)]
struct Term<const WORDS: usize> {
    bits: Key<WORDS>,
    anchor: u16,
}

pub struct Packed<O, const WORDS: usize> {
    model: Arc<Model>,
    position: Position<O>,
    layout: Layout,
    /// For each piece and each of its places: its term in the key, and in those of the position's images.
    terms: ChargedVec<Term<WORDS>>,
    /// By piece: what takes a place to its row of `terms`.
    offsets: Vec<usize>,
    /// The length of a row: 1, 2, 4 or 8, as symmetries form a group.
    images: usize,
    index: GoalIndex<WORDS>,
    goal_count: f64,
    /// Goal positions that are yet to be handed out, with room for them all, and the goal to list next.
    listed: ChargedVec<Key<WORDS>>,
    next_goal: usize,
    distances: Vec<Distances>,
    board: Vec<Cell>,
    /// For the lists of a position's children, which are long on an empty board.
    _children: Reservation,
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
                let term = |piece, place| Term {
                    bits: layout.term(piece, place),
                    anchor: model.anchor(place) as u16,
                };
                let in_image = |image: &Image| {
                    term(model.classes[image.classes[class]].pieces.start, image.place(model, class, place))
                };
                terms.push(term(piece, place))?;
                terms.extend(images.iter().map(in_image))?;
            }
        }
        let mut distances = Vec::new();
        if wanted == Use::Informed && model.goals.len() <= MOST_BOUNDED_GOALS {
            for goal in &model.goals {
                distances.extend(Distances::new(model, goal, model.metric, budget)?);
            }
        }
        let most_children: usize = model.class_of.iter().map(|&class| most_moves(model, class)).sum();
        let mut space = Self {
            model: Arc::clone(model),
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
            _children: memory.reserve(most_children * CHILD_LISTS * size_of::<(Move, Key<WORDS>, u64)>())?,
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

    /// The least of the keys of a position and its images.
    fn key(&self, places: &[u32]) -> Key<WORDS> {
        let rows =
            self.offsets.iter().zip(places).map(|(offset, &place)| offset.wrapping_add(place as usize));
        let key = |image: usize| {
            rows.clone().fold(Key::ZERO, |key, row| key ^ self.terms[row * self.images + image].bits)
        };
        (1..self.images).map(key).fold(key(0), |least, key| if key.precedes(least) { key } else { least })
    }

    #[inline]
    fn load(&mut self, key: Key<WORDS>) {
        self.layout.unpack(key, &mut self.position.places);
        self.position.refresh();
    }

    /// Replaces `children` with the moves from the loaded position, which has this key. Each move is turned as its
    /// child is, so that it tells which piece of the child has moved.
    #[inline]
    fn list_children(&mut self, key: Key<WORDS>, last: Option<Move>, children: &mut Vec<(Move, Key<WORDS>)>) {
        // Loops of a known length take no branches.
        match self.images {
            1 => self.list_with::<1>(key, last, children),
            2 => self.list_with::<2>(key, last, children),
            4 => self.list_with::<4>(key, last, children),
            _ => self.list_with::<8>(key, last, children),
        }
    }

    fn list_with<const IMAGES: usize>(
        &mut self,
        key: Key<WORDS>,
        last: Option<Move>,
        children: &mut Vec<(Move, Key<WORDS>)>,
    ) {
        let (model, offsets, (rows, _)) = (&*self.model, &self.offsets[..], self.terms.as_chunks::<IMAGES>());
        let row = |piece: usize, place: u32| &rows[offsets[piece].wrapping_add(place as usize)];
        // An order of anchors is not the same in a position and its image.
        let arrival = last.map(|last| Arrival {
            last,
            back: last.reversed().direction(model.puzzle.shape()),
            sorts: IMAGES == 1,
        });
        self.position.with_moves(model.metric, arrival, |places, steps| {
            let mut keys = [if IMAGES == 1 { key } else { Key::ZERO }; IMAGES];
            for (piece, &place) in places.iter().enumerate().filter(|_| IMAGES > 1) {
                keys.iter_mut().zip(row(piece, place)).for_each(|(key, term)| *key = *key ^ term.bits);
            }
            children.clear();
            children.extend(steps.iter().map(|&Step { piece, to }| {
                let (from, to) = (row(piece as usize, places[piece as usize]), row(piece as usize, to));
                let key = |image: usize| keys[image] ^ from[image].bits ^ to[image].bits;
                let least = (1..IMAGES).fold(0, |least, image| {
                    select_unpredictable(key(image).precedes(key(least)), image, least)
                });
                (Move::new(from[least].anchor.into(), to[least].anchor.into()), key(least))
            }));
        });
    }
}

/// For one piece.
fn most_moves(model: &Model, class: usize) -> usize {
    let by_metric = match model.metric {
        Metric::Single | Metric::Multi => 4,
        Metric::Straight => model.puzzle.shape().lines().iter().sum(),
        Metric::Piece => usize::MAX,
    };
    model.places_of(class).len().min(by_metric)
}

impl<O: Occupancy, const WORDS: usize> PackedSpace for Packed<O, WORDS> {
    type Key = Key<WORDS>;

    fn start(&self) -> Self::Key {
        self.key(&self.model.start)
    }

    fn goal_count(&self) -> f64 {
        self.goal_count
    }

    fn next_goal(&mut self) -> Option<Self::Key> {
        let model = Arc::clone(&self.model);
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
        self.expand_after(key, None, children);
    }

    fn expand_after(&mut self, key: Self::Key, last: Option<Move>, children: &mut Vec<(Move, Self::Key)>) {
        self.load(key);
        self.list_children(key, last, children);
    }

    fn moves_through(&mut self, keys: &[Self::Key]) -> Vec<Move> {
        let (mut at, mut children) = (self.start(), Vec::new());
        self.position.places.clone_from(&self.model.start);
        self.position.refresh();
        let step = |&key: &Self::Key| {
            self.list_children(std::mem::replace(&mut at, key), None, &mut children);
            let index =
                children.iter().position(|&(_, child)| child == key).expect("each is a move from the last");
            let Step { piece, to } =
                self.position.with_moves(self.model.metric, None, |_, steps| steps[index]);
            self.model.move_between(self.position.shift(piece as usize, to), to)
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

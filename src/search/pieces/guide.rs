//! Scores positions for a greedy search: the named pieces' steps from home, and then the blanks' from where
//! they are needed.

use std::sync::Arc;

use hashbrown::HashMap;

use super::distances::Distances;
use super::model::{Model, NOWHERE};
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Grid, Metric};
use crate::search::hash::scatter;

/// Lower is better.
#[derive(Clone, Copy)]
pub struct Score {
    /// The named pieces' steps from home.
    pub steps: u32,
    /// The covered cells that the next few of those steps would enter.
    pub blocked: u32,
    /// The weight of the covered cells, less that of all cells.
    pub crowding: i32,
}

/// A score, and the weights that it was taken with.
#[derive(Clone, Copy)]
pub struct Judgement {
    pub score: Score,
    weights: usize,
}

#[derive(Clone, Copy)]
struct Weight {
    is_entered: bool,
    pull: u8,
}

#[derive(Clone, Copy)]
pub struct Sight {
    /// The cells of so many steps are wanted clear.
    pub steps: usize,
    /// Blanks are drawn to them from this far, which is below 16.
    pub reach: u32,
}

/// For the first goal.
pub struct Guide {
    model: Arc<Model>,
    grid: Grid,
    steps: Distances,
    /// The classes that the goal names, in the order in which they are attended to.
    named: Vec<usize>,
    is_named: Vec<bool>,
    seed: u64,
    sight: Sight,
    /// A weight for each cell, for each class and place that has had attention.
    weights: ChargedVec<Weight>,
    known: HashMap<Option<(usize, u32)>, usize>,
}

impl Guide {
    /// `None` if the goal cannot be met. The seed varies the routes and the order of the pieces.
    pub fn new(model: &Arc<Model>, seed: u64, sight: Sight, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(goal) = model.goals.first() else { return Ok(None) };
        let Some(steps) = Distances::new(model, goal, Metric::Single, budget)? else { return Ok(None) };
        let mut named: Vec<_> = goal.by_class().map(|(class, _)| class).collect();
        named.sort_by_key(|&class| {
            (usize::MAX - model.classes[class].form.size(), scatter(seed ^ class as u64))
        });
        let mut is_named = vec![false; model.classes.len()];
        named.iter().for_each(|&class| is_named[class] = true);
        Ok(Some(Self {
            model: Arc::clone(model),
            grid: model.puzzle.grid(),
            steps,
            named,
            is_named,
            seed,
            sight,
            weights: ChargedVec::new(budget.memory()),
            known: HashMap::new(),
        }))
    }

    pub fn judge(&mut self, places: &[u32]) -> Result<Judgement, Stop> {
        let (mut steps, mut stray) = (0, None);
        for &class in &self.named {
            let left = self.steps.of_class(&self.model, class, places);
            steps += left;
            if left > 0 && stray.is_none() {
                let members = places[self.model.classes[class].pieces.clone()].iter();
                let away =
                    members.map(|&place| (self.steps.of(class, place), place)).filter(|away| away.0 > 0);
                stray = away.min().map(|(_, place)| (class, place));
            }
        }
        let weights = match self.known.get(&stray) {
            Some(&weights) => weights,
            None => self.weigh(stray)?,
        };
        let all: i32 =
            self.weights[weights..][..self.grid.cells()].iter().map(|weight| i32::from(weight.pull)).sum();
        let mut judgement = Judgement { score: Score { steps, blocked: 0, crowding: -all }, weights };
        places.iter().for_each(|&place| self.add(&mut judgement, place, 1));
        Ok(judgement)
    }

    /// `places` is the position before the move.
    #[inline]
    pub fn judge_move(
        &mut self,
        mut before: Judgement,
        places: &mut [u32],
        piece: usize,
        to: u32,
    ) -> Result<Judgement, Stop> {
        let from = places[piece];
        if self.is_named[self.model.class_of[piece]] {
            places[piece] = to;
            let after = self.judge(places);
            places[piece] = from;
            return after;
        }
        self.add(&mut before, from, -1);
        self.add(&mut before, to, 1);
        Ok(before)
    }

    /// Whether a piece is named, or within reach of the cells that are needed.
    #[inline]
    pub fn matters(&self, judgement: Judgement, piece: usize, place: u32) -> bool {
        self.is_named[self.model.class_of[piece]]
            || self.model.cells(place).any(|cell| self.weights[judgement.weights + cell].pull > 0)
    }

    #[inline]
    fn add(&self, judgement: &mut Judgement, place: u32, sign: i32) {
        for cell in self.model.cells(place) {
            let Weight { is_entered, pull } = self.weights[judgement.weights + cell];
            judgement.score.blocked =
                judgement.score.blocked.wrapping_add_signed(sign * i32::from(is_entered));
            judgement.score.crowding += sign * i32::from(pull);
        }
    }

    /// Blanks are drawn to the cells of a stray piece's next steps or, with none astray, to their own homes.
    fn weigh(&mut self, stray: Option<(usize, u32)>) -> Result<usize, Stop> {
        let (model, first) = (&self.model, self.weights.len());
        let entered: Vec<_> = match stray {
            Some((class, place)) => {
                let onward = |&(place, _): &(u32, usize)| {
                    let next = model.places[place as usize].next;
                    let is_nearer = |&way: &usize| {
                        next[way] != NOWHERE && self.steps.of(class, next[way]) < self.steps.of(class, place)
                    };
                    let choice = |&way: &usize| scatter(self.seed ^ (u64::from(place) << 8 | way as u64));
                    (0..4).filter(is_nearer).min_by_key(choice).map(|way| (next[way], way))
                };
                let route = std::iter::successors(onward(&(place, 0)), onward).take(self.sight.steps);
                let befores = route.map(|(place, way)| (model.places[place as usize].next[way ^ 1], way));
                befores.flat_map(|(place, way)| model.entered(place, way)).collect()
            }
            None => model.goals[0].blanks.iter().map(|&cell| cell.into()).collect(),
        };
        let mut region = model.puzzle.region();
        stray.iter().flat_map(|&(_, place)| model.cells(place)).for_each(|cell| region.set_open(cell, false));
        region.nearest(&entered, |_, _| false);
        let weight = |cell: usize| {
            let depth = region.depth(cell).filter(|_| model.puzzle.start()[cell] != Cell::WALL);
            let pull = depth.map_or(0, |depth| self.sight.reach.saturating_sub(depth as u32));
            Weight { is_entered: depth == Some(0), pull: (pull * pull) as u8 }
        };
        self.weights.extend((0..self.grid.cells()).map(weight))?;
        self.known.insert(stray, first);
        Ok(first)
    }
}

//! Every position that a start can reach, with its distance from the goal, for choosing one of them or counting them.

use std::hash::Hash;
use std::sync::Arc;

use super::exact::{OnSpace, on_keys};
use super::model::Model;
use super::packed::PieceSpace;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Move};
use crate::search::visited::Visited;

const POSITIONS_BETWEEN_CHECKS: usize = 256;

/// Which position is wanted. The choice depends on nothing but the boards and their distances.
pub struct Choice<'a> {
    /// Of the distances that have one, those with the least are taken.
    pub priority: &'a dyn Fn(u32) -> Option<u64>,
    /// Only positions with one shortest solution count.
    pub unique: bool,
    /// The least board is taken, and so is the least of several ways there.
    pub rank: &'a dyn Fn(&[Cell]) -> u64,
    /// The survey is given up past this many positions, with like pieces as one.
    pub most: usize,
}

pub enum Chosen {
    /// The moves from the start to the position, and its distance.
    Reached(Vec<Move>, u32),
    TooMany,
    Unsolvable,
    /// No position that counts is further from the goal than this.
    Farthest(u32),
}

pub fn choose(model: &Arc<Model>, choice: Choice, budget: &Budget) -> Result<Chosen, Stop> {
    on_keys(model, budget, (choice, budget))
}

/// Is shown the number of positions at a distance, and the boards of the first few.
pub type OnLayer<'a> = &'a mut dyn FnMut(usize, &mut dyn Iterator<Item = Vec<Cell>>) -> Result<(), Stop>;

/// Shows each distance from 0 in turn. There is none if the start cannot reach the goal.
pub fn count(model: &Arc<Model>, on_layer: OnLayer, budget: &Budget) -> Result<(), Stop> {
    struct Count<'a, 'b>(bool, OnLayer<'b>, &'a Budget);
    impl OnSpace for Count<'_, '_> {
        type Output = ();

        fn run(self, mut space: impl PieceSpace + 'static) -> Result<(), Stop> {
            let (Self(is_only_goal, on_layer, budget), start) = (self, [space.start()]);
            let mut goals = None;
            if !is_only_goal {
                let forward =
                    layers(&mut space, &start, usize::MAX, None, budget)?.expect("there is no limit");
                goals = Some(forward.goals(&mut space, budget)?);
            }
            layers(&mut space, goals.as_deref().unwrap_or(&start), usize::MAX, Some(on_layer), budget)
                .map(drop)
        }
    }
    on_keys(model, budget, Count(model.puzzle.start() == model.puzzle.goal(), on_layer, budget))
}

/// Positions in the order of a breadth-first search, each with its depth.
struct Layers<Key> {
    keys: ChargedVec<Key>,
    depths: Visited<Key, u32>,
}

impl<Key: Copy + Eq + Hash> Layers<Key> {
    fn goals(
        &self,
        space: &mut impl PieceSpace<Key = Key>,
        budget: &Budget,
    ) -> Result<ChargedVec<Key>, Stop> {
        let mut goals = ChargedVec::new(budget.memory());
        for keys in self.keys.chunks(POSITIONS_BETWEEN_CHECKS) {
            budget.check()?;
            keys.iter().filter(|&&key| space.is_goal(key)).try_for_each(|&key| goals.push(key))?;
        }
        Ok(goals)
    }

    /// Drops from `keys` those with several shortest ways from the sources.
    fn keep_unique(&mut self, space: &mut impl PieceSpace<Key = Key>, budget: &Budget) -> Result<(), Stop> {
        let (mut unique, mut children) = (Visited::new(budget.memory()), Vec::new());
        for (index, &key) in self.keys.iter().enumerate() {
            if index % POSITIONS_BETWEEN_CHECKS == 0 {
                budget.check()?;
            }
            space.expand(key, &mut children);
            let depth = self.depths.get(&key);
            children.retain(|(_, child)| self.depths.get(child) < depth);
            if children.len() <= 1 && children.iter().all(|(_, parent)| unique.get(parent).is_some()) {
                unique.set(key, ())?;
            }
        }
        self.keys.retain(|key| unique.get(key).is_some());
        Ok(())
    }
}

impl OnSpace for (Choice<'_>, &Budget) {
    type Output = Chosen;

    fn run(self, mut space: impl PieceSpace + 'static) -> Result<Chosen, Stop> {
        let (Choice { priority, unique, rank, most }, budget) = self;
        let start = space.start();
        let Some(forward) = layers(&mut space, &[start], most, None, budget)? else {
            return Ok(Chosen::TooMany);
        };
        let goals = forward.goals(&mut space, budget)?;
        let mut backward = layers(&mut space, &goals, usize::MAX, None, budget)?.expect("there is no limit");
        if unique {
            backward.keep_unique(&mut space, budget)?;
        }
        let depth = |key: &_| backward.depths.get(key).unwrap_or(0);
        let Some(farthest) = backward.keys.last().map(depth) else { return Ok(Chosen::Unsolvable) };
        let mut least = None;
        for keys in backward.keys.chunks(POSITIONS_BETWEEN_CHECKS) {
            budget.check()?;
            let ranked =
                keys.iter().filter_map(|&key| Some(((priority(depth(&key))?, rank(space.board(key))), key)));
            least = least.into_iter().chain(ranked).min_by_key(|&(order, _)| order);
        }
        let Some((_, mut key)) = least else { return Ok(Chosen::Farthest(farthest)) };
        let distance = depth(&key);
        let (mut moves, mut children) = (Vec::new(), Vec::new());
        for depth in (0..forward.depths.get(&key).unwrap_or(0)).rev() {
            space.expand(key, &mut children);
            let earlier = children.iter().filter(|(_, child)| forward.depths.get(child) == Some(depth));
            let step = earlier.min_by_key(|&&(_, child)| rank(space.board(child)));
            let &(back, parent) = step.expect("each layer comes from the one before");
            moves.push(back.reversed());
            key = parent;
        }
        moves.reverse();
        Ok(Chosen::Reached(moves, distance))
    }
}

/// `None` if there are more than `most`.
fn layers<S: PieceSpace>(
    space: &mut S,
    sources: &[S::Key],
    most: usize,
    mut on_layer: Option<OnLayer>,
    budget: &Budget,
) -> Result<Option<Layers<S::Key>>, Stop> {
    let mut found = Layers { keys: ChargedVec::new(budget.memory()), depths: Visited::new(budget.memory()) };
    found.keys.extend(sources.iter().copied())?;
    sources.iter().try_for_each(|&key| found.depths.set(key, 0))?;
    let (mut head, mut layer_end, mut children) = (0, 0, Vec::new());
    while let Some(&key) = found.keys.get(head) {
        if found.keys.len() > most {
            return Ok(None);
        } else if head % POSITIONS_BETWEEN_CHECKS == 0 {
            budget.check()?;
        }
        if let Some(on_layer) = on_layer.as_mut().filter(|_| head == layer_end) {
            layer_end = found.keys.len();
            on_layer(layer_end - head, &mut found.keys[head..].iter().map(|&key| space.board(key).to_vec()))?;
        }
        let depth = found.depths.get(&key).unwrap_or(0) + 1;
        space.expand(key, &mut children);
        for &(_, child) in &children {
            if found.depths.get(&child).is_none() {
                found.depths.set(child, depth)?;
                found.keys.push(child)?;
            }
        }
        head += 1;
    }
    Ok(Some(found))
}

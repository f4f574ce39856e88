//! Every position that a start can reach, with its distance from the goal, for choosing one of them.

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
    /// Without one, any but 0 will do, unless every position meets the goal.
    pub distance: Option<u32>,
    /// The least board is taken, and so is the least of several ways there.
    pub rank: &'a dyn Fn(&[Cell]) -> u64,
    /// The survey is given up past this many positions, with like pieces as one.
    pub most: usize,
}

pub enum Chosen {
    /// The moves from the start to the position.
    Reached(Vec<Move>),
    TooMany,
    Unsolvable,
    /// No position is further from the goal than this.
    Farthest(u32),
}

pub fn choose(model: &Arc<Model>, choice: Choice, budget: &Budget) -> Result<Chosen, Stop> {
    on_keys(model, budget, (choice, budget))
}

/// Positions in the order of a breadth-first search, each with its depth.
struct Layers<Key> {
    keys: ChargedVec<Key>,
    depths: Visited<Key, u32>,
}

impl OnSpace for (Choice<'_>, &Budget) {
    type Output = Chosen;

    fn run(self, mut space: impl PieceSpace + 'static) -> Result<Chosen, Stop> {
        let (Choice { distance, rank, most }, budget) = self;
        let start = space.start();
        let Some(forward) = layers(&mut space, &[start], most, budget)? else { return Ok(Chosen::TooMany) };
        let mut goals = ChargedVec::new(budget.memory());
        for keys in forward.keys.chunks(POSITIONS_BETWEEN_CHECKS) {
            budget.check()?;
            keys.iter().filter(|&&key| space.is_goal(key)).try_for_each(|&key| goals.push(key))?;
        }
        let backward = layers(&mut space, &goals, usize::MAX, budget)?.expect("there is no limit");
        let depth = |key: &_| backward.depths.get(key).unwrap_or(0);
        let Some(farthest) = backward.keys.last().map(depth) else { return Ok(Chosen::Unsolvable) };
        let wanted = distance.map_or(farthest.min(1)..=farthest, |distance| distance..=distance);
        let mut least = None;
        for keys in backward.keys.chunks(POSITIONS_BETWEEN_CHECKS) {
            budget.check()?;
            let ranked = keys
                .iter()
                .filter(|key| wanted.contains(&depth(key)))
                .map(|&key| (rank(space.board(key)), key));
            least = least.into_iter().chain(ranked).min_by_key(|&(rank, _)| rank);
        }
        let Some((_, mut key)) = least else { return Ok(Chosen::Farthest(farthest)) };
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
        Ok(Chosen::Reached(moves))
    }
}

/// `None` if there are more than `most`.
fn layers<S: PieceSpace>(
    space: &mut S,
    sources: &[S::Key],
    most: usize,
    budget: &Budget,
) -> Result<Option<Layers<S::Key>>, Stop> {
    let mut found = Layers { keys: ChargedVec::new(budget.memory()), depths: Visited::new(budget.memory()) };
    found.keys.extend(sources.iter().copied())?;
    sources.iter().try_for_each(|&key| found.depths.set(key, 0))?;
    let (mut head, mut children) = (0, Vec::new());
    while let Some(&key) = found.keys.get(head) {
        if found.keys.len() > most {
            return Ok(None);
        } else if head % POSITIONS_BETWEEN_CHECKS == 0 {
            budget.check()?;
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

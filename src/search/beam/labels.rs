//! Gives each repeated tile a home of its own.
//!
//! A tile that heads for the nearest cell of its kind often finds it taken. With labels the score sees the
//! whole way, at the price of telling like tiles apart.

use super::pass::with_boards;
use crate::budget::Budget;
use crate::puzzle::{Cell, Move, Puzzle, Region};
use crate::search::construction::ears::Block;
use crate::search::steps::in_batches;

/// Rounds of trading homes. Later ones gain next to nothing.
const MOST_ROUNDS: usize = 8;

/// A puzzle whose solutions all solve this one, and a board that it can end on. `steps` solve `puzzle`.
/// `None` if the goal repeats no tile, or the budget ends.
pub fn apply(puzzle: &Puzzle, steps: &[Move], budget: &Budget) -> Option<(Puzzle, Vec<Cell>)> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let mut origins: Vec<_> = (0..start.len()).collect();
    in_batches(steps, budget, |steps| steps.iter().for_each(|step| origins.swap(step.from(), step.blank())))
        .ok()?;
    let mut region = puzzle.region();
    let blank = origins.iter().position(|&origin| start[origin] == Cell::BLANK)?;
    let block = Block::nearest(&mut region, blank)?;

    // Tiles can trade homes within a block, as long as the trades are even in number.
    let mut homes: Vec<_> =
        (0..goal.len()).filter(|&home| block.holds[home] && start[origins[home]].is_tile()).collect();
    homes.sort_by_key(|&home| start[origins[home]]);
    let kinds: Vec<_> = homes
        .chunk_by(|&a, &b| start[origins[a]] == start[origins[b]])
        .filter(|homes| homes.len() > 1 && homes.iter().any(|&home| goal[home] != Cell::ANY))
        .collect();
    if kinds.is_empty() {
        return None;
    }
    let mut assignment = Assignment { region: &region, goal, origins, is_odd: false };
    for homes in &kinds {
        assignment.improve(homes, budget)?;
    }
    if assignment.is_odd && homes.iter().filter(|&&home| goal[home] == Cell::ANY).count() < 2 {
        let (a, b) =
            kinds.iter().flat_map(|homes| pairs(homes)).min_by_key(|&(a, b)| assignment.loss(a, b))?;
        assignment.origins.swap(a, b);
    }

    let (mut labelled, mut ending) = (start.to_vec(), start.to_vec());
    let mut named = 0;
    for (home, &origin) in assignment.origins.iter().enumerate() {
        if start[origin].is_tile() {
            named += usize::from(goal[home] != Cell::ANY);
            labelled[origin] = Cell::tile(if goal[home] == Cell::ANY { 0 } else { named });
        }
        ending[home] = labelled[origin];
    }
    let goal: Vec<_> =
        goal.iter().zip(&ending).map(|(&old, &new)| if old == Cell::ANY { old } else { new }).collect();
    Some((with_boards(puzzle, &labelled, &goal), ending))
}

struct Assignment<'a> {
    region: &'a Region,
    goal: &'a [Cell],
    /// By home: where its tile starts.
    origins: Vec<usize>,
    is_odd: bool,
}

impl Assignment<'_> {
    /// Makes every trade among some homes that shortens the tiles' journeys.
    fn improve(&mut self, homes: &[usize], budget: &Budget) -> Option<()> {
        for _ in 0..MOST_ROUNDS {
            let mut has_traded = false;
            for (index, &a) in homes.iter().enumerate() {
                budget.check().ok()?;
                for &b in &homes[..index] {
                    if self.loss(a, b) < 0 {
                        self.origins.swap(a, b);
                        (self.is_odd, has_traded) = (!self.is_odd, true);
                    }
                }
            }
            if !has_traded {
                break;
            }
        }
        Some(())
    }

    /// What a trade adds to the squared distances. Squares untangle journeys that cross.
    fn loss(&self, a: usize, b: usize) -> isize {
        let cost = |origin: usize, home: usize| {
            let (from, to) = (self.region.place(origin), self.region.place(home));
            let square = from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2);
            if self.goal[home] == Cell::ANY { 0 } else { square as isize }
        };
        let (from_a, from_b) = (self.origins[a], self.origins[b]);
        cost(from_a, b) + cost(from_b, a) - cost(from_a, a) - cost(from_b, b)
    }
}

fn pairs(homes: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    homes.iter().enumerate().flat_map(|(index, &a)| homes[..index].iter().map(move |&b| (a, b)))
}

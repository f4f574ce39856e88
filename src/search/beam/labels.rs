//! Gives each repeated tile a home of its own.
//!
//! A tile that heads for the nearest cell of its kind often finds it taken. With labels the score sees the
//! whole way, at the price of telling like tiles apart.

use super::assignment::least_cost_matching;
use crate::budget::Budget;
use crate::puzzle::{Cell, Move, Puzzle};
use crate::search::construction::ears::Block;
use crate::search::steps::in_batches;

/// Whether the goal names a tile that is not alone of its kind.
pub fn has_like_tiles(puzzle: &Puzzle) -> bool {
    let goal = puzzle.goal_model();
    (1..goal.counts().len()).any(|kind| goal.counts()[kind] > 1 && goal.homes(kind).len() > 0)
}

/// A puzzle whose solutions all solve this one, and a board that it can end on. `moves` solve `puzzle`.
/// `None` if the goal repeats no tile, or the budget ends.
pub fn apply(puzzle: &Puzzle, moves: &[Move], budget: &Budget) -> Option<(Puzzle, Vec<Cell>)> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    if !has_like_tiles(puzzle) {
        return None;
    }
    // By home: where its tile starts.
    let mut origins: Vec<_> = (0..start.len()).collect();
    in_batches(moves, budget, |moves| moves.iter().for_each(|next| next.play(puzzle.shape(), &mut origins)))
        .ok()?;
    let mut region = puzzle.region();
    let blank = origins.iter().position(|&origin| start[origin] == Cell::BLANK)?;
    let block = Block::nearest(&mut region, blank)?;

    // Tiles can trade homes within a block, as long as the trades are even in number or there are several blanks.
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
    // Squares untangle journeys that cross.
    let cost = |origin: usize, home: usize| {
        let [rows, columns] = region.grid().offset(origin, home);
        if goal[home] == Cell::ANY { 0 } else { rows * rows + columns * columns }
    };
    let (mut is_odd, mut row_of) = (false, vec![None; start.len()]);
    for homes in &kinds {
        let tiles: Vec<_> = homes.iter().map(|&home| origins[home]).collect();
        tiles.iter().enumerate().for_each(|(row, &origin)| row_of[origin] = Some(row));
        let in_place: Vec<_> =
            homes.iter().map(|&home| row_of[home].filter(|_| start[home] == start[tiles[0]])).collect();
        let mut rows =
            least_cost_matching(&in_place, |row, column| cost(tiles[row], homes[column]), budget).ok()?;
        homes.iter().zip(&rows).for_each(|(&home, &row)| origins[home] = tiles[row]);
        is_odd ^= sort_by_swaps(&mut rows) % 2 == 1;
    }
    if is_odd
        && puzzle.blanks().count() == 1
        && homes.iter().filter(|&&home| goal[home] == Cell::ANY).count() < 2
    {
        let loss = |&(a, b): &(usize, usize)| {
            cost(origins[a], b) + cost(origins[b], a) - cost(origins[a], a) - cost(origins[b], b)
        };
        let (a, b) = kinds.iter().flat_map(|homes| pairs(homes)).min_by_key(loss)?;
        origins.swap(a, b);
    }

    let (mut labelled, mut ending) = (start.to_vec(), start.to_vec());
    let mut named = 0;
    for (home, &origin) in origins.iter().enumerate() {
        if start[origin].is_tile() {
            named += usize::from(goal[home] != Cell::ANY);
            labelled[origin] = Cell::tile(if goal[home] == Cell::ANY { 0 } else { named });
        }
        ending[home] = labelled[origin];
    }
    let goal: Vec<_> =
        goal.iter().zip(&ending).map(|(&old, &new)| if old == Cell::ANY { old } else { new }).collect();
    Some((Puzzle::derived(puzzle.shape(), labelled, goal), ending))
}

/// Sorts a permutation, and counts the swaps.
fn sort_by_swaps(permutation: &mut [usize]) -> usize {
    let mut swaps = 0;
    for place in 0..permutation.len() {
        while permutation[place] != place {
            permutation.swap(place, permutation[place]);
            swaps += 1;
        }
    }
    swaps
}

fn pairs(homes: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    homes.iter().enumerate().flat_map(|(index, &a)| homes[..index].iter().map(move |&b| (a, b)))
}

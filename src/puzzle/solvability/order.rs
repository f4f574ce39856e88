//! Tiles in single file, which keep their order.

use crate::puzzle::Cell;

/// The shape of a single file. On a ring any tile may come first.
#[derive(Clone, Copy)]
pub enum Track {
    Line,
    Ring,
}

/// Puts blanks between `tiles` so that they meet `goal`, and gives each tile's place in it.
///
/// The unknowns count the tiles before each place. Their constraints are monotone, so raising any that is
/// too low ends at the least solution.
pub fn lay_out(tiles: &[Cell], goal: &[Cell], track: Track) -> Option<Vec<usize>> {
    let (count, end) = (tiles.len(), goal.len());
    let last_first = match track {
        Track::Line => 0,
        Track::Ring => count.saturating_sub(1),
    };
    let most = |place: usize| usize::from(goal[place] != Cell::BLANK);
    let (mut before, mut place) = (vec![0; end + 1], 0);
    loop {
        if place == end {
            before[end] = before[end].max(before[0] + count);
        } else if goal[place].is_tile() {
            let mut later = before[place]..last_first + count;
            before[place] = later.find(|&tile| tiles[tile % count] == goal[place])?;
        }
        if before[0] > last_first {
            return None;
        } else if place > 0 && before[place] > before[place - 1] + most(place - 1) {
            before[place - 1] = before[place] - most(place - 1);
            place -= 1;
        } else if place < end {
            before[place + 1] = before[place + 1].max(before[place] + usize::from(goal[place].is_tile()));
            place += 1;
        } else if before[end] > before[0] + count {
            (before[0], place) = (before[end] - count, 0);
        } else {
            break;
        }
    }
    let mut places = vec![0; count];
    for place in (0..end).filter(|&place| before[place] < before[place + 1]) {
        places[before[place] % count] = place;
    }
    Some(places)
}

/// By place on a ring with one blank: whether the tiles can meet the rest of the goal with the blank there.
pub fn gaps_in_ring(tiles: &[Cell], goal: &[Cell]) -> Vec<bool> {
    let named: Vec<_> = (0..goal.len()).filter(|&place| goal[place] != Cell::ANY).collect();
    let (twice, mut gaps) = (tiles.repeat(2), vec![false; goal.len()]);
    for turned in twice.windows(tiles.len()).take(tiles.len()) {
        // The tiles before the blank are on their own places, and those after it one further.
        let misses = |shift: usize, place: usize| turned.get(place.wrapping_sub(shift)) != Some(&goal[place]);
        let first = named.iter().copied().rfind(|&place| misses(1, place)).unwrap_or(0);
        let last = named.iter().copied().find(|&place| misses(0, place)).unwrap_or(tiles.len());
        if first <= last {
            gaps[first..=last].fill(true);
        }
    }
    gaps
}

/// Lays `tiles` along a line, after any of the numbers of blanks in `leading`. By the number of blanks before
/// the last tile or just after it, gives a number in `leading` that allows it.
pub fn spacings(tiles: &[Cell], goal: &[Cell], leading: impl Iterator<Item = usize>) -> Vec<Option<u16>> {
    let mut origins = vec![None; goal.len() - tiles.len() + 1];
    leading.for_each(|blanks| origins[blanks] = Some(blanks as u16));
    for laid in 0..=tiles.len() {
        let mut carried = None;
        for (blanks, origin) in origins.iter_mut().enumerate() {
            let accepts = |held: Cell| goal.get(laid + blanks).is_some_and(|wanted| wanted.accepts(held));
            let here = origin.or(carried);
            carried = here.filter(|_| accepts(Cell::BLANK));
            *origin = here.filter(|_| tiles.get(laid).is_none_or(|&tile| accepts(tile)));
        }
    }
    origins
}

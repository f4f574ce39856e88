//! Lines and rings, where tiles keep their order and only the gaps change.

use super::builder::Builder;
use crate::puzzle::Cell;
use crate::puzzle::solvability::order::{Track, lay_out};
use crate::puzzle::solvability::pairing::{pick, tiles_on};

/// A tile's place in the file, and how far along it must go: forward if positive.
type Journey = (usize, isize);

/// Meets the goal on `cells`, which are in order. Does nothing and fails if the tiles are in the wrong order.
pub fn solve(builder: &mut Builder, cells: &[usize], track: Track) -> Option<()> {
    // Like tiles and wildcards may allow several layouts, and each direction finds the one at its own extreme.
    let backward: Vec<_> = cells.iter().rev().copied().collect();
    let plans = [cells, &backward].map(|cells| Some((cells, journeys(builder, cells, track)?)));
    let (cells, mut journeys) = plans.into_iter().flatten().min_by_key(|(_, journeys)| length(journeys))?;
    while length(&journeys) > 0 {
        // A step each in turn, the foremost first, so that neighbours move as one run.
        journeys
            .iter_mut()
            .rev()
            .filter(|(_, left)| *left > 0)
            .for_each(|journey| step(builder, cells, journey));
        journeys.iter_mut().filter(|(_, left)| *left < 0).for_each(|journey| step(builder, cells, journey));
        builder.tick()?;
    }
    Some(())
}

fn journeys(builder: &Builder, cells: &[usize], track: Track) -> Option<Vec<Journey>> {
    let ends = lay_out(&tiles_on(&builder.board, cells), &pick(&builder.goal, cells), track)?;
    let starts = (0..cells.len()).filter(|&place| builder.board[cells[place]].is_tile());
    let (lap, first) = (cells.len() as isize, ends.first().copied().unwrap_or(0));
    // On a ring the ends may wrap round, and all tiles may as well go a lap further or less far.
    let with_laps = |laps: isize| -> Vec<_> {
        let unwrapped = ends.iter().map(|&end| end as isize + lap * (laps + isize::from(end < first)));
        starts.clone().zip(unwrapped).map(|(start, end)| (start, end - start as isize)).collect()
    };
    match track {
        Track::Line => Some(with_laps(0)),
        Track::Ring => [0, -1, 1].map(with_laps).into_iter().min_by_key(|journeys| length(journeys)),
    }
}

fn length(journeys: &[Journey]) -> usize {
    journeys.iter().map(|(_, left)| left.unsigned_abs()).sum()
}

fn step(builder: &mut Builder, cells: &[usize], (place, left): &mut Journey) {
    let next = (*place + cells.len()).wrapping_add_signed(left.signum()) % cells.len();
    if builder.board[cells[next]] == Cell::BLANK {
        builder.follow([cells[next], cells[*place]]);
        (*place, *left) = (next, *left - left.signum());
    }
}

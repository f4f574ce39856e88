//! A part of the board that walls cut off from the rest.

use super::classes::Classes;
use super::obstacle::{Obstacle, telling_cell};
use super::order::{Track, lay_out};
use super::pairing::{Pairing, pick, tiles_on};
use super::{one_blank, several_blanks};
use crate::puzzle::{Cell, Puzzle, Region};

/// How a room can meet its goal.
pub enum Ending {
    /// Its cells, in order along it.
    SingleFile { cells: Vec<usize>, track: Track },
    /// The cell where its blank ends.
    OneBlank { home: usize },
    /// The cells where its blanks end.
    SeveralBlanks { homes: Vec<usize>, classes: Classes },
    /// None was found, and none is ruled out.
    Unknown,
}

/// The cells of each room that misses its goal.
pub fn unsolved_rooms(puzzle: &Puzzle, region: &mut Region) -> Vec<Vec<usize>> {
    let (mut rooms, mut seen) = (Vec::new(), vec![false; puzzle.shape().cells()]);
    for first in 0..seen.len() {
        if !seen[first] && region.is_open(first) {
            let room = region.by_distance(&[first]);
            room.iter().for_each(|&cell| seen[cell] = true);
            if room.iter().any(|&cell| !puzzle.goal()[cell].accepts(puzzle.start()[cell])) {
                rooms.push(room);
            }
        }
    }
    rooms
}

/// Judges an unsolved room. Where blanks have a choice of wildcards, they take those late in `room`.
pub fn judge(puzzle: &Puzzle, region: &Region, room: &[usize]) -> Result<Ending, Obstacle> {
    Pairing::new(&pick(puzzle.start(), room), &pick(puzzle.goal(), room))
        .map_err(|unmet| Obstacle::WalledOff { cell: room[unmet] })?;
    let blanks: Vec<_> = room.iter().copied().filter(|&cell| puzzle.start()[cell] == Cell::BLANK).collect();
    let junction = room.iter().copied().find(|&cell| region.degree(cell) > 2);
    match (&blanks[..], junction) {
        ([], _) => Err(Obstacle::NoBlank { cell: telling_cell(puzzle, room) }),
        (_, None) => judge_single_file(puzzle, region, room),
        (&[blank], Some(_)) => {
            one_blank::home(puzzle, region, room, blank).map(|home| Ending::OneBlank { home })
        }
        (_, Some(junction)) => {
            let classes = Classes::new(region, junction, blanks.len());
            let homes = several_blanks::homes(puzzle, room, &classes)?;
            Ok(homes.map_or(Ending::Unknown, |homes| Ending::SeveralBlanks { homes, classes }))
        }
    }
}

fn judge_single_file(puzzle: &Puzzle, region: &Region, room: &[usize]) -> Result<Ending, Obstacle> {
    let unmet = telling_cell(puzzle, room);
    let (first, track, obstacle) = match room.iter().find(|&&cell| region.degree(cell) == 1) {
        Some(&cell) => (cell, Track::Line, Obstacle::Line { cell, unmet }),
        None => (room[0], Track::Ring, Obstacle::Ring { cell: room[0], unmet }),
    };
    let (mut cells, mut previous, mut cell) = (vec![first], first, first);
    while let Some(next) = region.neighbours(cell).find(|&next| next != previous && next != first) {
        cells.push(next);
        (previous, cell) = (cell, next);
    }
    lay_out(&tiles_on(puzzle.start(), &cells), &pick(puzzle.goal(), &cells), track).ok_or(obstacle)?;
    Ok(Ending::SingleFile { cells, track })
}

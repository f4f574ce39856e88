//! A room with one blank, where no tile leaves its biconnected component.
//!
//! A ring only turns, and any larger component of a grid allows every even permutation (Wilson 1974). Each
//! has one cell more than it has tiles: its gap, the cell nearest to the blank.

use super::components::{Component, Components};
use super::obstacle::{Obstacle, telling_cell};
use super::order::gaps_in_ring;
use super::pairing::{Pairing, pick, shortfall};
use crate::puzzle::{Cell, Puzzle, Region};

/// How many of the blank's homes are looked at for one proof that holds for all. No verdict depends on it.
const HOMES_EXPLAINED: usize = 12;

/// The last cell of `room` where the blank may end.
pub fn home(puzzle: &Puzzle, region: &Region, room: &[usize], blank: usize) -> Result<usize, Obstacle> {
    let goal = puzzle.goal();
    let sort = if room.iter().any(|&cell| goal[cell] == Cell::BLANK) { Cell::BLANK } else { Cell::ANY };
    let homes: Vec<_> = room.iter().copied().filter(|&cell| goal[cell] == sort).collect();

    // By the blank's last cell: how many more components miss their goal than if it ends where it starts.
    let components = Components::new(region, blank);
    let (mut more_misses, mut misses) = (vec![0_i16; goal.len()], 0);
    for component in &components.all {
        let (gaps, first) = (Contents::new(puzzle, component, component.cells[0]).gaps(), component.cells[0]);
        misses += i16::from(!gaps[0]);
        for (&cell, &fits) in component.cells.iter().zip(&gaps).skip(1) {
            more_misses[cell] = more_misses[first] + i16::from(gaps[0]) - i16::from(fits);
        }
    }
    let found = homes.iter().copied().rfind(|&home| misses + more_misses[home] == 0);
    found.ok_or_else(|| obstacle(puzzle, region, homes, blank))
}

/// Why the blank can end on none of `homes`.
fn obstacle(puzzle: &Puzzle, region: &Region, mut homes: Vec<usize>, blank: usize) -> Obstacle {
    let home = *homes.last().expect("the goal has a place for the room's blank");
    let first = blame(puzzle, region, &mut homes, blank);
    for _ in 0..HOMES_EXPLAINED {
        if homes.is_empty() {
            return first;
        }
        match (&first, blame(puzzle, region, &mut homes, blank)) {
            (Obstacle::Parity { .. }, Obstacle::Parity { .. }) => {}
            (first, next) if *first == next => {}
            _ => break,
        }
    }
    Obstacle::EveryHome { home, example: Box::new(first) }
}

/// The obstacle to the last of `homes`. It takes away all those that have the same one.
fn blame(puzzle: &Puzzle, region: &Region, homes: &mut Vec<usize>, blank: usize) -> Obstacle {
    let components = Components::new(region, homes[homes.len() - 1]);
    let mut gaps: Vec<_> = components.all.iter().map(|component| component.cells[0]).collect();
    let mut cell = blank;
    while let Some(above) = components.above(cell) {
        cell = std::mem::replace(&mut gaps[above], cell);
    }
    let faults = (components.all.iter().zip(gaps))
        .filter_map(|(component, gap)| Some((Contents::new(puzzle, component, gap).fault()?, component)));
    // Parity comes last among the proofs: no swap would mend the others.
    let (obstacle, component) = (faults.min_by_key(|(fault, _)| matches!(fault, Obstacle::Parity { .. })))
        .expect("some component misses its goal");
    homes.retain(|&other| components.leads_to(component, other));
    obstacle
}

/// What a component holds once the blank has come to its gap, and what it is to hold.
struct Contents<'a> {
    puzzle: &'a Puzzle,
    component: &'a Component,
    gap: usize,
    held: Vec<Cell>,
    wanted: Vec<Cell>,
}

impl<'a> Contents<'a> {
    fn new(puzzle: &'a Puzzle, component: &'a Component, gap: usize) -> Self {
        let held = |&cell: &usize| if cell == gap { Cell::BLANK } else { puzzle.start()[cell] };
        let (held, wanted) =
            (component.cells.iter().map(held).collect(), pick(puzzle.goal(), &component.cells));
        Self { puzzle, component, gap, held, wanted }
    }

    fn pairing(&self, last_gap: usize) -> Result<Pairing, usize> {
        let mut wanted = self.wanted.clone();
        wanted[last_gap] = Cell::BLANK;
        Pairing::new(&self.held, &wanted)
    }

    /// By place: whether the tiles can meet the goal on all the others.
    fn gaps(&self) -> Vec<bool> {
        let tiles: Vec<_> = self.held.iter().copied().filter(|held| held.is_tile()).collect();
        if self.component.cycles <= 1 {
            return gaps_in_ring(&tiles, &self.wanted);
        }
        let sort = match shortfall(tiles, self.wanted.clone())[..] {
            [] => Cell::ANY,
            [missing] => missing,
            _ => return vec![false; self.wanted.len()],
        };
        let first = self.wanted.iter().position(|&wish| wish == sort).expect("a cell is left over");
        let pairing = self.pairing(first).expect("nothing else is missing");
        let (is_odd, wildcards) =
            (pairing.is_odd(), self.wanted.iter().filter(|&&wish| wish == Cell::ANY).count());
        let fits = |(place, (&wish, &cell)): (usize, (&Cell, &usize))| {
            let has_a_choice = pairing.has_twins || wildcards - usize::from(wish == Cell::ANY) > 1;
            // Without a choice, the pairing for any other gap is one swap from the first.
            let has_parity =
                (is_odd != (place != first)) == (self.puzzle.shape().distance(self.gap, cell) % 2 == 1);
            (sort == Cell::ANY || wish == sort) && (has_a_choice || has_parity)
        };
        self.wanted.iter().zip(&self.component.cells).enumerate().map(fits).collect()
    }

    /// What is wrong if the gap ends on the first cell.
    fn fault(&self) -> Option<Obstacle> {
        let cells = &self.component.cells;
        (!self.gaps()[0]).then(|| match self.pairing(0) {
            Err(unmet) => Obstacle::OutOfReach { cell: cells[unmet] },
            Ok(_) if self.component.cycles == 1 => {
                Obstacle::Ring { cell: cells[1], unmet: telling_cell(self.puzzle, cells) }
            }
            Ok(pairing) => Obstacle::Parity {
                swap: pairing.best_swap(|place| cells[place] != self.gap).map(|at| cells[at]),
            },
        })
    }
}

//! A part of the board that walls cut off from the rest.

use std::mem::discriminant;

use super::blocks::{Block, Blocks};
use super::order::{fits_dead_end, fits_line, fits_ring};
use super::{Effort, Obstacle, Pairing, Verdict};
use crate::puzzle::{Cell, Direction, Puzzle};

/// Numbers its own cells from 0.
pub struct Room {
    /// The board's number for each cell.
    places: Vec<usize>,
    links: Vec<[Option<u16>; 4]>,
    start: Vec<Cell>,
    goal: Vec<Cell>,
}

impl Room {
    pub fn all(puzzle: &Puzzle) -> impl Iterator<Item = Self> {
        let mut numbers = vec![None; puzzle.shape().cells()];
        (0..numbers.len()).filter_map(move |place| {
            let is_new = numbers[place].is_none() && puzzle.start()[place] != Cell::WALL;
            is_new.then(|| Self::flood(puzzle, place, &mut numbers))
        })
    }

    fn flood(puzzle: &Puzzle, first: usize, numbers: &mut [Option<u16>]) -> Self {
        let (mut places, mut links) = (vec![first], Vec::new());
        numbers[first] = Some(0);
        while let Some(&place) = places.get(links.len()) {
            links.push(Direction::ALL.map(|direction| {
                let next = puzzle
                    .shape()
                    .step(place, direction)
                    .filter(|&next| puzzle.start()[next] != Cell::WALL)?;
                Some(*numbers[next].get_or_insert_with(|| {
                    places.push(next);
                    places.len() as u16 - 1
                }))
            }));
        }
        Self { start: pick(puzzle.start(), &places), goal: pick(puzzle.goal(), &places), places, links }
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.links[cell].into_iter().flatten().map(usize::from)
    }

    fn degree(&self, cell: usize) -> usize {
        self.neighbours(cell).count()
    }

    pub fn decide(&self, effort: &mut Effort) -> Verdict {
        let Some(unmet) = (0..self.size()).find(|&cell| !self.goal[cell].accepts(self.start[cell])) else {
            return Verdict::Solvable;
        };
        if let Err(cell) = Pairing::new(&self.start, &self.goal) {
            return Verdict::Unsolvable(Obstacle::WalledOff { cell: self.places[cell] });
        }
        match self.start.iter().filter(|&&held| held == Cell::BLANK).count() {
            0 => Verdict::Unsolvable(Obstacle::NoBlank { cell: self.places[unmet] }),
            _ if (0..self.size()).all(|cell| self.degree(cell) <= 2) => self.decide_single_file(effort),
            1 => self.decide_with_one_blank(effort),
            blanks => self.decide_with_blanks(blanks, effort),
        }
    }

    fn decide_single_file(&self, effort: &mut Effort) -> Verdict {
        let end = (0..self.size()).find(|&cell| self.degree(cell) == 1);
        let cells = self.corridor(end.unwrap_or(0));
        let (tiles, goal, cell) = (self.tiles_on(&cells), pick(&self.goal, &cells), self.places[cells[0]]);
        match end {
            Some(_) => verdict(fits_line(&tiles, &goal, effort), Obstacle::Line { cell }),
            None => verdict(fits_ring(&tiles, &goal, effort), Obstacle::Ring { cell }),
        }
    }

    /// The cells from `first` to the next junction or end, or once around a ring.
    fn corridor(&self, first: usize) -> Vec<usize> {
        let (mut cells, mut previous, mut cell) = (vec![first], first, first);
        while self.degree(cell) <= 2
            && let Some(next) = self.neighbours(cell).find(|&next| next != previous && next != first)
        {
            cells.push(next);
            (previous, cell) = (cell, next);
        }
        cells
    }

    fn tiles_on(&self, cells: &[usize]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.start[cell]).filter(|held| held.is_tile()).collect()
    }

    /// Two blanks reach every position of a block that is more than a ring (Kornhauser, Miller and Spirakis 1984).
    fn decide_with_blanks(&self, blanks: usize, effort: &mut Effort) -> Verdict {
        let mut tiles = self.start.iter().filter(|held| held.is_tile());
        let first = tiles.next();
        if tiles.all(|tile| Some(tile) == first) || Blocks::new(self, 0).all.len() == 1 {
            return Verdict::Solvable;
        }
        for end in (0..self.size()).filter(|&cell| self.degree(cell) == 1) {
            // Even with every blank inside, this many tiles remain, so the deepest ones never leave.
            let cells = self.corridor(end);
            let stuck = &self.tiles_on(&cells)[..cells.len().saturating_sub(blanks)];
            if fits_dead_end(stuck, &pick(&self.goal, &cells), effort) == Some(false) {
                return Verdict::Unsolvable(Obstacle::DeadEnd { cell: self.places[end] });
            }
        }
        Verdict::Unknown
    }

    /// Tries each cell where the blank may end. Its round trips from there shuffle each block on its own.
    fn decide_with_one_blank(&self, effort: &mut Effort) -> Verdict {
        let last = if self.goal.contains(&Cell::BLANK) { Cell::BLANK } else { Cell::ANY };
        let mut ends: Vec<_> = (0..self.size()).filter(|&cell| self.goal[cell] == last).collect();
        let mut proof: Option<Obstacle> = None;
        while let Some(end) = ends.pop() {
            let blocks = Blocks::new(self, end);
            let (obstacle, block) = match self.decide_blocks(&blocks, effort) {
                (Verdict::Unsolvable(obstacle), Some(block)) => (obstacle, block),
                (verdict, _) => return verdict,
            };
            // Only a blank that ends in or beyond this block changes what it holds.
            ends.retain(|&other| blocks.leads_to(block, other));
            proof = Some(match proof {
                None => obstacle,
                Some(first) if first == obstacle => first,
                Some(first @ Obstacle::Parity { .. }) if discriminant(&first) == discriminant(&obstacle) => {
                    first
                }
                Some(_) => Obstacle::Bottlenecks,
            });
            if !ends.is_empty() && effort.spend(self.size() * STEPS_TO_CUT_A_CELL).is_none() {
                return Verdict::Unknown;
            }
        }
        Verdict::Unsolvable(proof.expect("the goal has a place for the room's blank"))
    }

    /// The verdict once the blank has walked to the root, and the block to blame.
    fn decide_blocks<'a>(&self, blocks: &'a Blocks, effort: &mut Effort) -> (Verdict, Option<&'a Block>) {
        let mut origins: Vec<_> = (0..self.size()).collect();
        let mut blank =
            self.start.iter().position(|&held| held == Cell::BLANK).expect("the room has a blank");
        while blocks.parents[blank] != blank {
            origins.swap(blank, blocks.parents[blank]);
            blank = blocks.parents[blank];
        }
        let verdicts =
            blocks.all.iter().map(|block| (self.decide_block(block, &origins, effort), Some(block)));
        // Parity comes last among the proofs: no swap would mend the others.
        let gravest = verdicts.min_by_key(|(verdict, _)| match verdict {
            Verdict::Unsolvable(Obstacle::Parity { .. }) => 1,
            Verdict::Unsolvable(_) => 0,
            Verdict::Unknown => 2,
            Verdict::Solvable => 3,
        });
        gravest.unwrap_or((Verdict::Solvable, None))
    }

    /// A ring only turns; any larger block of a grid allows every even permutation (Wilson 1974).
    fn decide_block(&self, block: &Block, origins: &[usize], effort: &mut Effort) -> Verdict {
        let origins = pick(origins, &block.cells);
        let (tiles, goal) = (pick(&self.start, &origins), pick(&self.goal, &block.cells));
        match Pairing::new(&tiles, &goal) {
            Err(unmet) => Verdict::Unsolvable(Obstacle::OutOfReach { cell: self.places[block.cells[unmet]] }),
            Ok(_) if block.loops == 1 => verdict(
                fits_ring(&tiles, &goal, effort),
                Obstacle::Ring { cell: self.places[block.cells[0]] },
            ),
            Ok(pairing) if pairing.has_twins || pairing.spare.len() > 1 || !pairing.is_odd() => {
                Verdict::Solvable
            }
            Ok(pairing) => {
                let swap = pairing.best_swap(|_| true).map(|tile| self.places[origins[tile]]);
                Verdict::Unsolvable(Obstacle::Parity { swap })
            }
        }
    }
}

/// What finding and judging the blocks costs, in units of [`Effort`].
const STEPS_TO_CUT_A_CELL: usize = 8;

fn pick<T: Copy>(from: &[T], cells: &[usize]) -> Vec<T> {
    cells.iter().map(|&cell| from[cell]).collect()
}

fn verdict(fits: Option<bool>, otherwise: Obstacle) -> Verdict {
    match fits {
        Some(true) => Verdict::Solvable,
        Some(false) => Verdict::Unsolvable(otherwise),
        None => Verdict::Unknown,
    }
}

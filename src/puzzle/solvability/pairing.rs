//! Gives everything that some cells hold a place in their goal.

use crate::puzzle::Cell;

pub struct Pairing {
    /// The place for what each cell holds.
    pub homes: Vec<usize>,
    /// The cells whose contents go to wildcards.
    pub spare: Vec<usize>,
    /// Whether two cells hold the same thing.
    pub has_twins: bool,
}

impl Pairing {
    /// Fails with a place whose wish cannot be met.
    pub fn new(held: &[Cell], wanted: &[Cell]) -> Result<Self, usize> {
        let (held, wanted) = (sorted(held), sorted(wanted));
        let (named, wildcards) = wanted.split_at(wanted.partition_point(|&(cell, _)| cell != Cell::ANY));
        let (mut named, mut wildcards) = (named.iter().peekable(), wildcards.iter());
        let (mut homes, mut spare) = (vec![0; held.len()], Vec::new());
        for &(thing, cell) in &held {
            if let Some(&(_, home)) = named.next_if(|&&(wish, _)| wish == thing) {
                homes[cell] = home;
            } else if let Some(&(_, home)) = wildcards.next() {
                homes[cell] = home;
                spare.push(cell);
            }
            if let Some(&&(_, place)) = named.peek().filter(|&&&(wish, _)| wish < thing) {
                return Err(place);
            }
        }
        match named.next() {
            Some(&(_, place)) => Err(place),
            None => Ok(Self { homes, spare, has_twins: held.windows(2).any(|pair| pair[0].0 == pair[1].0) }),
        }
    }

    /// Whether sending everything home takes an odd number of swaps.
    pub fn is_odd(&self) -> bool {
        let (mut homes, mut odd) = (self.homes.clone(), false);
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                odd = !odd;
            }
        }
        odd
    }

    /// Two of the `allowed` cells, whose swap sends as many tiles home as can be.
    pub fn best_swap(&self, allowed: impl Fn(usize) -> bool) -> [usize; 2] {
        let mut cells = (0..self.homes.len()).rev().filter(|&cell| allowed(cell));
        let astray = cells.clone().filter(|&cell| self.homes[cell] != cell && allowed(self.homes[cell]));
        let best = astray.min_by_key(|&cell| self.homes[self.homes[cell]] != cell);
        let mut any = || cells.next().expect("parity takes two tiles");
        let [a, b] = best.map_or_else(|| [any(), any()], |cell| [cell, self.homes[cell]]);
        [a.min(b), a.max(b)]
    }
}

fn sorted(cells: &[Cell]) -> Vec<(Cell, usize)> {
    // As a rule the cells are a blank and one tile of each kind, whose codes are their places.
    let mut placed = vec![(Cell::ANY, 0); cells.len()];
    let place = |(at, &cell): (usize, &Cell)| {
        placed.get_mut(cell.index()).is_some_and(|place| std::mem::replace(place, (cell, at)).0 == Cell::ANY)
    };
    if cells.iter().enumerate().all(place) {
        return placed;
    }
    let mut numbered: Vec<_> = cells.iter().copied().zip(0..).collect();
    numbered.sort_unstable_by_key(|&(cell, _)| cell);
    numbered
}

/// What is `wanted` beyond what is `held`, in order of kind and with repeats. Wildcards want nothing.
pub fn shortfall(mut held: Vec<Cell>, mut wanted: Vec<Cell>) -> Vec<Cell> {
    held.sort_unstable();
    wanted.sort_unstable();
    let mut held = held.into_iter().peekable();
    wanted.retain(|&wish| {
        while held.next_if(|&thing| thing < wish).is_some() {}
        wish != Cell::ANY && held.next_if_eq(&wish).is_none()
    });
    wanted
}

/// What a board has on some of its cells.
pub fn pick(board: &[Cell], cells: &[usize]) -> Vec<Cell> {
    cells.iter().map(|&cell| board[cell]).collect()
}

/// The same without the blanks.
pub fn tiles_on(board: &[Cell], cells: &[usize]) -> Vec<Cell> {
    cells.iter().map(|&cell| board[cell]).filter(|held| held.is_tile()).collect()
}

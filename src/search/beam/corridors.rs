//! A cost for each two tiles whose homes follow each other in a corridor, on small boards with one blank.
//!
//! Such tiles must enter together and in order, which no sum over single tiles can see. The cost is read from
//! a pattern database: the moves that the two need beyond those of the slower one alone.

use std::time::Duration;

use super::space::Piece;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::{Cell, Goal, Puzzle, Region};

/// A table has an entry for any three open cells, and takes milliseconds to build at this size.
const MOST_CELLS: usize = 64;
const TIME_PER_ENTRY: Duration = Duration::from_nanos(14);
/// The kinds that a table can be about.
const KINDS: usize = MOST_CELLS;
const UNREACHED: u8 = u8::MAX;

pub struct Corridors {
    /// By cell: its number among the open ones.
    numbers: Vec<u8>,
    open: usize,
    /// The two kinds of each table.
    pairs: Vec<[u8; 2]>,
    /// By table, the two tiles' cells and the blank's.
    excess: ChargedVec<u8>,
}

/// Where each kind is, by the numbers of the open cells.
#[derive(Clone, Copy)]
pub struct Whereabouts([u8; KINDS]);

impl Corridors {
    /// `None` if the puzzle has no corridors, or their tables would take more than `time` or the memory.
    pub fn new(puzzle: &Puzzle, time: Duration, budget: &Budget) -> Option<Self> {
        let (region, goal) = (puzzle.region(), puzzle.goal_model());
        let entries = home_pairs(&region, &goal).len() * region.open_cells().count().pow(3);
        let is_worthwhile = entries > 0 && TIME_PER_ENTRY * entries as u32 <= time;
        is_worthwhile.then(|| Self::build(&region, &goal, budget).ok())?
    }

    fn build(region: &Region, goal: &Goal, budget: &Budget) -> Result<Self, Stop> {
        let (mut numbers, open) = (vec![0; region.shape().cells()], region.open_cells().count());
        region.open_cells().zip(0..).for_each(|(cell, number)| numbers[cell] = number);
        // A side that is closed leads back to the cell itself, which spares the search a branch.
        let numbered = |cell: usize| {
            region.grid().sides(cell).map(|next| numbers[if region.is_open(next) { next } else { cell }])
        };
        let neighbours: Vec<_> = region.open_cells().map(numbered).collect();
        let blank_ends: Vec<u8> = goal.ends(Cell::BLANK.index()).map(|cell| numbers[cell]).collect();
        let mut queue = ChargedVec::filled(budget.memory(), open.pow(3) + 1, 0)?;
        let (mut pairs, mut excess) = (Vec::new(), ChargedVec::new(budget.memory()));
        for homes in home_pairs(region, goal) {
            budget.check()?;
            let ([a, b], first) = (homes.map(|home| numbers[home]), excess.len());
            let mut fill =
                |tiles, table: &mut [u8]| distances(tiles, &blank_ends, &neighbours, &mut queue, table);
            excess.resize(first + open.pow(3), UNREACHED)?;
            fill([Some(a), Some(b)], &mut excess[first..]);
            let [mut alone_a, mut alone_b] = [(); 2].map(|()| vec![UNREACHED; open * open]);
            fill([None, Some(a)], &mut alone_a);
            fill([None, Some(b)], &mut alone_b);
            let singles =
                alone_a.chunks(open).flat_map(|a| alone_b.chunks(open).map(move |b| a.iter().zip(b)));
            for (row, singles) in excess[first..].chunks_mut(open).zip(singles) {
                row.iter_mut().zip(singles).for_each(|(both, (a, b))| *both = both.saturating_sub(*a.max(b)));
            }
            pairs.push(homes.map(|home| goal.cells()[home].index() as u8));
        }
        Ok(Self { numbers, open, pairs, excess })
    }

    #[inline]
    pub fn locate<P: Piece>(&self, board: &[P]) -> Whereabouts {
        let mut cells = [0; KINDS];
        board.iter().zip(&self.numbers).for_each(|(&piece, &number)| cells[piece.into() % KINDS] = number);
        Whereabouts(cells)
    }

    #[inline]
    pub fn shift(&self, tiles: &mut Whereabouts, kind: usize, to: usize) {
        tiles.0[kind % KINDS] = self.numbers[to];
    }

    /// In moves.
    #[inline]
    pub fn total(&self, tiles: &Whereabouts, blank: usize) -> i32 {
        let (open, blank) = (self.open, usize::from(self.numbers[blank]));
        let entry = |(table, kinds): (usize, &[u8; 2])| {
            let [a, b] = kinds.map(|kind| usize::from(tiles.0[usize::from(kind)]));
            i32::from(self.excess[((table * open + a) * open + b) * open + blank])
        };
        self.pairs.iter().enumerate().map(entry).sum()
    }
}

/// Neighbouring cells that are in no open square together, and are each the only home of a tile.
fn home_pairs(region: &Region, goal: &Goal) -> Vec<[usize; 2]> {
    if goal.blanks() > 1 || goal.counts().len() > KINDS || region.open_cells().count() > MOST_CELLS {
        return Vec::new();
    }
    let is_home =
        |cell: usize| goal.cells()[cell].is_tile() && goal.only_home(goal.cells()[cell].index()).is_some();
    let is_in_square = |[a, b]: [usize; 2]| {
        let beside = region.grid().sides(a).into_iter().zip(region.grid().sides(b));
        beside.filter(|&(x, y)| x != b && y != a).any(|(x, y)| region.is_open(x) && region.is_open(y))
    };
    let pairs = region.open_cells().flat_map(|a| region.neighbours(a).map(move |b| [a, b]));
    pairs.filter(|&[a, b]| a < b && is_home(a) && is_home(b) && !is_in_square([a, b])).collect()
}

/// Breadth-first search from the homes of one tile or two, counting every move of the blank.
fn distances(
    homes: [Option<u8>; 2],
    blank_ends: &[u8],
    neighbours: &[[u8; 4]],
    queue: &mut [u32],
    table: &mut [u8],
) {
    // An absent tile is on a cell that the blank never meets, which counts as 0 in the index.
    let (open, [a, b]) = (neighbours.len(), homes.map(|home| home.map_or(MOST_CELLS, usize::from)));
    let index = |a: usize, b: usize, blank: usize| (a % MOST_CELLS * open + b) * open + blank;
    let pack = |a: usize, b: usize, blank: usize| (a << 16 | b << 8 | blank) as u32;
    let (mut head, mut tail, mut distance) = (0, 0, 0);
    for blank in blank_ends.iter().map(|&blank| usize::from(blank)) {
        (queue[tail], table[index(a, b, blank)]) = (pack(a, b, blank), 0);
        tail += 1;
    }
    while head < tail {
        distance = (distance + 1).min(UNREACHED - 1);
        let layer = std::mem::replace(&mut head, tail)..tail;
        for place in layer {
            let state = queue[place] as usize;
            let (a, b, blank) = (state >> 16, state >> 8 & 0xFF, state & 0xFF);
            for &next in &neighbours[blank] {
                let next = usize::from(next);
                let (a, b) = (if a == next { blank } else { a }, if b == next { blank } else { b });
                let entry = &mut table[index(a, b, next)];
                queue[tail] = pack(a, b, next);
                tail += usize::from(*entry == UNREACHED);
                *entry = distance.min(*entry);
            }
        }
    }
}

//! The moves of one stage of a beam search, and what each does to a position's score and hash.

use super::score::{Crossing, Score, scatter};
use super::sweep::{Focus, Sweep};
use super::trail::Tail;
use crate::puzzle::Region;
use crate::puzzle::{Direction, Metric, Move};

/// A piece's [`crate::puzzle::Cell::code`], in as few bytes as the board allows.
pub trait Piece: Copy + Default + Eq + Into<usize> + TryFrom<usize> {}

impl Piece for u8 {}
impl Piece for u16 {}

const WAYS: usize = Direction::ALL.len();
/// Stands for the last move's way at the start.
const NO_WAY: u8 = WAYS as u8;

/// A position, less its board.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub tail: Tail,
    pub score: i32,
    pub hash: u32,
    pub focus: Focus,
    /// The blank that moved last, and the way that it went.
    blank: u16,
    way: u8,
}

/// A move from a node, with the score and hash that follow.
#[derive(Clone, Copy, Default)]
pub struct Child {
    pub parent: u32,
    pub score: i32,
    pub hash: u32,
    pub code: u32,
}

/// One step of a blank.
#[derive(Clone, Copy, Default)]
struct Hop {
    to: u16,
    way: u8,
    crossing: Crossing,
    /// The changes in a moved tile's hash, for each unit of its key, and in the blank's own hash and cost.
    tile_hash: u32,
    blank_hash: u32,
    blank_cost: i32,
}

#[derive(Clone, Copy, Default)]
struct Exits {
    hops: [Hop; WAYS],
    count: u8,
}

pub struct Rules<'a> {
    pub grid: &'a Region,
    pub score: &'a Score,
    pub sweep: Option<&'a Sweep<'a>>,
    /// With more than one, any blank may move. Otherwise one does, and it swaps with the others too.
    moving_blanks: usize,
    /// The bits of a move's code that count the tiles pushed. They lie between its way and its blank.
    run_bits: u32,
    /// By cell and way.
    hops: Vec<[Option<Hop>; WAYS]>,
    /// By cell and the last move's way: the first steps of the moves worth trying.
    exits: Vec<[Exits; WAYS + 1]>,
    strides: [isize; WAYS],
}

impl<'a> Rules<'a> {
    pub fn new(
        grid: &'a Region,
        score: &'a Score,
        sweep: Option<&'a Sweep<'a>>,
        metric: Metric,
        moving_blanks: usize,
    ) -> Self {
        let shape = grid.shape();
        let blank = score.kind(0);
        let hop = |cell: usize, way: usize| {
            let to = shape.step(cell, Direction::ALL[way]).filter(|&to| grid.is_open(to))?;
            let tile_hash = scatter(!cell).wrapping_sub(scatter(!to));
            Some(Hop {
                to: to as u16,
                way: way as u8,
                crossing: Crossing::new(grid, to, cell),
                tile_hash,
                // Which blank walks is part of the position.
                blank_hash: if moving_blanks > 1 { blank.key } else { 1 }
                    .wrapping_mul(tile_hash)
                    .wrapping_neg(),
                blank_cost: score.cost(blank, to) - score.cost(blank, cell),
            })
        };
        let hops: Vec<[_; WAYS]> =
            (0..shape.cells()).map(|cell| std::array::from_fn(|way| hop(cell, way))).collect();
        let exits_after = |hops: &[Option<Hop>; WAYS], last: usize| {
            let is_futile = |way: usize| way == last ^ 1 || (way == last && metric == Metric::Multi);
            let mut exits = Exits::default();
            for hop in hops.iter().flatten().filter(|hop| !is_futile(hop.way.into())) {
                exits.hops[usize::from(exits.count)] = *hop;
                exits.count += 1;
            }
            exits
        };
        let exits = hops.iter().map(|hops| std::array::from_fn(|last| exits_after(hops, last))).collect();
        let longest_run = if metric == Metric::Multi { shape.width().max(shape.height()) } else { 1 };
        let (run_bits, width) = (longest_run.next_power_of_two().ilog2(), shape.width() as isize);
        Self { grid, score, sweep, moving_blanks, run_bits, hops, exits, strides: [-width, width, -1, 1] }
    }

    /// One blank, one tile a move and no sweep: the case that has its own fast code.
    pub fn is_plain(&self) -> bool {
        self.moving_blanks == 1 && self.run_bits == 0 && self.sweep.is_none()
    }

    /// Every move's code is below this.
    pub fn codes(&self) -> usize {
        (WAYS << self.run_bits) * if self.moving_blanks > 1 { self.hops.len() } else { 1 }
    }

    /// The most children that a node has after the first.
    pub fn branching(&self) -> usize {
        let shape = self.grid.shape();
        self.moving_blanks * if self.run_bits > 0 { shape.width() + shape.height() } else { WAYS }
    }

    pub fn root<P: Piece>(&self, board: &[P], blank: usize) -> Node {
        let score = self.score.total(self.grid, board);
        let mut root = Node {
            score,
            hash: scatter(score as usize),
            blank: blank as u16,
            way: NO_WAY,
            ..Node::default()
        };
        if let Some(sweep) = self.sweep {
            root.score += sweep.begin(&mut root.focus, board, blank);
        }
        root
    }

    pub fn is_finished(&self, node: &Node) -> bool {
        self.sweep.map_or(node.score == 0, |sweep| sweep.is_finished(node.focus))
    }

    #[inline(always)]
    pub fn expand<P: Piece, const PLAIN: bool>(
        &self,
        parent: usize,
        node: &Node,
        board: &[P],
        lure: &[i32],
        children: &mut Vec<Child>,
    ) {
        let blank = usize::from(node.blank);
        let same = Child { parent: parent as u32, score: node.score, hash: node.hash, code: 0 };
        if PLAIN {
            let exits = &self.exits[blank][usize::from(node.way)];
            for hop in &exits.hops[..usize::from(exits.count)] {
                let child = self.after(same, board, blank, hop);
                let score = child.score + lure[usize::from(hop.to)];
                children.push(Child { code: hop.way.into(), score, ..child });
            }
        } else if self.moving_blanks == 1 {
            self.push_runs(same, node, board, blank, lure, children);
        } else {
            for blank in
                (0..board.len()).filter(|&cell| board[cell] == P::default() && self.grid.is_open(cell))
            {
                let code = ((blank * WAYS) as u32) << self.run_bits;
                self.push_runs(Child { code, ..same }, node, board, blank, lure, children);
            }
        }
    }

    fn push_runs<P: Piece>(
        &self,
        same: Child,
        node: &Node,
        board: &[P],
        blank: usize,
        lure: &[i32],
        children: &mut Vec<Child>,
    ) {
        let way = if blank == usize::from(node.blank) { node.way } else { NO_WAY };
        let exits = &self.exits[blank][usize::from(way)];
        let unguided = same.score - self.sweep.map_or(0, |sweep| sweep.guidance(node.focus, blank));
        for first in &exits.hops[..usize::from(exits.count)] {
            let mut child = Child { score: unguided, code: same.code + u32::from(first.way), ..same };
            let (mut at, mut hop, mut focus) = (blank, first, node.focus);
            loop {
                let to = usize::from(hop.to);
                let is_other_blank = self.moving_blanks > 1 && board[to] == P::default();
                if is_other_blank || self.sweep.is_some_and(|sweep| sweep.is_locked(focus, to)) {
                    break;
                }
                child = self.after(child, board, at, hop);
                focus.follow(to, at);
                let guidance = self.sweep.map_or(0, |sweep| sweep.guidance(focus, to));
                children.push(Child { score: child.score + guidance + lure[to], ..child });
                let Some(next) = self.hops[to][usize::from(hop.way)].as_ref().filter(|_| self.run_bits > 0)
                else {
                    break;
                };
                (at, hop) = (to, next);
                child.code += WAYS as u32;
            }
        }
    }

    #[inline(always)]
    fn after<P: Piece>(&self, before: Child, board: &[P], blank: usize, hop: &Hop) -> Child {
        let code = board[usize::from(hop.to)].into();
        let kind = self.score.kind(code);
        let travel = self.score.cost(kind, blank) - self.score.cost(kind, hop.to.into());
        let score = before.score + travel + hop.blank_cost + self.score.crossing(board, code, &hop.crossing);
        let hash =
            before.hash.wrapping_add(kind.key.wrapping_mul(hop.tile_hash)).wrapping_add(hop.blank_hash);
        Child { score, hash, ..before }
    }

    /// Turns a node and its board into one of its children, but for the tail.
    #[inline(always)]
    pub fn play<P: Piece, const PLAIN: bool>(
        &self,
        node: &mut Node,
        board: &mut [P],
        lure: &[i32],
        child: &Child,
    ) {
        let way = child.code as usize % WAYS;
        let (mut blank, run) =
            if PLAIN { (node.blank.into(), 1) } else { self.decode(child.code, node.blank.into()) };
        for _ in 0..run {
            let to = blank.wrapping_add_signed(self.strides[way]);
            board[blank] = board[to];
            if !PLAIN {
                node.focus.follow(to, blank);
            }
            blank = to;
        }
        board[blank] = P::default();
        (node.score, node.hash, node.blank, node.way) =
            (child.score - lure[blank], child.hash, blank as u16, way as u8);
        if let Some(sweep) = self.sweep.filter(|_| !PLAIN) {
            node.score += sweep.move_on(&mut node.focus, board, blank);
        }
    }

    /// The steps that a path of codes stands for.
    pub fn steps(&self, mut blank: usize, codes: &[u32]) -> Vec<Move> {
        let mut steps = Vec::with_capacity(codes.len());
        for &code in codes {
            let run;
            (blank, run) = self.decode(code, blank);
            for _ in 0..run {
                let to = blank.wrapping_add_signed(self.strides[code as usize % WAYS]);
                steps.push(Move::new(to, std::mem::replace(&mut blank, to)));
            }
        }
        steps
    }

    /// The blank that moves, and the number of tiles pushed.
    fn decode(&self, code: u32, last_blank: usize) -> (usize, usize) {
        let rest = code as usize / WAYS;
        let blank = if self.moving_blanks > 1 { rest >> self.run_bits } else { last_blank };
        (blank, (rest & ((1 << self.run_bits) - 1)) + 1)
    }
}

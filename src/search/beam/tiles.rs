//! Tile puzzles as a state space for beam search: the moves, and what each does to the score and the hash.

use super::evaluation::{Crossing, Evaluation, Piece};
use super::hash::mix;
use super::potential::BlankPotential;
use super::search::{self, Patience};
use super::space::{Node, StateSpace, Successor};
use super::subgoals::{Cursor, Subgoals};
use super::width::WidthControl;
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::{Cell, Direction, Metric, Move, Region};

const WAYS: usize = Direction::ALL.len();
/// Stands for the last move's way at the start.
const NO_WAY: u8 = WAYS as u8;

/// One beam search on the open cells of a board.
#[derive(Clone, Copy)]
pub struct TileSearch<'a> {
    pub region: &'a Region,
    pub board: &'a [Cell],
    pub blank: usize,
    pub metric: Metric,
    /// With more than one, any blank may move. Otherwise `blank` does, and it swaps with the others too.
    pub moving_blanks: usize,
    pub evaluation: &'a Evaluation,
    pub subgoals: Option<&'a Subgoals<'a>>,
}

impl TileSearch<'_> {
    /// Plays the steps to the best position found, and says whether that is the goal.
    pub fn run(
        self,
        potential: &mut BlankPotential,
        patience: Patience,
        control: &mut WidthControl,
    ) -> Result<(ChargedVec<Move>, bool), Stop> {
        let is_simple = self.moving_blanks == 1 && self.metric.counts_steps() && self.subgoals.is_none();
        let run = match (self.evaluation.kinds() <= usize::from(u8::MAX), is_simple) {
            (true, true) => Self::run_as::<u8, true>,
            (true, false) => Self::run_as::<u8, false>,
            (false, true) => Self::run_as::<u16, true>,
            (false, false) => Self::run_as::<u16, false>,
        };
        run(self, potential, patience, control)
    }

    fn run_as<P: Piece, const SIMPLE: bool>(
        self,
        potential: &mut BlankPotential,
        patience: Patience,
        control: &mut WidthControl,
    ) -> Result<(ChargedVec<Move>, bool), Stop> {
        let mut space = TileSpace::<P, SIMPLE>::new(self, potential, control.budget().memory())?;
        let outcome = search::search(&mut space, patience, control)?;
        Ok((space.steps(&outcome.codes)?, outcome.is_goal))
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    cursor: Cursor,
    /// The blank that moved last, and the way that it went.
    blank: u16,
    way: u8,
}

/// One step of a blank.
#[derive(Clone, Copy, Default)]
struct Edge {
    to: u16,
    crossing: Crossing,
    /// The changes in a moved tile's hash, for each unit of its key, and in the blank's own hash and cost.
    tile_hash: u32,
    blank_hash: u32,
    blank_cost: i32,
}

/// The steps from one cell.
#[derive(Clone, Copy, Default)]
struct Edges {
    by_way: [Edge; WAYS],
    /// A bit for each way that is open.
    open: u8,
}

/// `SIMPLE` promises one blank, one tile a move and no subgoals: the case that has its own fast code.
pub struct TileSpace<'a, P, const SIMPLE: bool> {
    search: TileSearch<'a>,
    start: Vec<P>,
    potential: &'a mut BlankPotential,
    /// The bits of a move's code that count the tiles pushed. They lie between its way and its blank.
    run_bits: u32,
    edges: ChargedVec<Edges>,
    /// By the last move's way: a bit for each way that neither undoes it nor could have been part of it.
    useful: [u8; WAYS + 1],
    strides: [isize; WAYS],
}

impl<'a, P: Piece, const SIMPLE: bool> TileSpace<'a, P, SIMPLE> {
    pub fn new(
        search: TileSearch<'a>,
        potential: &'a mut BlankPotential,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let TileSearch { region, evaluation, metric, .. } = search;
        let (shape, blank) = (region.shape(), evaluation.kind(Cell::BLANK.index()));
        // When only one blank walks, which one it is is part of the position.
        let blank_key = if search.moving_blanks > 1 { blank.key } else { 1 };
        let mut edges = ChargedVec::filled(memory, shape.cells(), Edges::default())?;
        for cell in region.open_cells() {
            let sides = region.grid().sides(cell).into_iter().enumerate();
            for (way, to) in sides.filter(|&(_, to)| region.is_open(to)) {
                let tile_hash = mix(!cell).wrapping_sub(mix(!to));
                edges[cell].open |= 1 << way;
                edges[cell].by_way[way] = Edge {
                    to: to as u16,
                    crossing: Crossing::new(region, to, cell),
                    tile_hash,
                    blank_hash: blank_key.wrapping_mul(tile_hash).wrapping_neg(),
                    blank_cost: evaluation.cost(blank, to) - evaluation.cost(blank, cell),
                };
            }
        }
        let useful = std::array::from_fn(|last| match metric {
            Metric::Single => !(1 << (last ^ 1)),
            Metric::Multi => !(1 << (last ^ 1) | 1 << last),
        });
        let longest_run = metric.longest_run().min(shape.width().max(shape.height()));
        let (run_bits, width) = (longest_run.next_power_of_two().ilog2(), shape.width() as isize);
        // Nothing enters a closed cell, so it may pass for a blank, which is in no tile's way.
        let piece =
            |cell: usize| P::try_from(search.board[cell].index()).ok().filter(|_| region.is_open(cell));
        let start = (0..shape.cells()).map(|cell| piece(cell).unwrap_or_default()).collect();
        potential.confine_to(region);
        Ok(Self { search, start, potential, run_bits, edges, useful, strides: [-width, width, -1, 1] })
    }

    /// The steps that a path of codes stands for.
    pub fn steps(&self, codes: &[u32]) -> Result<ChargedVec<Move>, Stop> {
        let (mut steps, mut blank) = (ChargedVec::new(self.edges.memory()), self.search.blank);
        for &code in codes {
            let run;
            (blank, run) = self.decode(code, blank);
            for _ in 0..run {
                let to = blank.wrapping_add_signed(self.strides[code as usize % WAYS]);
                steps.push(Move::new(to, std::mem::replace(&mut blank, to)))?;
            }
        }
        Ok(steps)
    }

    /// The blank that moves, and the number of tiles pushed.
    fn decode(&self, code: u32, last_blank: usize) -> (usize, usize) {
        let rest = code as usize / WAYS;
        let blank = if self.search.moving_blanks > 1 { rest >> self.run_bits } else { last_blank };
        (blank, (rest & ((1 << self.run_bits) - 1)) + 1)
    }

    #[inline(always)]
    fn ways(&self, blank: usize, last: u8) -> impl Iterator<Item = usize> {
        let mut ways = self.edges[blank].open & self.useful[usize::from(last)];
        std::iter::from_fn(move || {
            let way = (ways != 0).then(|| ways.trailing_zeros() as usize % WAYS);
            ways &= ways.wrapping_sub(1);
            way
        })
    }

    /// The moves of one blank. `code` is the part of their codes that names it.
    #[inline(always)]
    fn expand_blank(
        &self,
        node: &Node<State>,
        board: &[P],
        (blank, code): (usize, u32),
        visit: &mut impl FnMut(Successor),
    ) {
        let TileSearch { subgoals, moving_blanks, .. } = self.search;
        let guidance = |cursor, blank| subgoals.map_or(0, |subgoals| subgoals.guidance(cursor, blank));
        let last = if blank == usize::from(node.state.blank) { node.state.way } else { NO_WAY };
        let score = node.score - guidance(node.state.cursor, blank);
        for way in self.ways(blank, last) {
            let mut next = Successor { score, hash: node.hash, code: code + way as u32 };
            let (mut at, mut cursor) = (blank, node.state.cursor);
            loop {
                let edge = &self.edges[at].by_way[way];
                let to = usize::from(edge.to);
                let is_other_blank = moving_blanks > 1 && board[to] == P::default();
                if is_other_blank || subgoals.is_some_and(|subgoals| subgoals.is_locked(cursor, to)) {
                    break;
                }
                next = self.after(next, board, at, edge);
                cursor.follow(to, at);
                visit(Successor { score: next.score + guidance(cursor, to) + self.potential.at[to], ..next });
                if self.run_bits == 0 || self.edges[to].open & 1 << way == 0 {
                    break;
                }
                at = to;
                next.code += WAYS as u32;
            }
        }
    }

    #[inline(always)]
    fn after(&self, before: Successor, board: &[P], blank: usize, edge: &Edge) -> Successor {
        let (evaluation, piece) = (self.search.evaluation, board[usize::from(edge.to)].into());
        let kind = evaluation.kind(piece);
        let travel = evaluation.cost(kind, blank) - evaluation.cost(kind, edge.to.into());
        let score =
            before.score + travel + edge.blank_cost + evaluation.crossing(board, piece, &edge.crossing);
        let hash =
            before.hash.wrapping_add(kind.key.wrapping_mul(edge.tile_hash)).wrapping_add(edge.blank_hash);
        Successor { score, hash, ..before }
    }
}

impl<P: Piece, const SIMPLE: bool> StateSpace for TileSpace<'_, P, SIMPLE> {
    type Item = P;
    type State = State;

    fn start(&self) -> (Node<State>, Vec<P>) {
        let TileSearch { region, evaluation, blank, subgoals, .. } = self.search;
        let mut state = State { cursor: Cursor::default(), blank: blank as u16, way: NO_WAY };
        let score = evaluation.total(region, &self.start)
            + subgoals.map_or(0, |subgoals| subgoals.begin(&mut state.cursor, &self.start, blank));
        (Node { score, hash: mix(score as usize), state }, self.start.clone())
    }

    fn is_goal(&self, node: &Node<State>) -> bool {
        self.search.subgoals.map_or(node.score == 0, |subgoals| subgoals.are_met(node.state.cursor))
    }

    fn move_codes(&self) -> usize {
        (WAYS << self.run_bits) * if self.search.moving_blanks > 1 { self.edges.len() } else { 1 }
    }

    fn branching(&self) -> usize {
        let shape = self.search.region.shape();
        self.search.moving_blanks * if self.run_bits > 0 { shape.width() + shape.height() } else { WAYS }
    }

    #[inline(always)]
    fn expand(&self, node: &Node<State>, board: &[P], mut visit: impl FnMut(Successor)) {
        let blank = usize::from(node.state.blank);
        if SIMPLE {
            for way in self.ways(blank, node.state.way) {
                let edge = &self.edges[blank].by_way[way];
                let same = Successor { score: node.score, hash: node.hash, code: way as u32 };
                let next = self.after(same, board, blank, edge);
                visit(Successor { score: next.score + self.potential.at[usize::from(edge.to)], ..next });
            }
        } else if self.search.moving_blanks == 1 {
            self.expand_blank(node, board, (blank, 0), &mut visit);
        } else {
            for blank in (0..board.len()).filter(|&cell| board[cell] == P::default()) {
                self.expand_blank(node, board, (blank, ((blank * WAYS) as u32) << self.run_bits), &mut visit);
            }
        }
    }

    #[inline(always)]
    fn play(&self, node: &mut Node<State>, board: &mut [P], successor: Successor) {
        let (way, state) = (successor.code as usize % WAYS, &mut node.state);
        let (mut blank, run) =
            if SIMPLE { (state.blank.into(), 1) } else { self.decode(successor.code, state.blank.into()) };
        for _ in 0..run {
            let to = blank.wrapping_add_signed(self.strides[way]);
            board[blank] = board[to];
            if !SIMPLE {
                state.cursor.follow(to, blank);
            }
            blank = to;
        }
        board[blank] = P::default();
        (state.blank, state.way) = (blank as u16, way as u8);
        (node.score, node.hash) = (successor.score - self.potential.at[blank], successor.hash);
        if let Some(subgoals) = self.search.subgoals.filter(|_| !SIMPLE) {
            node.score += subgoals.advance(&mut state.cursor, board, blank);
        }
    }

    fn adapt(&mut self, best: &[P], width: usize) {
        self.potential.update_if_due(self.search.region, self.search.evaluation, best, width);
    }
}

//! Tile puzzles as a state space for beam search: the moves, and what each does to the score and the hash.

use super::blanks::{MOST_BLANKS_TRIED, blanks_from, ones};
use super::board::Layout;
use super::pairs::{self, BLANK, Class};
use super::potential::BlankPotential;
use super::setup::TileSetup;
use super::sites::{Site, WAYS, sites};
use super::space::{Node, Piece, StateSpace, Successor};
use super::subgoals::Cursor;
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::{Cell, Move, TileMetric};
use crate::search::hash::mix;

/// Stands for the last move's way at the start.
const NO_WAY: u16 = WAYS as u16;
/// Below any other score, so that a goal leads its layer.
const GOAL_SCORE: i32 = i32::MIN / 2;

#[derive(Clone, Copy, Default)]
pub struct State {
    cursor: Cursor,
    /// With several moving blanks: the changes in potential along the way here.
    potential: i32,
    /// The pieces on cells where they may not end.
    misplaced: u16,
    /// The blank that moved last, and the way that it went.
    blank: u16,
    way: u16,
}

/// `SIMPLE` promises one blank, one tile a move and no subgoals: the case that has its own fast code.
pub struct TileSpace<'a, P, const SIMPLE: bool> {
    setup: TileSetup<'a>,
    start: Vec<P>,
    potential: &'a mut BlankPotential,
    sites: ChargedVec<Site>,
    /// The bits of a move's code that count the tiles pushed. They lie between its way and its blank.
    run_bits: u32,
    blank_key: u32,
    /// By the last move's way: a bit for each way that neither undoes it nor could have been part of it.
    useful: [u8; WAYS + 1],
    strides: [isize; WAYS],
    layout: Layout,
}

impl<'a, P: Piece, const SIMPLE: bool> TileSpace<'a, P, SIMPLE> {
    pub fn new(
        setup: TileSetup<'a>,
        potential: &'a mut BlankPotential,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let TileSetup { region, evaluation, metric, .. } = setup;
        let (shape, sites) = (region.shape(), sites(region, evaluation, memory)?);
        potential.confine_to(region);
        let (width, longest_run) = (shape.width() as isize, shape.width().max(shape.height()));
        Ok(Self {
            setup,
            start: setup.first_board(&sites),
            potential,
            sites,
            run_bits: metric.longest_run().min(longest_run).next_power_of_two().ilog2(),
            // When only one blank walks, which one it is is part of the position.
            blank_key: if setup.moving_blanks > 1 { evaluation.kind(Cell::BLANK.index()).key } else { 1 },
            useful: std::array::from_fn(|last| match metric {
                TileMetric::Single => !(1 << (last ^ 1)),
                TileMetric::Multi => !(1 << (last ^ 1) | 1 << last),
            }),
            strides: [-width, width, -1, 1],
            layout: evaluation.layout,
        })
    }

    /// The steps that a path of codes stands for.
    pub fn steps(&self, codes: &[u32]) -> Result<ChargedVec<Move>, Stop> {
        let (mut steps, mut blank) = (ChargedVec::new(self.sites.memory()), self.setup.blank);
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
        let blank = if self.setup.moving_blanks > 1 { rest >> self.run_bits } else { last_blank };
        (blank, (rest & ((1 << self.run_bits) - 1)) + 1)
    }

    #[inline(always)]
    fn has_moving_blanks(&self) -> bool {
        !SIMPLE && self.setup.moving_blanks > 1
    }

    /// The moves of one blank.
    #[inline(always)]
    fn expand_blank(&self, node: &Node<State>, board: &[P], blank: usize, visit: &mut impl FnMut(Successor)) {
        let (evaluation, subgoals) = (self.setup.evaluation, self.setup.subgoals.filter(|_| !SIMPLE));
        let (pieces, classes, ranks) = self.layout.split(board);
        let around = |site: &Site| self.layout.around(classes, site.corner);
        let guidance = |cursor, blank| subgoals.map_or(0, |subgoals| subgoals.guidance(cursor, blank));
        let mut same =
            Successor { score: node.score - guidance(node.state.cursor, blank), hash: node.hash, code: 0 };
        if self.has_moving_blanks() {
            same.code = ((blank * WAYS) as u32) << self.run_bits;
            same.score += node.state.potential - self.potential.at[blank];
        }
        let corridors = self
            .setup
            .corridors
            .filter(|_| !SIMPLE)
            .map(|(tables, weight)| (tables, weight, tables.locate(pieces)));
        same.score -=
            corridors.as_ref().map_or(0, |(tables, weight, tiles)| weight * tables.total(tiles, blank));
        let last = if SIMPLE || blank == usize::from(node.state.blank) { node.state.way } else { NO_WAY };
        let ways = self.sites[blank].open & self.useful[usize::from(last)];
        let around_blank = around(&self.sites[blank]);
        for way in ones(ways.into()).map(|way| way % WAYS) {
            let mut next = Successor { code: same.code + way as u32, ..same };
            let (mut at, mut cursor, mut around_here) = (blank, node.state.cursor, around_blank);
            let (mut corridors, axis) = (corridors, way / 2);
            loop {
                let to = at.wrapping_add_signed(self.strides[way]);
                let (here, there, piece) = (&self.sites[at], &self.sites[to], pieces[to].into());
                let is_other_blank = self.has_moving_blanks() && piece == Cell::BLANK.index();
                if is_other_blank || subgoals.is_some_and(|subgoals| subgoals.is_locked(cursor, to)) {
                    break;
                }
                let (kind, pairs, around_there) = (evaluation.kind(piece), evaluation.pairs, around(there));
                let [old, new] = [there, here].map(|site| evaluation.placement_at(kind, site.offset));
                // The classes read are those of the unchanged board, which is wrong between the two cells.
                let between = |class, side, read| {
                    pairs.one_over_blank(class, side, BLANK) - pairs.one_over_blank(class, side, read)
                };
                next.score += new.cost() - old.cost() + i32::from(there.blank_cost)
                    - i32::from(here.blank_cost)
                    + pairs.over_blank(new.class(), &around_here)
                    + between(new.class(), way, old.class())
                    - pairs.over_blank(old.class(), &around_there)
                    - if at == blank {
                        0
                    } else {
                        between(old.class(), way ^ 1, around_there[way ^ 1] as Class)
                    }
                    + evaluation.conflicts.change(
                        ranks,
                        axis,
                        &kind.homes[axis],
                        &there.places[axis],
                        &here.places[axis],
                    );
                if let Some(corner) = kind.dual_corner {
                    let (pairs, around_home) =
                        (evaluation.dual_pairs, self.layout.around(classes, corner.get()));
                    next.score += pairs.over_blank(new.class(), &around_home)
                        - pairs.over_blank(old.class(), &around_home);
                }
                let key = kind.key.wrapping_sub(self.blank_key);
                next.hash = next.hash.wrapping_add(key.wrapping_mul(here.hash.wrapping_sub(there.hash)));
                cursor.follow(to, at);
                let mut score = next.score + guidance(cursor, to) + self.potential.at[to];
                if let Some((tables, weight, tiles)) = &mut corridors {
                    tables.shift(tiles, piece, at);
                    score += *weight * tables.total(tiles, to);
                }
                visit(Successor { score, ..next });
                if SIMPLE || self.run_bits == 0 || there.open & 1 << way == 0 {
                    break;
                }
                (at, around_here, next.code) = (to, around_there, next.code + WAYS as u32);
                around_here[way ^ 1] = new.class().into();
            }
        }
    }

    /// The blanks whose moves a position tries.
    #[inline(always)]
    fn for_each_blank(&self, node: &Node<State>, board: &[P], mut visit: impl FnMut(usize)) {
        let ((pieces, classes, _), State { blank, way, .. }) = (self.layout.split(board), node.state);
        let is_sample = self.setup.moving_blanks > MOST_BLANKS_TRIED;
        let mut sides = [self.sites.len(); WAYS];
        if is_sample && way != NO_WAY {
            let moved = usize::from(blank).wrapping_add_signed(-self.strides[usize::from(way)]);
            sides = self.setup.region.grid().sides(moved);
        }
        let is_useful = |&cell: &usize| {
            let around = || self.layout.around(classes, self.sites[cell].corner);
            self.sites[cell].open != 0
                && (!is_sample || around().into_iter().any(|class| pairs::is_away_from_home(class as Class)))
        };
        let beside =
            sides.into_iter().filter(|&cell| self.setup.region.is_open(cell) && pieces[cell] == P::default());
        let others = blanks_from(pieces, mix(node.hash as usize)).filter(is_useful).take(MOST_BLANKS_TRIED);
        for blank in beside.chain(others) {
            visit(blank);
        }
    }
}

impl<P: Piece, const SIMPLE: bool> StateSpace for TileSpace<'_, P, SIMPLE> {
    type Item = P;
    type State = State;

    fn start(&self) -> (Node<State>, Vec<P>) {
        let TileSetup { region, evaluation, blank, subgoals, .. } = self.setup;
        let is_misplaced = |&cell: &usize| evaluation.placement(self.start[cell].into(), cell).is_misplaced();
        let misplaced = region.open_cells().filter(is_misplaced).count() as u16;
        let mut state = State { misplaced, blank: blank as u16, way: NO_WAY, ..State::default() };
        let score = self.setup.score(&self.sites, &self.start, blank)
            + subgoals.map_or(0, |subgoals| subgoals.begin(&mut state.cursor, &self.start, blank));
        (Node { score, hash: mix(score as usize), state }, self.start.clone())
    }

    fn is_goal(&self, node: &Node<State>) -> bool {
        node.state.misplaced == 0 || self.setup.subgoals.is_some_and(|list| list.are_met(node.state.cursor))
    }

    fn move_codes(&self) -> usize {
        (WAYS << self.run_bits) * if self.has_moving_blanks() { self.sites.len() } else { 1 }
    }

    fn branching(&self) -> usize {
        let (shape, blanks) = (self.setup.region.shape(), self.setup.moving_blanks);
        let blanks = if blanks > MOST_BLANKS_TRIED { MOST_BLANKS_TRIED + WAYS } else { blanks };
        blanks * if self.run_bits > 0 { shape.width() + shape.height() } else { WAYS }
    }

    #[inline(always)]
    fn expand(&self, node: &Node<State>, board: &[P], mut visit: impl FnMut(Successor)) {
        if self.has_moving_blanks() {
            self.for_each_blank(node, board, |blank| self.expand_blank(node, board, blank, &mut visit));
        } else {
            self.expand_blank(node, board, node.state.blank.into(), &mut visit);
        }
    }

    #[inline(always)]
    fn play(&self, node: &mut Node<State>, board: &mut [P], successor: Successor) {
        let (way, state, evaluation) =
            (successor.code as usize % WAYS, &mut node.state, self.setup.evaluation);
        let (pieces, classes, ranks) = self.layout.split_mut(board);
        let (first, run) =
            if SIMPLE { (state.blank.into(), 1) } else { self.decode(successor.code, state.blank.into()) };
        let mut blank = first;
        for _ in 0..run {
            let to = blank.wrapping_add_signed(self.strides[way]);
            let (here, there, piece) = (&self.sites[blank], &self.sites[to], std::mem::take(&mut pieces[to]));
            let kind = evaluation.kind(piece.into());
            let [old, new] = [there, here].map(|site| evaluation.placement_at(kind, site.offset));
            state.misplaced += u16::from(new.is_misplaced()) + u16::from(there.blank_cost > 0);
            state.misplaced -= u16::from(old.is_misplaced()) + u16::from(here.blank_cost > 0);
            pieces[blank] = piece;
            classes[self.layout.centre(here.corner)] = new.class();
            classes[self.layout.centre(there.corner)] = BLANK;
            if let Some(corner) = kind.dual_corner {
                classes[self.layout.centre(corner.get())] = new.class();
            }
            for axis in 0..2 {
                here.places[axis].enter(ranks, &kind.homes[axis]);
                there.places[axis].leave(ranks);
            }
            if !SIMPLE {
                state.cursor.follow(to, blank);
            }
            blank = to;
        }
        let mut potential = self.potential.at[blank];
        if self.has_moving_blanks() {
            state.potential += potential - self.potential.at[first];
            potential = state.potential;
        }
        (state.blank, state.way) = (blank as u16, way as u16);
        (node.score, node.hash) = (successor.score - potential, successor.hash);
        if state.misplaced == 0 {
            node.score = GOAL_SCORE;
        } else if let Some(subgoals) = self.setup.subgoals.filter(|_| !SIMPLE) {
            node.score += subgoals.advance(&mut state.cursor, pieces, blank);
        }
    }

    fn adapt(&mut self, best: &[P], width: usize) {
        self.potential.update_if_due(self.setup.region, self.setup.evaluation, best, width);
    }
}

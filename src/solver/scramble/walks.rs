//! Walks away from the goal until a board is at the distance, where boards are too many to list.

use super::random::Random;
use super::request::Request;
use crate::budget::Stop;
use crate::heuristic::TileDistances;
use crate::puzzle::{Cell, Move, Region, TileMetric};

/// Boards up to this size, and others up to this distance, are easy to measure.
const EASY_CELLS: usize = 16;
const EASY_DISTANCE: u32 = 36;
/// A straight walk may take this many steps in all, and begins afresh after so many for each move wanted.
const STRAIGHT_STEPS: usize = 1 << 23;
const STRAIGHT_STEPS_A_MOVE: usize = 32;
/// An attempt ends after this many walks in a row gain nothing.
const PATIENCE: u32 = 48;
/// Each such walk makes the next longer, and the best of twice as many, up to these limits.
const MOST_EXTRA_MOVES: u32 = 24;
const MOST_DOUBLINGS: u32 = 8;
/// A walk is no longer than this, so that an absurd distance costs time and not memory.
const LONGEST_WALK: u32 = 1 << 10;
const STEPS_BETWEEN_CHECKS: usize = 1 << 8;

pub(super) struct RandomWalks<'a> {
    request: &'a Request<'a>,
    /// Walls aside.
    distances: TileDistances,
}

/// A board with its blanks and its Manhattan distance.
#[derive(Clone)]
struct Position {
    board: Vec<Cell>,
    blanks: Vec<usize>,
    manhattan: i32,
}

impl<'a> RandomWalks<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self, Stop> {
        let Request { set, budget, .. } = request;
        let without_walls = Region::new(set.shape, &vec![Cell::BLANK; set.shape.cells()]);
        Ok(Self { request, distances: TileDistances::new(&set.goal, without_walls, budget)? })
    }

    /// A walk whose every move takes a tile farther from home is its own proof, at distances that no
    /// search could measure.
    pub fn straight(&self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        let &Request { set, metric, distance, .. } = self.request;
        if !metric.counts_steps() || set.shape.cells() <= EASY_CELLS || distance <= EASY_DISTANCE {
            return Ok(None);
        }
        let tries = STRAIGHT_STEPS / STRAIGHT_STEPS_A_MOVE / distance as usize;
        (0..tries).map(|_| self.try_straight(random)).find_map(Result::transpose).transpose()
    }

    /// Depth first, in random order.
    fn try_straight(&self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        let distance = self.request.distance as usize;
        let mut at = self.solved(random);
        let mut rising = |at: &Position| {
            let mut moves = self.moves(at);
            moves.retain(|&next| self.gain(&at.board, next) > 0);
            random.shuffle(&mut moves);
            // With many blanks, a few choices at each depth are plenty.
            [(); 3].map(|()| moves.pop())
        };
        let (mut untried, mut path) = (vec![rising(&at)], Vec::new());
        for step in 0..distance * STRAIGHT_STEPS_A_MOVE {
            if step % STEPS_BETWEEN_CHECKS == 0 {
                self.request.budget.check()?;
            }
            if let Some(next) = untried[path.len()].iter_mut().find_map(Option::take) {
                self.play(&mut at, next);
                path.push(next);
                if path.len() == distance {
                    return Ok(Some(at.board));
                }
                untried.push(rising(&at));
            } else {
                let Some(last) = path.pop() else { break };
                self.play(&mut at, last.reversed());
                untried.pop();
            }
        }
        Ok(None)
    }

    /// Walks on from a solved board, keeping each walk that loses no distance.
    pub fn attempt(&self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        let wanted = self.request.distance;
        let (mut at, mut distance, mut stalls) = (self.solved(random), 0, 0);
        while stalls < PATIENCE {
            let length = (wanted - distance).min(LONGEST_WALK) + (2 * stalls).min(MOST_EXTRA_MOVES);
            let (mut end, mut path) = self.best_walk(&at, length, 1 << stalls.min(MOST_DOUBLINGS), random)?;
            let mut reached = self.request.measure(&end.board)?;
            // A move changes the distance by at most one, so going back by the excess never falls short.
            while reached > wanted {
                for last in path.split_off(path.len() - (reached - wanted) as usize).into_iter().rev() {
                    self.play(&mut end, last.reversed());
                }
                reached = self.request.measure(&end.board)?;
            }
            if reached == wanted {
                return Ok(Some(end.board));
            }
            stalls = if reached > distance { stalls / 2 } else { stalls + 1 };
            if reached >= distance {
                (at, distance) = (end, reached);
            }
        }
        Ok(None)
    }

    /// Where a walk from a solved board ends, whatever becomes of its Manhattan distance.
    pub fn unguided(&self, length: u32, random: &mut Random) -> Result<Vec<Cell>, Stop> {
        Ok(self.walk(&self.solved(random), length, u32::MAX, random)?.0.board)
    }

    /// Of several random walks, the first that ends with the greatest Manhattan distance.
    fn best_walk(
        &self,
        from: &Position,
        length: u32,
        walks: u32,
        random: &mut Random,
    ) -> Result<(Position, Vec<Move>), Stop> {
        let mut best = self.walk(from, length, self.request.distance, random)?;
        for _ in 1..walks {
            let walk = self.walk(from, length, self.request.distance, random)?;
            if walk.0.manhattan > best.0.manhattan {
                best = walk;
            }
        }
        Ok(best)
    }

    /// Turns back only at a dead end, and stops early once it is surely at the distance `enough`.
    fn walk(
        &self,
        from: &Position,
        length: u32,
        enough: u32,
        random: &mut Random,
    ) -> Result<(Position, Vec<Move>), Stop> {
        let &Request { set, metric, budget, .. } = self.request;
        budget.check()?;
        let (mut at, mut path) = (from.clone(), Vec::<Move>::new());
        while path.len() < length as usize && (!metric.counts_steps() || (at.manhattan as u32) < enough) {
            if (path.len() + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) {
                budget.check()?;
            }
            let is_wasted = |next: &Move, last: &Move| match metric {
                TileMetric::Single => *next == last.reversed(),
                TileMetric::Multi => {
                    next.blank() == last.from() && next.axis(set.shape) == last.axis(set.shape)
                }
            };
            let mut moves = self.moves(&at);
            if let Some(last) = path.last().filter(|last| !moves.iter().all(|next| is_wasted(next, last))) {
                moves.retain(|next| !is_wasted(next, last));
            }
            let next = random.pick(&moves);
            self.play(&mut at, next);
            path.push(next);
        }
        Ok((at, path))
    }

    fn solved(&self, random: &mut Random) -> Position {
        let board = self.request.set.solved_near_exit(random);
        let blanks = (0..board.len()).filter(|&cell| board[cell] == Cell::BLANK).collect();
        Position { board, blanks, manhattan: 0 }
    }

    fn moves(&self, at: &Position) -> Vec<Move> {
        let &Request { set, metric, .. } = self.request;
        at.blanks.iter().flat_map(|&blank| set.grid.moves_into(&at.board, blank, metric)).collect()
    }

    /// What a legal move adds to the Manhattan distance.
    fn gain(&self, board: &[Cell], next: Move) -> i32 {
        let gain = |step: Move| self.distances.change(board[step.from()], step.from(), step.blank());
        next.steps(self.request.set.shape).map(gain).sum()
    }

    fn play(&self, at: &mut Position, next: Move) {
        at.manhattan += self.gain(&at.board, next);
        next.play(self.request.set.shape, &mut at.board);
        at.blanks.iter_mut().filter(|blank| **blank == next.blank()).for_each(|blank| *blank = next.from());
    }
}

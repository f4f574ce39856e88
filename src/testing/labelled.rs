//! Seeded puzzles of labelled pieces, and a breadth-first search of them that shares nothing with the solver.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::notation::{Match, Overrides, Reading, read_several};
use crate::puzzle::{Metric, Move, Pieces, Playback, Problem};

/// A label for each cell: a capital letter, or one of `.#*`.
pub type Board = Vec<u8>;

const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Debug)]
pub struct Labelled {
    pub width: usize,
    pub pieces: Pieces,
    pub metric: Metric,
    pub matching: Match,
    pub start: Board,
    pub goals: Vec<Board>,
}

impl Labelled {
    /// Every kind of piece, metric and goal, on a board of a few pieces. Some are unsolvable.
    pub fn random(seed: u64, most_goals: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let pieces = Pieces::ALL[random.usize(..3)];
        let metrics =
            Metric::ALL.into_iter().filter(|&metric| pieces == Pieces::Tiles || metric != Metric::Multi);
        let (metric, matching) = (
            random.choice(Vec::from_iter(metrics)).unwrap(),
            [Match::Shape, Match::Label][random.usize(..4).min(1)],
        );
        // Now and then the board is too large for a word, and walls leave a part of it.
        let (sides, margin) =
            (if pieces == Pieces::Tiles { [3, 2] } else { [4, 4] }, 8 * usize::from(seed.is_multiple_of(7)));
        let (width, height) = (random.usize(2..=sides[0]) + margin, random.usize(2..=sides[1]) + margin);
        let is_open = |cell: usize| cell / width >= margin && cell % width >= margin;
        let floor: Board = (0..width * height)
            .map(|cell| if is_open(cell) && random.usize(..14) > 0 { b'.' } else { b'#' })
            .collect();
        let mut puzzle = Self { width, pieces, metric, matching, start: floor.clone(), goals: Vec::new() };
        puzzle.start[width * height - 1] = b'.';
        for label in (b'A'..).take(random.usize(1..=4)) {
            let label = if pieces == Pieces::Tiles && random.usize(..4) == 0 { b'A' } else { label };
            puzzle.add_piece(label, &mut random);
        }
        puzzle.goals = (0..random.usize(1..=most_goals)).map(|_| puzzle.random_goal(&mut random)).collect();
        puzzle
    }

    fn add_piece(&mut self, label: u8, random: &mut fastrand::Rng) {
        let free: Vec<_> = (0..self.start.len()).filter(|&cell| self.start[cell] == b'.').collect();
        let (mut cells, lane) =
            (Vec::from_iter(random.choice(free.iter().copied())), random.choice(WAYS).unwrap());
        let more = match self.pieces {
            Pieces::Tiles => 0,
            Pieces::Blocks => random.usize(..5),
            Pieces::Cars => random.usize(1..3),
        };
        for _ in 0..more {
            let way = if self.pieces == Pieces::Cars { lane } else { random.choice(WAYS).unwrap() };
            let next = self
                .step(*cells.last().unwrap(), way)
                .filter(|next| free.contains(next) && !cells.contains(next));
            cells.extend(next);
        }
        if cells.len() < free.len() && (self.pieces != Pieces::Cars || cells.len() > 1) {
            cells.iter().for_each(|&cell| self.start[cell] = label);
        }
    }

    /// The pieces after a walk and perhaps a jump, with some of them and of the blanks left out.
    fn random_goal(&self, random: &mut fastrand::Rng) -> Board {
        let mut goal = self.start.clone();
        for _ in 0..40 {
            goal = random.choice(self.children(&goal)).unwrap_or(goal);
            if random.usize(..16) == 0
                && let Some(piece) = random.choice(self.pieces_of(&goal))
            {
                let jump = (random.isize(-3..=3), random.isize(-3..=3));
                goal = self.shifted(&goal, &piece, jump).map_or(goal, |(board, _)| board);
            }
        }
        let hides_blanks = random.usize(..3);
        for piece in self.pieces_of(&goal).into_iter().filter(|_| random.usize(..3) == 0) {
            piece.iter().for_each(|&cell| goal[cell] = b'*');
        }
        goal.iter()
            .map(|&held| if held == b'.' && random.usize(..2) < hides_blanks { b'*' } else { held })
            .collect()
    }

    pub fn reading(&self) -> Reading {
        let rows = |board: &Board| -> Value {
            board
                .chunks(self.width)
                .map(|row| Value::from_iter(row.iter().map(|&label| char::from(label).to_string())))
                .collect()
        };
        let overrides = Overrides { pieces: self.pieces, matching: self.matching, ..Overrides::default() };
        read_several(&rows(&self.start), &Vec::from_iter(self.goals.iter().map(rows)), &overrides).unwrap()
    }

    /// As it was read, with no piece merged.
    pub fn problem(&self) -> Problem {
        Problem { puzzle: self.reading().puzzle, metric: self.metric }
    }

    fn step(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row =
            (cell / self.width).checked_add_signed(down).filter(|row| row * self.width < self.start.len())?;
        (cell % self.width)
            .checked_add_signed(right)
            .filter(|&column| column < self.width)
            .map(|column| row * self.width + column)
    }

    pub fn pieces_of(&self, board: &Board) -> Vec<Vec<usize>> {
        let cells = || (0..board.len()).filter(|&cell| board[cell].is_ascii_uppercase());
        let piece = |cell: usize| {
            Vec::from_iter(cells().filter(|&other| {
                other == cell || (self.pieces != Pieces::Tiles && board[other] == board[cell])
            }))
        };
        cells().map(piece).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn shifted(&self, board: &Board, cells: &[usize], way: (isize, isize)) -> Option<(Board, Vec<usize>)> {
        let (mut after, moved) =
            (board.clone(), cells.iter().map(|&cell| self.step(cell, way)).collect::<Option<Vec<_>>>()?);
        cells.iter().for_each(|&cell| after[cell] = b'.');
        let has_room = moved.iter().all(|&cell| after[cell] == b'.');
        cells.iter().zip(&moved).for_each(|(&from, &to)| after[to] = board[from]);
        has_room.then_some((after, moved))
    }

    /// The board after each move.
    pub fn children(&self, board: &Board) -> Vec<Board> {
        let mut children = Vec::new();
        for piece in self.pieces_of(board) {
            let is_upright = piece.len() > 1 && piece[1] - piece[0] == self.width;
            let ways =
                || WAYS.into_iter().filter(|way| self.pieces != Pieces::Cars || (way.0 != 0) == is_upright);
            let mut reached = vec![(board.clone(), piece.clone())];
            for at in 0.. {
                let Some(from) = reached.get(at).filter(|_| at == 0 || self.metric == Metric::Piece).cloned()
                else {
                    break;
                };
                for way in ways() {
                    let mut from = from.clone();
                    while let Some(next) = self.step(from.1[from.1.len() - 1], way)
                        && self.metric == Metric::Multi
                        && board[next].is_ascii_uppercase()
                    {
                        from.1.push(next);
                    }
                    let ray =
                        std::iter::successors(Some(from), |(board, cells)| self.shifted(board, cells, way))
                            .skip(1);
                    for next in ray.take(if self.metric == Metric::Straight { usize::MAX } else { 1 }) {
                        if !reached.contains(&next) {
                            reached.push(next);
                        }
                    }
                }
            }
            children.extend(reached.into_iter().skip(1).map(|(board, _)| board));
        }
        children
    }

    pub fn goal_met(&self, board: &Board) -> Option<usize> {
        self.goals.iter().position(|goal| match self.matching {
            Match::Label => goal.iter().zip(board).all(|(&wanted, &held)| wanted == b'*' || wanted == held),
            Match::Shape => {
                self.pieces_of(goal).iter().all(|piece| self.pieces_of(board).contains(piece))
                    && goal.iter().zip(board).all(|(&wanted, &held)| wanted != b'.' || held == b'.')
            }
        })
    }

    /// The shortest length from a board and the number of shortest solutions, or `None` if there is no solution.
    pub fn breadth_first(&self, board: &Board) -> Option<(u32, u64)> {
        let (mut seen, mut layer) = (HashSet::from([board.clone()]), HashMap::from([(board.clone(), 1_u64)]));
        for length in 0.. {
            let solutions: u64 =
                layer.iter().filter(|(at, _)| self.goal_met(at).is_some()).map(|(_, ways)| ways).sum();
            if solutions > 0 || layer.is_empty() {
                return (solutions > 0).then_some((length, solutions));
            }
            let mut next = HashMap::new();
            for (at, ways) in &layer {
                let children = self.children(at).into_iter().filter(|child| !seen.contains(child));
                children.for_each(|child| *next.entry(child).or_default() += ways);
            }
            seen.extend(next.keys().cloned());
            layer = next;
        }
        None
    }

    /// The board after some moves, each of which must be one of [`Labelled::children`].
    pub fn after(&self, moves: impl IntoIterator<Item = Move>) -> Board {
        let (mut board, mut playback) =
            (self.start.clone(), Playback::new(&self.reading().puzzle, self.metric));
        for next in moves {
            let children = self.children(&board);
            playback.play_on(next, &mut board);
            assert!(children.contains(&board), "{next:?} is illegal in {self:?}");
        }
        board
    }
}

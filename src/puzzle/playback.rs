//! A board in play under any rules. It referees the searches' move generators, and shares nothing with them.

use super::cell::Cell;
use super::metric::{Metric, TileMetric};
use super::moves::{BadSolution, Move};
use super::piece::{Piece, Pieces};
use super::setup::{Problem, Puzzle};
use super::shape::{Direction, Shape};

pub struct Playback {
    shape: Shape,
    pieces: Pieces,
    metric: Metric,
    tile_metric: Option<TileMetric>,
    board: Vec<Cell>,
    /// For each anchor, the last flood that reached it, and in how many steps.
    reached: Vec<(u32, u16)>,
    floods: u32,
    work: usize,
}

/// A move as people see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The piece's anchor before and after. In a run, the tile that is pushed.
    pub from: usize,
    pub to: usize,
    /// The way that it sets out.
    pub direction: Direction,
    /// The number of pieces shifted.
    pub count: usize,
    /// Every step, in the metrics where there may be several. Otherwise it is empty.
    pub path: Vec<Direction>,
}

impl Slide {
    /// Those of a piece that moves alone.
    pub fn steps(&self) -> &[Direction] {
        if self.path.is_empty() { std::slice::from_ref(&self.direction) } else { &self.path }
    }
}

impl Playback {
    /// It begins at the start.
    pub fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        Self {
            shape: puzzle.shape(),
            pieces: puzzle.pieces(),
            metric,
            tile_metric: puzzle.tile_metric(metric),
            board: puzzle.start().to_vec(),
            reached: Vec::new(),
            floods: 0,
            work: 0,
        }
    }

    pub fn board(&self) -> &[Cell] {
        &self.board
    }

    /// Goes on from another position of the same pieces.
    pub fn set_board(&mut self, board: &[Cell]) {
        self.board.copy_from_slice(board);
        self.reached.clear();
        (self.floods, self.work) = (0, 0);
    }

    /// About how many cells it has looked at to move pieces.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The piece that covers a cell, if there is one.
    pub fn piece(&self, cell: usize) -> Option<Piece> {
        self.board.get(cell)?.is_tile().then(|| Piece::at(self.shape, &self.board, cell))
    }

    /// Safe on any move, however it was made up.
    #[inline(always)]
    pub fn is_legal(&mut self, next: Move) -> bool {
        match self.tile_metric {
            Some(metric) => next.is_legal(self.shape, &self.board, metric),
            None => self.route(next).is_some(),
        }
    }

    /// For a legal move.
    #[inline]
    pub fn describe(&mut self, next: Move) -> Slide {
        let shape = self.shape;
        let (to, count) = match self.tile_metric {
            Some(TileMetric::Single) => (next.blank(), 1),
            Some(TileMetric::Multi) => (next.to(shape), next.count(shape)),
            None => return self.describe_route(next),
        };
        Slide { from: next.from(), to, direction: next.direction(shape), count, path: Vec::new() }
    }

    fn describe_route(&mut self, next: Move) -> Slide {
        let (from, to, mut path) = self.route(next).expect("the move is legal");
        let direction = path[0];
        path.retain(|_| self.metric.of_tiles().is_none());
        Slide { from, to, direction, count: 1, path }
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn play(&mut self, next: Move) {
        self.play_with(next, |_, _| {});
    }

    /// Also plays it on a board of anything: labels or origins.
    #[inline]
    pub fn play_on<T>(&mut self, next: Move, things: &mut [T]) {
        self.play_with(next, |from, to| things.swap(from, to));
    }

    /// Shows each part's step to a blank cell, in an order in which they can be swaps.
    #[inline(always)]
    pub fn play_with(&mut self, next: Move, mut shift: impl FnMut(usize, usize)) {
        let mut slide = |step: Move| {
            self.board.swap(step.from(), step.blank());
            shift(step.from(), step.blank());
        };
        match self.tile_metric {
            Some(TileMetric::Single) => slide(next),
            Some(TileMetric::Multi) => next.steps(self.shape).for_each(slide),
            None => self.play_piece(next, shift),
        }
    }

    fn play_piece(&mut self, next: Move, mut shift: impl FnMut(usize, usize)) {
        let mut cells: Vec<_> = Piece::at(self.shape, &self.board, next.from()).cells().collect();
        if next.blank() > next.from() {
            cells.reverse();
        }
        self.work += cells.len();
        for from in cells {
            let to = from + next.blank() - next.from();
            self.board.swap(from, to);
            shift(from, to);
        }
    }

    /// Every legal move of one piece, from its anchor, in reading order. Runs of tiles are not among them.
    /// Seeded scrambles depend on the order.
    pub fn moves_of(&mut self, piece: &Piece) -> Vec<Move> {
        let mut ends = match self.metric {
            Metric::Single | Metric::Multi => self.rays(piece, 1),
            Metric::Straight => self.rays(piece, usize::MAX),
            Metric::Piece => self.flood(piece, piece.anchor, None).split_off(1),
        };
        ends.sort_unstable();
        ends.into_iter().map(|end| Move::new(piece.anchor, end)).collect()
    }

    /// Where the anchor of a piece of this board goes from `anchor`, if the piece, lifted off, has room to step.
    pub fn step(&mut self, piece: &Piece, anchor: usize, way: Direction) -> Option<usize> {
        self.work += piece.form.size();
        let is_free = |cell: usize| self.board[cell] == Cell::BLANK || piece.covers(cell);
        let has_room =
            piece.form.front(anchor, way).all(|cell| self.shape.step(cell, way).is_some_and(is_free));
        self.shape.step(anchor, way).filter(|_| has_room && self.pieces.allow(piece.form.first(), way))
    }

    fn rays(&mut self, piece: &Piece, longest: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        for way in Direction::ALL {
            let mut anchor = piece.anchor;
            ends.extend(
                std::iter::from_fn(|| self.step(piece, anchor, way).inspect(|&next| anchor = next))
                    .take(longest),
            );
        }
        ends
    }

    /// The anchors that a piece can reach from `source`, nearest first, as far as `wanted`.
    fn flood(&mut self, piece: &Piece, source: usize, wanted: Option<usize>) -> Vec<usize> {
        self.reached.resize(self.board.len(), (0, 0));
        self.floods += 1;
        self.reached[source] = (self.floods, 0);
        let (mut queue, mut head) = (vec![source], 0);
        while let Some(&anchor) =
            queue.get(head).filter(|_| wanted.and_then(|cell| self.depth(cell)).is_none())
        {
            head += 1;
            for way in Direction::ALL {
                if let Some(next) = self.step(piece, anchor, way).filter(|&next| self.depth(next).is_none()) {
                    self.reached[next] = (self.floods, self.reached[anchor].1 + 1);
                    queue.push(next);
                }
            }
        }
        queue
    }

    fn depth(&self, anchor: usize) -> Option<u16> {
        Some(self.reached[anchor]).filter(|&(flood, _)| flood == self.floods).map(|(_, depth)| depth)
    }

    /// The anchor before and after, and a shortest way between them, if the move is legal.
    #[inline(never)]
    fn route(&mut self, next: Move) -> Option<(usize, usize, Vec<Direction>)> {
        let piece = self.piece(next.from()).filter(|_| next.from() != next.blank())?;
        let (from, to) = (piece.anchor, self.shape.translate(piece.anchor, next.from(), next.blank())?);
        let steps = self.shape.distance(from, to);
        let path = match self.metric {
            Metric::Single | Metric::Multi => self.straight(&piece, to, 1),
            Metric::Straight => self.straight(&piece, to, steps),
            Metric::Piece => self.straight(&piece, to, steps).or_else(|| self.winding(&piece, to)),
        };
        Some((from, to, path?))
    }

    fn straight(&mut self, piece: &Piece, to: usize, steps: usize) -> Option<Vec<Direction>> {
        let way = Move::new(piece.anchor, to).direction(self.shape);
        let end = (0..steps).try_fold(piece.anchor, |anchor, _| self.step(piece, anchor, way))?;
        (end == to).then(|| vec![way; steps])
    }

    /// Found from the end backward, going straight on wherever that is no longer.
    fn winding(&mut self, piece: &Piece, to: usize) -> Option<Vec<Direction>> {
        self.flood(piece, piece.anchor, Some(to));
        let (mut path, mut anchor) = (Vec::new(), to);
        for depth in (0..self.depth(to)?).rev() {
            let back = |way: Direction| Some((way, self.shape.step(anchor, way.opposite())?));
            let mut ways = path.last().copied().into_iter().chain(Direction::ALL).filter_map(back);
            let (way, before) = ways.find(|&(_, before)| self.depth(before) == Some(depth))?;
            path.push(way);
            anchor = before;
        }
        path.reverse();
        Some(path)
    }
}

impl Puzzle {
    /// Replays moves from any source, trusting nothing in them. Returns the index of the goal that they reach.
    pub fn replay(&self, moves: impl Iterator<Item = Move>, metric: Metric) -> Result<usize, BadSolution> {
        let mut playback = Playback::new(self, metric);
        for (index, next) in moves.enumerate() {
            if !playback.is_legal(next) {
                return Err(BadSolution::IllegalMove(index));
            }
            playback.play(next);
        }
        self.goal_met(playback.board()).ok_or(BadSolution::MissesGoal)
    }
}

impl Problem {
    /// Every move that is legal at the start.
    pub fn first_moves(&self) -> Vec<Move> {
        if let Some(metric) = self.puzzle.tile_metric(self.metric) {
            return self.puzzle.first_moves(metric);
        }
        let mut playback = Playback::new(&self.puzzle, self.metric);
        let pieces = Piece::all(self.puzzle.shape(), self.puzzle.start());
        pieces.iter().flat_map(|piece| playback.moves_of(piece)).collect()
    }

    /// The problem that is left after some legal moves.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut playback = Playback::new(&self.puzzle, self.metric);
        moves.iter().for_each(|&next| playback.play(next));
        Self { puzzle: self.puzzle.with_start(playback.board), metric: self.metric }
    }
}

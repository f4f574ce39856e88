//! One form for all the puzzles that differ only in labels, unnamed tiles, rotation or reflection.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::{
    Cell, Metric, Move, Pieces, Playback, Problem, Puzzle, Symmetry, TileMetric, TileProblem,
};
use crate::search::Path;

/// A problem, with the way back to the puzzle that it came from.
///
/// Its board is no wider than it is tall, its kinds are numbered in the order of their first goal cells, and
/// the pieces that the goal never names share one kind. A board with several goals is not turned.
#[derive(Clone, Debug)]
pub struct Canonical<P = TileProblem> {
    problem: P,
    real_cells: RealCells,
}

/// The real cell under each canonical one.
#[derive(Clone, Debug)]
pub struct RealCells(Arc<[u16]>);

impl RealCells {
    /// For moves that are on the real board already.
    pub fn identity(cells: usize) -> Self {
        Self((0..cells as u16).collect())
    }

    pub fn under(&self, canonical: usize) -> usize {
        self.0[canonical].into()
    }

    /// The move on the real board that matches a move of the problem.
    #[inline]
    pub fn to_real(&self, canonical: Move) -> Move {
        to_real(&self.0, canonical)
    }

    #[inline]
    pub fn all_to_real(&self, moves: &[Move]) -> impl ExactSizeIterator<Item = Move> + Clone {
        let cells = &*self.0;
        moves.iter().map(move |&next| to_real(cells, next))
    }
}

#[inline]
fn to_real(cells: &[u16], canonical: Move) -> Move {
    Move::new(cells[canonical.from()].into(), cells[canonical.blank()].into())
}

impl Canonical {
    pub fn new(puzzle: &Puzzle, metric: TileMetric) -> Self {
        Self::variants(puzzle, metric).swap_remove(0)
    }

    /// The canonical form, then the other images of the start that have the same canonical goal.
    /// A later position on a solution keeps that goal, but may be any one of these.
    pub fn variants(puzzle: &Puzzle, metric: TileMetric) -> Vec<Self> {
        debug_assert!(puzzle.start().iter().all(|cell| cell.loose() == *cell));
        let (start, goal) = merged(puzzle);
        let mut namer = Namer::new(&start);
        // Any tile in the first cell gets the first name, so that cell rules out most images cheaply.
        let (shape, first_name) = (puzzle.shape(), |cell: usize| goal[cell].with_kind_of(Cell::tile(0)));
        let corners = [0, shape.width() - 1, shape.cells() - shape.width(), shape.cells() - 1];
        let least = corners.into_iter().map(first_name).min();
        let mut variants = Vec::<Self>::new();
        for symmetry in Symmetry::all(shape) {
            if Some(first_name(symmetry.first_cell())) != least {
                continue;
            }
            let real_cells: Arc<[_]> = symmetry.cells().map(|cell| cell as u16).collect();
            let image =
                |board: &[Cell]| Vec::from_iter(real_cells.iter().map(|&cell| board[usize::from(cell)]));
            let mut goal = image(&goal);
            namer.forget();
            goal.iter_mut().for_each(|cell| *cell = namer.name_loose(*cell));
            match variants.first().map(|least| goal[..].cmp(least.problem.puzzle.goal())) {
                Some(Ordering::Greater) => continue,
                Some(Ordering::Less) => variants.clear(),
                Some(Ordering::Equal) | None => {}
            }
            let mut start = image(&start);
            start.iter_mut().for_each(|cell| *cell = namer.rename_loose(*cell));
            let puzzle = Puzzle::derived(symmetry.image(), start, goal);
            variants
                .push(Self { problem: TileProblem { puzzle, metric }, real_cells: RealCells(real_cells) });
        }
        variants.sort_by(|a, b| a.problem.puzzle.start().cmp(b.problem.puzzle.start()));
        variants.dedup_by(|a, b| a.problem == b.problem);
        variants
    }
}

impl Canonical<Problem> {
    pub fn of(puzzle: &Puzzle, metric: Metric) -> Self {
        Self::variants_of(puzzle, metric).swap_remove(0)
    }

    /// See [`Canonical::variants`].
    pub fn variants_of(puzzle: &Puzzle, metric: Metric) -> Vec<Self> {
        let (pieces, metric) = plainest_rules(puzzle, metric);
        if !puzzle.has_one_goal() {
            return vec![Self::unturned(puzzle, metric)];
        } else if pieces == Pieces::Tiles {
            let widen = |Canonical { problem: TileProblem { puzzle, .. }, real_cells }| Self {
                problem: Problem { puzzle, metric },
                real_cells,
            };
            return Canonical::variants(puzzle, TileMetric::Single).into_iter().map(widen).collect();
        }
        let mut variants: Vec<_> =
            Symmetry::all(puzzle.shape()).map(|turn| Self::image(puzzle, metric, turn)).collect();
        let boards = |variant: &Self| {
            (variant.problem.puzzle.goal().to_vec(), variant.problem.puzzle.start().to_vec())
        };
        variants.sort_by_cached_key(boards);
        let least_goal = boards(&variants[0]).0;
        variants.retain(|variant| variant.problem.puzzle.goal() == least_goal);
        variants.dedup_by(|a, b| a.problem == b.problem);
        variants
    }

    /// With only its kinds changed.
    pub fn unturned(puzzle: &Puzzle, metric: Metric) -> Self {
        Self::image(puzzle, metric, Symmetry::identity(puzzle.shape()))
    }

    /// The problem's moves that match legal ones on the real board, each from its piece's anchor as the searches
    /// give them.
    pub fn adopt(&self, real: impl ExactSizeIterator<Item = Move>, memory: &Memory) -> Result<Path, Stop> {
        let (Problem { puzzle, metric }, mut cells) = (&self.problem, vec![0; self.real_cells.0.len()]);
        self.real_cells.0.iter().enumerate().for_each(|(cell, &real)| cells[usize::from(real)] = cell);
        let (mut playback, mut moves) = (Playback::new(puzzle, *metric), ChargedVec::new(memory));
        moves.extend(real.map(|next| {
            let (from, to) = (cells[next.from()], cells[next.blank()]);
            if puzzle.has_loose_tiles() {
                return Move::new(from, to);
            }
            let anchor = playback.piece(from).map_or(from, |piece| piece.anchor);
            playback.play(Move::new(from, to));
            Move::new(anchor, anchor + to - from)
        }))?;
        Ok(moves.into())
    }

    fn image(puzzle: &Puzzle, metric: Metric, symmetry: Symmetry) -> Self {
        let ((pieces, metric), mut namer) = (plainest_rules(puzzle, metric), Namer::new(puzzle.start()));
        let mut goals: Vec<_> =
            puzzle.goals().flat_map(|goal| symmetry.apply(goal)).map(|cell| namer.name(cell)).collect();
        let others = goals.split_off(puzzle.shape().cells());
        goals.shrink_to_fit();
        let start = symmetry.apply(puzzle.start()).map(|cell| namer.rename(cell)).collect();
        let puzzle =
            Puzzle::derived(symmetry.image(), start, goals).with_pieces(pieces).with_other_goals(others);
        let real_cells = RealCells(symmetry.cells().map(|cell| cell as u16).collect());
        Self { problem: Problem { puzzle, metric }, real_cells }
    }
}

/// The simplest rules that allow just the same moves.
fn plainest_rules(puzzle: &Puzzle, metric: Metric) -> (Pieces, Metric) {
    let is_loose = || puzzle.start().iter().all(|cell| cell.loose() == *cell);
    let pieces = if puzzle.has_loose_tiles() || is_loose() { Pieces::Tiles } else { puzzle.pieces() };
    let metric = match metric {
        Metric::Multi if !puzzle.has_loose_tiles() => Metric::Single,
        Metric::Straight | Metric::Piece if pieces == Pieces::Tiles && puzzle.blanks().nth(1).is_none() => {
            Metric::Single
        }
        Metric::Piece if pieces == Pieces::Cars => Metric::Straight,
        Metric::Single | Metric::Multi | Metric::Straight | Metric::Piece => metric,
    };
    (pieces, metric)
}

impl<P> Canonical<P> {
    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub fn real_cells(&self) -> &RealCells {
        &self.real_cells
    }
}

/// The start with its unnamed tiles alike, and the goal with its wildcards filled in when only one sort
/// of thing is left to fill them.
fn merged(puzzle: &Puzzle) -> (Cow<'_, [Cell]>, Cow<'_, [Cell]>) {
    if !puzzle.goal().contains(&Cell::ANY) {
        return (puzzle.start().into(), puzzle.goal().into());
    }
    let (mut start, mut goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
    let model = puzzle.goal_model();
    let mut first_unnamed = None;
    for cell in start.iter_mut().filter(|cell| cell.is_tile() && model.homes(cell.index()).len() == 0) {
        *cell = *first_unnamed.get_or_insert(*cell);
    }
    let mut left = start.iter().filter(|&&cell| cell < Cell::WALL && model.spare(cell.index()) > 0);
    if let Some(&only) = left.next().filter(|&first| left.all(|other| other == first)) {
        goal.iter_mut().filter(|cell| **cell == Cell::ANY).for_each(|cell| *cell = only);
    }
    (start.into(), goal.into())
}

/// Numbers kinds in the order that a goal first names them.
struct Namer {
    /// By the real [`Cell::index`]. The blank keeps its name, and a kind that has none yet has [`Cell::ANY`].
    names: Vec<Cell>,
    next: Cell,
}

impl Namer {
    fn new(start: &[Cell]) -> Self {
        let kinds = start.iter().filter_map(|cell| cell.kind()).max().map_or(0, |last| last + 1);
        let mut namer = Self { names: vec![Cell::BLANK; kinds + 1], next: Cell::tile(0) };
        namer.forget();
        namer
    }

    fn forget(&mut self) {
        self.names[1..].fill(Cell::ANY);
        self.next = Cell::tile(0);
    }

    fn name(&mut self, cell: Cell) -> Cell {
        cell.with_kind_of(self.name_loose(cell.loose()))
    }

    #[inline]
    fn name_loose(&mut self, cell: Cell) -> Cell {
        let Some(name) = self.names.get_mut(cell.index()) else { return cell };
        if *name == Cell::ANY {
            *name = self.next;
            self.next = Cell::from_index(name.index() + 1);
        }
        *name
    }

    /// The kinds that have no name share the next.
    fn rename(&self, cell: Cell) -> Cell {
        cell.with_kind_of(self.rename_loose(cell.loose()))
    }

    #[inline]
    fn rename_loose(&self, cell: Cell) -> Cell {
        self.names.get(cell.index()).map_or(cell, |&name| name.min(self.next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{breadth_first, puzzle, random_puzzle};

    fn problem(start: &str, goal: &str) -> TileProblem {
        Canonical::new(&puzzle(start, goal), TileMetric::Single).problem
    }

    #[test]
    fn labels_unnamed_tiles_and_turns_fold_away() {
        let founding = problem("A B C/. D E/F G H", "* * */* * */H G F");
        assert_eq!(founding, problem("o o o/. o o/1 2 3", "* * */* * */3 2 1"));
        assert_eq!(founding, problem("F . A/G D B/H E C", "H * */G * */F * *"));
        assert_eq!(problem("A B C/D . E", "A B C/D E *"), problem("A D/B ./C E", "A D/B E/C ."));
    }

    #[test]
    fn every_variant_has_the_same_solutions_as_the_real_puzzle() {
        for seed in 0..150 {
            let real = random_puzzle(seed, 6);
            for metric in TileMetric::ALL {
                for variant in Canonical::variants(&real, metric) {
                    let merged = &variant.problem.puzzle;
                    assert_eq!(breadth_first(merged, metric), breadth_first(&real, metric), "seed {seed}");
                    for first in merged.first_moves(metric) {
                        let after = Canonical::new(&real.after(&[variant.real_cells.to_real(first)]), metric);
                        assert_eq!(after.problem, Canonical::new(&merged.after(&[first]), metric).problem);
                    }
                }
            }
        }
    }
}

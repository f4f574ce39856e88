//! A problem turned round: from every board that meets its goal, to its start.
//!
//! Like tiles get labels, so that the start is a whole goal, and has the tables that such goals share. A goal that
//! names all but a few tiles is met by few enough boards to search from them all.

use crate::puzzle::solvability::{Verdict, decide};
use crate::puzzle::{Cell, Domain, Move, Puzzle, TileProblem};
use crate::solver::canonical::Canonical;

/// So many things can be arranged in 720 ways, half of which the start can reach.
const MOST_LOOSE: usize = 6;

pub struct Reversal {
    canonical: Canonical,
    /// The things that have no one home, unless the problem is only swapped: their cells, and each one's real kind.
    loose: Vec<(usize, Cell)>,
}

impl Reversal {
    /// The same things, with the two boards swapped. `None` for a goal with wildcards, which is no board.
    pub fn swapped(domain: &Domain) -> Option<Self> {
        let puzzle = Some(domain.puzzle).filter(|puzzle| !puzzle.goal().contains(&Cell::ANY))?;
        let swapped = Puzzle::derived(puzzle.shape(), puzzle.goal().to_vec(), puzzle.start().to_vec());
        Some(Self { canonical: Canonical::new(&swapped, domain.metric), loose: Vec::new() })
    }

    /// `None` unless one blank takes steps on an open board, and all but a few things have one home.
    pub fn labelled(domain: &Domain) -> Option<Self> {
        let (puzzle, shape) = (domain.puzzle, domain.puzzle.shape());
        let is_open = !puzzle.has_walls() && shape.width() > 1 && shape.height() > 1;
        if !is_open || !domain.has_one_blank() || !domain.metric.counts_steps() {
            return None;
        }
        let home =
            |held: Cell| domain.only_homes[held.index()].filter(|_| domain.goal.counts()[held.index()] == 1);
        if puzzle.start().iter().filter(|&&held| home(held).is_none()).count() > MOST_LOOSE {
            return None;
        }
        let label = |(cell, &held): (usize, &Cell)| if held.is_tile() { Cell::tile(cell) } else { held };
        let labelled: Vec<_> = puzzle.start().iter().enumerate().map(label).collect();
        let (mut ending, mut loose) = (vec![Cell::ANY; shape.cells()], Vec::new());
        for (&held, &label) in puzzle.start().iter().zip(&labelled) {
            match home(held) {
                Some(home) => ending[usize::from(home)] = label,
                None => loose.push((held, label)),
            }
        }
        let mut kinds = vec![None; shape.cells()];
        let free = ending.iter_mut().zip(&mut kinds).filter(|(held, _)| **held == Cell::ANY);
        free.zip(loose).for_each(|((held, kind), (real, label))| (*held, *kind) = (label, Some(real)));
        let canonical = Canonical::new(&Puzzle::derived(shape, ending, labelled), domain.metric);
        let loose = (0..shape.cells())
            .filter_map(|cell| Some((cell, kinds[canonical.real_cells().under(cell)]?)))
            .collect();
        Some(Self { canonical, loose })
    }

    /// Only its goal counts. See [`Reversal::starts`].
    pub fn problem(&self) -> &TileProblem {
        self.canonical.problem()
    }

    /// About as many as [`Reversal::starts`] goes through.
    pub fn most_starts(&self) -> u32 {
        (3..=self.loose.len() as u32).product()
    }

    /// The boards that meet the real goal. If there is a choice, only those that can be reached.
    pub fn starts(&self, real_goal: &[Cell]) -> Vec<Vec<Cell>> {
        let puzzle = &self.problem().puzzle;
        if self.loose.is_empty() {
            return vec![puzzle.start().to_vec()];
        }
        let blank = |board: &[Cell]| board.iter().position(|&held| held == Cell::BLANK).unwrap_or(0);
        let is_first_unsolvable = matches!(decide(puzzle), Verdict::Unsolvable(_));
        let mut starts = Vec::new();
        arrange(&mut Vec::from_iter(0..self.loose.len()), 0, 0, &mut |order, swaps| {
            let (mut board, mut meets_goal) = (puzzle.start().to_vec(), true);
            for (&(cell, _), &thing) in self.loose.iter().zip(order) {
                let ((source, kind), wanted) =
                    (self.loose[thing], real_goal[self.canonical.real_cells().under(cell)]);
                board[cell] = puzzle.start()[source];
                meets_goal &= wanted == Cell::ANY || wanted == kind;
            }
            // A slide is a swap and a step of the blank, so their sum keeps its parity.
            let steps = puzzle.shape().distance(blank(puzzle.start()), blank(&board));
            if meets_goal && ((swaps + steps) % 2 == 1) == is_first_unsolvable {
                starts.push(board);
            }
        });
        starts
    }

    /// The real solution that is this one played backward.
    pub fn forward(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().rev().map(|&next| self.canonical.real_cells().to_real(next).reversed()).collect()
    }
}

/// Shows `visit` every order of the items from `first` on, with the number of swaps that make it.
fn arrange(items: &mut [usize], first: usize, swaps: usize, visit: &mut impl FnMut(&[usize], usize)) {
    if first == items.len() {
        return visit(items, swaps);
    }
    for other in first..items.len() {
        items.swap(first, other);
        arrange(items, first + 1, swaps + usize::from(other != first), visit);
        items.swap(first, other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heuristic::pdb::heuristic_within;
    use crate::puzzle::TileMetric;
    use crate::search::Progress;
    use crate::search::ida::{self, Start};
    use crate::testing::problems::canonical;
    use crate::testing::{ample_budget, random_puzzle, shortest};

    #[test]
    fn the_nearest_board_that_meets_the_goal_gives_a_shortest_solution() {
        let mut several = 0;
        for seed in 0..1500 {
            let problem = canonical(&random_puzzle(seed, 8), TileMetric::Single);
            let (domain, puzzle) = (Domain::new(&problem), &problem.puzzle);
            let Some(reversal) = Reversal::labelled(&domain).filter(|_| !puzzle.is_goal(puzzle.start()))
            else {
                continue;
            };
            let (boards, expected) = (reversal.starts(puzzle.goal()), shortest(puzzle, TileMetric::Single));
            let Some(length) = expected else {
                assert!(boards.is_empty() || reversal.loose.is_empty(), "seed {seed}");
                continue;
            };
            let tables = heuristic_within(&reversal.problem().puzzle, TileMetric::Single, 30).unwrap();
            if tables.solve_exactly(&boards[0]).is_none() {
                let starts = boards.iter().map(|board| Start::new(&tables, board).unwrap()).collect();
                let (mut search, progress) =
                    (ida::from_starts(&tables, starts, domain.parity).unwrap(), Progress::default());
                search.run(&ample_budget(), &progress, u32::MAX, &mut 0).unwrap();
                let moves = reversal.forward(&progress.findings().best.unwrap());
                assert_eq!(
                    (moves.len() as u32, puzzle.check(&moves, TileMetric::Single).is_ok()),
                    (length, true),
                    "seed {seed}"
                );
                several += usize::from(boards.len() > 1);
            }
        }
        assert!(several > 40, "only {several} had several starts");
    }
}

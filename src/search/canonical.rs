//! One form for all the puzzles that differ only in labels, unnamed tiles, rotation or reflection.

use crate::puzzle::{Cell, Metric, Move, Puzzle, Symmetry};

/// What a search solves, and what the cache is keyed by.
///
/// From [`Canonical`], its puzzle is no wider than it is tall, its kinds are numbered in the order of
/// their first goal cells, and the tiles that the goal never names share one kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub puzzle: Puzzle,
    pub metric: Metric,
}

/// A problem, with the way back to the puzzle that it came from.
#[derive(Clone, Debug)]
pub struct Canonical {
    problem: Problem,
    /// The real cell under each canonical one.
    real_cells: Vec<u16>,
}

impl Canonical {
    pub fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        Self::variants(puzzle, metric).swap_remove(0)
    }

    /// The canonical form, then the other images of the start that have the same canonical goal.
    /// A later position on a solution keeps that goal, but may be any one of these.
    pub fn variants(puzzle: &Puzzle, metric: Metric) -> Vec<Self> {
        let (start, goal) = merged(puzzle);
        let mut namer = Namer::default();
        let (mut least_goal, mut image) = (Vec::new(), Vec::new());
        let mut ties = Vec::new();
        for symmetry in Symmetry::all(puzzle.shape()) {
            namer.name_goal(symmetry.cells().map(|cell| goal[cell]), &mut image);
            if least_goal.is_empty() || image < least_goal {
                std::mem::swap(&mut least_goal, &mut image);
                ties.clear();
            } else if image != least_goal {
                continue;
            }
            ties.push(symmetry);
        }
        let variant = |symmetry: Symmetry| {
            namer.name_goal(symmetry.cells().map(|cell| goal[cell]), &mut image);
            let start = symmetry.cells().map(|cell| namer.rename(start[cell])).collect();
            let puzzle =
                Puzzle::new(symmetry.image(), start, image.clone()).expect("an image of a valid puzzle");
            Self {
                problem: Problem { puzzle, metric },
                real_cells: symmetry.cells().map(|cell| cell as u16).collect(),
            }
        };
        let mut variants: Vec<_> = ties.into_iter().map(variant).collect();
        variants.sort_by(|a, b| a.problem.puzzle.start().cmp(b.problem.puzzle.start()));
        variants.dedup_by(|a, b| a.problem == b.problem);
        variants
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The move on the real board that matches a move of the problem.
    pub fn to_real(&self, canonical: Move) -> Move {
        Move::new(self.real_cells[canonical.from()].into(), self.real_cells[canonical.blank()].into())
    }
}

/// The start with its unnamed tiles alike, and the goal with its wildcards filled in when only one sort
/// of thing is left to fill them.
fn merged(puzzle: &Puzzle) -> (Vec<Cell>, Vec<Cell>) {
    let (mut start, mut goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
    if !goal.contains(&Cell::ANY) {
        return (start, goal);
    }
    let code = |cell: Cell| usize::from(cell.code());
    let held = puzzle.census();
    let mut spare = held.clone();
    goal.iter().filter(|&&cell| cell < Cell::WALL).for_each(|&cell| spare[code(cell)] -= 1);
    let mut first_unnamed = None;
    for cell in start.iter_mut().filter(|cell| cell.is_tile() && spare[code(**cell)] == held[code(**cell)]) {
        *cell = *first_unnamed.get_or_insert(*cell);
    }
    let mut left = start.iter().filter(|&&cell| cell < Cell::WALL && spare[code(cell)] > 0);
    if let Some(&only) = left.next().filter(|&first| left.all(|other| other == first)) {
        goal.iter_mut().filter(|cell| **cell == Cell::ANY).for_each(|cell| *cell = only);
    }
    (start, goal)
}

/// Numbers kinds in the order that a goal first names them.
#[derive(Default)]
struct Namer {
    names: Vec<Option<Cell>>,
    named: usize,
}

impl Namer {
    fn name_goal(&mut self, goal: impl Iterator<Item = Cell>, image: &mut Vec<Cell>) {
        self.names.fill(None);
        self.named = 0;
        image.clear();
        image.extend(goal.map(|cell| {
            let Some(kind) = cell.kind() else { return cell };
            if kind >= self.names.len() {
                self.names.resize((kind + 1).next_multiple_of(32), None);
            }
            *self.names[kind].get_or_insert_with(|| {
                self.named += 1;
                Cell::tile(self.named - 1)
            })
        }));
    }

    fn rename(&self, cell: Cell) -> Cell {
        let name = |kind: usize| self.names.get(kind).copied().flatten().unwrap_or(Cell::tile(self.named));
        cell.kind().map_or(cell, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{METRICS, breadth_first, puzzle, random_puzzle};

    fn problem(start: &str, goal: &str) -> Problem {
        Canonical::new(&puzzle(start, goal), Metric::Single).problem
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
            for metric in METRICS {
                for variant in Canonical::variants(&real, metric) {
                    let merged = &variant.problem.puzzle;
                    assert_eq!(breadth_first(merged, metric), breadth_first(&real, metric), "seed {seed}");
                    for first in merged.first_moves(metric) {
                        let after = Canonical::new(&real.after(&[variant.to_real(first)]), metric);
                        assert_eq!(after.problem, Canonical::new(&merged.after(&[first]), metric).problem);
                    }
                }
            }
        }
    }
}

//! Counterexample-guided abstraction refinement (Clarke et al. 2000): solves the puzzle with most pieces left out.
//!
//! That puzzle's shortest length is a bound on the real one's. If its solution works on the real board too, it is
//! a shortest one. If not, the pieces that it runs into are put back, and the search begins again.

use std::sync::Arc;

use hashbrown::HashSet;

use super::exact;
use super::model::Model;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Cell, Move, Piece, Playback, Problem};
use crate::search::bidirectional::Meet;
use crate::search::progress::Progress;

/// For a problem with one goal.
pub struct Refinement<'a> {
    problem: &'a Problem,
    left_out: Vec<Piece>,
    /// The abstract problem, what is known of it, and its search.
    current: Option<(Problem, Progress, Box<dyn Meet>)>,
    bound: u32,
    is_too_large: bool,
}

impl<'a> Refinement<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let left_out = Piece::all(problem.puzzle.shape(), problem.puzzle.start());
        Self { problem, left_out, current: None, bound: 0, is_too_large: false }
    }

    /// The greatest that it has shown by itself.
    pub fn bound(&self) -> u32 {
        self.bound
    }

    /// Whether it has put back more pieces than a search can store.
    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// It goes on from the same abstraction.
    pub fn release(&mut self) {
        self.current = None;
    }

    /// Searches within `slice`, and sets each search up within `budget`.
    pub fn run(
        &mut self,
        (slice, budget): (&Budget, &Budget),
        progress: &Progress,
        longest: u32,
        nodes: &mut u64,
    ) -> Result<(), Stop> {
        while !progress.is_settled() && progress.lower_bound() <= longest {
            slice.check()?;
            let Some((relaxed, known, search)) = &mut self.current else {
                let relaxed = self.relaxed();
                let model = Arc::new(Model::new(&relaxed, budget)?);
                self.is_too_large = !exact::can_pack(&model);
                if self.is_too_large {
                    break;
                }
                self.current = Some((relaxed, Progress::default(), exact::a_star(&model, budget)?));
                continue;
            };
            let enough = progress.length().map_or(longest, |length| longest.min(length - 1));
            let outcome = search.run(slice, known, enough, nodes);
            let found = known.findings();
            self.bound = self.bound.max(found.lower_bound);
            progress.raise_bound(self.bound);
            if found.unsolvable {
                progress.prove_unsolvable();
            } else if let Some(moves) = found.best {
                if self.problem.puzzle.replay(moves.iter().copied(), self.problem.metric).is_ok() {
                    progress.prove(moves);
                } else {
                    let relaxed = relaxed.clone();
                    self.refine(&relaxed, &moves);
                }
            }
            outcome?;
        }
        Ok(())
    }

    /// The goal says nothing of a form while a piece of it is left out, as that one might have served.
    fn relaxed(&self) -> Problem {
        let puzzle = &self.problem.puzzle;
        let (mut start, mut goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
        self.left_out.iter().flat_map(Piece::cells).for_each(|cell| start[cell] = Cell::BLANK);
        let forms: HashSet<_> = self.left_out.iter().map(|piece| &piece.form).collect();
        let waived =
            Piece::all(puzzle.shape(), puzzle.goal()).into_iter().filter(|home| forms.contains(&home.form));
        waived.for_each(|home| home.cells().for_each(|cell| goal[cell] = Cell::ANY));
        Problem { puzzle: puzzle.with_start(start).with_goal(goal), metric: self.problem.metric }
    }

    /// Puts back the pieces that the first illegal move runs into. If there is none, it puts back those that
    /// keep one cell of the goal from being met.
    fn refine(&mut self, relaxed: &Problem, moves: &[Move]) {
        let (puzzle, metric) = (&self.problem.puzzle, self.problem.metric);
        let [mut real, mut sparse] = [puzzle, &relaxed.puzzle].map(|puzzle| Playback::new(puzzle, metric));
        let (shape, mut is_wanted, mut form) = (puzzle.shape(), vec![false; puzzle.shape().cells()], None);
        let illegal = moves.iter().find(|&&next| {
            let is_legal = real.is_legal(next);
            if is_legal {
                real.play(next);
                sparse.play(next);
            }
            !is_legal
        });
        if let Some(&next) = illegal {
            let (slide, piece) = (sparse.describe(next), Piece::at(shape, sparse.board(), next.from()));
            let anchors = slide
                .steps()
                .iter()
                .scan(slide.from, |anchor, &way| shape.step(*anchor, way).inspect(|&next| *anchor = next));
            anchors.flat_map(|anchor| piece.form.cells(anchor)).for_each(|cell| is_wanted[cell] = true);
        } else if let Some(cell) =
            (0..shape.cells()).find(|&cell| !puzzle.goal()[cell].accepts(real.board()[cell]))
        {
            is_wanted[cell] = true;
            form = puzzle.goal()[cell].is_tile().then(|| Piece::at(shape, puzzle.goal(), cell).form);
        }
        self.left_out
            .retain(|piece| form.as_ref() != Some(&piece.form) && !piece.cells().any(|cell| is_wanted[cell]));
        self.current = None;
    }
}

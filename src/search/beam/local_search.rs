//! Large neighbourhood search: solves stretches of the best solution again, on any number of threads at once.

use std::ops::Range;
use std::time::Duration;

use parking_lot::Mutex;

use super::neighbourhoods::{Neighbourhood, Neighbourhoods};
use super::stretch::Stretch;
use super::weights::Weights;
use super::width::{Context, Ending, Forecast, WidthControl};
use crate::budget::{ChargedVec, Stop};
use crate::puzzle::{Cell, Move, TileProblem};
use crate::search::hash::mix;
use crate::search::path::Path;
use crate::search::steps::{Steps, in_batches, replay};

/// Offering a solution replays all of it, so a long one has one more stretch solved between two offers for
/// each so many moves.
const MOVES_PER_EXTRA_STRETCH: usize = 3000;
/// Steps of this share of a solution cover it evenly, however many are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_75;
/// The time to splice a solution, check it and offer it, for each of its moves.
const SPLICING_TIME_PER_MOVE: Duration = Duration::from_nanos(100);

pub struct LocalSearch<'a> {
    problem: &'a TileProblem,
    weights: Weights,
    neighbourhoods: Mutex<Neighbourhoods>,
    /// Held from reading the best solution to offering a better, so that no thread undoes another's gain.
    splicing: Mutex<()>,
}

/// Other moves for a part of a solution.
struct Patch {
    solution: Path,
    range: Range<usize>,
    /// The board at the start of the range.
    board: Vec<Cell>,
    moves: ChargedVec<Move>,
}

impl<'a> LocalSearch<'a> {
    pub fn new(problem: &'a TileProblem) -> Self {
        let (weights, neighbourhoods) = (Weights::for_stretches(problem), Mutex::new(Neighbourhoods::new()));
        Self { problem, weights, neighbourhoods, splicing: Mutex::new(()) }
    }

    /// Works on one part of the best solution. Says whether there was a solution, and time for that.
    pub fn step(&self, context: Context, threads: usize) -> Result<bool, Stop> {
        context.check()?;
        let Some(solution) = context.progress.findings().best else { return Ok(false) };
        let (moves, began) = (solution.len(), context.budget.now());
        let finishing = SPLICING_TIME_PER_MOVE * moves as u32;
        if moves < 2 || context.budget.remaining() < 2 * finishing {
            return Ok(false);
        }
        let (index, chosen) = self.neighbourhoods.lock().choose(moves);
        let forecast = Forecast {
            layers: chosen.length.min(moves),
            ending: Ending::EVEN,
            time: None,
            finishing,
            threads,
            widest: chosen.width,
        };
        let patch = self.shorten_part(solution, chosen, context, forecast)?;
        let gain = patch.range.len() - patch.moves.len();
        if gain > 0 {
            self.splice(&patch, context)?;
        }
        self.neighbourhoods.lock().record(index, moves, gain, context.budget.now() - began);
        Ok(true)
    }

    /// Solves some stretches in a row, each from the middle of the last.
    fn shorten_part(
        &self,
        solution: Path,
        chosen: Neighbourhood,
        context: Context,
        forecast: Forecast,
    ) -> Result<Patch, Stop> {
        let (shape, length, memory) = (self.problem.puzzle.shape(), forecast.layers, context.budget.memory());
        // The range overhangs both ends, which would else be in few stretches. A beam errs most near its goal,
        // so the last stretch comes first, and backward.
        let place = 1.0 - ((chosen.tries - 1) as f64 * GOLDEN_RATIO).fract();
        let first = ((place * solution.len() as f64) as usize)
            .saturating_sub(length / 2)
            .min(solution.len() - length);
        let start = replay(&self.problem.puzzle, &solution[..first], context.budget)?.start().to_vec();
        let mut board = start.clone();
        let (mut moves, mut done, mut end) = (ChargedVec::new(memory), 0, first);
        for number in 0..=solution.len() / MOVES_PER_EXTRA_STRETCH {
            let more = (done + length - moves.len()).min(solution.len() - end);
            let mut control = WidthControl::new(context, forecast);
            if more == 0 || control.is_out_of_time() {
                break;
            }
            context.check()?;
            moves.extend(solution[end..end + more].iter().copied())?;
            end += more;
            let stretch = Stretch::new(self.problem, &board, &moves[done..], end == solution.len());
            let variant = chosen.tries + number;
            let is_backward = chosen.tries == 1 || mix(variant) > u32::MAX / 2;
            let found = match stretch.shorten(&self.weights.varied(variant), is_backward, &mut control) {
                // A shorter stretch may still fit.
                Err(Stop::Memory) => None,
                outcome => outcome?,
            };
            if let Some(shorter) = found {
                moves.truncate(done);
                moves.extend(shorter.iter().copied())?;
            }
            let middle = moves.len().min(done + length / 2);
            moves[done..middle].iter().for_each(|next| next.play(shape, &mut board));
            done = middle;
        }
        Ok(Patch { solution, range: first..end, board: start, moves })
    }

    /// Puts a patch into the best solution, unless another thread has changed that part meanwhile.
    fn splice(&self, patch: &Patch, Context { budget, progress, .. }: Context) -> Result<(), Stop> {
        let _alone = self.splicing.lock();
        let (Some(best), puzzle) = (progress.findings().best, &self.problem.puzzle) else { return Ok(()) };
        let (old, was) = (&patch.solution[patch.range.clone()], patch.range.start);
        let earliest = was.saturating_sub(patch.solution.len() - best.len());
        let is_at = |&first: &usize| best.get(first..).is_some_and(|rest| rest.starts_with(old));
        let Some(first) = (earliest..=was).rev().find(is_at) else { return Ok(()) };
        if replay(puzzle, &best[..first], budget)?.start() != patch.board {
            return Ok(());
        }
        let (shape, mut whole) = (puzzle.shape(), Steps::new(budget.memory()));
        let is_last = patch.range.end == patch.solution.len();
        for part in [&best[..first], &patch.moves, if is_last { &[] } else { &best[first + old.len()..] }] {
            in_batches(part, budget, |moves| whole.extend(moves.iter().flat_map(|next| next.steps(shape))))?;
        }
        whole.offer_within(self.problem, budget, progress).map(drop)
    }
}

//! A solution by pieces and places, and shortening it by action elimination (Nakhost and Müller 2010).
//!
//! A move is dropped, and the rest are replayed without those that are no longer legal. A piece's later move
//! sets out from wherever it then is, so this also merges two moves of a piece into one.

use std::sync::Arc;

use super::model::{Model, Step};
use super::occupancy::Mailbox;
use super::position::Position;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::puzzle::Move;
use crate::search::path::Path;

/// A replay is given up when this many pieces are not where the plan had them, or after so many moves.
const MOST_STRAYS: usize = 12;
const HORIZON: usize = 400;
/// In moves replayed: about 0.1 ms.
const WORK_BETWEEN_CHECKS: usize = 1000;

const DROPPED: Step = Step { piece: u32::MAX, to: 0 };

/// It solves the model's first goal.
pub struct Plan {
    position: Position<Mailbox>,
    steps: ChargedVec<Step>,
    /// Where the plan as it stands has each piece, during a replay.
    planned: Vec<u32>,
    /// A replay's moves, to take back, and the indices of those that it dropped.
    played: Vec<Step>,
    dropped: Vec<usize>,
    work: usize,
}

impl Plan {
    pub fn new(model: &Arc<Model>, steps: ChargedVec<Step>) -> Result<Self, Stop> {
        let position = Position::new(model, steps.memory())?;
        Ok(Self { position, steps, planned: Vec::new(), played: Vec::new(), dropped: Vec::new(), work: 0 })
    }

    /// From legal moves, each from its piece's anchor.
    pub fn of_moves(model: &Arc<Model>, moves: &[Move], budget: &Budget) -> Result<Self, Stop> {
        let (mut steps, mut pieces) =
            (ChargedVec::new(budget.memory()), vec![0; model.puzzle.shape().cells()]);
        model.start.iter().zip(0..).for_each(|(&place, piece)| pieces[model.anchor(place)] = piece);
        steps.extend(moves.iter().map(|next| {
            let piece = pieces[next.from()];
            pieces[next.blank()] = piece;
            let track = model.classes[model.class_of[piece as usize]].track;
            Step { piece, to: model.place_on(track, next.blank()).expect("the move is legal") }
        }))?;
        Self::new(model, steps)
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn path(&self) -> Result<Path, Stop> {
        let (model, mut moves) = (&self.position.model, ChargedVec::new(self.steps.memory()));
        let mut places = model.start.clone();
        moves.extend(self.steps.iter().map(|&Step { piece, to }| {
            model.move_between(std::mem::replace(&mut places[piece as usize], to), to)
        }))?;
        Ok(moves.into())
    }

    /// Forward and backward in turn, until neither drops a move. A stop leaves it a solution.
    pub fn eliminate(&mut self, budget: &Budget) -> Result<(), Stop> {
        let start = self.position.model.start.clone();
        loop {
            let before = self.len();
            self.pass(&start, true, budget)?;
            let end = self.reverse(&start);
            let outcome = self.pass(&end, false, budget);
            self.reverse(&end);
            if outcome.is_err() || self.len() == before {
                return outcome;
            }
        }
    }

    /// Turns the plan into one that undoes it, and returns where that begins.
    fn reverse(&mut self, start: &[u32]) -> Vec<u32> {
        let mut places = start.to_vec();
        self.steps.iter_mut().for_each(|step| std::mem::swap(&mut places[step.piece as usize], &mut step.to));
        self.steps.reverse();
        places
    }

    /// Unless the plan `seeks_goal`, it must end as it did.
    fn pass(&mut self, start: &[u32], seeks_goal: bool, budget: &Budget) -> Result<(), Stop> {
        self.position.places.copy_from_slice(start);
        self.position.refresh();
        self.planned.clone_from(&self.position.places);
        let outcome = (0..self.steps.len()).try_for_each(|index| {
            let Step { piece, to } = self.steps[index];
            if self.steps[index] == DROPPED {
            } else if self.can_do_without(index, seeks_goal) {
                self.dropped.iter().for_each(|&index| self.steps[index] = DROPPED);
            } else {
                self.position.shift(piece as usize, to);
                self.planned[piece as usize] = to;
            }
            if self.work < WORK_BETWEEN_CHECKS {
                return Ok(());
            }
            self.work = 0;
            budget.check()
        });
        self.steps.retain(|&step| step != DROPPED);
        outcome
    }

    /// Whether the plan works without a move. If so, `dropped` has all that go with it.
    fn can_do_without(&mut self, first: usize, seeks_goal: bool) -> bool {
        self.dropped.clear();
        let (mut strays, mut next, metric) = (0, first, self.position.model.metric);
        let works = loop {
            let Some(&step @ Step { piece, to }) = self.steps.get(next) else {
                break seeks_goal && self.position.meets(&self.position.model.goals[0]);
            };
            next += 1;
            if step == DROPPED {
                continue;
            }
            let piece = piece as usize;
            strays -=
                usize::from(self.position.places[piece] != std::mem::replace(&mut self.planned[piece], to));
            let mut is_legal = false;
            if next > first + 1 {
                self.position.for_each_move(piece, metric, |place| is_legal |= place == to);
            }
            if is_legal {
                self.played.push(Step { to: self.position.shift(piece, to), ..step });
            } else {
                self.dropped.push(next - 1);
                strays += usize::from(self.position.places[piece] != to);
            }
            if strays == 0 || strays > MOST_STRAYS || next - first > HORIZON {
                break strays == 0;
            }
        };
        self.work += next - first;
        while let Some(Step { piece, to }) = self.played.pop() {
            self.position.shift(piece as usize, to);
        }
        for step in self.steps[first..next].iter().filter(|&&step| step != DROPPED) {
            self.planned[step.piece as usize] = self.position.places[step.piece as usize];
        }
        works
    }
}

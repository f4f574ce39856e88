//! Beam search: at each depth, only the best-scored positions go on.
//!
//! A position's first surviving child takes over its slot, so only the others copy a board.

use super::paths::{Paths, Tail};
use super::selection::{BATCH, Candidate, Selection};
use super::space::{Node, StateSpace};
use super::width::WidthControl;
use crate::budget::{ChargedVec, Stop};

/// The way to the best position found.
pub struct Outcome {
    pub codes: ChargedVec<u32>,
    pub is_goal: bool,
}

/// A search gives up when its best score falls by less than `gain` in `moves` moves.
#[derive(Clone, Copy)]
pub struct Patience {
    pub moves: usize,
    pub gain: i32,
    /// It also stops this deep.
    pub horizon: usize,
}

pub fn search<S: StateSpace>(
    space: &mut S,
    patience: Patience,
    control: &mut WidthControl,
) -> Result<Outcome, Stop> {
    Beam::new(space, control)?.run(patience, control)
}

#[derive(Clone, Copy, Default)]
struct Entry<T> {
    node: Node<T>,
    tail: Tail,
}

struct Beam<'a, S: StateSpace> {
    space: &'a mut S,
    board_length: usize,
    /// The vectors below never outgrow this many, which are paid for.
    slots: usize,
    /// By slot.
    entries: Vec<Entry<S::State>>,
    boards: Vec<S::Item>,
    live: Vec<bool>,
    candidates: Vec<Candidate>,
    /// The surviving candidates that need a slot of their own.
    siblings: Vec<Candidate>,
    selection: Selection,
    paths: Paths,
    /// The score and slot of the best node of the latest layer.
    leader: (i32, usize),
}

impl<'a, S: StateSpace> Beam<'a, S> {
    fn new(space: &'a mut S, control: &mut WidthControl) -> Result<Self, Stop> {
        let (node, board) = space.start();
        let paths = Paths::new(space.move_codes(), control.budget().memory())?;
        let bytes_per_slot = size_of::<Entry<S::State>>()
            + size_of_val(&*board)
            + size_of::<bool>()
            + (space.branching() + 1) * size_of::<Candidate>()
            + Selection::BYTES_PER_SLOT;
        let slots = control.reserve_slots(bytes_per_slot)?;
        let mut beam = Self {
            board_length: board.len(),
            slots,
            entries: Vec::with_capacity(slots),
            boards: Vec::with_capacity(slots * board.len()),
            live: Vec::with_capacity(slots),
            candidates: Vec::with_capacity(slots * space.branching()),
            siblings: Vec::with_capacity(slots),
            selection: Selection::new(),
            paths,
            leader: (node.score, 0),
            space,
        };
        beam.entries.push(Entry { node, tail: Tail::default() });
        beam.boards.extend(board);
        beam.live.push(true);
        Ok(beam)
    }

    fn run(mut self, patience: Patience, control: &mut WidthControl) -> Result<Outcome, Stop> {
        let (mut best, mut best_depth) = (self.entries[0], 0);
        let (mut milestone, mut milestone_depth) = (best.node.score, 0);
        let mut depth = 0;
        while !self.space.is_goal(&best.node)
            && depth - milestone_depth < patience.moves
            && depth < patience.horizon
            && !control.is_out_of_time()
        {
            // Without memory for longer paths, the best so far still counts.
            if depth > 0 && self.paths.are_tails_full(depth) && self.store_tails(&mut best.tail).is_err() {
                break;
            }
            let width = control.width().min(self.slots - self.slots / 8);
            self.space.adapt(&self.boards[self.leader.1 * self.board_length..][..self.board_length], width);
            self.expand(control)?;
            let generated = self.candidates.len();
            self.selection.select(&mut self.candidates, width, control)?;
            if self.candidates.is_empty() {
                break;
            }
            let kept = self.candidates.len();
            self.descend(control)?;
            control.note_layer(generated, kept)?;
            depth += 1;
            let leader = self.entries[self.leader.1];
            if leader.node.score < best.node.score || self.space.is_goal(&leader.node) {
                (best, best_depth) = (leader, depth);
            }
            if best.node.score < milestone - patience.gain {
                (milestone, milestone_depth) = (best.node.score, depth);
            }
        }
        let Self { space, paths, .. } = { self };
        control.release_slots();
        Ok(Outcome {
            codes: paths.codes(best.tail, best_depth, control.budget().memory())?,
            is_goal: space.is_goal(&best.node),
        })
    }

    fn expand(&mut self, control: &WidthControl) -> Result<(), Stop> {
        self.candidates.clear();
        let mut next_check = 4 * BATCH;
        let slots = self.entries.iter().zip(self.boards.chunks_exact(self.board_length)).zip(&self.live);
        for (parent, ((entry, board), &live)) in (0..).zip(slots) {
            if live {
                let visit = |successor| self.candidates.push(Candidate { parent, successor });
                self.space.expand(&entry.node, board, visit);
            }
            if self.candidates.len() > next_check {
                next_check += 4 * BATCH;
                control.check()?;
            }
        }
        Ok(())
    }

    /// Replaces the layer by the candidates that were kept.
    fn descend(&mut self, control: &WidthControl) -> Result<(), Stop> {
        let (slots, length) = (self.candidates.len().max(self.entries.len()), self.board_length);
        self.entries.resize(slots, Entry::default());
        self.boards.resize(slots * length, S::Item::default());
        self.live.clear();
        self.live.resize(slots, false);
        let (firsts, siblings) = self.split_off_siblings();
        self.leader.0 = i32::MAX;
        let mut slot = 0;
        for index in 0..siblings {
            let candidate = self.siblings[index];
            let parent = candidate.parent as usize;
            slot += self.live[slot..].iter().position(|&live| !live).unwrap_or_default();
            self.live[slot] = true;
            self.boards.copy_within(parent * length..(parent + 1) * length, slot * length);
            self.play(candidate, slot);
            if index % BATCH == BATCH - 1 {
                control.check()?;
            }
        }
        for index in 0..firsts {
            let candidate = self.candidates[index];
            self.play(candidate, candidate.parent as usize);
            if index % BATCH == BATCH - 1 {
                control.check()?;
            }
        }
        self.entries.truncate(self.live.iter().rposition(|&live| live).map_or(0, |last| last + 1));
        Ok(())
    }

    /// Leaves each parent's first child in `candidates`, puts the others in `siblings`, and counts both.
    fn split_off_siblings(&mut self) -> (usize, usize) {
        if self.siblings.len() < self.candidates.len() {
            self.siblings.resize(self.candidates.len(), Candidate::default());
        }
        let (mut firsts, mut siblings, mut last_parent) = (0, 0, u32::MAX);
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            let is_first = std::mem::replace(&mut last_parent, candidate.parent) != candidate.parent;
            self.live[candidate.parent as usize] = true;
            (self.candidates[firsts], self.siblings[siblings]) = (candidate, candidate);
            firsts += usize::from(is_first);
            siblings += usize::from(!is_first);
        }
        (firsts, siblings)
    }

    #[inline(always)]
    fn play(&mut self, Candidate { parent, successor }: Candidate, slot: usize) {
        let Entry { mut node, tail } = self.entries[parent as usize];
        let board = &mut self.boards[slot * self.board_length..][..self.board_length];
        self.space.play(&mut node, board, successor);
        self.entries[slot] = Entry { node, tail: self.paths.extend(tail, successor.code) };
        if node.score < self.leader.0 {
            self.leader = (node.score, slot);
        }
    }

    fn store_tails(&mut self, best: &mut Tail) -> Result<(), Stop> {
        let Self { entries, live, paths, .. } = self;
        paths.prune(|visit| {
            let slots = entries.iter_mut().zip(&*live);
            slots.filter(|(_, live)| **live).for_each(|(entry, _)| visit(&mut entry.tail));
            visit(best);
        })?;
        for (entry, _) in entries.iter_mut().zip(&*live).filter(|(_, live)| **live) {
            entry.tail = paths.store(entry.tail)?;
        }
        Ok(())
    }
}

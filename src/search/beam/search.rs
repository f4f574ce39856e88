//! Beam search: at each depth, only the best-scored positions go on.
//!
//! A position's last surviving child takes over its slot, so only the others copy a board.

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
    /// The slots whose positions have no surviving child.
    free: Vec<u32>,
    selection: Selection,
    paths: Paths,
    /// The slot of the best node of the latest layer.
    leader: usize,
}

impl<'a, S: StateSpace> Beam<'a, S> {
    fn new(space: &'a mut S, control: &mut WidthControl) -> Result<Self, Stop> {
        let (node, board) = space.start();
        let paths = Paths::new(space.move_codes(), control.budget().memory())?;
        let bytes_per_slot = size_of::<Entry<S::State>>()
            + size_of_val(&*board)
            + size_of::<bool>()
            + size_of::<u32>()
            + space.branching() * size_of::<Candidate>()
            + Selection::BYTES_PER_SLOT;
        let slots = control.reserve_slots(bytes_per_slot)?;
        let mut beam = Self {
            board_length: board.len(),
            slots,
            entries: Vec::with_capacity(slots),
            boards: Vec::with_capacity(slots * board.len()),
            live: Vec::with_capacity(slots),
            candidates: Vec::with_capacity(slots * space.branching()),
            free: Vec::with_capacity(slots),
            selection: Selection::new(),
            paths,
            leader: 0,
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
            control.lacked_memory |= width < control.width();
            self.space.adapt(&self.boards[self.leader * self.board_length..][..self.board_length], width);
            let (entries, boards) = (self.entries.iter(), self.boards.chunks_exact(self.board_length));
            expand(self.space, entries.zip(boards).zip(&self.live), &mut self.candidates, control)?;
            let generated = self.candidates.len();
            self.selection.select(&mut self.candidates, width, control)?;
            if self.candidates.is_empty() {
                break;
            }
            let kept = self.candidates.len();
            self.descend(control)?;
            control.note_layer(generated, kept)?;
            depth += 1;
            let leader = self.entries[self.leader];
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

    /// Replaces the layer by the candidates that were kept, which are in the order of their parents.
    #[inline(never)]
    fn descend(&mut self, control: &WidthControl) -> Result<(), Stop> {
        let (slots, length) = (self.candidates.len().max(self.entries.len()), self.board_length);
        self.entries.resize(slots, Entry::default());
        self.boards.resize(slots * length, S::Item::default());
        self.find_free_slots();
        let (entries, boards, live) = (&mut self.entries[..], &mut self.boards[..], &mut self.live[..]);
        let (candidates, mut free, mut leader) = (&self.candidates[..], self.free.iter(), (i32::MAX, 0));
        for (index, &Candidate { parent, successor }) in candidates.iter().enumerate() {
            let has_sibling = candidates.get(index + 1).is_some_and(|next| next.parent == parent);
            let (mut slot, Entry { mut node, tail }) = (parent as usize, entries[parent as usize]);
            if has_sibling {
                let own = *free.next().expect("there is a slot for each candidate") as usize;
                boards.copy_within(slot * length..(slot + 1) * length, own * length);
                (slot, live[own]) = (own, true);
            }
            self.space.play(&mut node, &mut boards[slot * length..][..length], successor);
            entries[slot] = Entry { node, tail: self.paths.extend(tail, successor.code) };
            if node.score < leader.0 {
                leader = (node.score, slot);
            }
            if index % BATCH == BATCH - 1 {
                control.check()?;
            }
        }
        self.leader = leader.1;
        self.entries.truncate(self.live.iter().rposition(|&live| live).map_or(0, |last| last + 1));
        Ok(())
    }

    /// Leaves only the candidates' parents live, and lists the other slots first in `free`.
    fn find_free_slots(&mut self) {
        self.live.clear();
        self.live.resize(self.entries.len(), false);
        self.free.resize(self.entries.len(), 0);
        let (live, free, mut count) = (&mut self.live[..], &mut self.free[..], 0);
        self.candidates.iter().for_each(|candidate| live[candidate.parent as usize] = true);
        for (slot, &live) in (0..).zip(&*live) {
            free[count] = slot;
            count += usize::from(!live);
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

/// Lists the successors of the live slots.
#[inline(never)]
fn expand<'a, S: StateSpace<Item: 'a, State: 'a>>(
    space: &S,
    slots: impl Iterator<Item = ((&'a Entry<S::State>, &'a [S::Item]), &'a bool)>,
    candidates: &mut Vec<Candidate>,
    control: &WidthControl,
) -> Result<(), Stop> {
    candidates.clear();
    let mut next_check = 4 * BATCH;
    for (parent, ((entry, board), &live)) in (0..).zip(slots) {
        if live {
            space.expand(&entry.node, board, |successor| candidates.push(Candidate { parent, successor }));
        }
        if candidates.len() > next_check {
            next_check += 4 * BATCH;
            control.check()?;
        }
    }
    Ok(())
}

//! Move pruning by a finite automaton. It drops walks of a lone blank that another walk, shorter or earlier in the alphabet, does as well.
//!
//! The idea is Taylor and Korf's (1993). A walk is dropped only for one that stays within its bounding box,
//! so on a board without walls the better walk is always possible too.

use std::collections::VecDeque;
use std::sync::LazyLock;

use foldhash::HashMap;

/// Two more would save a tenth of the nodes, and take over ten times as long to learn.
const LONGEST_WALK: usize = 10;
const SIDE: usize = 2 * LONGEST_WALK + 1;
/// By the index of each direction, so that `way ^ 1` is the opposite.
const STRIDES: [isize; 4] = [-(SIDE as isize), SIDE as isize, -1, 1];

pub const START: u16 = 0;
pub const PRUNED: u16 = u16::MAX;

/// Only forbids undoing the last move, which is sound on any board, and with a transposition table.
pub static NO_UNDOING: LazyLock<Automaton> = LazyLock::new(|| Automaton::learn(2));
pub static NO_DUPLICATES: LazyLock<Automaton> = LazyLock::new(|| Automaton::learn(LONGEST_WALK));

pub struct Automaton {
    next: Vec<[u16; 4]>,
}

impl Automaton {
    /// The state after each direction, or [`PRUNED`].
    #[inline(always)]
    pub fn next(&self, state: u16) -> [u16; 4] {
        self.next[state as usize]
    }

    fn learn(longest: usize) -> Self {
        let mut learner = Learner { board: (0..(SIDE * SIDE) as u16).collect(), ..Learner::default() };
        let mut automaton = Self::forbidding(&[]);
        for length in 0..=longest {
            learner.visit(&automaton, START, SIDE * SIDE / 2, 0, length);
            automaton = Self::forbidding(&learner.forbidden);
        }
        automaton
    }

    /// Aho and Corasick's matcher for these walks, none of which contains another.
    fn forbidding(walks: &[Vec<u8>]) -> Self {
        let mut next = vec![[START; 4]];
        for (last, prefix) in walks.iter().filter_map(|walk| walk.split_last()) {
            let mut state = 0;
            for &way in prefix {
                if next[state][usize::from(way)] == START {
                    next[state][usize::from(way)] = u16::try_from(next.len()).expect("a few thousand states");
                    next.push([START; 4]);
                }
                state = next[state][usize::from(way)] as usize;
            }
            next[state][usize::from(*last)] = PRUNED;
        }
        let mut queue: VecDeque<_> =
            next[0].into_iter().filter(|&child| child != START).map(|child| (child, START)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            let fallbacks = next[suffix as usize];
            for (child, fallback) in next[state as usize].iter_mut().zip(fallbacks) {
                match *child {
                    START => *child = fallback,
                    PRUNED => {}
                    _ => queue.push_back((*child, fallback)),
                }
            }
        }
        Self { next }
    }
}

/// Walks on a board too large to reach the edge of, in order of length and then alphabet.
#[derive(Default)]
struct Learner {
    board: Vec<u16>,
    walk: Vec<u8>,
    /// The walks kept, packed behind a leading 1, by a hash of the board that they leave.
    kept: HashMap<u64, Vec<u32>>,
    forbidden: Vec<Vec<u8>>,
}

impl Learner {
    fn visit(&mut self, known: &Automaton, state: u16, blank: usize, hash: u64, left: usize) {
        if left == 0 {
            let rivals = self.kept.entry(hash).or_default();
            if rivals.iter().any(|&rival| replaces(&unpack(rival), &self.walk)) {
                self.forbidden.push(self.walk.clone());
            } else {
                rivals.push(self.walk.iter().fold(1, |packed, &way| packed << 2 | u32::from(way)));
            }
            return;
        }
        for (way, next) in known.next(state).into_iter().enumerate().filter(|&(_, next)| next != PRUNED) {
            let from = blank.wrapping_add_signed(STRIDES[way]);
            let mark = |cell: usize| {
                twox_hash::XxHash3_64::oneshot(&(cell << 16 | usize::from(self.board[from])).to_le_bytes())
            };
            let hash = hash ^ mark(from) ^ mark(blank);
            self.board.swap(from, blank);
            self.walk.push(way as u8);
            self.visit(known, next, from, hash, left - 1);
            self.walk.pop();
            self.board.swap(from, blank);
        }
    }
}

fn unpack(packed: u32) -> Vec<u8> {
    (0..packed.ilog2() / 2).rev().map(|place| (packed >> (2 * place) & 3) as u8).collect()
}

/// Whether `rival` leaves the same board as `walk`, without going farther in any direction.
fn replaces(rival: &[u8], walk: &[u8]) -> bool {
    let play = |walk: &[u8]| {
        let (mut board, mut blank): (Vec<_>, _) = ((0..(SIDE * SIDE) as u16).collect(), SIDE * SIDE / 2);
        let (mut offsets, mut reach) = ([0; 4], [0; 4]);
        for way in walk.iter().map(|&way| usize::from(way)) {
            let from = blank.wrapping_add_signed(STRIDES[way]);
            board.swap(from, std::mem::replace(&mut blank, from));
            (offsets[way], offsets[way ^ 1]) = (offsets[way] + 1, offsets[way ^ 1] - 1);
            reach[way] = reach[way].max(offsets[way]);
        }
        (board, reach)
    };
    let (rival, walk) = (play(rival), play(walk));
    rival.0 == walk.0 && (0..4).all(|way| rival.1[way] <= walk.1[way])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(automaton: &Automaton, walk: &str) -> bool {
        let step =
            |state, letter| Some(automaton.next(state)["UDLR".find(letter)?]).filter(|&next| next != PRUNED);
        walk.chars().try_fold(START, step).is_some()
    }

    #[test]
    fn only_one_way_halfway_round_a_square_is_kept() {
        assert!(allows(&NO_DUPLICATES, "ULDRUL"));
        assert!(!allows(&NO_DUPLICATES, "LURDLU"));
        assert!(allows(&NO_UNDOING, "LURDLURD") && !allows(&NO_UNDOING, "LUD"));
    }
}

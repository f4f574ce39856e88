//! The nodes waiting to be expanded, in a column for each of their words.

use crate::budget::{ChargedVec, Memory, Stop};
use crate::heuristic::pdb::lanes::{Arithmetic, HALVES};
use crate::search::back_pointers::BackPointers;
use crate::search::ida::batched::stack::drop_dead_steps;
use crate::search::ida::tree::Stack;

/// Growing copies the nodes, which would show in a short iteration.
const FIRST_NODES: usize = 768;

/// A node's words are its [`Head`], the link of the step that led to it, and each table's position.
pub const HEAD: usize = 0;
pub const STEP: usize = 1;
pub const POSITIONS: usize = 2;

/// From the lowest bits: the blank's cell, its cell before, the moves that the bound still allows, and the state of
/// pruning.
#[derive(Clone, Copy)]
pub struct Head<A = u64>(pub A);

impl<A: Arithmetic> Head<A> {
    #[inline(always)]
    pub fn new(blank: A, before: A, left: A, pruning: A) -> Self {
        Self(blank | before << 4.into() | left << 8.into() | pruning << 16.into())
    }

    #[inline(always)]
    pub fn blank(self) -> A {
        self.0.field(0, 4)
    }

    #[inline(always)]
    pub fn before(self) -> A {
        self.0.field(4, 4)
    }

    #[inline(always)]
    pub fn left(self) -> A {
        self.0.field(8, 8)
    }

    #[inline(always)]
    pub fn pruning(self) -> A {
        self.0.field(16, 16)
    }
}

pub struct ColumnStack<const WORDS: usize> {
    /// The number of nodes. The latest are on top, as are the latest steps.
    pub len: usize,
    /// The columns, one after another. Each has room for a whole vector after its last node, with any values there.
    words: ChargedVec<u32>,
    /// A step is the low byte of the head that it led to.
    pub steps: BackPointers<u8>,
    bound: u32,
}

impl<const WORDS: usize> ColumnStack<WORDS> {
    pub fn new(roots: impl Iterator<Item = [u32; WORDS]>, bound: u32, memory: &Memory) -> Result<Self, Stop> {
        Self::of(roots, BackPointers::new(memory)?, bound, memory)
    }

    fn of(
        nodes: impl Iterator<Item = [u32; WORDS]>,
        steps: BackPointers<u8>,
        bound: u32,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let mut stack = Self {
            len: 0,
            words: ChargedVec::filled(memory, WORDS * (FIRST_NODES + HALVES), 0)?,
            steps,
            bound,
        };
        for node in nodes {
            stack.reserve(1)?;
            stack.len += 1;
            stack.set(stack.len - 1, node);
        }
        Ok(stack)
    }

    #[inline(always)]
    fn capacity(&self) -> usize {
        self.words.len() / WORDS
    }

    /// Each from this node on, with the room after its last. It is a loop because `from_fn` would not be inlined.
    #[inline(always)]
    pub fn columns(&mut self, first: usize) -> [&mut [u32]; WORDS] {
        let (capacity, mut columns) = (self.capacity(), [(); WORDS].map(|()| <&mut [u32]>::default()));
        let mut rest = &mut self.words[..];
        for column in &mut columns {
            let (whole, others) = rest.split_at_mut(capacity);
            (*column, rest) = (&mut whole[first..], others);
        }
        columns
    }

    #[inline(always)]
    pub fn word(&self, index: usize, word: usize) -> u32 {
        self.words[word * self.capacity() + index]
    }

    fn get(&self, index: usize) -> [u32; WORDS] {
        std::array::from_fn(|word| self.word(index, word))
    }

    fn set(&mut self, index: usize, node: [u32; WORDS]) {
        self.columns(index).into_iter().zip(node).for_each(|(column, word)| column[0] = word);
    }

    /// For so many children.
    #[inline(always)]
    pub fn make_room(&mut self, children: usize) -> Result<(), Stop> {
        let first = STEP * self.capacity();
        drop_dead_steps(&mut self.steps, &mut self.words[first..][..self.len], |link| link)?;
        self.steps.reserve(children)?;
        self.reserve(children)
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        let (old, needed) = (self.capacity(), self.len + more + HALVES);
        if needed > old {
            let new = needed.max(2 * old);
            self.words.resize(WORDS * new, 0)?;
            (1..WORDS)
                .rev()
                .for_each(|word| self.words.copy_within(word * old..word * old + self.len, word * new));
        }
        Ok(())
    }
}

impl<const WORDS: usize> Stack for ColumnStack<WORDS> {
    const SPLITS: bool = true;

    fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Gives away every other node, and so about half the work at each depth.
    fn split(&mut self) -> Option<Self> {
        if self.len < 2 {
            return None;
        }
        let given = (0..self.len).step_by(2).map(|index| self.get(index));
        let half = Self::of(given, self.steps.try_clone().ok()?, self.bound, self.words.memory()).ok()?;
        self.len /= 2;
        (0..self.len).for_each(|index| self.set(index, self.get(2 * index + 1)));
        Some(half)
    }

    fn next_bound(&self) -> Option<u32> {
        Some(self.bound + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_and_splitting_keep_every_node_in_order() {
        let (memory, nodes) = (Memory::new(1 << 20), Vec::from_iter((0..5001).map(|node| [node, 0, !node])));
        let all = |stack: &ColumnStack<3>| Vec::from_iter((0..stack.len).map(|index| stack.get(index)));
        let mut stack = ColumnStack::new(nodes.iter().copied(), 0, &memory).unwrap();
        assert_eq!(stack.make_room(1 << 20), Err(Stop::Memory));
        assert_eq!(all(&stack), nodes);
        for (half, first) in [(stack.split().unwrap(), 0), (stack, 1)] {
            assert!(all(&half).iter().eq(nodes[first..].iter().step_by(2)));
        }
    }
}

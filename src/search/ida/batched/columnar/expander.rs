//! The inner loop, over batches from the top of the stack.

use super::batch::{Batch, MOST_MOVES, MOST_PARENTS, Neighbours, PARTITIONS};
use super::stack::{ColumnStack, HEAD, Head};
use crate::budget::Stop;
use crate::heuristic::pdb::lanes::{Halves, HalvesKernel, with_halves};
use crate::heuristic::pdb::{BitGrid, SmallPartition};
use crate::puzzle::Move;
use crate::search::ida::batched::expander::{BATCHES_BETWEEN_PAUSES, SORTED_DEPTH};
use crate::search::ida::batched::pruning::NO_DUPLICATES;
use crate::search::ida::tree::{Expander, Stack};

#[derive(Clone)]
pub struct ColumnExpander<'a> {
    grid: &'a BitGrid,
    neighbours: Neighbours,
    partitions: [SmallPartition<'a>; PARTITIONS],
    bound: u8,
    /// The most nodes in a batch.
    size: usize,
}

/// Expands some batches, and yields the link of a solution's last step.
struct Batches<'a, 'b, const WORDS: usize> {
    expander: &'b ColumnExpander<'a>,
    stack: &'b mut ColumnStack<WORDS>,
    nodes: &'b mut u64,
}

impl<'a> ColumnExpander<'a> {
    pub fn new(
        grid: &'a BitGrid,
        partitions: [SmallPartition<'a>; PARTITIONS],
        bound: u8,
        size: usize,
    ) -> Self {
        Self { grid, neighbours: grid.neighbours_by_way(), partitions, bound, size: size.min(MOST_PARENTS) }
    }
}

impl<const WORDS: usize> Expander<ColumnStack<WORDS>> for ColumnExpander<'_> {
    fn advance(
        &mut self,
        stack: &mut ColumnStack<WORDS>,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let last = with_halves(Batches { expander: self, stack, nodes }).expect("the tree has them")?;
        Ok(last.map(|last| {
            let real = |step: u8| {
                let head = Head(u64::from(step));
                self.grid.board_move(head.blank() as usize, head.before() as usize)
            };
            stack.steps.path_to(last).into_iter().map(real).collect()
        }))
    }
}

impl<const WORDS: usize> HalvesKernel for Batches<'_, '_, WORDS> {
    type Output = Result<Option<u32>, Stop>;

    #[inline(always)]
    fn run<H: Halves>(self) -> Self::Output {
        let Self { expander: ColumnExpander { neighbours, partitions, bound, size, .. }, stack, nodes } =
            self;
        let (mut batch, automaton) = (Batch::new(), &*NO_DUPLICATES);
        for _ in 0..BATCHES_BETWEEN_PAUSES {
            if stack.is_empty() {
                break;
            }
            let left = Head(u64::from(stack.word(stack.len - 1, HEAD))).left();
            // Before any node leaves the stack, so that a refusal loses none.
            stack.make_room(MOST_MOVES)?;
            *nodes += batch.list::<H>(stack, *size, automaton, neighbours) as u64;
            batch.thin_out::<H, 0>(&partitions[0]);
            batch.thin_out::<H, 1>(&partitions[1]);
            if left >= bound.saturating_sub(SORTED_DEPTH).into() {
                batch.sort::<H>();
            }
            if let Some(last) = batch.push::<H>(stack)? {
                return Ok(Some(last));
            }
        }
        Ok(None)
    }
}

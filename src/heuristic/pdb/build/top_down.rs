//! Top-down search, for short rows: each row with entries on the frontier marks their neighbours.
//!
//! Until an entry is closed, its bits in the table say whether it is on an even or an odd frontier, so the search
//! needs only one more bit an entry. With one plane, a row has frontiers of only one parity.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::goals::for_each_goal;
use super::moves::Moves;
use super::permuters::Permuter;
use super::transpose::by_order;
use super::word::{Word, zeroed};
use crate::budget::Stop;
use crate::heuristic::pdb::bit_grid::bits;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::cpu::accelerated;
use crate::heuristic::pdb::table::Table;

/// About a quarter of a millisecond.
const ROWS_BETWEEN_CHECKS: usize = 1 << 12;

pub fn fill<W: Word, const WORDS: usize, P: Permuter<[W; WORDS]>>(
    table: &mut Table,
    stores_moves: bool,
    context: &BuildContext,
) -> Result<(), Stop>
where
    [W; WORDS]: Pod,
{
    let cells = table.layout.rows() * table.pattern.planes();
    let mut planes = zeroed::<[W; WORDS]>(cells, context)?;
    accelerated(
        #[inline(always)]
        || search::<W, WORDS, P>(table, &mut cast_slice_mut(&mut planes)[..cells], stores_moves, context),
    )?;
    by_order::<W>(&cast_slice(&planes)[..cells * WORDS], table, context)
}

#[inline(always)]
fn search<W: Word, const WORDS: usize, P: Permuter<[W; WORDS]>>(
    table: &Table,
    planes: &mut [[W; WORDS]],
    stores_moves: bool,
    context: &BuildContext,
) -> Result<(), Stop>
where
    [W; WORDS]: Pod,
{
    let (rows, entries) = (table.layout.rows(), table.layout.rows() * table.orders.all().len());
    let (mut closed, mut flags) =
        (zeroed::<[W; WORDS]>(rows, context)?, zeroed::<u64>(2 * rows.div_ceil(64), context)?);
    let closed: &mut [[W; WORDS]] = &mut cast_slice_mut(&mut closed)[..rows];
    // The plane with the next frontier, and that with this one unless one plane has both.
    let (mut marks, mut other) = planes.split_at_mut(rows);
    // A bit for each row that has entries on this frontier, and on the next.
    let (mut due, mut waiting) = flags.split_at_mut(rows.div_ceil(64));
    for_each_goal(table, context, |row, goals| {
        marks[row].iter_mut().zip(goals).for_each(|(mark, &goals)| *mark = W::of(goals));
        waiting[row / 64] |= 1 << (row % 64);
    })?;
    let mut moves = Moves::new(table, stores_moves, context)?;
    let (mut permuters, mut _memory) = (Vec::new(), None);
    let (mut filled, mut work) = (0, 0);
    for depth in 0u64.. {
        let (before, [low, high]) = (filled, [0, 1].map(|bit| W::of((depth >> bit & 1).wrapping_neg())));
        let (in_marks, in_other) = if depth % 2 == 0 || other.is_empty() { (high, low) } else { (low, high) };
        if !other.is_empty() {
            std::mem::swap(&mut marks, &mut other);
        }
        std::mem::swap(&mut due, &mut waiting);
        let marks = &mut marks[..rows];
        for (word, due) in due.iter_mut().enumerate() {
            work += 1 + due.count_ones() as usize;
            if work >= ROWS_BETWEEN_CHECKS {
                context.check()?;
                (context.report)(filled as f64 / entries as f64);
                work = 0;
            }
            for row in bits(std::mem::take(due)).map(|bit| word * 64 + bit) {
                let frontier =
                    each(*other.get(row).unwrap_or(&marks[row]), closed[row], |mark, closed| mark & !closed);
                closed[row] = each(closed[row], frontier, |closed, found| closed | found);
                marks[row] = each(marks[row], frontier, |old, found| old & !found | in_marks & found);
                if let Some(other) = other.get_mut(row) {
                    *other = each(*other, frontier, |old, found| old & !found | in_other & found);
                }
                filled += frontier.iter().map(|&found| found.into().count_ones() as usize).sum::<usize>();
                let (moves, reorderings) = moves.out_of(row, context)?;
                if permuters.len() < reorderings.count() {
                    _memory = Some(context.reserve(reorderings.count() * size_of::<P>())?);
                    reorderings.extend(&mut permuters, P::new);
                }
                for found in moves {
                    let (row, reached) =
                        (found.row as usize, permuters[usize::from(found.reordering)].permute(frontier));
                    let open = each(reached, closed[row], |reached, closed| reached & !closed);
                    marks[row] = each(marks[row], open, |marks, open| marks | open);
                    let any = open.iter().fold(0, |any, &open| any | open.into());
                    waiting[row / 64] |= u64::from(any != 0) << (row % 64);
                }
            }
        }
        if filled == before {
            break;
        }
    }
    Ok(())
}

#[inline(always)]
fn each<W: Word, const WORDS: usize>(
    mut one: [W; WORDS],
    other: [W; WORDS],
    join: impl Fn(W, W) -> W,
) -> [W; WORDS] {
    for (one, other) in one.iter_mut().zip(other) {
        *one = join(*one, other);
    }
    one
}

//! The entries at distance zero.

use crate::budget::Stop;
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::table::Table;

/// Shows `visit` each row that may have goals, with a bit for each order that is one.
pub fn for_each_goal(
    table: &Table,
    context: &BuildContext,
    mut visit: impl FnMut(usize, &[u64]),
) -> Result<(), Stop> {
    let Table { pattern, layout, orders, .. } = table;
    let length = orders.all().len().div_ceil(64);
    let _memory = context.reserve(length * size_of::<u64>())?;
    let mut goals = vec![0; length];
    for (rank, &set) in layout.sets().iter().enumerate().filter(|(_, set)| pattern.is_goal_set(**set)) {
        context.check()?;
        let (cared, wanted) = pattern.goal_digits(set);
        for (word, orders) in goals.iter_mut().zip(orders.all().chunks(64)) {
            *word = orders.iter().rev().fold(0, |word, order| word << 1 | u64::from(order & cared == wanted));
        }
        for (row, zone) in layout.rows_of(rank).zip(layout.zones(rank)) {
            if pattern.is_goal_zone(zone) {
                visit(row, &goals);
            }
        }
    }
    Ok(())
}

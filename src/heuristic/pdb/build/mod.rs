//! Fills a table by breadth-first search from the goal, a whole row of bits at a time.
//!
//! Most slides keep the tiles' reading order, and carry a row to another with one OR a word. The rest permute it.

mod bottom_up;
mod forecast;
mod goals;
mod identical;
mod moves;
mod permuters;
mod reorderings;
#[cfg(test)]
mod tests;
mod top_down;
mod transpose;
mod word;

use bottom_up::ANY_LENGTH;
pub use forecast::expected_time;
use permuters::Lookups;

use super::context::BuildContext;
use super::table::Table;
use crate::budget::Stop;

pub fn build(table: &mut Table, context: &BuildContext) -> Result<(), Stop> {
    if table.pattern.dimensions.is_identical() {
        return identical::build(table, context);
    }
    let stores_moves = moves::are_worth_storing(&table.pattern, table.layout.rows());
    match fill(table, stores_moves, context) {
        Err(Stop::Memory) if stores_moves => fill(table, false, context),
        outcome => outcome,
    }
}

/// The commonest lengths of rows have code of their own, whose loops unroll.
fn fill(table: &mut Table, stores_moves: bool, context: &BuildContext) -> Result<(), Stop> {
    match table.orders.all().len() {
        ..=8 => top_down::fill::<_, 1, Lookups<1>>(table, stores_moves, context),
        9..=24 => top_down::fill::<_, 1, Lookups<3>>(table, stores_moves, context),
        #[cfg(target_arch = "x86_64")]
        25..=128 if permuters::Shuffles::exist() => {
            top_down::fill::<_, 2, permuters::Shuffles>(table, stores_moves, context)
        }
        65..=128 => bottom_up::fill::<2>(table, stores_moves, context),
        705..=768 => bottom_up::fill::<12>(table, stores_moves, context),
        _ => bottom_up::fill::<ANY_LENGTH>(table, stores_moves, context),
    }
}

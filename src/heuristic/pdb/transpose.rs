//! Turns a built table from a row after a row into an order after an order.
//!
//! The builder wants each row in one piece. A search wants each order in one piece, since most moves keep the
//! order, and its reads then stay on pages that it has just used.

use super::context::BuildContext;
use crate::budget::Stop;

const BLOCK: usize = 64;

/// `by_row` has `row_words` cells a row, and `by_order` has the same bits for whole blocks of rows.
pub fn transpose<const PLANES: usize>(
    by_row: &[[u64; PLANES]],
    row_words: usize,
    by_order: &mut [[u64; PLANES]],
    context: &BuildContext,
) -> Result<(), Stop> {
    let order_words = (by_row.len() / row_words).div_ceil(BLOCK);
    for (band, rows) in by_row.chunks(BLOCK * row_words).enumerate() {
        context.check()?;
        for (word, orders) in by_order.chunks_mut(BLOCK * order_words).enumerate() {
            let mut blocks = [[0; BLOCK]; PLANES];
            for (plane, block) in blocks.iter_mut().enumerate() {
                block.iter_mut().zip(rows.chunks(row_words)).for_each(|(bits, row)| *bits = row[word][plane]);
                flip(block);
            }
            for (index, order) in orders.chunks_mut(order_words).enumerate() {
                order[band] = pack(std::array::from_fn(|plane| blocks[plane][index]));
            }
        }
    }
    Ok(())
}

/// Runs of `run` ones and `run` zeros, the ones lowest.
const fn stripes(run: usize) -> u64 {
    u64::MAX / ((1 << run) + 1)
}

/// Transposes a square of bits, by swapping ever smaller corners.
fn flip(block: &mut [u64; BLOCK]) {
    for (run, mask) in [32, 16, 8, 4, 2, 1].map(|run| (run, stripes(run))) {
        for pair in block.chunks_exact_mut(2 * run) {
            let (upper, lower) = pair.split_at_mut(run);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> run ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ differing << run, *lower ^ differing);
            }
        }
    }
}

/// Puts each entry's bits side by side, the low one first.
fn pack<const PLANES: usize>(planes: [u64; PLANES]) -> [u64; PLANES] {
    let [low, high] = planes[..] else { return planes };
    let spread = |half: u64| {
        [16, 8, 4, 2, 1].into_iter().fold(half & stripes(32), |bits, run| (bits | bits << run) & stripes(run))
    };
    std::array::from_fn(|half| spread(low >> (32 * half)) | spread(high >> (32 * half)) << 1)
}

//! The least-cost matching of rows to columns, by the Hungarian method's shortest augmenting paths.
//!
//! The lower bound's flow cannot serve: it takes costs that add up along a way, and squares do not.

use crate::budget::{Budget, Stop};

const NONE: usize = usize::MAX;
/// Costs read between two looks at the budget.
const BATCH: usize = 1 << 17;

/// By column, its row. No cost may be negative. `free` gives some columns a row of their own that costs
/// nothing there, and the work grows with the number of the others.
pub fn least_cost_matching(
    free: &[Option<usize>],
    cost: impl Fn(usize, usize) -> i32,
    budget: &Budget,
) -> Result<Vec<usize>, Stop> {
    let size = free.len();
    let mut rows: Vec<_> = free.iter().map(|row| row.unwrap_or(NONE)).collect();
    let mut is_matched = vec![false; size];
    free.iter().flatten().for_each(|&row| is_matched[row] = true);
    let (mut prices, mut work) = (vec![0; size], 0);
    for newcomer in (0..size).filter(|&row| !is_matched[row]) {
        // Dijkstra's algorithm over the columns. Those before `done` in `order` are settled.
        let (mut distances, mut before) = (vec![i32::MAX; size], vec![NONE; size]);
        let (mut order, mut done): (Vec<_>, _) = ((0..size).collect(), 0);
        let (mut row, mut last, mut base) = (newcomer, NONE, 0);
        while row != NONE {
            let mut nearest = (i32::MAX, true, done);
            for (place, &column) in order.iter().enumerate().skip(done) {
                let distance = base + cost(row, column) - prices[column];
                if distance < distances[column] {
                    (distances[column], before[column]) = (distance, last);
                }
                nearest = nearest.min((distances[column], rows[column] != NONE, place));
            }
            order.swap(done, nearest.2);
            (last, done) = (order[done], done + 1);
            row = rows[last];
            if row != NONE {
                base = distances[last] - (cost(row, last) - prices[last]);
            }
            work += size;
            if work > BATCH {
                work = 0;
                budget.check()?;
            }
        }
        order[..done].iter().for_each(|&column| prices[column] += distances[column] - distances[last]);
        while last != NONE {
            rows[last] = rows.get(before[last]).copied().unwrap_or(newcomer);
            last = before[last];
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ample_budget;

    fn least_by_trial(costs: &[Vec<i32>], taken: u32) -> i32 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let open = (0..row.len()).filter(|column| taken & 1 << column == 0);
        open.map(|column| row[column] + least_by_trial(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn no_permutation_costs_less() {
        for mut random in (0..300).map(fastrand::Rng::with_seed) {
            let size = random.usize(1..7);
            let costs: Vec<Vec<_>> =
                (0..size).map(|_| (0..size).map(|_| random.i32(0..6)).collect()).collect();
            let free: Vec<_> = (0..size).map(|index| (costs[index][index] == 0).then_some(index)).collect();
            let mut rows =
                least_cost_matching(&free, |row, column| costs[row][column], &ample_budget()).unwrap();
            let total: i32 = rows.iter().enumerate().map(|(column, &row)| costs[row][column]).sum();
            assert_eq!(total, least_by_trial(&costs, 0));
            rows.sort_unstable();
            assert!(rows.into_iter().eq(0..size));
        }
    }
}

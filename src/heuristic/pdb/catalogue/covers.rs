//! Exact cover: the ways to split some cells among given sets, by backtracking.

/// Large boards have more ways than could be listed. Those of the earlier sets are found first.
const MOST_STEPS: usize = 100_000;

/// Sets of cells that do not overlap, in rising order.
pub type Cover = Vec<u64>;

/// Each may have one set more, of up to `spare` cells, made of whatever the others leave.
pub fn covers(sets: &[u64], cells: u64, spare: u32) -> Vec<Cover> {
    let mut search = Search { sets, spare, chosen: Vec::new(), found: Vec::new(), steps: 0 };
    search.extend(cells, 0);
    search.found.sort_unstable();
    search.found.dedup();
    search.found
}

struct Search<'a> {
    sets: &'a [u64],
    spare: u32,
    chosen: Cover,
    found: Vec<Cover>,
    steps: usize,
}

impl Search<'_> {
    fn extend(&mut self, left: u64, skipped: u64) {
        self.steps += 1;
        if left == 0 {
            let mut cover: Cover =
                self.chosen.iter().copied().chain((skipped != 0).then_some(skipped)).collect();
            cover.sort_unstable();
            self.found.push(cover);
        } else if self.steps < MOST_STEPS {
            let lowest = left & left.wrapping_neg();
            for &set in self.sets.iter().filter(|&set| set & lowest != 0 && set & !left == 0) {
                self.chosen.push(set);
                self.extend(left ^ set, skipped);
                self.chosen.pop();
            }
            if skipped.count_ones() < self.spare {
                self.extend(left ^ lowest, skipped | lowest);
            }
        }
    }
}

//! Splits a goal's tiles into groups, keeping together those that get in each other's way.

use super::bit_goal::BitGoal;
use super::bit_grid::bits;

/// Two tiles that end beside the blank compete for the last move.
const BESIDE_BLANK: f32 = 1.0;
/// What is left of a pair's worth once an earlier partition holds it, so that the next one differs.
const ALREADY_PAIRED: f32 = 0.3;

pub struct Partitioner<'a> {
    goal: &'a BitGoal,
    /// For two kinds, the worth of having them in one table.
    affinity: Vec<Vec<f32>>,
}

impl<'a> Partitioner<'a> {
    pub fn new(goal: &'a BitGoal) -> Self {
        let grid = &goal.grid;
        let distance = |a: usize, b: usize| grid.shape().distance(grid.place(a), grid.place(b)).max(1) as f32;
        let is_beside_blank = |cell| bits(goal.blanks.homes).any(|blank| distance(cell, blank) == 1.0);
        let worth = |a: usize, b: usize| {
            distance(a, b).powi(-2)
                + if is_beside_blank(a) && is_beside_blank(b) { BESIDE_BLANK } else { 0.0 }
        };
        let mean_worth = |a: u64, b: u64| {
            let sum: f32 = bits(a).flat_map(|a| bits(b).map(move |b| worth(a, b))).sum();
            sum / (a.count_ones() * b.count_ones()).max(1) as f32
        };
        let ends = |kind: &super::bit_goal::Kind| if kind.homes == 0 { goal.wildcards } else { kind.homes };
        let row = |a| goal.kinds.iter().map(|b| mean_worth(ends(a), ends(b))).collect();
        let mut affinity: Vec<Vec<f32>> = goal.kinds.iter().map(row).collect();
        affinity.iter_mut().enumerate().for_each(|(kind, row)| row[kind] = 0.0);
        Self { goal, affinity }
    }

    /// The best split found of `kinds` into groups that `fit`. Each kind must fit alone.
    pub fn split(&self, kinds: &[usize], fit: &dyn Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
        let attempts = kinds.iter().map(|&seed| self.improve(self.grow(kinds, seed, fit)));
        let mut groups = attempts.max_by(|a, b| self.score(a).total_cmp(&self.score(b))).unwrap_or_default();
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        groups
    }

    /// Makes later splits less keen on the pairs within this group.
    pub fn discourage(&mut self, group: &[usize]) {
        for &a in group {
            group.iter().for_each(|&b| self.affinity[a][b] *= ALREADY_PAIRED);
        }
    }

    /// How strongly a kind is drawn to a group.
    pub fn affinity_to(&self, kind: usize, group: &[usize]) -> f32 {
        group.iter().map(|&other| self.affinity[kind][other]).sum()
    }

    fn score(&self, groups: &[Vec<usize>]) -> f32 {
        groups.iter().flat_map(|group| group.iter().map(|&kind| self.affinity_to(kind, group))).sum()
    }

    /// Fills one group after another, each from the loneliest kind that is left.
    fn grow(&self, kinds: &[usize], seed: usize, fit: &dyn Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
        let (mut left, mut groups, mut seed) = (kinds.to_vec(), Vec::new(), Some(seed));
        while let Some(first) = seed {
            let mut group = vec![first];
            left.retain(|&kind| kind != first);
            let mut open = left.clone();
            while let Some(next) = open
                .iter()
                .copied()
                .max_by(|&a, &b| self.affinity_to(a, &group).total_cmp(&self.affinity_to(b, &group)))
            {
                group.push(next);
                if fit(&group) {
                    open.retain(|&kind| kind != next);
                } else {
                    group.pop();
                    open.retain(|&kind| self.count(kind) < self.count(next));
                }
            }
            left.retain(|kind| !group.contains(kind));
            groups.push(group);
            seed = left
                .iter()
                .copied()
                .min_by(|&a, &b| self.affinity_to(a, &left).total_cmp(&self.affinity_to(b, &left)));
        }
        groups
    }

    /// Swaps kinds of equal count between groups while that pays.
    fn improve(&self, mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        const LEAST_GAIN: f32 = 1e-3;
        let places: Vec<_> =
            groups.iter().enumerate().flat_map(|(g, group)| (0..group.len()).map(move |i| (g, i))).collect();
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for &(g, i) in &places {
                for &(h, j) in places.iter().filter(|place| place.0 > g) {
                    let (a, b) = (groups[g][i], groups[h][j]);
                    let gain = self.affinity_to(a, &groups[h]) + self.affinity_to(b, &groups[g])
                        - self.affinity_to(a, &groups[g])
                        - self.affinity_to(b, &groups[h])
                        - 2.0 * self.affinity[a][b];
                    if gain > LEAST_GAIN && self.count(a) == self.count(b) {
                        (groups[g][i], groups[h][j], is_settled) = (b, a, false);
                    }
                }
            }
        }
        groups
    }

    fn count(&self, kind: usize) -> usize {
        self.goal.kinds[kind].count
    }
}

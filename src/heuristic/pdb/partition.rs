//! Splits a goal's tiles into groups, keeping together those that get in each other's way.

use foldhash::HashMap;

use super::bit_goal::BitGoal;
use super::bit_grid::{MAX_OPEN, bits};

/// Two tiles that end beside the blank compete for the last move.
const BESIDE_BLANK: f32 = 1.0;
/// What is left of a pair's worth once an earlier partition holds it, so that the next one differs.
const ALREADY_PAIRED: f32 = 0.3;
/// The worth of each move that a pair is measured to lose. Anything from 2 to 8 does about as well.
const INTERFERENCE: f32 = 4.0;

pub struct Partitioner<'a> {
    goal: &'a BitGoal,
    /// For two kinds, the worth to the second of having them in one table.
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
        let row = |a| goal.kinds.iter().map(|b| mean_worth(ends(b), ends(a))).collect();
        let mut affinity: Vec<Vec<f32>> = goal.kinds.iter().map(row).collect();
        affinity.iter_mut().enumerate().for_each(|(kind, row)| row[kind] = 0.0);
        let measured = goal.interference.iter().flatten().flatten();
        affinity.iter_mut().flatten().zip(measured).for_each(|(worth, moves)| *worth += INTERFERENCE * moves);
        Self { goal, affinity }
    }

    /// The best split found of `kinds` into groups that `fit`, which may go only by the kinds' counts. Each kind
    /// must fit alone.
    pub fn split(&self, kinds: &[usize], fit: &dyn Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
        // The attempts ask about the same few lists of counts over and over.
        let mut answers = HashMap::default();
        let mut counts = Vec::new();
        let mut fit = |group: &[usize]| {
            counts.clear();
            counts.extend(group.iter().map(|&kind| self.count(kind)));
            let known = answers.get(&counts).copied();
            known.unwrap_or_else(|| *answers.entry(counts.clone()).or_insert(fit(group)))
        };
        let attempts = kinds.iter().map(|&seed| self.improve(self.grow(kinds, seed, &mut fit)));
        let best = attempts.map(|groups| (self.score(&groups), groups)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, mut groups) = best.unwrap_or_default();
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
        group.iter().map(|&other| self.affinity[other][kind]).sum()
    }

    /// [`Partitioner::affinity_to`] for every kind. Prepared files depend on how its sums round, so they are
    /// taken in the same order.
    fn pull(&self, group: &[usize]) -> [f32; MAX_OPEN] {
        let mut pull = [0.0; MAX_OPEN];
        for &other in group {
            pull.iter_mut().zip(&self.affinity[other]).for_each(|(sum, worth)| *sum += worth);
        }
        pull
    }

    /// How well these groups keep their kinds' neighbours with them.
    pub fn score(&self, groups: &[Vec<usize>]) -> f32 {
        groups.iter().flat_map(|group| group.iter().map(|&kind| self.affinity_to(kind, group))).sum()
    }

    /// Fills one group after another, each from the loneliest kind that is left.
    fn grow(&self, kinds: &[usize], seed: usize, fit: &mut dyn FnMut(&[usize]) -> bool) -> Vec<Vec<usize>> {
        let (mut left, mut groups, mut seed) = (kinds.to_vec(), Vec::new(), Some(seed));
        while let Some(first) = seed {
            let mut group = vec![first];
            left.retain(|&kind| kind != first);
            let mut open = left.clone();
            loop {
                let pull = self.pull(&group);
                let Some(&next) = open.iter().max_by(|&&a, &&b| pull[a].total_cmp(&pull[b])) else { break };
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
            let pull = self.pull(&left);
            seed = left.iter().copied().min_by(|&a, &b| pull[a].total_cmp(&pull[b]));
        }
        groups
    }

    /// Swaps kinds of equal count between groups while that pays.
    fn improve(&self, mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        const LEAST_GAIN: f32 = 1e-3;
        let places: Vec<_> =
            groups.iter().enumerate().flat_map(|(g, group)| (0..group.len()).map(move |i| (g, i))).collect();
        let mut pulls: Vec<_> = groups.iter().map(|group| self.pull(group)).collect();
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for &(g, i) in &places {
                for &(h, j) in &places[places.partition_point(|place| place.0 <= g)..] {
                    let (a, b) = (groups[g][i], groups[h][j]);
                    let gain =
                        pulls[h][a] + pulls[g][b] - pulls[g][a] - pulls[h][b] - 2.0 * self.affinity[b][a];
                    if gain > LEAST_GAIN && self.count(a) == self.count(b) {
                        (groups[g][i], groups[h][j], is_settled) = (b, a, false);
                        (pulls[g], pulls[h]) = (self.pull(&groups[g]), self.pull(&groups[h]));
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

//! Orders of tiles that all differ, which vectors rank by arithmetic sooner than they load a [`super::ranker`]'s items.

use super::lanes::{Lanes, MOST_LANES};
use super::ranker::digit_bits;

const MOST_DIGITS: usize = size_of::<u64>();

/// The arguments of [`Lanes::permutation_rank`], for each of the tables that a lane may pick.
pub struct Permutations {
    starts: [u64; MOST_LANES],
    masks: [u64; MOST_LANES],
}

impl Permutations {
    /// Takes each table's counts of like tiles. `None` unless each has one order, or permutations of few tiles.
    pub fn new(counts: [&[usize]; MOST_LANES]) -> Option<Self> {
        let suits = |counts: &[usize]| {
            counts.len() == 1 || counts.len() <= MOST_DIGITS && counts.iter().all(|&count| count == 1)
        };
        let widths = counts.map(|counts| digit_bits(counts.len()));
        counts.into_iter().all(suits).then(|| Self {
            starts: widths.map(|width| u64::from(width) * u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7])),
            masks: widths.map(|width| u64::from_le_bytes([(1 << width) - 1; _])),
        })
    }

    /// `None` for lanes that are quicker with a ranker.
    #[inline(always)]
    pub fn rank<L: Lanes>(&self, table: L, order: L) -> Option<L> {
        order.permutation_rank(table.pick(&self.starts), table.pick(&self.masks))
    }
}

#[cfg(test)]
mod tests {
    use super::super::lanes::{Kernel, vectorised};
    use super::super::ranker::Ranker;
    use super::*;

    struct RankAll<'a>(&'a Permutations, u64, &'a Ranker);

    impl Kernel for RankAll<'_> {
        type Output = ();

        fn run<L: Lanes>(self) {
            let Self(permutations, table, ranker) = self;
            for (&order, expected) in ranker.all().iter().zip(0..) {
                let mut ranks = [expected; MOST_LANES];
                let rank = permutations.rank(L::from(table), order.into());
                rank.inspect(|rank| rank.store(&mut ranks));
                assert_eq!((rank.is_some(), ranks), (L::RANKS_PERMUTATIONS, [expected; _]), "{order:o}");
            }
        }
    }

    #[test]
    fn the_ranks_are_those_of_a_ranker() {
        let counts: [&[usize]; _] = [&[9], &[1; 2], &[1; 3], &[1; 4], &[1; 5], &[1; 6], &[1; 7], &[1; 8]];
        let permutations = Permutations::new(counts).unwrap();
        for (table, counts) in (0..).zip(counts) {
            vectorised(RankAll(&permutations, table, &Ranker::new(counts)));
        }
        assert!(Permutations::new([&[1, 2]; _]).is_none() && Permutations::new([&[1; 9]; _]).is_none());
    }
}

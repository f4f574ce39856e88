//! Numbers the arrangements of a multiset, with two small look-ups.
//!
//! An arrangement is packed a digit an item, the first item lowest. Ranks follow numeric order, so the high
//! half fixes a block of ranks and the low half a place within it.

pub struct Ranker {
    arrangements: Vec<u64>,
    low: Vec<u32>,
    high: Vec<u32>,
    low_bits: u32,
}

/// The width of a digit that tells this many classes apart.
pub fn digit_bits(classes: usize) -> u32 {
    classes.next_power_of_two().trailing_zeros()
}

/// How many arrangements a multiset has. Exact up to 2^53.
pub fn arrangements(counts: impl IntoIterator<Item = usize>) -> f64 {
    let (mut items, mut total) = (0.0, 1.0);
    for nth in counts.into_iter().flat_map(|count| 1..=count) {
        items += 1.0;
        total = total * items / nth as f64;
    }
    total
}

impl Ranker {
    /// `counts[digit]` items have that digit.
    pub fn new(counts: &[usize]) -> Self {
        let (width, items) = (digit_bits(counts.len()), counts.iter().sum::<usize>() as u32);
        let (low_bits, high_bits) = (items / 2 * width, items.div_ceil(2) * width);
        let mut all = Vec::with_capacity(arrangements(counts.iter().copied()) as usize);
        let (mut low, mut high) = (vec![0; 1 << low_bits], vec![0; 1 << high_bits]);
        // High halves that leave the same digits have the same low halves, which are listed once and then copied.
        let mut blocks = vec![0..0; counts.iter().map(|count| count + 1).product()];
        arrange(&mut counts.to_vec(), items.div_ceil(2), width, 0, &mut |upper, left| {
            let first = all.len();
            let block =
                &mut blocks[counts.iter().zip(&*left).fold(0, |at, (all, left)| at * (all + 1) + left)];
            high[upper as usize] = first as u32;
            if block.start == block.end {
                arrange(left, items / 2, width, 0, &mut |lower, _| {
                    low[lower as usize] = (all.len() - first) as u32;
                    all.push(lower);
                });
                *block = first..all.len();
            } else {
                all.extend_from_within(block.clone());
            }
            for packed in &mut all[first..] {
                *packed = *packed & ((1 << low_bits) - 1) | upper << low_bits;
            }
        });
        Self { arrangements: all, low, high, low_bits }
    }

    /// What [`Ranker::new`] allocates.
    pub fn bytes(counts: &[usize]) -> usize {
        let half = counts.iter().sum::<usize>().div_ceil(2) as u32 * digit_bits(counts.len());
        8 * arrangements(counts.iter().copied()) as usize + (8 << half)
    }

    /// Every arrangement, by rank.
    pub fn all(&self) -> &[u64] {
        &self.arrangements
    }

    #[inline(always)]
    pub fn ranks(&self) -> Ranks<'_> {
        Ranks { low: &self.low, high: &self.high, low_bits: self.low_bits }
    }
}

/// The part of a [`Ranker`] that a look-up needs, one pointer nearer.
#[derive(Clone, Copy)]
pub struct Ranks<'a> {
    pub low: &'a [u32],
    pub high: &'a [u32],
    pub low_bits: u32,
}

impl Ranks<'_> {
    #[inline(always)]
    pub fn of(&self, packed: u64) -> usize {
        let low = packed & ((1 << self.low_bits) - 1);
        (self.high[(packed >> self.low_bits) as usize] + self.low[low as usize]) as usize
    }
}

/// Shows `visit` each way to add `items` digits to `prefix`, in rising order, with the digits that it leaves.
fn arrange(
    left: &mut [usize],
    items: u32,
    width: u32,
    prefix: u64,
    visit: &mut impl FnMut(u64, &mut [usize]),
) {
    if items == 0 {
        return visit(prefix, left);
    }
    for digit in 0..left.len() {
        if left[digit] > 0 {
            left[digit] -= 1;
            arrange(left, items - 1, width, prefix << width | digit as u64, visit);
            left[digit] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_arrangements_from_zero() {
        let cases: [(&[usize], usize); 6] =
            [(&[], 1), (&[3], 1), (&[9, 7], 11_440), (&[5, 0], 1), (&[1; 7], 5040), (&[2, 1, 3], 60)];
        for (counts, total) in cases {
            let ranker = Ranker::new(counts);
            assert_eq!(arrangements(counts.iter().copied()), total as f64);
            assert!(ranker.all().is_sorted());
            assert!(ranker.all().iter().map(|&packed| ranker.ranks().of(packed)).eq(0..total), "{counts:?}");
        }
    }
}

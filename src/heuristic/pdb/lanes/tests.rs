//! Every width against single words. Searches on small boards reach only the first bytes of a table.

use super::*;

struct Operands {
    words: [[u64; MOST_LANES]; 3],
    tables: [[u8; 64]; 4],
    mask: Mask,
}

impl Operands {
    fn apply<L: Lanes>(&self, first: usize) -> [L; 14] {
        let ([a, b, c], mask) =
            (self.words.each_ref().map(|words| L::load(&words[first..])), self.mask >> first);
        let [low, high] = a.translate(b.field(0, 2), &self.tables);
        // Random words nearly always have a bit in common.
        let met = a.meets(b & L::from(1) << c.field(0, 6));
        [
            a << b.field(0, 6),
            a >> b.field(0, 6),
            !a & b | c ^ a,
            a.field(1, 63) + b.field(1, 63),
            a.wrapping_sub(b),
            a.times(b),
            a.ones(),
            a.or_else(met, b),
            a.or_else(mask, b),
            a.pick(&self.words[1]),
            a.pick_half(&self.words[1].map(|word| word as u32)),
            a.pick_byte(&self.tables[0]),
            low,
            high,
        ]
    }
}

impl Kernel for Operands {
    type Output = ();

    fn run<L: Lanes>(self) {
        let stored = |vector: L| {
            let mut words = vec![0; L::COUNT];
            vector.store(&mut words);
            words
        };
        for (index, vector) in self.apply::<L>(0).into_iter().enumerate() {
            let singly = (0..L::COUNT).map(|lane| self.apply::<u64>(lane)[index]);
            assert_eq!(stored(vector), Vec::from_iter(singly), "operation {index} in {} lanes", L::COUNT);
        }
        let kept = (0..L::COUNT).filter(|lane| self.mask >> lane & 1 == 1).map(|lane| self.words[0][lane]);
        assert!(stored(L::load(&self.words[0]).compress(self.mask)).starts_with(&Vec::from_iter(kept)));
    }
}

#[test]
fn each_lane_does_what_a_single_word_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for lanes in [4, 8] {
        ALLOWED_LANES.set(lanes);
        for mask in 0..=Mask::MAX {
            let words = [(); _].map(|()| [(); _].map(|()| random.u64(..)));
            vectorised(Operands { words, tables: [(); _].map(|()| [(); _].map(|()| random.u8(..))), mask });
        }
    }
}

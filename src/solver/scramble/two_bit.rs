//! Two-bit breadth-first search (Korf 2008), which holds every position by its rank.

use std::ops::ControlFlow;

use super::breadth_first::Layers;
use super::positions::Positions;
use super::ranking::Ranking;
use crate::budget::{Budget, ChargedVec, Stop};

/// About a millisecond's worth of each.
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 11;
const WORDS_BETWEEN_CHECKS: usize = 1 << 16;

const WORD: u64 = u64::BITS as u64;

/// A bit each for 64 positions. Those of the current layer have both, and those of the next are only open.
#[derive(Clone, Copy, Default)]
struct Word {
    seen: u64,
    open: u64,
}

pub(super) struct TwoBit<'a> {
    pub positions: Positions<'a>,
    budget: &'a Budget,
    ranking: Ranking,
    words: ChargedVec<Word>,
    /// The size of the current layer.
    pub len: u64,
}

impl<'a> TwoBit<'a> {
    /// Goes on from a frontier search. `None` if there is no room.
    pub fn after(layers: &Layers<'a>, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let positions = layers.positions.another();
        let length = usize::try_from(positions.set.arrangements().div_ceil(WORD)).unwrap_or(usize::MAX);
        let mut words = ChargedVec::new(budget.memory());
        let has_room = budget.memory().reserve_spare(length.saturating_mul(size_of::<Word>())).is_ok();
        if !Ranking::fits(&positions) || !has_room || words.reserve(length).is_err() {
            return Ok(None);
        }
        while words.len() < length {
            budget.check()?;
            words.resize(length.min(words.len() + WORDS_BETWEEN_CHECKS), Word::default())?;
        }
        let ranking = Ranking::new(&positions);
        // No move leads from the current layer to any before the previous one.
        for (layer, is_open) in [(&layers.previous, false), (&layers.current, true)] {
            for rank in layer.iter().map(|position| ranking.rank(position)) {
                let word = &mut words[(rank / WORD) as usize];
                word.seen |= 1 << (rank % WORD);
                word.open |= u64::from(is_open) << (rank % WORD);
            }
        }
        Ok(Some(Self { positions, budget, ranking, words, len: layers.current.len() as u64 }))
    }

    /// Returns false, and keeps the current layer, if that is the last.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        let (mut position, mut children) = (vec![0; self.positions.listed.len()], Vec::new());
        let (mut unchecked, mut found) = (0, 0);
        for index in 0..self.words.len() {
            let current = self.words[index].seen & self.words[index].open;
            self.pace(index, current, &mut unchecked)?;
            // A word's children are marked together, so that their cache misses overlap.
            for rank in ranks(index, current) {
                self.ranking.unrank(rank, &mut position);
                self.positions.for_each_child(&position, |child| {
                    children.push(self.ranking.rank(child));
                    Ok(())
                })?;
            }
            for rank in children.drain(..) {
                let word = &mut self.words[(rank / WORD) as usize];
                let new = 1 << (rank % WORD) & !word.seen;
                word.open |= new;
                found |= new;
            }
        }
        if found != 0 {
            self.len = 0;
            for words in self.words.chunks_mut(WORDS_BETWEEN_CHECKS) {
                self.budget.check()?;
                for word in words {
                    *word = Word { seen: word.seen | word.open, open: word.open & !word.seen };
                    self.len += u64::from(word.open.count_ones());
                }
            }
        }
        Ok(found != 0)
    }

    /// Shows the current layer.
    pub fn visit(&self, mut visit: impl FnMut(&[u16]) -> ControlFlow<()>) -> Result<(), Stop> {
        let (mut position, mut unchecked) = (vec![0; self.positions.listed.len()], 0);
        for (index, word) in self.words.iter().enumerate() {
            self.pace(index, word.open, &mut unchecked)?;
            for rank in ranks(index, word.open) {
                self.ranking.unrank(rank, &mut position);
                if visit(&position).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Whether a position has been seen, and whether it is in the current layer.
    pub fn state(&self, position: &[u16]) -> (bool, bool) {
        let rank = self.ranking.rank(position);
        let Word { seen, open } = self.words[(rank / WORD) as usize];
        [seen, open].map(|bits| bits >> (rank % WORD) & 1 == 1).into()
    }

    #[inline]
    fn pace(&self, index: usize, bits: u64, unchecked: &mut usize) -> Result<(), Stop> {
        *unchecked += bits.count_ones() as usize;
        if *unchecked >= POSITIONS_BETWEEN_CHECKS || index.is_multiple_of(WORDS_BETWEEN_CHECKS) {
            *unchecked = 0;
            self.budget.check()?;
        }
        Ok(())
    }
}

fn ranks(index: usize, bits: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(move |rest| index as u64 * WORD + u64::from(rest.trailing_zeros()))
}

//! Chooses how long a stretch to solve again and with how wide a beam, by what each length has lately gained.

use std::time::Duration;

/// Any beam gets shorter stretches right the first time. Each further length is half as long again.
const SHORTEST_STRETCH: usize = 20;
/// Longer ones are left to passes over the whole problem.
const LONGEST_STRETCH: usize = 4000;
const FIRST_WIDTH: usize = 32;
/// More than any memory holds, so that doubling never overflows.
const WIDEST: usize = 1 << 28;
/// A width doubles after this many failures in a row, or fewer if those have covered the solution twice.
const MOST_FAILURES: usize = 8;
/// The share of a length's record that outlasts a success.
const MEMORY: f64 = 0.8;
/// A guess at the time of a node, to order the lengths that are yet to be tried.
const SECONDS_PER_NODE: f64 = 200e-9;

#[derive(Clone, Copy)]
pub struct Neighbourhood {
    pub length: usize,
    pub width: usize,
    /// The stretches tried so far.
    pub tries: usize,
    failures: usize,
    gain: f64,
    seconds: f64,
}

impl Neighbourhood {
    /// The moves that it may save in a second. Its record is padded with imagined tries that each save one
    /// move, which keeps every length in play. A longer stretch has more, as its successes are rarer.
    fn rate(&self) -> f64 {
        let imagined = self.length as f64 / SHORTEST_STRETCH as f64;
        let seconds_a_try = SECONDS_PER_NODE * (self.length * self.width) as f64;
        (self.gain + imagined) / (self.seconds + imagined * seconds_a_try)
    }
}

pub struct Neighbourhoods(Vec<Neighbourhood>);

impl Neighbourhoods {
    pub fn new() -> Self {
        let lengths = std::iter::successors(Some(SHORTEST_STRETCH), |length| Some(length * 3 / 2));
        let new = |length| Neighbourhood {
            length,
            width: FIRST_WIDTH,
            tries: 0,
            failures: 0,
            gain: 0.0,
            seconds: 0.0,
        };
        Self(lengths.take_while(|&length| length <= LONGEST_STRETCH).map(new).collect())
    }

    /// The most promising for a solution of so many moves, with its index.
    pub fn choose(&mut self, moves: usize) -> (usize, Neighbourhood) {
        let useful = self.0.iter().take_while(|shorter| shorter.length < moves).count() + 1;
        let rates = self.0.iter().take(useful).map(Neighbourhood::rate).enumerate();
        let index = rates.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        self.0[index].tries += 1;
        (index, self.0[index])
    }

    pub fn record(&mut self, index: usize, moves: usize, gain: usize, time: Duration) {
        let chosen = &mut self.0[index];
        let kept = if gain > 0 { MEMORY } else { 1.0 };
        chosen.gain = MEMORY * chosen.gain + gain as f64;
        chosen.seconds = kept * chosen.seconds + time.as_secs_f64();
        chosen.failures = if gain > 0 { 0 } else { chosen.failures + 1 };
        if chosen.failures >= (2 * moves).div_ceil(chosen.length).min(MOST_FAILURES) {
            (chosen.width, chosen.failures) = (WIDEST.min(2 * chosen.width), 0);
        }
    }
}

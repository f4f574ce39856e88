//! The sizes of a search's iterations so far, and what they say of those to come.

/// The growth a move, which early iterations overstate.
const GROWTH: std::ops::Range<f64> = 1.5..2.5;

#[derive(Clone, Copy, Default)]
pub struct Iteration {
    pub bound: u32,
    pub nodes: u64,
}

/// The last few that were finished, the latest first.
#[derive(Default)]
pub struct History([Iteration; 3]);

impl History {
    pub fn record(&mut self, finished: Iteration) {
        self.0 = [finished, self.0[0], self.0[1]];
    }

    pub fn last(&self) -> Iteration {
        self.0[0]
    }

    /// A guess at the nodes of the iteration with this bound.
    pub fn forecast(&self, under_way: Iteration, bound: u32) -> f64 {
        let growth = self.growth();
        let ahead =
            |known: Iteration| known.nodes as f64 * growth.powf(f64::from(bound) - f64::from(known.bound));
        ahead(self.last()).max(ahead(under_way))
    }

    /// Taken over two moves or more, since odd and even bounds grow at very different rates.
    fn growth(&self) -> f64 {
        let last = self.last();
        let earlier = self.0.into_iter().find(|earlier| earlier.bound + 2 <= last.bound).unwrap_or_default();
        let ratio = last.nodes.max(1) as f64 / earlier.nodes.max(1) as f64;
        ratio.powf(1.0 / f64::from((last.bound - earlier.bound).max(1))).clamp(GROWTH.start, GROWTH.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forecast_for_60(finished: &[(u32, u64)]) -> f64 {
        let mut history = History::default();
        finished.iter().for_each(|&(bound, nodes)| history.record(Iteration { bound, nodes }));
        history.forecast(Iteration::default(), 60).round()
    }

    #[test]
    fn a_forecast_does_not_swing_between_odd_and_even_bounds() {
        let uneven = [(50, 100), (51, 125), (52, 400), (53, 500)];
        assert_eq!(forecast_for_60(&uneven[..3]), 400.0 * 256.0);
        assert_eq!(forecast_for_60(&uneven), 500.0 * 128.0);
        assert_eq!(forecast_for_60(&[(48, 1), (50, 100), (52, 400)]), 400.0 * 256.0);
        assert_eq!(forecast_for_60(&[]), 0.0);
    }
}

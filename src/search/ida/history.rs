//! The sizes of a search's iterations so far, and what they say of those to come.

/// How many times a tree grows for each move of bound. Early iterations overstate it.
pub struct Growth {
    pub least: f64,
    pub most: f64,
    /// Until two iterations are finished.
    pub unmeasured: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Iteration {
    pub bound: u32,
    pub nodes: u64,
}

pub struct History {
    /// The last few that were finished, the latest first.
    finished: [Iteration; 3],
    growth: Growth,
}

impl History {
    pub fn new(growth: Growth) -> Self {
        Self { finished: Default::default(), growth }
    }

    pub fn record(&mut self, finished: Iteration) {
        self.finished = [finished, self.finished[0], self.finished[1]];
    }

    pub fn last(&self) -> Iteration {
        self.finished[0]
    }

    /// A guess at the nodes of the iteration with this bound.
    pub fn forecast(&self, under_way: Iteration, bound: u32) -> f64 {
        let growth = self.growth();
        let ahead =
            |known: Iteration| known.nodes as f64 * growth.powf(f64::from(bound) - f64::from(known.bound));
        ahead(self.last()).max(ahead(under_way))
    }

    /// What to go by until it has its own measure.
    pub fn expect_growth(&mut self, growth: f64) {
        self.growth.unmeasured = growth;
    }

    /// Taken over two moves or more, since odd and even bounds grow at very different rates.
    pub fn growth(&self) -> f64 {
        let last = self.last();
        let earlier =
            self.finished.into_iter().find(|earlier| earlier.bound > 0 && earlier.bound + 2 <= last.bound);
        let Some(earlier) = earlier else { return self.growth.unmeasured };
        let ratio = last.nodes.max(1) as f64 / earlier.nodes.max(1) as f64;
        ratio.powf(1.0 / f64::from(last.bound - earlier.bound)).clamp(self.growth.least, self.growth.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forecast_for_60(finished: &[(u32, u64)]) -> f64 {
        let mut history = History::new(Growth { least: 1.5, most: 2.5, unmeasured: 1.5 });
        finished.iter().for_each(|&(bound, nodes)| history.record(Iteration { bound, nodes }));
        history.forecast(Iteration::default(), 60).round()
    }

    #[test]
    fn an_expected_growth_holds_until_one_is_measured() {
        let mut history = History::new(Growth { least: 1.5, most: 2.5, unmeasured: 1.5 });
        history.expect_growth(2.5);
        history.record(Iteration { bound: 50, nodes: 100 });
        assert_eq!(history.forecast(Iteration::default(), 52), 625.0);
        history.record(Iteration { bound: 52, nodes: 400 });
        assert_eq!(history.forecast(Iteration::default(), 54), 1600.0);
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

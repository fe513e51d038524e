//! A binomial count against its expectation.

/// Of so many `trials`, the successes that were seen and those that chance gives.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) trials: f64,
    pub(super) seen: f64,
    pub(super) expected: f64,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.trials += other.trials;
        self.seen += other.seen;
        self.expected += other.expected;
    }

    /// The share of the room above chance that the successes fill.
    pub(super) fn excess(&self) -> f64 {
        (self.seen - self.expected) / (self.trials - self.expected).max(1e-9)
    }

    /// The log likelihood ratio of the seen share against the expected one.
    pub(super) fn ln_ratio(&self) -> f64 {
        let term = |seen: f64, expected: f64| {
            if seen > 1e-9 { seen * (seen / expected.max(1e-12)).ln() } else { 0.0 }
        };
        term(self.seen, self.expected) + term(self.trials - self.seen, self.trials - self.expected)
    }
}

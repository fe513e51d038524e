//! The test of whether a pair goes together more on one side than on the other.
//!
//! A side's count is taken as Poisson, with the mean `expected + θ · exposure`. Under the null
//! hypothesis both sides have the same θ. What "equally strong" means hangs on the exposure, and
//! each choice alone takes some change of mere sales for a finding:
//!
//! | Exposure | θ is | It also changes when |
//! |---|---|---|
//! | The expected count | The ratio, less 1 | Both items sell more, together as often as not |
//! | The baskets of one item | The share of them that owe the other item to it | The other is out of stock at times |
//! | All baskets | The support beyond chance | Either item sells more |
//!
//! So a side must be the stronger by all four, and the weakest test stands.

use std::ops::{AddAssign, Sub};

use super::customers::{Products, Weights};

/// A pair in some groups.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Side {
    pub(super) count: f64,
    pub(super) expected: f64,
    /// The baskets of either item, and all baskets.
    pub(super) baskets: [f64; 3],
}

/// What a side's mean beyond chance is taken to follow.
#[derive(Clone, Copy)]
enum Exposure {
    Expected,
    /// One of [`Side::baskets`].
    Baskets(usize),
}

impl Exposure {
    /// Those that most often fail come first.
    const ALL: [Self; 4] = [Self::Expected, Self::Baskets(2), Self::Baskets(1), Self::Baskets(0)];

    #[inline]
    fn of(self, side: &Side) -> f64 {
        match self {
            Self::Expected => side.expected,
            Self::Baskets(at) => side.baskets[at],
        }
    }

    /// By how many percent it grows if one of [`Side::baskets`] grows by one percent.
    fn elasticity(self, to: usize) -> f64 {
        match self {
            Self::Expected => [1.0, 1.0, -1.0][to],
            Self::Baskets(at) => (at == to).into(),
        }
    }
}

/// How strictly to test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standard<'a> {
    /// The variance of a count, over its mean.
    pub(super) dispersion: f64,
    /// The stronger side must be this many times as far above its mean as the other. Groups of a
    /// million baskets make any misfit of chance significant.
    pub(super) least_contrast: f64,
    pub(super) customers: Option<&'a Products>,
}

impl Standard<'_> {
    /// The test itself.
    pub(super) const FULL: Self = Self { dispersion: 1.0, least_contrast: 1.25, customers: None };
    /// The screen, which leaves room for the error of rough expected counts.
    pub(super) const LENIENT: Self =
        Self { dispersion: 0.75, least_contrast: 1.1, customers: None };

    /// Half the deviance by which the `strong` side exceeds the `weak` one, if that is above a
    /// `floor`. Its root, times √2, is a standard normal deviate.
    #[inline]
    pub(super) fn evidence(&self, strong: &Side, weak: &Side, floor: f64) -> Option<f64> {
        Exposure::ALL.into_iter().try_fold(f64::INFINITY, |least, exposure| {
            let own = self.evidence_by(exposure, [strong, weak]);
            (own > floor).then(|| least.min(own))
        })
    }

    fn evidence_by(&self, by: Exposure, sides: [&Side; 2]) -> f64 {
        let (counts, expected) = (sides.map(|it| it.count), sides.map(|it| it.expected));
        let exposure = sides.map(|it| by.of(it));
        let means = fitted(counts, expected, exposure);
        let is_marked = counts[0] * means[1] >= self.least_contrast * counts[1] * means[0];
        let unit = self.customers.map_or(self.dispersion, |it| design_effect(it, by, sides, means));

        // The correction for continuity moves half a unit of evidence to the other side.
        let counts = [counts[0] - 0.5 * unit, counts[1] + 0.5 * unit];
        let excess = |side: usize| (counts[side] - expected[side]) / exposure[side];
        if !is_marked || counts[0] <= 0.0 || excess(0) <= excess(1) {
            return 0.0;
        }
        let means = fitted(counts, expected, exposure);
        let deviance = |(count, mean): (f64, f64)| count * (count / mean).ln() - count + mean;
        counts.into_iter().zip(means).map(deviance).sum::<f64>() / unit
    }
}

/// The means of two Poisson counts at the likeliest θ that they share.
#[inline]
fn fitted(counts: [f64; 2], expected: [f64; 2], exposure: [f64; 2]) -> [f64; 2] {
    // With `r` the mean over the exposure, the score is zero where `Σ count / r = Σ exposure`. The
    // two `r` differ by a known gap, so that is a quadratic in the lower one.
    let rates = [expected[0] / exposure[0], expected[1] / exposure[1]];
    let low = usize::from(rates[1] < rates[0]);
    let (gap, whole) = ((rates[0] - rates[1]).abs(), exposure[0] + exposure[1]);
    let half = 0.5 * ((counts[0] + counts[1]) / whole - gap);
    let lower = half + (half * half + counts[low] * gap / whole).sqrt();
    [0, 1].map(|side| exposure[side] * if side == low { lower } else { lower + gap })
}

/// How many baskets are worth one independent basket: the variance of the contrast between the
/// sides as the customers' residuals give it, over that of independent baskets.
fn design_effect(customers: &Products, by: Exposure, sides: [&Side; 2], means: [f64; 2]) -> f64 {
    let contrast = [means[1], -means[0]].map(|it| it / (means[0] + means[1]));
    let weights = [0, 1].map(|side| {
        let (expected, excess) = (sides[side].expected, means[side] - sides[side].expected);
        let slope = |to| expected * Exposure::Expected.elasticity(to) + excess * by.elasticity(to);
        Weights { count: contrast[side], shares: [0, 1, 2].map(|to| -contrast[side] * slope(to)) }
    });
    let independent = sides[0].count * contrast[0].powi(2) + sides[1].count * contrast[1].powi(2);
    // Where one customer makes most of a group's count, the slopes are too rough to cancel that.
    let of_counts = weights.map(|it| Weights { shares: [0.0; 3], ..it });
    (customers.variance(weights).max(customers.variance(of_counts)) / independent).max(1.0)
}

impl AddAssign for Side {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.expected += other.expected;
        self.baskets = [0, 1, 2].map(|at| self.baskets[at] + other.baskets[at]);
    }
}

impl Sub for Side {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let baskets = [0, 1, 2].map(|at| self.baskets[at] - other.baskets[at]);
        Self { count: self.count - other.count, expected: self.expected - other.expected, baskets }
    }
}

#[cfg(test)]
mod tests {
    use cooccur_stats::conditional::normal_tail;
    use cooccur_stats::tails;

    use super::*;

    fn side(count: u32, size: f64) -> Side {
        Side {
            count: count.into(),
            expected: size,
            baskets: [50.0, 70.0, 900.0].map(|it| it * size),
        }
    }

    #[test]
    fn with_proportional_exposures_the_tail_is_near_the_binomial_one() {
        for (total, share) in
            [10, 25, 200].into_iter().flat_map(|it| [(it, 0.5), (it, 0.02), (it, 0.9)])
        {
            for count in 1..=total {
                let exact = tails::binomial(count, total, share);
                let sides = [side(count, share), side(total - count, 1.0 - share)];
                if (1e-12..1e-3).contains(&exact) {
                    let evidence = Standard::FULL.evidence(&sides[0], &sides[1], 0.0).unwrap();
                    let ours = normal_tail((2.0 * evidence).sqrt());
                    assert!(
                        (0.4..5.0).contains(&(ours / exact)),
                        "{count} of {total}: {ours} {exact}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_fit_zeroes_the_score() {
        for (counts, expected) in [([30.0, 4.0], [2.0, 9.0]), ([3.0, 40.0], [50.0, 1.0])] {
            let means = fitted(counts, expected, [100.0, 700.0]);
            let thetas = [(means[0] - expected[0]) / 100.0, (means[1] - expected[1]) / 700.0];
            let score = 100.0 * (counts[0] / means[0] - 1.0) + 700.0 * (counts[1] / means[1] - 1.0);
            assert!((thetas[0] - thetas[1]).abs() < 1e-12 && score.abs() < 1e-9, "{means:?}");
        }
    }
}

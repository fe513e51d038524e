//! Comparing lifts exactly.

use std::cmp::Ordering;

use cooccur_stats::Counts;

/// What a bound in floating point gives away, so that rounding never prunes a rule.
pub(crate) const MARGIN: f64 = 1.0 - 1e-6;

/// Orders the lifts as fractions.
pub(crate) fn compare(a: Counts, b: Counts) -> Ordering {
    cross(a, b).cmp(&cross(b, a))
}

/// The numerator of the lift of `a`, times the denominator of that of `b`.
fn cross(a: Counts, b: Counts) -> u128 {
    [a.both, a.rows, b.lhs, b.rhs].map(u128::from).iter().product()
}

/// The share of a rule's lift that dropping a clause may cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    billionths: u64,
}

impl Tolerance {
    const WHOLE: u64 = 1_000_000_000;

    pub(crate) fn keeping(share: f64) -> Self {
        Self { billionths: ((1.0 - share) * Self::WHOLE as f64).round() as u64 }
    }

    /// Whether `simpler`, with so many clauses `dropped`, keeps enough of the lift of `original`.
    pub(crate) fn allows(self, dropped: usize, simpler: Counts, original: Counts) -> bool {
        let wide = |value: u128, factor: u64| {
            let (low, high) = value.carrying_mul(factor.into(), 0);
            (high, low)
        };
        wide(cross(simpler, original), Self::WHOLE)
            >= wide(cross(original, simpler), self.kept(dropped))
    }

    /// The lift up to which a rule may lose so many clauses, if what is left has `lift`.
    pub(crate) fn reach(self, dropped: usize, lift: f64) -> f64 {
        lift * Self::WHOLE as f64 / self.kept(dropped).max(1) as f64
    }

    fn kept(self, dropped: usize) -> u64 {
        Self::WHOLE.saturating_sub(dropped as u64 * self.billionths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_right_at_the_tolerance_is_allowed_at_any_size() {
        for scale in [1, 4_000_000] {
            let with = |both: u32| {
                let [both, lhs, rhs, rows] = [both, 300, 700, 1000].map(|count| count * scale);
                Counts { both, lhs, rhs, rows }
            };
            let tolerance = Tolerance::keeping(0.98);
            for (dropped, least) in [(1, 294), (2, 288), (3, 282)] {
                assert!(tolerance.allows(dropped, with(least), with(300)));
                assert!(!tolerance.allows(dropped, with(least - 1), with(300)));
            }
        }
    }
}

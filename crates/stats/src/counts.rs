//! The two-by-two table of a rule, and the measures that follow from it.

use crate::tails;

/// The counts behind a rule `lhs => rhs`, from which every measure follows.
///
/// A measure that divides by zero is infinite, or NaN if it is 0/0. Each is one division of exact
/// integers where its formula allows, so that equal fractions give equal values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    /// Rows that hold both sides.
    pub both: u32,
    /// Rows that hold the left side.
    pub lhs: u32,
    /// Rows that hold the right side.
    pub rhs: u32,
    /// All rows.
    pub rows: u32,
}

impl Counts {
    /// The counts of an itemset, which is a rule with nothing on the right.
    #[inline]
    pub fn of_itemset(count: u32, rows: u32) -> Self {
        Self { both: count, lhs: count, rhs: rows, rows }
    }

    /// The counts of a fuzzy rule, from the sums of truth degrees of both sides, the left side and
    /// the right side. One row counts `unit`, which no measure but [`Counts::fisher_p`] notices.
    ///
    /// ```
    /// use cooccur_stats::Counts;
    ///
    /// let counts = Counts::of_sums([0.75, 1.5, 2.0], 3, Counts::finest_unit(3));
    /// assert_eq!((counts.support(), counts.confidence()), (0.25, 0.5));
    /// ```
    #[inline]
    pub fn of_sums(sums: [f64; 3], rows: u32, unit: u32) -> Self {
        let rows = rows * unit;
        let [both, lhs, rhs] = sums.map(|sum| ((sum * f64::from(unit) + 0.5) as u32).min(rows));
        // Rounding must not make the table impossible.
        Self { both: both.clamp(lhs.saturating_sub(rows - rhs), lhs.min(rhs)), lhs, rhs, rows }
    }

    /// The greatest power of ten that one of so many rows can count.
    pub fn finest_unit(rows: u32) -> u32 {
        10_u32.pow((u32::MAX / rows.max(1)).ilog10())
    }

    /// Whether some table has these counts. The measures assume so.
    pub fn is_possible(self) -> bool {
        let [both, lhs, rhs, rows] = self.wide();
        both <= lhs.min(rhs) && lhs + rhs - both <= rows
    }

    /// The share of rows that hold both sides.
    #[inline]
    pub fn support(self) -> f64 {
        f64::from(self.both) / f64::from(self.rows)
    }

    /// The share of the left side's rows that hold the right side.
    #[inline]
    pub fn confidence(self) -> f64 {
        f64::from(self.both) / f64::from(self.lhs)
    }

    /// The share of rows that hold the left side.
    #[inline]
    pub fn coverage(self) -> f64 {
        f64::from(self.lhs) / f64::from(self.rows)
    }

    /// The support as a multiple of what independent sides would have.
    #[inline]
    pub fn lift(self) -> f64 {
        let product = |a: u32, b: u32| (u64::from(a) * u64::from(b)) as f64;
        product(self.both, self.rows) / product(self.lhs, self.rhs)
    }

    /// The support less what independent sides would have.
    pub fn leverage(self) -> f64 {
        ratio(self.excess(), i128::from(self.rows).pow(2))
    }

    /// How much more often the rule would fail if its sides were independent.
    pub fn conviction(self) -> f64 {
        let [both, lhs, rhs, rows] = self.wide();
        ratio(lhs * (rows - rhs), rows * (lhs - both))
    }

    /// Rows with both sides as a share of rows with either.
    pub fn jaccard(self) -> f64 {
        let [both, lhs, rhs, _] = self.wide();
        ratio(both, lhs + rhs - both)
    }

    /// The mean of the confidences of the rule and of its mirror.
    pub fn kulczynski(self) -> f64 {
        let [both, lhs, rhs, _] = self.wide();
        ratio(both * (lhs + rhs), 2 * lhs * rhs)
    }

    /// Zhang's measure, from -1 (exclusion) to 1 (the right side never occurs without the left).
    pub fn zhang(self) -> f64 {
        let [both, lhs, rhs, rows] = self.wide();
        ratio(self.excess(), (both * (rows - lhs)).max(lhs * (rhs - both)))
    }

    /// The share of the doubt about the right side that the left side removes.
    pub fn certainty(self) -> f64 {
        let [_, lhs, rhs, rows] = self.wide();
        ratio(self.excess(), lhs * (rows - rhs))
    }

    /// The odds of the right side with the left, over its odds without.
    pub fn odds_ratio(self) -> f64 {
        let [both, lhs, rhs, rows] = self.wide();
        ratio(both * (rows - lhs - rhs + both), (lhs - both) * (rhs - both))
    }

    /// The correlation of the two sides.
    pub fn phi(self) -> f64 {
        let [_, lhs, rhs, rows] = self.wide();
        let spread = |side: i128| (side * (rows - side)) as f64;
        self.excess() as f64 / (spread(lhs) * spread(rhs)).sqrt()
    }

    /// Fisher's exact test, one-sided: the chance of this overlap or more, given the margins.
    pub fn fisher_p(self) -> f64 {
        // One order of the sides gives a rule and its mirror the same last digits.
        let (rarer, other) = (self.lhs.min(self.rhs), self.lhs.max(self.rhs));
        tails::hypergeometric(self.both, rarer, other, self.rows)
    }

    /// Pearson's χ² test, two-sided and without a continuity correction. It is 1 where a side
    /// holds in all rows or in none.
    ///
    /// ```
    /// let counts = cooccur_stats::Counts { both: 30, lhs: 50, rhs: 50, rows: 100 };
    /// assert!((counts.chi_square_p() - 0.045_500_263_9).abs() < 1e-10); // χ² = 4
    /// ```
    pub fn chi_square_p(self) -> f64 {
        let half = f64::from(self.rows) * self.phi().powi(2) / 2.0;
        if half.is_nan() { 1.0 } else { statrs::function::erf::erfc(half.sqrt()) }
    }

    fn wide(self) -> [i128; 4] {
        [self.both, self.lhs, self.rhs, self.rows].map(i128::from)
    }

    /// The overlap beyond independence, times the number of rows.
    fn excess(self) -> i128 {
        let [both, lhs, rhs, rows] = self.wide();
        both * rows - lhs * rhs
    }
}

fn ratio(numerator: i128, denominator: i128) -> f64 {
    // The processor converts 64 bits itself, and more only by a slow call.
    match (i64::try_from(numerator), i64::try_from(denominator)) {
        (Ok(numerator), Ok(denominator)) => numerator as f64 / denominator as f64,
        _ => wide_ratio(numerator, denominator),
    }
}

#[cold]
#[inline(never)]
fn wide_ratio(numerator: i128, denominator: i128) -> f64 {
    numerator as f64 / denominator as f64
}

/// The least count that makes up at least `share` of `total`, for a share from 0 to 1.
///
/// Rounding the product would get decimal thresholds wrong, since `0.07 * 100.0` exceeds 7.
///
/// ```
/// assert_eq!(cooccur_stats::least_count(0.07, 100), 7);
/// assert_eq!(cooccur_stats::least_count(0.071, 100), 8);
/// ```
#[inline]
pub fn least_count(share: f64, total: u32) -> u32 {
    let below = (share * f64::from(total)) as u32;
    below + u32::from(f64::from(below) / f64::from(total) < share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_match_their_definitions_in_probabilities() {
        let counts = Counts { both: 12, lhs: 20, rhs: 30, rows: 100 };
        let (both, lhs, rhs, confidence) = (0.12, 0.2, 0.3, 0.6);
        let expected = [
            (counts.lift(), confidence / rhs),
            (counts.leverage(), both - lhs * rhs),
            (counts.conviction(), (1.0 - rhs) / (1.0 - confidence)),
            (counts.jaccard(), 12.0 / 38.0),
            (counts.kulczynski(), (0.6 + 0.4) / 2.0),
            (counts.zhang(), (0.6 - 18.0 / 80.0) / 0.6),
            (counts.certainty(), (confidence - rhs) / (1.0 - rhs)),
            (counts.odds_ratio(), (12.0 / 8.0) / (18.0 / 62.0)),
            (counts.phi(), 0.06 / (0.2_f64 * 0.8 * 0.3 * 0.7).sqrt()),
        ];
        for (index, (ours, definition)) in expected.into_iter().enumerate() {
            assert!((ours - definition).abs() < 1e-12, "measure {index}: {ours}");
        }
    }

    #[test]
    fn a_right_side_in_every_row_leaves_measures_undefined() {
        let counts = Counts { both: 2, lhs: 2, rhs: 5, rows: 5 };
        for value in [counts.conviction(), counts.certainty(), counts.phi(), counts.odds_ratio()] {
            assert!(value.is_nan());
        }
        assert_eq!((counts.lift(), counts.leverage(), counts.fisher_p()), (1.0, 0.0, 1.0));
    }

    #[test]
    fn fisher_p_is_the_share_of_all_placements_that_overlap_as_much() {
        let rows = 9;
        for (lhs, rhs) in (0..=rows).flat_map(|lhs| (0..=rows).map(move |rhs| (lhs, rhs))) {
            let placements = (0..1_u32 << rows).filter(|bits| bits.count_ones() == rhs);
            let overlaps: Vec<u32> =
                placements.map(|bits| (bits % (1 << lhs)).count_ones()).collect();
            for both in u32::saturating_sub(lhs + rhs, rows)..=lhs.min(rhs) {
                let as_much = overlaps.iter().filter(|&&overlap| overlap >= both).count();
                let ours = Counts { both, lhs, rhs, rows }.fisher_p();
                assert!((ours - as_much as f64 / overlaps.len() as f64).abs() < 1e-13);
                assert_eq!(ours, Counts { both, lhs: rhs, rhs: lhs, rows }.fisher_p());
            }
        }
    }

    #[test]
    fn every_threshold_in_thousandths_is_exact() {
        for total in 1..400 {
            for thousandths in 0..=1000 {
                let share = f64::from(thousandths) / 1000.0;
                assert_eq!(least_count(share, total), u32::div_ceil(thousandths * total, 1000));
            }
        }
    }
}

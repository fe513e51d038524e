//! Whether a condition does better than each of its parts, beyond what the search explains.
//!
//! A condition is compared with a part by a permutation test: if the rest of the condition did not
//! matter, its rows would be a random sample of the part's. For a value that is Fisher's exact test
//! (Webb, "Discovering significant patterns", 2007).
//!
//! The correction is Bonferroni's, with weights. The level is divided equally among the aims, then
//! among the numbers of columns, then among the sets of so many columns, and then by the shares of
//! the terms. That covers every condition that could be reported, with every cut, so the search
//! may look wherever it likes.

use cooccur_stats::least_count;
use rayon::prelude::*;

use super::Target;
use super::outcome::{Aim, Sums};
use super::terms::{FEWEST_ROWS, TermId, Terms};

pub(super) struct Tests<'a> {
    pub terms: &'a Terms<'a>,
    pub max_len: usize,
    /// The least count of a result.
    pub min_count: u32,
    min_confidence: f64,
    ln_level: f64,
    /// For each number of columns, the logarithm of the share of one set of them.
    ln_by_columns: Vec<f64>,
    factorials: LnFactorials,
}

impl<'a> Tests<'a> {
    pub(super) fn new(
        settings: &Target,
        terms: &'a Terms<'a>,
        max_len: usize,
        aims: usize,
    ) -> Self {
        let (rows, width) = (terms.height(), terms.width());
        let factorials = LnFactorials::up_to(rows.max(width));
        let lengths = max_len.min(width);
        let ln_share = |len| -((aims * lengths) as f64).ln() - factorials.ln_choose(width, len);
        Self {
            terms,
            max_len,
            min_count: settings.min_count.max(least_count(settings.min_support, rows as u32)),
            min_confidence: settings.min_confidence,
            ln_level: settings.max_p.ln(),
            ln_by_columns: (0..=lengths).map(ln_share).collect(),
            factorials,
        }
    }

    /// The logarithm of a condition's share of the level.
    #[inline]
    pub(super) fn ln_share(&self, ids: &[TermId]) -> f64 {
        let (mut columns, mut ln_share) = (0, 0.0);
        for (at, term) in ids.iter().map(|&id| self.terms.get(id)).enumerate() {
            let is_new = ids[..at].iter().all(|&id| self.terms.get(id).variable != term.variable);
            (columns, ln_share) = (columns + usize::from(is_new), ln_share + term.ln_share);
        }
        ln_share + self.ln_by_columns[columns]
    }

    /// The logarithm of the largest uncorrected p-value that passes with this share.
    #[inline]
    pub(super) fn ln_threshold(&self, ln_share: f64) -> f64 {
        self.ln_level + ln_share
    }

    /// Whether a condition with so many `hits` of a value, or any extension of it, could pass.
    ///
    /// At best an extension keeps the hits and loses all other rows, and its share is no larger
    /// than that of these terms on any number of columns.
    pub(super) fn could_pass(
        &self,
        aim: &Aim,
        hits: u64,
        ids: impl Iterator<Item = TermId>,
    ) -> bool {
        let by_columns = self.ln_by_columns[1..].iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let ln_share = by_columns + ids.map(|id| self.terms.get(id).ln_share).sum::<f64>();
        let ways = |all: u64| self.factorials.ln_choose(all as usize, hits as usize);
        hits >= self.min_count.into()
            && ways(aim.all.total) - ways(aim.all.rows.into()) <= self.ln_threshold(ln_share)
    }

    /// Whether a condition reaches the user's bounds.
    #[inline]
    pub(super) fn admits(&self, aim: &Aim, Sums { rows, total }: Sums) -> bool {
        rows as usize >= FEWEST_ROWS
            && match aim.value {
                None => rows >= self.min_count,
                Some(_) => {
                    total >= self.min_count.into()
                        && total as f64 / f64::from(rows) >= self.min_confidence
                }
            }
    }

    /// The logarithm of the p-value of a `condition` against one `part`, from their sums alone.
    /// For a value that is final. For a mean it is the normal approximation, which needs the part's
    /// `scatter`, and [`Self::corrected`] has the last word.
    #[inline]
    pub(super) fn ln_p_from_sums(
        &self,
        aim: &Aim,
        condition: Sums,
        part: Sums,
        scatter: f64,
    ) -> f64 {
        let (rows, all) = (f64::from(condition.rows), f64::from(part.rows));
        let excess = condition.total as f64 * all - part.total as f64 * rows;
        if excess <= 0.0 {
            0.0
        } else if aim.value.is_some() {
            self.factorials.ln_hypergeometric_tail(condition, part)
        } else {
            ln_normal_tail(excess * excess * (all - 1.0) / (all * rows * (all - rows) * scatter))
        }
    }

    /// The logarithm of a condition's corrected p-value, if it passes.
    pub(super) fn corrected(&self, aim: &Aim, ids: &[TermId]) -> Option<f64> {
        let (sums, ln_share) = (aim.sums(&self.terms.rows(ids)), self.ln_share(ids));
        let mut worst = self.admits(aim, sums).then_some(f64::NEG_INFINITY)?;
        // The longest parts are the likeliest to do as well.
        for members in (0..(1_u32 << ids.len()) - 1).rev() {
            let part = (0..ids.len()).filter(|at| members >> at & 1 == 1).map(|at| ids[at]);
            let rows = self.terms.rows(&Vec::from_iter(part));
            worst = worst.max(match aim.value {
                Some(_) => self.ln_p_from_sums(aim, sums, aim.sums(&rows), 0.0),
                None => self.factorials.ln_sample_tail(sums, &aim.histogram(&rows)),
            });
            if worst > self.ln_threshold(ln_share) {
                return None;
            }
        }
        Some(worst - ln_share)
    }
}

/// The logarithm of the normal tail beyond z, given z². It errs upwards, by 10% at z = 3.
#[inline]
pub(super) fn ln_normal_tail(z_squared: f64) -> f64 {
    (-0.5 * (z_squared + (std::f64::consts::TAU * z_squared).ln())).min(0.0)
}

/// A table that makes a test a few look-ups, in logarithms, where no p-value underflows.
struct LnFactorials(Vec<f64>);

impl LnFactorials {
    fn up_to(last: usize) -> Self {
        let all = (0..last + 1).into_par_iter().with_min_len(1 << 12);
        Self(all.map(|n| statrs::function::factorial::ln_factorial(n as u64)).collect())
    }

    #[inline]
    fn ln_choose(&self, all: usize, some: usize) -> f64 {
        self.0[all] - self.0[some] - self.0[all - some]
    }

    /// A bound on the chance that a random sample of `whole` has as many ones as `sample`, which
    /// has more than its share.
    ///
    /// Each further term of the tail is a smaller multiple of the one before. So a geometric series
    /// bounds it, and is within a few percent wherever the tail is small enough to matter.
    #[inline]
    fn ln_hypergeometric_tail(&self, sample: Sums, whole: Sums) -> f64 {
        let (drawn, hits) = (sample.rows as usize, sample.total as usize);
        let (ones, zeros) = (whole.total as usize, whole.rows as usize - whole.total as usize);
        let ln_mass = self.ln_choose(ones, hits) + self.ln_choose(zeros, drawn - hits)
            - self.ln_choose(ones + zeros, drawn);
        let ratio = ((ones - hits) as f64 * (drawn - hits) as f64)
            / ((hits + 1) as f64 * (zeros - (drawn - hits) + 1) as f64);
        if ratio < 1.0 { (ln_mass - (1.0 - ratio).ln()).min(0.0) } else { 0.0 }
    }

    /// A bound on the chance that a random sample from a `histogram` of scores has as high a total
    /// as `sample`. Unlike a t test, it holds in the far tail however skewed the scores are.
    ///
    /// This is Chernoff's bound. Let each row be drawn independently, with log odds `shift + tilt ×
    /// score`. Each sample of the right size and at least this total then has a known least chance,
    /// and all of them together have at most the chance of that size, which limits their number.
    /// That holds for any shift and any tilt from 0, so Newton's method need not converge.
    fn ln_sample_tail(&self, sample: Sums, histogram: &[u32]) -> f64 {
        /// No value of a sum of independent trials has a chance above this over its standard
        /// deviation (Baillon, Cominetti and Vaisman, 2016).
        const PEAK: f64 = 0.4689;
        const STEPS: usize = 50;
        const LONGEST_RISE: f64 = 2.0;
        let all: u32 = histogram.iter().sum();
        let (drawn, mean) = (f64::from(sample.rows), sample.total as f64 / f64::from(sample.rows));
        // With the scores centred on the sample's mean, its total is zero.
        let bins = (0..).zip(histogram).filter(|&(_, &count)| count > 0);
        let bins =
            Vec::from_iter(bins.map(|(score, &count)| (f64::from(score) - mean, f64::from(count))));
        if sample.rows == all || bins.iter().map(|(score, count)| score * count).sum::<f64>() >= 0.0
        {
            return 0.0;
        }
        // The logarithm of the bound on the number of samples, its gradient and its Hessian.
        let at = |[shift, tilt]: [f64; 2]| {
            let (mut value, mut slope, mut bend) = (-shift * drawn, [-drawn, 0.0], [0.0; 3]);
            for &(score, count) in &bins {
                let log_odds = shift + tilt * score;
                let lesser = (-log_odds.abs()).exp();
                let chance = if log_odds > 0.0 { 1.0 } else { lesser } / (1.0 + lesser);
                let variance = count * lesser / (1.0 + lesser).powi(2);
                value += count * (log_odds.max(0.0) + lesser.ln_1p());
                slope = [slope[0] + count * chance, slope[1] + count * chance * score];
                bend = [
                    bend[0] + variance,
                    bend[1] + variance * score,
                    bend[2] + variance * score * score,
                ];
            }
            (value, slope, bend)
        };
        let mut point = [(drawn / (f64::from(all) - drawn)).ln(), 0.0];
        let (mut best, mut stride) = (at(point), 1.0);
        for _ in 0..STEPS {
            let (value, [by_shift, by_tilt], [a, b, c]) = best;
            let step = [b * by_tilt - c * by_shift, b * by_shift - a * by_tilt];
            let step = step.map(|it| it / (a * c - b * b));
            let promise = -(step[0] * by_shift + step[1] * by_tilt);
            if promise.is_nan() || promise < 0.01 {
                break;
            }
            // A long step would leave nearly all rows certain, where the Hessian says nothing.
            let rise = bins.iter().map(|(score, _)| step[0] + step[1] * score).fold(0.0, f64::max);
            let length = stride * (LONGEST_RISE / rise).min(1.0);
            let next = [point[0] + length * step[0], (point[1] + length * step[1]).max(0.0)];
            match at(next) {
                tried if tried.0 < value => (point, best, stride) = (next, tried, 1.0),
                _ => stride /= 4.0,
            }
        }
        let (ln_samples, _, [size_variance, ..]) = best;
        let ln_size_chance = (PEAK / size_variance.sqrt()).min(1.0).ln();
        (ln_samples + ln_size_chance - self.ln_choose(all as usize, sample.rows as usize)).min(0.0)
    }
}

#[cfg(test)]
mod tests {
    use cooccur_patterns::Counts;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_bound_on_fishers_test_is_safe_and_close(
            (both, only_lhs, only_rhs, neither) in (1..200_u32, 0..200_u32, 0..200_u32, 1..900_u32),
        ) {
            prop_assume!(both * neither > only_lhs * only_rhs);
            let (lhs, rhs) = (both + only_lhs, both + only_rhs);
            let rows = lhs + only_rhs + neither;
            let exact = Counts { both, lhs, rhs, rows }.fisher_p().ln();
            let [sample, whole] = [(lhs, both), (rows, rhs)].map(|(rows, total)| Sums { rows, total: total.into() });
            let bound = LnFactorials::up_to(1500).ln_hypergeometric_tail(sample, whole);
            prop_assume!(exact > -700.0);
            prop_assert!(bound >= exact - 1e-8 && (exact > -7.0 || bound < exact + 0.1));
        }

        #[test]
        fn the_bound_for_means_holds_against_all_samples(
            scores in prop::collection::vec(prop_oneof![3 => 0..3_usize, 1 => 0..64_usize], 4..40),
            share in 0.0..1.0,
        ) {
            let drawn = 1 + (share * (scores.len() - 1) as f64) as usize;
            // The number of samples of each size and total.
            let mut ways = vec![vec![0.0; 64 * drawn]; drawn + 1];
            ways[0][0] = 1.0;
            let mut histogram = [0; 64];
            for &score in &scores {
                histogram[score] += 1;
                for size in (1..=drawn).rev() {
                    for total in score..64 * drawn {
                        ways[size][total] += ways[size - 1][total - score];
                    }
                }
            }
            let (factorials, all) = (LnFactorials::up_to(40), ways[drawn].iter().sum::<f64>());
            let mut as_high = 0.0;
            for (total, &count) in ways[drawn].iter().enumerate().rev().filter(|it| *it.1 > 0.0) {
                as_high += count;
                let sample = Sums { rows: drawn as u32, total: total as u64 };
                let (bound, exact) = (factorials.ln_sample_tail(sample, &histogram), f64::ln(as_high / all));
                prop_assert!(bound >= exact - 1e-9 && bound < exact / 2.0 + 4.0, "{bound} against {exact}");
            }
        }
    }
}

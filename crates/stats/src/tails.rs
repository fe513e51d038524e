//! Upper tails `P(X >= x)` of count distributions, accurate however small they are.
//!
//! Each starts from the probability of `x` and adds its neighbours' by their ratios. In a far
//! tail, where the miners work, that takes a handful of terms.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use statrs::function::factorial;

/// The chance of at least `x` successes in `trials`, each with the given `chance`.
pub fn binomial(x: u32, trials: u32, chance: f64) -> f64 {
    if x > trials || (chance <= 0.0 && x > 0) {
        return 0.0;
    }
    if x == 0 || chance >= 1.0 {
        return 1.0;
    }
    let (n, odds) = (f64::from(trials), chance / (1.0 - chance));
    let ln_mass = ln_choose(trials.into(), x.into()) + f64::from(x) * odds.ln();
    upper_tail(x, ln_mass + n * (-chance).ln_1p(), |i| odds * (n - i) / (i + 1.0))
}

/// The chance of at least `x` under a Poisson distribution with a positive `mean`.
pub fn poisson(x: u32, mean: f64) -> f64 {
    let ln_mass = f64::from(x) * mean.ln() - mean - ln_factorial(x.into());
    upper_tail(x, ln_mass, |i| mean / (i + 1.0))
}

/// The chance of at least `x` under a negative binomial with a whole, positive `shape`.
pub fn negative_binomial(x: u32, shape: u32, mean: f64) -> f64 {
    if mean <= 0.0 {
        return f64::from(x == 0);
    }
    let k = f64::from(shape);
    let decay = mean / (mean + k);
    let ways = ln_choose(u64::from(x) + u64::from(shape) - 1, x.into());
    let ln_mass = ways + f64::from(x) * decay.ln() - k * (mean / k).ln_1p();
    upper_tail(x, ln_mass, |i| decay * (i + k) / (i + 1.0))
}

/// The chance that random subsets of `total` things, of sizes `left` and `right`, share at least
/// `x`. That must be a possible overlap.
pub fn hypergeometric(x: u32, left: u32, right: u32, total: u32) -> f64 {
    let [shared, left, right, total] = [x, left, right, total].map(u64::from);
    if x == 0 || shared + total <= left + right {
        return 1.0;
    }
    let ln_mass =
        ln_choose(left, shared) + ln_choose(total - left, right - shared) - ln_choose(total, right);
    let [left, right, total] = [left, right, total].map(|count| count as f64);
    upper_tail(x, ln_mass, |i| {
        (left - i) * (right - i) / ((i + 1.0) * (total - left - right + i + 1.0))
    })
}

/// An overlap below which every [`hypergeometric`] tail is above `limit`, for these sizes and any
/// larger subsets. It takes no logarithm, and says 0 where the expected overlap is large.
#[inline]
pub fn hypergeometric_floor(left: u32, right: u32, total: u32, limit: f64) -> u32 {
    const LARGEST_MEAN: f64 = 30.0;
    let [left, right, total] = [left, right, total].map(f64::from);
    let neither = total - left - right;
    let odds = left * right / neither;
    if !(0.0..=LARGEST_MEAN).contains(&odds) {
        return 0;
    }
    // A tail is at least its first term. `mass` is never above that term, as each of the factors
    // of the chance of no overlap is at least `exp(-left / neither)`.
    let (mut overlap, mut mass, mut floor) = (0.0, (-odds).exp(), 0.0);
    while mass > limit || overlap < odds {
        floor = if mass > limit { overlap + 1.0 } else { floor };
        mass *=
            (left - overlap) * (right - overlap) / ((overlap + 1.0) * (neither + overlap + 1.0));
        overlap += 1.0;
    }
    floor as u32
}

/// `ratio(i)` is `P(X = i + 1) / P(X = i)`, and must not grow with `i`.
#[inline]
fn upper_tail(x: u32, ln_mass: f64, ratio: impl Fn(f64) -> f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-16;
    let mut at = f64::from(x);
    let (mut term, mut sum) = (1.0, 0.0);
    if ratio(at) < 1.0 {
        while term > NEGLIGIBLE * sum {
            sum += term;
            term *= ratio(at);
            at += 1.0;
        }
        return (ln_mass.exp() * sum).min(1.0);
    }
    // Left of the mode the tail is large, and the terms below `x` are the ones that fall.
    while at > 0.0 && term > NEGLIGIBLE * sum {
        at -= 1.0;
        term /= ratio(at);
        sum += term;
    }
    1.0 - ln_mass.exp() * sum
}

fn ln_choose(n: u64, k: u64) -> f64 {
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

/// Several times faster than the log-gamma function, which would dominate a tail's cost.
#[inline]
fn ln_factorial(n: u64) -> f64 {
    static SMALL: LazyLock<[f64; 1024]> =
        LazyLock::new(|| std::array::from_fn(|n| factorial::ln_factorial(n as u64)));
    SMALL.get(n as usize).copied().unwrap_or_else(|| {
        let n = n as f64;
        let stirling = (n + 0.5) * n.ln() - n + 0.5 * TAU.ln();
        stirling + (1.0 / 12.0 - 1.0 / (360.0 * n * n)) / n
    })
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete, Hypergeometric, NegativeBinomial, Poisson};

    use super::*;

    fn assert_sums(ours: f64, x: u32, last: u64, ln_mass: impl Fn(u64) -> f64) {
        let summed: f64 = (u64::from(x)..=last).map(|i| ln_mass(i).exp()).sum();
        assert!((ours - summed).abs() <= 1e-9 * summed + 1e-300, "at {x}: {ours} against {summed}");
    }

    #[test]
    fn tails_equal_the_sums_of_their_masses() {
        for x in [0, 1, 2, 7, 29, 30, 31, 60, 150, 300] {
            let reference = Binomial::new(0.015, 2000).unwrap();
            assert_sums(binomial(x, 2000, 0.015), x, 2000, |i| reference.ln_pmf(i));
            let reference = Poisson::new(30.0).unwrap();
            assert_sums(poisson(x, 30.0), x, 2000, |i| reference.ln_pmf(i));
            let reference = Hypergeometric::new(9835, 300, 1000).unwrap();
            assert_sums(hypergeometric(x, 300, 1000, 9835), x, 300, |i| reference.ln_pmf(i));
            for shape in [1, 2, 40, 5000] {
                let k = f64::from(shape);
                let reference = NegativeBinomial::new(k, k / (k + 30.0)).unwrap();
                assert_sums(negative_binomial(x, shape, 30.0), x, 4000, |i| reference.ln_pmf(i));
            }
        }
    }

    #[test]
    fn no_overlap_under_the_floor_is_significant_and_the_floor_is_near() {
        let sizes = [1, 2, 5, 40, 300, 700];
        for (left, right) in sizes.into_iter().flat_map(|left| sizes.map(|right| (left, right))) {
            for (total, limit) in [(700, 1e-3), (1000, 0.4), (9000, 1e-6), (90_000, 1e-20)] {
                let floor = hypergeometric_floor(left, right, total, limit);
                let fails = |&x: &u32| hypergeometric(x, left, right, total) > limit;
                let least = (0..=left.min(right)).take_while(fails).count() as u32;
                assert!(floor <= least && (total < 90_000 || floor + 1 >= least), "{left} {right}");
            }
        }
    }

    #[test]
    fn the_centre_of_a_huge_distribution_is_right() {
        let above = binomial(1_000_001, 2_000_001, 0.5);
        assert!((above - 0.5).abs() < 1e-7, "{above}");
    }
}

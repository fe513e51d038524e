//! The conditional test: do more of a known number of successes fall inside a set of trials than
//! the trials' weights explain?
//!
//! Each trial succeeds with odds `x · w`, where its weight `w` is known and the scale `x` is not.
//! Given the number of successes, `x` drops out, and the number inside has a distribution of its
//! own. With equal weights that is the hypergeometric one, and the test is Fisher's. Each stratum
//! has its own scale and its own number of successes.
//!
//! The tails are Skovgaard's double saddlepoint approximation, corrected for continuity. Its
//! relative error is a few percent however small the tail is, and about 15% at the most extreme count.

mod class;

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;

pub use self::class::{Class, scale_for};
use self::class::{LARGEST_SCALE, LAST_STEP, MOST_STEPS, Moments, solve, trials};

/// So near the mean, the saddlepoint's correction is all rounding error, and is left out.
const CENTRE: f64 = 0.1;

/// Trials that share a scale.
#[derive(Clone, Copy, Debug)]
pub struct Stratum<'a> {
    /// The trials whose successes are tested.
    pub inside: &'a [Class],
    /// All other trials.
    pub outside: &'a [Class],
    /// The successes of both together.
    pub successes: u32,
    /// Where the search for the scale starts. A good guess only saves time.
    pub guess: f64,
}

/// The distribution of the successes inside, given each stratum's successes.
///
/// ```
/// use cooccur_stats::conditional::{Class, Conditional, Stratum};
///
/// // Of 30 successes, 12 fell on 100 trials that have twice the odds of the other 1,800.
/// let inside = &[Class { trials: 100.0, weight: 2.0 }];
/// let outside = &[Class { trials: 1800.0, weight: 1.0 }];
/// let test = Conditional::new([Stratum { inside, outside, successes: 30, guess: 1.0 }]);
/// assert!((test.mean() - 3.0).abs() < 0.1);
/// assert!(test.at_least(12) < 1e-4);
/// ```
#[derive(Clone, Debug)]
pub struct Conditional<'a> {
    strata: Vec<Fitted<'a>>,
    /// The fewest and the most successes that can be inside.
    fewest: f64,
    most: f64,
    mean: f64,
    variance: f64,
}

/// A stratum at the scale that gives its successes.
#[derive(Clone, Copy, Debug)]
struct Fitted<'a> {
    inside: &'a [Class],
    outside: &'a [Class],
    successes: f64,
    trials: [f64; 2],
    fit: Fit,
}

/// A scale, and the moments that it gives inside and outside.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    scale: f64,
    inside: Moments,
    outside: Moments,
}

impl Fit {
    fn total_variance(&self) -> f64 {
        (self.inside.variance + self.outside.variance).max(f64::MIN_POSITIVE)
    }

    /// The moments inside, given the total.
    fn conditional(&self) -> Moments {
        let variance = self.inside.variance * self.outside.variance / self.total_variance();
        Moments { variance, ..self.inside }
    }
}

impl Fitted<'_> {
    /// The fewest and the most successes that can be inside.
    fn range(&self) -> (f64, f64) {
        let most = self.successes.min(self.trials[0]);
        ((self.successes - self.trials[1]).clamp(0.0, most), most)
    }

    fn is_forced(&self) -> bool {
        let (fewest, most) = self.range();
        fewest == most
    }

    /// The fit to the successes if the odds inside are multiplied by `tilt`.
    #[inline]
    fn tilted(&self, tilt: f64, guess: f64) -> Fit {
        let mut fit = Fit::default();
        let (scale, all) = solve(self.successes, self.trials[0] + self.trials[1], guess, |scale| {
            fit.inside = Moments::of(self.inside, scale * tilt);
            fit.outside = Moments::of(self.outside, scale);
            fit.inside + fit.outside
        });
        // The last step shares out what was still missing, in proportion to the variances.
        fit.inside.mean += (self.successes - all.mean) * fit.inside.variance / fit.total_variance();
        Fit { scale, ..fit }
    }

    /// The log of the likelihood ratio between a tilted fit and the plain one, for data that has
    /// no success inside.
    fn log_ratio(&self, tilt: f64, scale: f64) -> f64 {
        let side = |classes: &[Class], new: f64| -> f64 {
            let ratio = |weight: f64| ln_ratio(1.0 + new * weight, 1.0 + self.fit.scale * weight);
            classes.iter().map(|class| class.trials * ratio(class.weight)).sum()
        };
        self.successes * (scale / self.fit.scale).ln()
            - side(self.inside, scale * tilt)
            - side(self.outside, scale)
    }
}

impl<'a> Conditional<'a> {
    /// Fits each stratum's scale to its successes.
    pub fn new(strata: impl IntoIterator<Item = Stratum<'a>>) -> Self {
        let (mut fewest, mut most, mut sum) = (0.0, 0.0, Moments::default());
        let fitted = |Stratum { inside, outside, successes, guess }| {
            let (successes, trials) = (f64::from(successes), [inside, outside].map(trials));
            let mut stratum = Fitted { inside, outside, successes, trials, fit: Fit::default() };
            stratum.fit = stratum.tilted(1.0, guess);
            let range = stratum.range();
            let forced = Moments { mean: range.1, variance: 0.0 };
            sum = sum + if stratum.is_forced() { forced } else { stratum.fit.conditional() };
            (fewest, most) = (fewest + range.0, most + range.1);
            stratum
        };
        let strata = strata.into_iter().map(fitted).collect();
        Self { strata, fewest, most, mean: sum.mean.clamp(fewest, most), variance: sum.variance }
    }

    /// The expected number of successes inside.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The variance of that number.
    pub fn variance(&self) -> f64 {
        self.variance
    }

    /// The most successes that can be inside.
    pub fn most(&self) -> u32 {
        self.most as u32
    }

    /// Each stratum's scale.
    pub fn scales(&self) -> impl ExactSizeIterator<Item = f64> {
        self.strata.iter().map(|stratum| stratum.fit.scale)
    }

    /// The chance of at least `count` successes inside.
    pub fn at_least(&self, count: u32) -> f64 {
        match f64::from(count) {
            count if count <= self.fewest => 1.0,
            count if count > self.most => 0.0,
            count => normal_tail(self.deviate(count - 0.5)),
        }
    }

    /// The chance of at most `count` successes inside.
    pub fn at_most(&self, count: u32) -> f64 {
        match f64::from(count) {
            count if count >= self.most => 1.0,
            count if count < self.fewest => 0.0,
            count => normal_tail(-self.deviate(count + 0.5)),
        }
    }

    /// The chance of at least `count` under a normal distribution of the same mean and variance,
    /// which is the score test. It costs next to nothing, and is too small for rare successes.
    pub fn score_test(&self, count: u32) -> f64 {
        match f64::from(count) {
            count if count <= self.fewest || self.variance <= 0.0 => 1.0,
            count => normal_tail((count - self.mean) / self.variance.sqrt()),
        }
    }

    /// The strata in which the successes inside can vary.
    fn free(&self) -> impl Iterator<Item = &Fitted<'a>> {
        self.strata.iter().filter(|stratum| !stratum.is_forced())
    }

    /// The standard normal deviate with the tail that lies beyond `count`, which is no whole number.
    fn deviate(&self, count: f64) -> f64 {
        let forced = self.strata.iter().filter(|it| it.is_forced()).map(|it| it.range().1);
        let target = count - forced.sum::<f64>();
        let (mut log_ratio, mut variance, mut shrinkage) = (0.0, 0.0, 0.0);
        let mut add = |stratum: &Fitted<'_>, tilt: f64, fit: &Fit| {
            log_ratio += stratum.log_ratio(tilt, fit.scale);
            variance += fit.conditional().variance;
            shrinkage += (fit.total_variance() / stratum.fit.total_variance()).ln();
        };
        let tilt = match (self.free().next(), self.free().nth(1)) {
            (Some(only), None) => {
                let (tilt, fit) = split(only, target);
                add(only, tilt, &fit);
                tilt
            }
            _ => {
                let (tilt, fits) = self.common_tilt(target);
                self.free().zip(&fits).for_each(|(stratum, fit)| add(stratum, tilt, fit));
                tilt
            }
        };

        // `root` is the signed root of the likelihood ratio statistic, and `wald` the estimate of
        // the log odds ratio in standard errors. The more they differ, the more skewed the count.
        let root = (2.0 * (target * tilt.ln() + log_ratio)).max(0.0).sqrt();
        let wald = (tilt.sqrt() - tilt.sqrt().recip()).abs() * variance.sqrt();
        let correction = (wald / root).ln() + 0.5 * shrinkage;
        let is_corrected = root > CENTRE && correction.is_finite();
        (tilt - 1.0).signum() * (root + if is_corrected { correction / root } else { 0.0 })
    }

    /// The odds ratio at which the free strata expect `target` successes inside, and their fits.
    fn common_tilt(&self, target: f64) -> (f64, Vec<Fit>) {
        let mut fits: Vec<Fit> = self.free().map(|stratum| stratum.fit).collect();
        let ranges = self.free().map(Fitted::range);
        let (fewest, most) = ranges.fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        let (mut low, mut tilt, mut high) = (LARGEST_SCALE.recip(), 1.0, LARGEST_SCALE);
        for _ in 0..MOST_STEPS {
            let sum = fits.iter().fold(Moments::default(), |sum, fit| sum + fit.conditional());
            let step =
                Moments { mean: sum.mean - fewest, ..sum }.step(target - fewest, most - fewest);
            if (step - 1.0).abs() <= LAST_STEP || high <= low * (1.0 + LAST_STEP) {
                break;
            }
            // The scales move too, so a step can overshoot here.
            *(if step > 1.0 { &mut low } else { &mut high }) = tilt;
            let next = Some(tilt * step).filter(|&next| low < next && next < high);
            let step = next.unwrap_or((low * high).sqrt()) / tilt;
            tilt *= step;
            for (stratum, fit) in self.free().zip(&mut fits) {
                let share = fit.inside.variance / fit.total_variance();
                *fit = stratum.tilted(tilt, fit.scale / (1.0 + share * (step - 1.0)));
            }
        }
        (tilt, fits)
    }
}

/// [`Conditional::common_tilt`] for one stratum, whose two sides can then be fitted apart.
fn split(stratum: &Fitted<'_>, target: f64) -> (f64, Fit) {
    let side = |classes: &[Class], target: f64, trials: f64, plain: Moments| {
        let guess = stratum.fit.scale * plain.step(target, trials);
        solve(target, trials, guess, |scale| Moments::of(classes, scale))
    };
    let Fitted { successes, trials, fit, .. } = *stratum;
    let (tilted, inside) = side(stratum.inside, target, trials[0], fit.inside);
    let (scale, outside) = side(stratum.outside, successes - target, trials[1], fit.outside);
    (tilted / scale, Fit { scale, inside, outside })
}

/// `ln(a / b)`. Most ratios are near 1, where the series of `2 artanh z` is far quicker.
#[inline]
fn ln_ratio(a: f64, b: f64) -> f64 {
    const NEAR: f64 = 1.0 / 32.0;
    let z = (a - b) / (a + b);
    if z.abs() > NEAR {
        return (a / b).ln();
    }
    let terms = [1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0, 1.0];
    2.0 * z * terms.into_iter().fold(0.0, |sum, term| sum * z * z + term)
}

/// The chance that a standard normal variable is above `deviate`.
pub fn normal_tail(deviate: f64) -> f64 {
    0.5 * erfc(deviate / SQRT_2)
}

#[cfg(test)]
mod tests;

//! Trials whose odds are a weight of their own times a scale that all share.

/// Keeps the products of scales and weights finite.
pub(super) const LARGEST_SCALE: f64 = 1e60;
/// A scale is found when a step changes it by less than this share. That step is still taken, and
/// leaves an error of about its square.
pub(super) const LAST_STEP: f64 = 1e-4;
pub(super) const MOST_STEPS: usize = 200;

/// Independent trials with equal odds of success: their weight times a scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Class {
    /// The number of trials.
    pub trials: f64,
    /// Above 0.
    pub weight: f64,
}

/// The scale at which the trials have so many `successes` on average. The search starts at `guess`.
///
/// No finite scale makes every trial succeed; the answer to that is 10⁶⁰, and to none 10⁻⁶⁰.
///
/// ```
/// use cooccur_stats::conditional::{Class, scale_for};
///
/// // One in five is odds of 1/4.
/// let scale = scale_for(&[Class { trials: 10.0, weight: 0.5 }], 2.0, 1.0);
/// assert!((scale - 0.5).abs() < 1e-12);
/// ```
pub fn scale_for(classes: &[Class], successes: f64, guess: f64) -> f64 {
    solve(successes, trials(classes), guess, |scale| Moments::of(classes, scale)).0
}

pub(super) fn trials(classes: &[Class]) -> f64 {
    classes.iter().map(|class| class.trials).sum()
}

/// The mean and the variance of a number of successes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub(super) mean: f64,
    /// Also the slope of the mean against the logarithm of the scale.
    pub(super) variance: f64,
}

impl Moments {
    #[inline]
    pub(super) fn of(classes: &[Class], scale: f64) -> Self {
        classes.iter().fold(Self::default(), |sum, class| {
            let odds = scale * class.weight;
            let failure = 1.0 / (1.0 + odds);
            let mean = class.trials * odds * failure;
            sum + Self { mean, variance: mean * failure }
        })
    }

    /// The factor on the scale that brings the mean towards `target`, out of `trials`.
    ///
    /// This is Newton's step for the reciprocal of the failures if the scale must grow, and of the
    /// successes if it must shrink. Both are concave, so the step never overshoots, and for one
    /// class they are linear, so it is exact.
    #[inline]
    pub(super) fn step(self, target: f64, trials: f64) -> f64 {
        const LONGEST: f64 = 1e6;
        let miss = (target - self.mean).abs() / self.variance.max(f64::MIN_POSITIVE);
        match target > self.mean {
            true => (1.0 + miss * (trials - self.mean) / (trials - target)).min(LONGEST),
            false => (1.0 + miss * self.mean / target).min(LONGEST).recip(),
        }
    }
}

impl std::ops::Add for Moments {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance }
    }
}

/// The scale at which the mean of `moments` is `target`, and the moments before the last step.
#[inline]
pub(super) fn solve(
    target: f64,
    trials: f64,
    guess: f64,
    mut moments: impl FnMut(f64) -> Moments,
) -> (f64, Moments) {
    let bounded = |scale: f64| scale.clamp(LARGEST_SCALE.recip(), LARGEST_SCALE);
    if target <= 0.0 || target >= trials {
        let scale = bounded(if target <= 0.0 { 0.0 } else { f64::INFINITY });
        return (scale, moments(scale));
    }
    let (mut scale, mut last) = (bounded(guess), Moments::default());
    for _ in 0..MOST_STEPS {
        last = moments(scale);
        let before = scale;
        scale = bounded(scale * last.step(target, trials));
        if (scale - before).abs() <= LAST_STEP * before {
            break;
        }
    }
    (scale, last)
}

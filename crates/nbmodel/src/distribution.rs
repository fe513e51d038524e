//! The negative binomial as item counts show it: without its zeros.

use statrs::function::beta::beta_reg;
use statrs::function::gamma::ln_gamma;

use crate::FitError;
use crate::histogram::{Bar, Histogram};

/// A negative binomial of shape `k`, given a positive count. `mean` includes the zeros.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ZeroTruncated {
    pub(crate) k: f64,
    pub(crate) mean: f64,
}

impl ZeroTruncated {
    fn ln_unseen(self) -> f64 {
        -self.k * (self.mean / self.k).ln_1p()
    }

    /// The chance that an item occurs at all.
    pub(crate) fn seen(self) -> f64 {
        -self.ln_unseen().exp_m1()
    }

    /// How many items stay unseen when `observed` are seen.
    pub(crate) fn zero_class(self, observed: u32) -> Result<u32, FitError> {
        let unseen = (f64::from(observed) * self.ln_unseen().exp() / self.seen()).round_ties_even();
        let fits = unseen <= f64::from(u32::MAX - observed);
        if fits { Ok(unseen as u32) } else { Err(FitError::TooSkewed) }
    }

    pub(crate) fn ln_mass(self, count: u32) -> f64 {
        let (k, count) = (self.k, f64::from(count));
        let ways = ln_gamma(count + k) - ln_gamma(k) - ln_gamma(count + 1.0);
        ways - count * (k / self.mean).ln_1p() + self.ln_unseen() - self.seen().ln()
    }

    /// The chance of a count higher than `count`.
    pub(crate) fn above(self, count: u32) -> f64 {
        let decay = self.mean / (self.mean + self.k);
        (beta_reg(f64::from(count) + 1.0, self.k, decay) / self.seen()).min(1.0)
    }

    /// The smallest count that at least `share` of the items stay within.
    pub(crate) fn quantile(self, share: f64) -> u32 {
        let (mut low, mut high) = (1, u32::MAX);
        while low < high {
            let middle = low.midpoint(high);
            if self.above(middle) <= 1.0 - share {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }

    pub(crate) fn log_likelihood(self, counts: &Histogram) -> f64 {
        let of_bar = |bar: &Bar| f64::from(bar.items) * self.ln_mass(bar.count);
        counts.bars().iter().map(of_bar).sum()
    }
}

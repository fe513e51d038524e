//! Checking the settings, and fitting with them.

use crate::histogram::Histogram;
use crate::{Fit, FitError, NbFit, NbModelError, Trim};

impl NbFit {
    /// Fails if a setting is out of range.
    pub fn check(self) -> Result<CheckedNbFit, NbModelError> {
        if matches!(self.trim, Trim::Share(share) if !(0.0..1.0).contains(&share)) {
            return Err(NbModelError::new("trim", Trim::RANGE, self.trim));
        }
        if !(4..=1000).contains(&self.bins) {
            return Err(NbModelError::new("bins", "from 4 to 1000", self.bins));
        }
        Ok(CheckedNbFit(self))
    }
}

/// Settings that are ready to fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheckedNbFit(NbFit);

impl CheckedNbFit {
    /// Fits the number of baskets that hold each item, in any order. Zeros are ignored: how many
    /// items never occur is part of the estimate.
    pub fn fit(&self, item_counts: &[u32]) -> Result<Fit, FitError> {
        let counts = Histogram::new(item_counts);
        let fit = |trim: f64| Fit::new(&counts, trim, self.0);
        match self.0.trim {
            Trim::Share(share) => fit(share),
            Trim::Auto => {
                (1..=20).map(|percent| fit(f64::from(percent) / 100.0)).fold(fit(0.0), better)
            }
        }
    }
}

/// The first, unless the second tests better.
fn better(first: Result<Fit, FitError>, second: Result<Fit, FitError>) -> Result<Fit, FitError> {
    // The p-values of very poor fits are all 0, and then the statistic decides.
    let merit = |fit: &Result<Fit, FitError>| {
        let test = fit.as_ref().ok()?.test.as_ref();
        Some(test.map(|test| (test.p_value, -test.statistic / f64::from(test.degrees_of_freedom))))
    };
    if merit(&second) > merit(&first) { second } else { first }
}

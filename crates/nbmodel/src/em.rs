//! The method of moments, with expectation maximisation for the items that were never seen.

use serde::Serialize;

use crate::FitError;
use crate::distribution::ZeroTruncated;
use crate::histogram::Histogram;

/// The original's, on which its published figures depend.
const TOLERANCE: f64 = 1e-4;
const MAX_ITERATIONS: usize = 100_000;

/// The estimates after one iteration of EM.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EmStep {
    /// The number of items that never occur.
    pub zero_class: u32,
    /// The shape.
    pub k: f64,
    /// The mean count, unseen items included.
    pub mean: f64,
}

/// Every iteration; the last is the estimate.
pub(crate) fn iterate(counts: &Histogram) -> Result<Vec<EmStep>, FitError> {
    let (observed, sum, squares) = (counts.items(), counts.power_sum(1), counts.power_sum(2));
    let moments = |zero_class: u32| {
        let n = u128::from(observed) + u128::from(zero_class);
        // `n (n - 1) (variance - mean)`, in integers so that equality is seen as such.
        let excess = (n * squares - sum * sum).saturating_sub(sum * (n - 1));
        if excess == 0 {
            return Err(counts.too_even());
        }
        let mean = sum as f64 / n as f64;
        Ok(EmStep { zero_class, k: mean * mean * (n * (n - 1)) as f64 / excess as f64, mean })
    };

    let mut last = moments(counts.items_between(1, 1))?;
    let mut trace = Vec::new();
    while trace.len() < MAX_ITERATIONS {
        let step = moments(ZeroTruncated { k: last.k, mean: last.mean }.zero_class(observed)?)?;
        trace.push(step);
        if (step.k - last.k).abs() <= TOLERANCE {
            return Ok(trace);
        }
        last = step;
    }
    Err(FitError::TooSkewed)
}

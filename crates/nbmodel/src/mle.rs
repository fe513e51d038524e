//! Maximum likelihood for the zero-truncated negative binomial.
//!
//! For a given shape, the likeliest mean is the one that gives the seen items their observed mean.
//! That leaves a search in one dimension, which needs no starting point.

use argmin::core::{CostFunction, Error, Executor, State};
use argmin::solver::brent::{BrentOpt, BrentRoot};

use crate::FitError;
use crate::distribution::ZeroTruncated;
use crate::histogram::Histogram;

/// Beyond these shapes the distribution cannot be told from its limits, the logarithmic series and
/// the Poisson.
const SHAPES: [f64; 2] = [1e-5, 1e5];
const MAX_ITERATIONS: u64 = 200;

pub(crate) fn maximise(counts: &Histogram) -> Result<ZeroTruncated, FitError> {
    if counts.bars().len() < 2 {
        return Err(counts.too_even());
    }
    let search = || {
        let [least, most] = SHAPES.map(f64::ln);
        let run = Executor::new(Profile(counts), BrentOpt::new(least, most))
            .configure(|state| state.max_iters(MAX_ITERATIONS))
            .run()?;
        let ln_k = run.state.get_best_param().ok_or(Error::msg("no finite likelihood"))?;
        likeliest_of_shape(ln_k.exp(), counts.mean())
    };
    // The likelihood flattens towards both limits, so the search may stop a little short of one.
    match search() {
        Ok(best) if best.k > SHAPES[1] / 10.0 => Err(counts.too_even()),
        Ok(best) if best.k > SHAPES[0] * 10.0 => Ok(best),
        _ => Err(FitError::TooSkewed),
    }
}

/// The negated log-likelihood at the logarithm of a shape.
struct Profile<'a>(&'a Histogram);

impl CostFunction for Profile<'_> {
    type Param = f64;
    type Output = f64;

    fn cost(&self, ln_k: &f64) -> Result<f64, Error> {
        Ok(-likeliest_of_shape(ln_k.exp(), self.0.mean())?.log_likelihood(self.0))
    }
}

fn likeliest_of_shape(k: f64, seen_mean: f64) -> Result<ZeroTruncated, Error> {
    // The mean of the seen items falls to 1 as the mean of all falls to 0.
    let solver = BrentRoot::new(-60.0, (2.0 * seen_mean).ln(), 1e-13);
    let run = Executor::new(MeanGap { k, seen_mean }, solver)
        .configure(|state| state.max_iters(MAX_ITERATIONS))
        .run()?;
    let ln_mean = run.state.get_param().ok_or(Error::msg("no root"))?;
    Ok(ZeroTruncated { k, mean: ln_mean.exp() })
}

/// How far the seen items' mean is from the observed one, at the logarithm of a mean of all items.
struct MeanGap {
    k: f64,
    seen_mean: f64,
}

impl CostFunction for MeanGap {
    type Param = f64;
    type Output = f64;

    fn cost(&self, ln_mean: &f64) -> Result<f64, Error> {
        let seen = ZeroTruncated { k: self.k, mean: ln_mean.exp() }.seen();
        Ok(ln_mean - (seen * self.seen_mean).ln())
    }
}

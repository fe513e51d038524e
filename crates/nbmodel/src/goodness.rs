//! Chi-square tests of a fit.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::distribution::ZeroTruncated;
use crate::histogram::Histogram;

/// The usual condition for the statistic to follow the chi-square distribution.
const LEAST_EXPECTED: f64 = 5.0;

/// Pearson's test of observed against expected numbers of items.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChiSquare {
    /// X².
    pub statistic: f64,
    /// Its degrees of freedom.
    pub degrees_of_freedom: u32,
    /// The chance of so large a statistic if the model is right.
    pub p_value: f64,
    /// What was compared, by ascending count.
    pub classes: Vec<Bin>,
}

/// The items whose counts lie in one range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    /// The lowest count.
    pub first: u32,
    /// The highest count, or `None` if there is no bound.
    pub last: Option<u32>,
    /// The number of such items in the data.
    pub observed: u32,
    /// The number under the model.
    pub expected: f64,
}

impl ChiSquare {
    /// Over all items, in about `bins` equally likely classes.
    pub(crate) fn binned(counts: &Histogram, model: ZeroTruncated, bins: u32) -> Option<Self> {
        let items = f64::from(counts.items());
        let class = |first: u32, last: Option<u32>| Bin {
            first,
            last,
            observed: counts.items_between(first, last.unwrap_or(u32::MAX)),
            expected: items * (model.above(first - 1) - last.map_or(0.0, |last| model.above(last))),
        };
        let mut classes = Vec::new();
        let mut first = 1;
        for bin in 1..bins {
            let last = model.quantile(f64::from(bin) / f64::from(bins));
            let (closed, rest) = (class(first, Some(last)), items * model.above(last));
            if closed.expected >= LEAST_EXPECTED && rest >= LEAST_EXPECTED && last < u32::MAX {
                classes.push(closed);
                first = last + 1;
            }
        }
        classes.push(class(first, None));
        // The total, the shape and the mean all come from the data.
        Self::of(classes, 3)
    }

    /// Over the items with counts up to `bins` alone, each count a class.
    pub(crate) fn unbinned(counts: &Histogram, model: ZeroTruncated, bins: u32) -> Option<Self> {
        let mass = |count: u32| model.ln_mass(count).exp();
        let scale = f64::from(counts.items_between(1, bins)) / (1..=bins).map(mass).sum::<f64>();
        let class = |count: u32| Bin {
            first: count,
            last: Some(count),
            observed: counts.items_between(count, count),
            expected: scale * mass(count),
        };
        Self::of((1..=bins).map(class).collect(), 1)
    }

    fn of(classes: Vec<Bin>, constraints: u32) -> Option<Self> {
        let gap = |class: &Bin| (f64::from(class.observed) - class.expected).powi(2);
        let statistic: f64 = classes.iter().map(|class| gap(class) / class.expected).sum();
        let degrees_of_freedom = (classes.len() as u32).saturating_sub(constraints);
        let reference = ChiSquared::new(degrees_of_freedom.into()).ok()?;
        let p_value = statistic.is_finite().then(|| reference.sf(statistic))?;
        Some(Self { statistic, degrees_of_freedom, p_value, classes })
    }
}

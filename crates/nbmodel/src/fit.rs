//! A fitted model, with how it came about and how well it fits.

use serde::Serialize;

use crate::distribution::ZeroTruncated;
use crate::histogram::{Bar, Histogram};
use crate::{ChiSquare, EmStep, Estimator, FitError, NbFit, NbModel, Scale, em, mle};

/// A fitted model, with how it came about and how well it fits.
///
/// It serialises as one object with the model's keys first, which loads as an [`NbModel`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fit {
    /// The model.
    #[serde(flatten)]
    pub model: NbModel,
    /// How it was estimated.
    pub estimator: Estimator,
    /// The trim that was asked for, or that [`Trim::Auto`](crate::Trim::Auto) chose.
    pub trim: f64,
    /// The number of items that the trim left out.
    pub trimmed: u32,
    /// The number of items that were fitted.
    pub fitted: u32,
    /// The estimated number of items that never occur.
    pub zero_class: u32,
    /// Of the fitted items, under the zero-truncated distribution.
    pub log_likelihood: f64,
    /// The chi-square test over all fitted items, unless they fill fewer than four classes.
    pub test: Option<ChiSquare>,
    /// The iterations of EM; empty for maximum likelihood.
    pub trace: Vec<EmStep>,
    #[serde(skip)]
    counts: Histogram,
    #[serde(skip)]
    bins: u32,
}

/// How many items have a certain count, in the data and under the model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Frequency {
    /// The count.
    pub count: u32,
    /// The fitted items with exactly this count.
    pub observed: u32,
    /// The same under the model.
    pub expected: f64,
    /// The fitted items with this count or a higher one. This gives the smoother plot.
    pub observed_at_least: u32,
    /// The same under the model.
    pub expected_at_least: f64,
}

impl Fit {
    pub(crate) fn new(all: &Histogram, trim: f64, settings: NbFit) -> Result<Self, FitError> {
        let NbFit { estimator, bins, .. } = settings;
        let counts = all.trimmed(trim);
        let (items, fitted) = (all.items(), counts.items());
        if items < 2 {
            return Err(FitError::TooFewItems { items });
        }
        if fitted < 2 {
            return Err(FitError::TrimmedAway { trim, left: fitted, items });
        }
        let (estimate, zero_class, trace) = match estimator {
            Estimator::Em => {
                let trace = em::iterate(&counts)?;
                let EmStep { zero_class, k, mean } = trace[trace.len() - 1];
                (ZeroTruncated { k, mean }, zero_class, trace)
            }
            Estimator::Mle => {
                let estimate = mle::maximise(&counts)?;
                (estimate, estimate.zero_class(fitted)?, Vec::new())
            }
        };
        let model = NbModel::new(estimate.k, estimate.mean, fitted + zero_class, all.incidences());
        Ok(Self {
            model: model.expect("both estimators give a positive shape and mean"),
            estimator,
            trim,
            trimmed: items - fitted,
            fitted,
            zero_class,
            log_likelihood: estimate.log_likelihood(&counts),
            test: ChiSquare::binned(&counts, estimate, bins),
            trace,
            counts,
            bins,
        })
    }

    /// The test as the R package arulesNBMiner prints it, for comparing with its output.
    ///
    /// It is no evidence of a good fit: it looks only at the items with counts from 1 to the
    /// number of bins, under [`Scale::Arules`]. `None` if there are no such items.
    pub fn original_test(&self) -> Option<ChiSquare> {
        ChiSquare::unbinned(&self.counts, self.model.distribution(Scale::Arules), self.bins)
    }

    /// Observed against expected, at each count that a fitted item has, ascending.
    pub fn frequencies(&self) -> Vec<Frequency> {
        let (model, items) = (self.model.distribution(Scale::Paper), f64::from(self.fitted));
        let mut left = self.fitted;
        let frequency = |&Bar { count, items: observed }: &Bar| {
            left -= observed;
            Frequency {
                count,
                observed,
                expected: items * model.ln_mass(count).exp(),
                observed_at_least: left + observed,
                expected_at_least: items * model.above(count - 1),
            }
        };
        self.counts.bars().iter().map(frequency).collect()
    }
}

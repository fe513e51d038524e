//! Reasons not to trust the precisions that a model gives.

use std::fmt;

use crate::{Fit, NbModel, Scale};

const SIGNIFICANCE: f64 = 0.01;
/// Expected counts that are off by more than this factor change the results markedly.
const TOLERATED_FACTOR: f64 = 1.25;

/// A reason not to trust the precisions that a model gives. It displays as a plain sentence.
///
/// Whatever the reason, mining a shuffled copy of the data shows how much harm it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Concern {
    /// The chi-square test rejects the model at the 1% level.
    PoorFit {
        /// The test's p-value.
        p_value: f64,
    },
    /// The items fill too few classes for a chi-square test.
    Untested,
    /// [`Scale::Arules`] is far from what was fitted, because `k` is far from 1.
    WrongScale {
        /// Its expected counts as a multiple of the fitted ones: `k²`.
        factor: f64,
    },
    /// The trimmed items, which are mined as if they were typical, are much of the data.
    HeavyTrim {
        /// Their share of the incidences.
        share: f64,
    },
}

impl NbModel {
    /// What speaks against mining with this model under `scale`, as far as it shows without the
    /// data. [`Fit::diagnose`] says more.
    pub fn diagnose(&self, scale: Scale) -> Vec<Concern> {
        let mut concerns = Vec::new();
        let factor = self.distribution(scale).mean / self.mean();
        if factor.max(factor.recip()) > TOLERATED_FACTOR {
            concerns.push(Concern::WrongScale { factor });
        }
        let covered = f64::from(self.n()) * self.mean() / self.incidences() as f64;
        if covered * TOLERATED_FACTOR < 1.0 {
            concerns.push(Concern::HeavyTrim { share: 1.0 - covered });
        }
        concerns
    }
}

impl Fit {
    /// What speaks against mining with this fit under `scale`; empty if nothing does.
    pub fn diagnose(&self, scale: Scale) -> Vec<Concern> {
        let mut concerns = self.model.diagnose(scale);
        match self.test.as_ref().map(|test| test.p_value) {
            Some(p_value) if p_value < SIGNIFICANCE => concerns.push(Concern::PoorFit { p_value }),
            Some(_) => {}
            None => concerns.push(Concern::Untested),
        }
        concerns
    }
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PoorFit { p_value } => write!(
                f,
                "the negative binomial fits the item counts badly (chi-square test, p {}), so \
                 precisions based on it are unreliable",
                if p_value < 1e-4 { "< 0.0001".into() } else { format!("= {p_value:.4}") },
            ),
            Self::Untested => {
                f.write_str("there are too few items, or too few distinct counts, to test the fit")
            }
            Self::WrongScale { factor } => {
                let (size, effect) = if factor < 1.0 {
                    ("low", "chance patterns will pass as real")
                } else {
                    ("high", "real patterns will be missed")
                };
                write!(
                    f,
                    "the arules scale is unusable here: its expected counts are {:.1} times too \
                     {size}, so {effect}",
                    factor.max(factor.recip()),
                )
            }
            Self::HeavyTrim { share } => write!(
                f,
                "the trimmed items are {:.0}% of all incidences; the model does not know how \
                 common they are, so they will seem associated with everything",
                100.0 * share,
            ),
        }
    }
}

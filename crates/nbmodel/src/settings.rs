//! The settings of a fit, and running it.

use std::fmt;
use std::str::FromStr;

use cooccur_message::as_text;
use serde::{Deserialize, Serialize};

use crate::NbModelError;

/// How many of the most frequent items to leave out of a fit. They are still mined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trim {
    /// At least this share of the items, and all that tie with them.
    Share(f64),
    /// The whole percentage from 0 to 20 that does best in the chi-square test.
    Auto,
}

impl Trim {
    pub(crate) const RANGE: &str = "`auto` or a share from 0 to below 1";
}

impl Default for Trim {
    fn default() -> Self {
        Self::Share(0.01)
    }
}

impl FromStr for Trim {
    type Err = NbModelError;

    fn from_str(text: &str) -> Result<Self, NbModelError> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        text.parse().map(Self::Share).map_err(|_| NbModelError::new("trim", Self::RANGE, text))
    }
}

impl fmt::Display for Trim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Share(share) => share.fmt(f),
            Self::Auto => f.pad("auto"),
        }
    }
}

/// How the shape and the mean are estimated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Estimator {
    /// The paper's: moments, with expectation maximisation for the unseen items.
    #[default]
    Em,
    /// Maximum likelihood for the zero-truncated distribution.
    Mle,
}

impl fmt::Display for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Em => "em",
            Self::Mle => "mle",
        })
    }
}

impl FromStr for Estimator {
    type Err = NbModelError;

    fn from_str(name: &str) -> Result<Self, NbModelError> {
        match name.to_ascii_lowercase().as_str() {
            "em" => Ok(Self::Em),
            "mle" => Ok(Self::Mle),
            _ => Err(NbModelError::new("estimator", "`em` or `mle`", name)),
        }
    }
}

/// The settings of a fit, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct NbFit {
    /// The most frequent items that are left out.
    #[serde(with = "as_text")]
    pub trim: Trim,
    /// How the shape and the mean are estimated.
    #[serde(with = "as_text")]
    pub estimator: Estimator,
    /// The number of classes that the chi-square test aims for.
    pub bins: u32,
}

impl Default for NbFit {
    fn default() -> Self {
        Self { trim: Trim::default(), estimator: Estimator::default(), bins: Self::DEFAULT_BINS }
    }
}

impl NbFit {
    /// The classes of the chi-square test unless another number is set.
    pub const DEFAULT_BINS: u32 = 10;

    /// A trim of 0.01, EM, and 10 bins.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the trim.
    pub fn trim(self, trim: Trim) -> Self {
        Self { trim, ..self }
    }

    /// Sets the estimator.
    pub fn estimator(self, estimator: Estimator) -> Self {
        Self { estimator, ..self }
    }

    /// Sets the number of classes that the chi-square test aims for.
    pub fn bins(self, bins: u32) -> Self {
        Self { bins, ..self }
    }
}

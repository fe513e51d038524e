//! How sure a result must be.

use cooccur_message::{Explain, Message, message, setting};
use serde::{Deserialize, Serialize};

/// The settings of either search, before they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct PairSearch {
    /// The least precision of a result: 1 minus the false discovery rate.
    pub pi: f64,
    /// If the customers are known, the fewest of them behind a result.
    pub min_customers: u32,
}

impl Default for PairSearch {
    fn default() -> Self {
        Self { pi: 0.99, min_customers: 5 }
    }
}

/// The one setting that cannot be run: this [`PairSearch::pi`] is not between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct PrecisionError(pub f64);

impl Explain for PrecisionError {
    fn explain(&self) -> Message {
        message!("{} must be above 0 and below 1, such as 0.99, not {}", setting("pi"), self.0)
    }
}

impl PairSearch {
    /// A search at the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`pi`](field@Self::pi).
    pub fn precision(self, pi: f64) -> Self {
        Self { pi, ..self }
    }

    /// Sets [`min_customers`](field@Self::min_customers).
    pub fn min_customers(self, min_customers: u32) -> Self {
        Self { min_customers, ..self }
    }
}

//! How sure a result must be.

use cooccur_message::{Explain, Message, message, setting};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::{Avoiding, Differences, Groups, avoid, compare};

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

    /// Checks the settings.
    pub fn check(self) -> Result<CheckedPairSearch, PrecisionError> {
        match self.pi > 0.0 && self.pi < 1.0 {
            true => Ok(CheckedPairSearch(self)),
            false => Err(PrecisionError(self.pi)),
        }
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheckedPairSearch(PairSearch);

impl CheckedPairSearch {
    /// Finds the pairs that share fewer baskets than chance gives. If customers come back, chance
    /// is judged within each of them.
    pub fn avoiding(&self, baskets: &Transactions, control: &Control) -> Result<Avoiding, Stopped> {
        avoid::mine(self.0, baskets, control)
    }

    /// Finds the pairs that go together more in some of the `groups` than in the others.
    pub fn differing(&self, groups: &Groups, control: &Control) -> Result<Differences, Stopped> {
        compare::mine(self.0, groups, control)
    }
}

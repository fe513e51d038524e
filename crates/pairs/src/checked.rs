//! Checking the settings, and running a search.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;

use crate::{Avoiding, Differences, Groups, PairSearch, PrecisionError, avoid, compare};

impl PairSearch {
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

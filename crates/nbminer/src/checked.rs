//! Checking the settings, and running a search.

use cooccur_patterns::{Control, Schema, Stopped};
use cooccur_transactions::Transactions;

use crate::{Baseline, Mined, NbSearch, NbSearchError, item, pooled};

impl NbSearch {
    /// Checks the settings.
    pub fn check(self) -> Result<CheckedNbSearch, NbSearchError> {
        let Self { pi, theta, max_len: max, .. } = self;
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        require(pi > 0.0 && pi < 1.0, NbSearchError::Precision(pi))?;
        require((0.0..=1.0).contains(&theta), NbSearchError::Theta(theta))?;
        require(self.rules || !self.constraints.concern_sides(), NbSearchError::Sides)?;
        let min = self.min_len.max(1 + usize::from(self.rules));
        require(min <= max, NbSearchError::Lengths { min, max })?;
        require(max <= Self::LONGEST, NbSearchError::TooLong(max))?;
        Ok(CheckedNbSearch(self))
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedNbSearch(NbSearch);

impl CheckedNbSearch {
    /// What the results on some baskets will share.
    pub fn schema(&self, baskets: &Transactions) -> Schema {
        self.0.schema(baskets)
    }

    /// Finds the itemsets or rules.
    ///
    /// The search holds its candidates as well as its results. It therefore also ends with
    /// [`Stopped::TooMany`] when their votes take [too much memory](Control::max_bytes), or
    /// a search of some of the items foretells that they would.
    pub fn mine(&self, baskets: &Transactions, control: &Control) -> Result<Mined, Stopped> {
        // From outside the pool, each of the many short parallel steps would wait for a thread to wake.
        rayon::scope(|_| match self.0.baseline {
            Baseline::Item => item::mine(&self.0, baskets, control),
            Baseline::Pooled(model) => pooled::mine(&self.0, model, baskets, control),
        })
    }
}

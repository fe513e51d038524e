//! What to search for, and what comes back.

use cooccur_chance::Chance;
use cooccur_message::{Explain, Message, message, setting};
use cooccur_nbminer::{Caveat, NbSearch, Untestable};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::evidence::Voices;
use crate::pairs::Pairs;
use crate::search::Found;
use crate::{Bundles, measure, search};

/// The settings of a search for bundles, before they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BundleSearch {
    /// If the customers are known, the fewest of them behind a bundle.
    pub min_customers: u32,
}

impl Default for BundleSearch {
    fn default() -> Self {
        Self { min_customers: 5 }
    }
}

/// The one setting that cannot be run: [`BundleSearch::min_customers`] is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct NoCustomers;

impl Explain for NoCustomers {
    fn explain(&self) -> Message {
        message!("{} must be at least 1", setting("min_customers"))
    }
}

impl BundleSearch {
    /// A search at the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the fewest customers behind a bundle.
    #[must_use]
    pub fn min_customers(self, min_customers: u32) -> Self {
        Self { min_customers }
    }

    /// Checks the settings.
    pub fn check(self) -> Result<CheckedBundleSearch, NoCustomers> {
        if self.min_customers >= 1 { Ok(CheckedBundleSearch(self)) } else { Err(NoCustomers) }
    }
}

/// A search that is ready to run, on any baskets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckedBundleSearch(BundleSearch);

/// What a search for bundles found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundBundles {
    /// The bundles, the most important first.
    pub bundles: Bundles,
    /// The number of significant pairs, from which they grew.
    pub pairs: usize,
    /// The number of those that lie in no bundle and were not tried, as the least above chance in
    /// data of over two million incidences.
    pub untried: usize,
    /// Present if there is no such pair, and there hardly could have been one.
    pub untestable: Option<Untestable>,
    /// Present if many of the pairs rest on exact copies of baskets.
    pub caveat: Option<Caveat>,
}

impl CheckedBundleSearch {
    /// Finds the bundles.
    ///
    /// The search holds all significant pairs. It therefore also ends with [`Stopped::TooMany`]
    /// when they pass both the limit and [`Control::DEFAULT_MAX_RESULTS`].
    pub fn mine(&self, baskets: &Transactions, control: &Control) -> Result<FoundBundles, Stopped> {
        let BundleSearch { min_customers } = self.0;
        let most_pairs = control.limit().map(|limit| limit.max(Control::DEFAULT_MAX_RESULTS));
        let pair_search = NbSearch::new()
            .max_len(2)
            .min_customers(min_customers)
            .check()
            .expect("valid settings");
        let mined = pair_search.mine(baskets, &control.clone().max_results(most_pairs))?;
        let pairs = Pairs::new(&mined.patterns);

        // Large baskets sway the pairs, but the search for bundles allows for them.
        let caveat = mined.caveat.filter(|it| !matches!(it, Caveat::LargeBaskets { .. }));
        let chance = Chance::of(baskets);
        let budget = search::budget(baskets.incidences());
        let Found { sets, untried } = match pairs.all.is_empty() {
            true => Found::default(),
            false => search::run(&Voices::new(&chance), &pairs, min_customers, budget, control)?,
        };
        let bundles = measure::found(&sets, &chance, control)?;
        control.allow(bundles.len() as u64)?;
        Ok(FoundBundles {
            bundles,
            pairs: pairs.all.len(),
            untried,
            untestable: mined.untestable,
            caveat,
        })
    }
}
